"""Every phrase of every row of the prover's tables does what its example shows."""

import csv
import re
from functools import cache
from pathlib import Path

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.licences import rows_of
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.pairs import PairProver

FIXTURES = Path(__file__).parents[3] / "fixtures"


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
    "plain adverb": {"earlier", "indoors"},
    "link to a description": {"color", "colour"},
    "non-subsective": {"would be"},
    "asserted to": {"neglect", "long"},
    "asserted object to": {"order"},
    "asserted object": {"watch"},
    "asserted ing": {"risk"},
    "negated that": {"correct"},
}


@pytest.mark.parametrize("row", read_table("word_classes"), ids=lambda row: row["class"])
def test_each_word_of_each_class(row):
    found = misfits(row["words"].split("|"), row["example"], row["outcome"])
    assert found <= MISPARSED.get(row["class"], set())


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
    assert wrong <= MISPARSED.get(row["rule"], set())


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
    assert found <= MISPARSED.get(f"{column} {row['complement']}", set())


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


def fixture_rows(name):
    with open(FIXTURES / name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


# Premises whose label the rules miss. A miss may be `likely`, but never `proved`.
KNOWN_FAILURES = {
    "In the kitchen, a young man is washing plates.",
    "That tree is an oak.",
    "Most villagers grow red roses.",
    "Der Hund schläft nicht.",
    "We do not refund shipping fees.",
    "Nobody died.",
    "Customers may return any unopened item within 30 days of delivery for a full refund.",
    "All cats are mammals and all dogs are mammals.",
}


@pytest.mark.parametrize("name", ["phenomena.tsv", "traps.tsv"])
def test_each_row_is_right_or_a_known_failure(name):
    rows = fixture_rows(name)
    answers = list(Reasoner(judge=None).prove_all(rows))
    wrong = {
        (row["premise"], answer["status"])
        for row, answer in zip(rows, answers, strict=True)
        if not fits(answer, row["label"].replace("_", " "))
    }
    assert {premise for premise, status in wrong if status == "proved"} == set()
    assert {premise for premise, _ in wrong} <= KNOWN_FAILURES
