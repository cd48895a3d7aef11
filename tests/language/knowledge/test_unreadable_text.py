"""What a user is told of text that cannot be read, even by a judge that agrees with anything."""

import json

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.proving.judge import Verdict

CLEAN = "The drug is safe."
UNREADABLE = [
    ("The drug isnÕt safe.", "“isnÕt” cannot be read"),
    ("The drug isn?t safe.", "“isn?t” cannot be read"),
    ("The drug is niet safe.", "“niet” cannot be read"),
    ("The drug is xqzt safe.", "“xqzt” cannot be read"),
    ("Het medicijn is niet veilig.", "is not English"),
    ("薬は安全ではない。", "is not English"),
]


class AgreeingJudge:
    def judge(self, pairs):
        return [Verdict(0.998, 0.001, 0.001) for _ in pairs]


@pytest.fixture(scope="module", params=[None, AgreeingJudge()], ids=["rules", "judge"])
def reasoner(request):
    return Reasoner(judge=request.param)


@pytest.mark.parametrize("text, cause", UNREADABLE)
def test_a_pair_is_neutral_and_names_the_cause(reasoner, text, cause):
    for premise, hypothesis in ((text, CLEAN), (CLEAN, text), (text, text)):
        answer = reasoner.prove(premise, hypothesis)
        assert answer["label"] == "neutral"
        assert cause in json.dumps(answer, ensure_ascii=False)


@pytest.mark.parametrize("text, cause", UNREADABLE)
def test_an_assessment_gives_the_cause_as_its_reason(reasoner, text, cause):
    for source, answer in ((text, CLEAN), (CLEAN, text)):
        result = reasoner.assess(source, answer)
        assert result["verdict"] == "unsupported"
        assert cause in result["spans"][0]["reason"]


@pytest.mark.parametrize("negation", ["isn&#39;t", "isn&rsquo;t", "isnâ€™t", "isn\x92t"])
def test_a_negation_that_can_be_mended_counts(negation):
    answer = Reasoner(judge=None).prove(f"The drug {negation} safe.", CLEAN)
    assert answer["label"] == "contradiction"
