import re

import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.marking.polarity import PolarityMarker
from nnl_allennlp.language.parsing.parser import Parser
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.projectivity import Signature

PARSER = Parser()
STRICT = PolarityMarker(same_referent=False)


def mark(text, marker=STRICT):
    return marker.mark(PARSER.parse([text])[0])


def check(example, marker=STRICT):
    """Words in [brackets] are downward, those in {braces} flat and all others upward."""
    expected, polarity = [], "up"
    for token in re.findall(r"[\w']+|[][{}]", example):
        if token in "[]{}":
            polarity = {"[": "down", "{": "flat"}.get(token, "up")
        else:
            expected.append((token, polarity))
    marked = mark(re.sub(r"[][{}]", "", example) + ".", marker)
    pairs = zip(marked.words, marked.signatures, strict=True)
    assert [(word, sign.polarity) for word, sign in pairs if word not in ".,"] == expected


@pytest.mark.parametrize("row", read_table("operators"), ids=lambda row: row["phrase"])
def test_the_example_of_each_operator(row):
    check(row["example"])


@pytest.mark.parametrize("row", read_table("operators"), ids=lambda row: row["phrase"])
def test_each_phrase_of_each_operator_is_found(row):
    phrases = [phrase for phrase in row["phrase"].split("|") if phrase != "JJS"]
    assert {phrase for phrase in phrases if not is_found(phrase, row)} == set()


def is_found(phrase, row):
    """Whether the phrase is taken for its row's operator in a sentence that suits its kind."""
    frame = FRAMES[row["kind"]]
    if phrase.endswith((" that", " to")):
        frame = frame.replace("to sing", "Bob sang" if phrase.endswith("that") else "sing")
    if "N " in phrase and row["meaning"] == "":
        frame = frame.replace("sheep", "of our sheep")
    text = frame.replace("_", phrase.replace("N", "three"))
    expected = row["kind"], row["meaning"].replace("any", "")
    length = len(phrase.split())
    return any(
        (m.kind, m.meaning.replace("any", "")) == expected and m.end - m.start == length
        for m in mark(text).mentions
    )


FRAMES = {
    "determiner": "Ann has fed _ sheep.",
    "comparison": "_ dogs than cats were hungry.",
    "pronoun": "_ was hungry.",
    "negation": "Ann has _ seen the sea.",
    "correlative": "Ann is _ tired nor hungry.",
    "focus": "_ dogs were hungry.",
    "preposition": "The soup was made _ the nuts.",
    "absence": "Severe pain was _.",
    "modal": "Ann _ sing a song.",
    "exceptive": "Everyone _ Ann sang.",
    "than": "Ann runs faster _ Bob swims.",
    "conjunction": "Ann laughs _ Bob sings a song.",
    "coordinator": "Ann sings _ dances.",
    "relative": "Some boys _ Ann has seen were hungry.",
    "superlative": "Ann saw our _ tree.",
    "degree": "Ann is _ tired to sing.",
    "verb": "They will _ to sing.",
    "attitude": "They will _ to sing.",
    "polarity_item": "Ann has not sung _.",
}


@pytest.mark.parametrize(
    "example",
    [
        "Not [every] student [likes music]",
        "No [alien died without] eating pork",
        "Every [cat that likes every] dog sleeps",
        "Every [dog that no] cat saw ran",
        "every [horse who swam] moved towards a fence",
        "at most 6 [cats who every] dog [sniffed stared at a chair]",
        "Ann [does] not [like any cat]",
        "If [no] dog barks, Ann sleeps",
        "Ann [did] not [sing], but Bob danced",
        "Ann [did] not [sing] because Bob danced",
        "Ann [saw] no [birds]",
        "Ann left with no [money]",
        "[Dogs that bite] need a muzzle",
        "Ann [did] not [refuse] to sing",
        "[Pregnant women] should not [take it]",
        "Ann ruled out [a tumor]",
        "Ann tested negative for [hepatitis]",
        "Ann notes an absence of [large tumors]",
        "Ann stopped a bus",
        "[Raw chicken] is dangerous",
        "[Long knives] are banned",
        "Neither [Bob nor Ann sang]",
        "Ann is neither [safe nor effective]",
    ],
)
def test_scopes_nest_and_end(example):
    check(example)


def test_the_whole_signature_is_composed():
    marked = mark("Not every student sings.")
    assert marked.signatures[3] is Signature.ANTI_MULTIPLICATIVE
    assert marked.operators(3) == ["every", "not"]


def test_a_hyphen_has_the_polarity_of_its_word():
    marked = mark("No muscle-builder came.")
    assert [sign.polarity for sign in marked.signatures[1:4]] == ["down"] * 3


def test_only_a_same_referent_lets_exclusion_through_an_article():
    assert mark("A man sleeps.").signatures[2] is Signature.ADDITIVE
    assert mark("A man sleeps.", PolarityMarker()).signatures[2] is Signature(0)


def test_a_users_operator_wins_over_the_shipped_one():
    rows = [
        {
            "phrase": "precious few",
            "kind": "determiner",
            "restrictor": "antitone",
            "scope": "antitone",
        },
        {"phrase": "without", "kind": "preposition", "scope": "none"},
    ]
    check("Precious few [students passed]", PolarityMarker(rows))
    check("Ann is dancing without {shoes}", PolarityMarker(rows))


@pytest.mark.parametrize(
    "row, cause",
    [
        ({"phrase": "sans", "kind": "prep"}, "`kind` must be one of determiner"),
        ({"phrase": "sans", "kind": "preposition", "scope": "down"}, "'down' is not a signature"),
        ({"phrase": "sans", "kind": "preposition", "scop": "none"}, "unknown key 'scop'"),
        ({"kind": "preposition"}, "needs a `phrase`"),
        ({"phrase": "umpteen", "kind": "determiner", "meaning": "lots"}, "`meaning` must be"),
        ("sans", "it must map"),
    ],
)
def test_a_bad_operator_is_refused_with_its_cause(row, cause):
    with pytest.raises(InputError, match=cause):
        PolarityMarker([row])
