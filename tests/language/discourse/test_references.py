import pytest

from nnl_allennlp.language.discourse.references import resolve_name, resolve_pronoun
from nnl_allennlp.language.text.tables import read_table


def resolved(marker, text):
    reference = resolve_pronoun(marker.mark(text.replace(". ", ".|").split("|")))
    return reference and reference.sentence


@pytest.mark.parametrize("row", read_table("referring_words"), ids=lambda row: row["word"])
def test_every_pronoun_of_the_table(marker, row):
    noun = " ".join(row["example"].split()[:2])
    assert resolved(marker, row["example"]).startswith(noun)


@pytest.mark.parametrize("row", read_table("genders"), ids=lambda row: row["words"][:9])
def test_a_pronoun_takes_no_word_of_the_other_gender(marker, row):
    word = row["words"].split("|")[0]
    text = row["example"].replace("_", word.title() if row["example"][0] == "_" else word)
    assert word in resolved(marker, text).lower()
    swapped = text.replace("She", "He") if "She" in text else text.replace("He", "She")
    assert resolved(marker, swapped) is None


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Ann lives in Paris. She is a doctor.", "Ann is a doctor."),
        ("A man entered. His coat was wet.", "The man's coat was wet."),
        ("The doctor left. The engines stopped. She was tired.", "The doctor was tired."),
        ("The guests sang, and they danced.", "The guests sang, and the guests danced."),
        ("Bob met Ann. She left.", "Ann left."),
        ("Acme makes shears. It has a shop. Its owner is old.", "Acme's owner is old."),
        ("Basic includes 50 GB. It is free.", "Basic is free."),
        ("Bob met Tom. He left.", None),
        ("Bob left. She was angry.", None),
        ("Bob left. It rained.", None),
        ("No doctor left. He was tired.", None),
        ("Few engines stopped. They were old.", None),
        ("The engine stopped. She was tired.", None),
        ("The engine stopped. It is clear that we left.", None),
    ],
)
def test_a_pronoun_is_resolved_only_where_one_phrase_fits(marker, text, expected):
    assert resolved(marker, text) == expected


@pytest.mark.parametrize(
    "before, sentence, claim, is_resolved",
    [
        ("Mira Okoro is a boxer.", "Okoro won.", "Mira Okoro won.", True),
        (
            "The Bureau of Fish Stocks (BFS) met.",
            "The BFS agreed.",
            "The Bureau of Fish Stocks agreed.",
            True,
        ),
        ("Mira Okoro met Ben Okoro.", "Okoro won.", "Mira Okoro won.", False),
        ("Mira Okoro is a boxer.", "Ben Okoro won.", "Mira Okoro won.", False),
        ("A boxer came.", "Okoro won.", "Mira Okoro won.", False),
    ],
)
def test_short_names(before, sentence, claim, is_resolved):
    reference = resolve_name([before, sentence], 1, claim)
    assert (reference and reference.sentence) == (claim if is_resolved else None)
