"""`nnl check` computes each lemma again, so an answer that has been altered does not replay."""

from fractions import Fraction

import pytest

from nnl_allennlp.logic.calculation import OPERATORS, show
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.proving.checking import DeepChecker

SALES = "quarter,revenue_usd\nQ1,120000\nQ2,150000\n"


@pytest.fixture
def answer(against):
    return against(SALES)("Revenue grew 25% from Q1 to Q2.")


def work(answer):
    return answer["lemmas"][0]["calculation"]


def claimed(answer):
    return answer["lemmas"][1]["lookup"]["tests"][-1]["operands"][1]


def test_a_lemma_cites_its_operands_and_names_its_operator(answer):
    cited = {evidence["index"]: evidence["place"]["cell"] for evidence in answer["evidence"]}
    assert (work(answer)["operator"], work(answer)["value"]) == ("increase", "1/4")
    assert [cited[operand["premise"]] for operand in work(answer)["operands"]] == ["B3", "B2"]
    assert DeepChecker().check(answer) == []


@pytest.mark.parametrize(
    ("part", "change", "problem"),
    [
        (work, {"value": "3/10"}, "but the increase is 1/4"),
        (work, {"operator": "ratio"}, "but the ratio is 5/4"),
        (work, {"operator": "__import__('os')"}, "not in the form of a calculation"),
        (work, {"value": "1e999999999"}, "not in the form of a calculation"),
        (lambda a: work(a)["operands"][0], {"value": "160000"}, "not in the evidence"),
        (lambda a: work(a)["operands"][0], {"value": "50000", "written": "50000"}, "not in the ev"),
        (lambda a: a["evidence"][0], {"text": "7"}, "not in the evidence"),
        (lambda a: a["lemmas"][0], {"statement": "1 + 1 = 25%"}, "is not what its `calculation`"),
        (claimed, {"value": "3/10", "claim": "30%"}, "not in the claim"),
        (claimed, {"value": "25"}, "its tests fail"),
        (lambda a: a["lemmas"][1]["lookup"], {"tests": []}, "nothing compares"),
    ],
)
def test_an_altered_calculation_does_not_replay(answer, part, change, problem):
    part(answer).update(change)
    assert any(problem in found for found in check_prediction(answer))


def test_fractions_are_exact(against):
    answer = against("item,price_usd\nTea,0.1\nMilk,0.2\n")("The total price is exactly $0.30.")
    assert (answer["label"], work(answer)["value"]) == ("entailment", "3/10")
    assert show(OPERATORS["ratio"].compute([Fraction(1), Fraction(3)]), "percent") == "33.3333…%"


def test_a_cell_is_never_evaluated(against):
    answer = against("item,price\nTea,=2+3\nMilk,4\n")("The price of tea is 5.")
    assert answer["label"] == "neutral"
