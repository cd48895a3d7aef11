import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.text.cleaning import clean_sentence


@pytest.mark.parametrize(
    "typed",
    [
        "It doesn’t fit.",
        "It doesn&#8217;t fit.",
        "It doesn&rsquo;t fit.",
        "It doesn&amp;#39;t fit.",
        "It doesnâ€™t fit.",
        "It doesn\x92t fit.",
        "It doesn´t ﬁt.",
        "It doesn ' t fit.",
        "It doesn t fit.",
        "It\xa0does\xadn't\u200b\tｆｉｔ.",
        "It \x1b[1mdoesn't\x1b[0m fit.\x00",
        "It\x0bdoesn't\x1ffit.",
    ],
)
def test_a_sentence_is_mended(typed):
    assert clean_sentence(typed, "claim") == "It doesn't fit."


@pytest.mark.parametrize(
    "text",
    ["AT&T cut R&D.", "It is 5 m² or ½ of 10 µg.", "Zoë saw São Paulo.", "If a<b&c>d, stop."],
)
def test_sound_text_stays(text):
    assert clean_sentence(text, "claim") == text


@pytest.mark.parametrize(
    "text, cause", [(" \u200b&nbsp;", "claim is empty"), ("a\udc81", "claim is not valid Unicode")]
)
def test_an_error_names_the_role(text, cause):
    with pytest.raises(InputError, match=cause):
        clean_sentence(text, "claim")
