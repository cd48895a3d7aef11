import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.proving.premises.splitting import split_sentences

WRAPPED = (
    "The old ferry leaves the quay at noon and then sails on to\nHull, where it stays\nall day."
)


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee paid $3.50 in the U.S.", "The rest went to J. K. Marsh, e.g. for books."],
        ['"Why?" she asked.', "He said “no.”", "Nobody left!"],
        ["the fee is 5.", "the tax is 7.", "take vitamin c.", "it helps."],
        ["Take vitamin D.", "It helps."],
        ["It is false that H.W. Marsh left."],
        ["Ann sang .", "Bob danced ."],
        ["Take one tab. nightly."],
        ["2. Keep the box"],
        ["- 5 degrees is cold."],
    ],
)
def test_running_text(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        ("# Returns\nitems may go back.", ["Returns", "items may go back."]),
        ("Shipping\r\nWe ship abroad.\r\n", ["Shipping", "We ship abroad."]),
        ("Rules:\n- no food\n  * No pets. Ever.", ["Rules:", "no food", "No pets.", "Ever."]),
        ("1. Keep it\n2) the box\n(a) a bill", ["Keep it", "the box", "a bill"]),
        ("the cat sat\nthe dog ran", ["the cat sat", "the dog ran"]),
        ("Ann: hello\nBob: hi.", ["Ann: hello", "Bob: hi."]),
        (f"{WRAPPED}\n\nit is red", [WRAPPED, "it is red"]),
        ("  Ann sang.\n\n* * *\n\n... ", ["Ann sang."]),
    ],
)
def test_layout(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize("row", read_table("sentence_breaks"), ids=lambda row: row["kind"])
def test_every_word_of_the_table(row):
    for word in row["words"].split():
        text = row["example"].format(word.capitalize())
        assert len(sentences(text)) == (2 if row["kind"] == "starter" else 1), text


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*'.?!"-#\n\r \t\x0c\u00a0\u2028…', "Ann", "sang", "1", "Dr", "é"]))
)
def test_spans_are_in_order_and_lose_no_letter(pieces):
    text = "".join(pieces)
    ends = [end for span in split_sentences(text) for end in span]
    assert ends == sorted(ends)
    assert list(filter(str.isalpha, "".join(sentences(text)))) == list(filter(str.isalpha, text))
