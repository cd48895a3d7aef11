"""Model-labelled pairs, a construction each, get their answers with no judge."""

import csv
import sys
from pathlib import Path

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.proving.pairs import PairProver

FIXTURES = Path(__file__).parents[2] / "fixtures"


def rows_of(name):
    with open(FIXTURES / name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def by_construction(row):
    return row["construction"]


@pytest.fixture(scope="module")
def reasoner():
    return Reasoner(judge=None)


@pytest.fixture(scope="module")
def rules():
    return PairProver(SentenceMarker())


CLEAR = [row for row in rows_of("constructions.tsv") if not row["doubt"]]
DOUBTFUL = [row for row in rows_of("constructions.tsv") if row["doubt"]]


@pytest.mark.parametrize("row", CLEAR, ids=by_construction)
def test_a_clear_pair_gets_its_answer(reasoner, row):
    answer = reasoner.prove(row["premise"], row["hypothesis"])
    assert set(row["answer"].split()) <= {answer["status"], answer["label"]}


@pytest.mark.parametrize("row", DOUBTFUL, ids=by_construction)
def test_a_doubtful_pair_is_a_guess_with_its_kind_of_doubt(reasoner, rules, row):
    [guess] = rules.prove([(row["premise"], row["hypothesis"])])
    assert f"{guess.status} {guess.label}" == row["answer"]
    assert row["doubt"] in {doubt.kind for doubt in guess.all_doubts}
    assert reasoner.prove(row["premise"], row["hypothesis"])["status"] != "proved"


# The hypotheses whose label is missed. A miss may be `likely`, but never `proved`.
KNOWN_FAILURES = {
    "phenomena.tsv": {
        "A man is washing plates in the kitchen.",
        "That tree is not a willow.",
    },
    "traps.tsv": {
        "Der Hund schläft.",
        "Customers may return any unopened item within 90 days of delivery for a full refund.",
        "Shipping fees are non-refundable.",
        "There were no deaths.",
    },
}
if sys.version_info < (3, 11):  # whose spaCy pipeline is older
    KNOWN_FAILURES["traps.tsv"].add("In clinical trials, 12% of patients reported muscle pain.")


# The rules guess these rightly, with a doubt that the scorer's weights put at about even odds.
CLOSE_CALLS = {"Boris passed the exam.", "The firm paid the fine."}


def is_right(row, answer):
    if row["label"] == "not_entailment":
        return answer["label"] != "entailment"
    return answer["label"] == row["label"]


@pytest.mark.parametrize("name", KNOWN_FAILURES)
def test_each_row_is_right_or_a_known_failure(reasoner, name):
    rows = rows_of(name)
    answered = zip(rows, reasoner.prove_all(rows), strict=True)
    wrong = {row["hypothesis"]: answer for row, answer in answered if not is_right(row, answer)}
    assert [claim for claim, answer in wrong.items() if answer["status"] == "proved"] == []
    assert wrong.keys() - CLOSE_CALLS == KNOWN_FAILURES[name]
    for claim in wrong.keys() & CLOSE_CALLS:
        assert wrong[claim]["label_probs"]["entailment"] > 0.25
