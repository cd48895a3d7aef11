"""Every phrase of every row of the prover's tables does what its example shows."""

import re
import sys
from functools import cache

import pytest

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.licences import rows_of
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.pairs import PairProver


@cache
def prover():
    return PairProver(SentenceMarker())


def prove(pairs):
    found = prover().prove([tuple(text[0].upper() + text[1:] for text in p) for p in pairs])
    answers = [write_answer(conclusion) for conclusion in found]
    assert [problem for answer in answers for problem in check_prediction(answer)] == []
    return answers


def fits(answer, outcome):
    if outcome.startswith("not "):
        return not fits(answer, outcome.removeprefix("not "))
    return set(outcome.split()) <= {answer["label"], answer["status"]}


def misfits(words, example, outcome):
    """The words that do not give the outcome when they take the place of `_`."""
    answers = prove([example.replace("_", word).split(" => ") for word in words])
    return {word for word, answer in zip(words, answers, strict=True) if not fits(answer, outcome)}


# A rule that applies only beside a judge has no example here.
RULES = [row for row in rows_of("rules") if "premise" in row]


@pytest.mark.parametrize("row", RULES, ids=lambda row: row["id"])
def test_the_example_of_each_rule(row):
    [answer] = prove([(row["premise"], row["hypothesis"])])
    assert (answer["label"], answer["status"]) == (row["label"], row["status"])
    [step, *_] = [s for s in answer["proof"] if row["id"] in s.get("rule", "").split(", ")]
    assert step["reason"].endswith((".", ".”"))


# Known failures: spaCy misparses the example with these words in it.
MISPARSED = {
    "plain preposition": {"down", "off"},
    "first name": {"drew", "kit", "may", "tim", "will"},
    "link to a description": {"color", "colour"},
    "non-subsective": {"would be"},
    "asserted to": {"neglect", "long"},
    "asserted object to": {"order"},
    "asserted object": {"watch"},
    "asserted ing": {"risk"},
    "negated that": {"correct"},
}
if sys.version_info < (3, 11):  # whose older pipeline misparses other words
    MISPARSED |= {
        "plain preposition": {"down"},
        "first name": {"april", "drew", "june", "may", "will"},
        "asserted to": {"neglect"},
        "asserted object to": set(),
        "asserted object": set(),
    }


@pytest.mark.parametrize("row", read_table("word_classes"), ids=lambda row: row["class"])
def test_each_word_of_each_class(row):
    found = misfits(row["words"].split("|"), row["example"], row["outcome"])
    assert found == MISPARSED.get(row["class"], set()) & set(row["words"].split("|"))


@pytest.mark.parametrize("row", read_table("modifiers"), ids=lambda row: row["example"])
def test_each_listed_modifier(row):
    before, own, after = re.split(r"[][]", row["example"])
    phrases = [phrase.replace("...", own.split()[-1]) for phrase in row["words"].split("|")]
    less = " ".join(f"{before}{after}.".split())
    answers = prove([(f"{before}{phrase}{after}.", less) for phrase in phrases])
    expected = row["relation"], row["rule"]
    wrong = {
        phrase
        for phrase, answer in zip(phrases, answers, strict=True)
        if expected
        not in {(Relation.parse(s["relation"]).ascii, s.get("rule")) for s in answer["proof"]}
    }
    assert wrong == MISPARSED.get(row["rule"], set()) & set(phrases)


LABELS = {"true": "entailment", "false": "contradiction", "": "neutral"}
CLAUSES = {"that": "Bob left.", "to": "Ann did leave.", "ing": "Ann did buy cars."}


@pytest.mark.parametrize("row", read_table("clause_verbs"), ids=lambda row: row["words"][:20])
@pytest.mark.parametrize("column", ["asserted", "negated"])
def test_each_clause_taking_word(row, column):
    is_verb = row["example"].startswith(("Ann _", "It _"))
    before = ("did " if is_verb else "") + ("not " if column == "negated" else "")
    premise = row["example"].replace("_", f"{before}_")
    example = f"{premise}. => {CLAUSES.get(row['complement'], 'Bob did leave.')}"
    found = misfits(row["words"].split("|"), example, LABELS[row[column]])
    assert found == MISPARSED.get(f"{column} {row['complement']}", set()) & set(
        row["words"].split("|")
    )


@pytest.mark.parametrize("row", read_table("scales"), ids=lambda row: row["more"])
def test_each_pair_of_opposites(row):
    pairs = [
        (f"Ann is more {more} than Bob.", f"Bob is more {less} than Ann.")
        for more in row["more"].split("|")
        for less in row["less"].split("|")
    ]
    assert [
        p for p, a in zip(pairs, prove(pairs), strict=True) if not fits(a, "proved entailment")
    ] == []


def dropping(row):
    """The pair that a row's example stands for: with the words in brackets, and without them."""
    rest = " ".join(re.sub(r"\[.*\]", "", row["example"]).split()).replace(" .", ".")
    return re.sub(r"[][]", "", row["example"]), rest


WORD_LICENCES = [row for row in rows_of("licences") if "uses" in row]


@pytest.mark.parametrize("row", WORD_LICENCES, ids=lambda row: row["id"])
def test_the_example_of_each_licence_is_proved(row):
    [answer] = prove([dropping(row)])
    assert fits(answer, "proved entailment")
    named = {name for step in answer["proof"] for name in (step["licence"], *step.get("links", ()))}
    assert (row["id"] in named) != (row["id"] in SUPPORTING)


# These only let another licence apply, which is the one that a step names.
SUPPORTING = {"made thing", "real setting", "verb of having or providing"}


@pytest.mark.parametrize("row", read_table("warnings"), ids=lambda row: row["example"])
def test_the_example_of_each_warning_is_doubted_for_its_reason(row):
    [guess] = prover().prove([tuple(text[0].upper() + text[1:] for text in dropping(row))])
    wording = re.sub(r"\\{\w+\\}", ".+", re.escape(row["says"]))
    assert [d for d in guess.all_doubts if d.kind == row["kind"] and re.fullmatch(wording, d.text)]
    assert not guess.is_proved


def test_a_word_that_no_table_covers_is_granted_nothing():
    pairs = [
        ("The roofer patched a zorblish beam.", "The roofer patched a beam."),
        ("The roofer zorbled a rotten beam.", "The roofer zorbled a beam."),
    ]
    kinds = [{doubt.kind for doubt in guess.all_doubts} for guess in prover().prove(pairs)]
    assert kinds == [{"unlisted modifier"}, {"unlisted link"}]


def test_a_proof_names_the_sense_that_it_takes():
    [answer] = prove([("The customer returned a mouse.", "The customer returned a rodent.")])
    [assumption] = answer["assumptions"]
    assert assumption.startswith("“Mouse” is meant in the sense") and "rodents" in assumption


def test_a_step_between_quantifiers_says_what_each_means():
    [answer] = prove([("Most guests left.", "No guests left.")])
    assert answer["proof"][0]["reason"] == (
        "“Most” means more than half, and “no” means not even one, so they cannot both be true."
    )
