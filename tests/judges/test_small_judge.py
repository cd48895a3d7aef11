"""A few pairs with a real judge."""

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.judges.loading import is_old_stack
from nnl_allennlp.logic.checker import check_prediction

pytestmark = [pytest.mark.slow, pytest.mark.skipif(is_old_stack(), reason="needs Python 3.11")]

PAIRS = [
    ("No nurse signed the form.", "No nurse put her name on the form.", "entailment"),
    ("Ann invited her father.", "Ann invited a family member.", "entailment"),
    ("Ann invited no family member.", "Ann invited no father.", "entailment"),
    ("Ann invited no father.", "Ann invited no family member.", "neutral"),
    ("The council approved the plan.", "The plan got the council's backing.", "entailment"),
    ("The council approved the plan.", "The plan was thrown out by the council.", "contradiction"),
    ("The cat slept on the mat.", "Interest rates rose in March.", "neutral"),
]


def test_the_small_judge_answers_everyday_pairs():
    rows = [{"premise": premise, "hypothesis": hypothesis} for premise, hypothesis, _ in PAIRS]
    answers = list(Reasoner("small").prove_all(rows))
    assert [answer["label"] for answer in answers] == [label for *_, label in PAIRS]
    assert not any(map(check_prediction, answers))
    assert answers[0]["status"] == "likely"
