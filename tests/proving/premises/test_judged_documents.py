"""What a judge is given to read, and what it cannot overrule."""

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.proving.judge import Verdict

FILLER = [f"Shelf {number} holds paper." for number in range(30)]
SOURCE = [*FILLER[:9], "The mill employs 40 weavers.", *FILLER[9:], "The cloth is sold in Leeds."]
CLAIM = "Cloth from 40 weavers at the mill reaches buyers across Leeds."
YES, NO = Verdict(0.98, 0.01, 0.01), Verdict(0.01, 0.98, 0.01)


class Judge:
    def __init__(self, verdict, window=1000):
        self.verdict, self.window, self.asked = verdict, window, []

    def fits(self, premise, hypothesis):
        return len(premise.split()) <= self.window

    def judge(self, pairs):
        self.asked += pairs
        return [self.verdict] * len(pairs)


def prove(judge, source, claim):
    answer = Reasoner(judge).prove(source, claim)
    assert check_prediction(answer) == []
    return answer


def test_the_judge_reads_a_few_sentences_together_and_once():
    reasoner = Reasoner(judge := Judge(YES))
    answer = reasoner.prove(SOURCE, CLAIM)
    assert [item["text"] for item in answer["evidence"]] == [SOURCE[9], SOURCE[-1]]
    assert reasoner.prove(SOURCE, CLAIM) == answer
    assert judge.asked == [(f"{SOURCE[9]} {SOURCE[-1]}", CLAIM)]


def test_the_judge_is_not_asked_about_what_rules_prove():
    answer = prove(judge := Judge(NO), [*FILLER, "A poodle barked."], "A dog barked.")
    assert answer["status"] == "proved" and judge.asked == []


def test_evidence_that_does_not_fit_the_judge_is_not_cut_off():
    answer = prove(judge := Judge(YES, window=6), SOURCE, CLAIM)
    assert judge.asked == [] and answer["label"] == "neutral"
    assert "longer than the judge can read" in " ".join(answer["warnings"])


def test_the_judge_does_not_overrule_the_lexicon():
    reasoner = Reasoner(Judge(YES), [["wug", "independence", "zog"]])
    source = [*FILLER, "A zog sleeps.", "The old keeper feeds a wug at noon."]
    assert reasoner.prove(source, "The old keeper feeds a zog at noon.")["label"] == "neutral"


def test_a_pronoun_is_not_shown_to_the_judge_without_its_antecedent():
    source = [*FILLER, "Ann met Ida Brandt.", "She founded the school."]
    prove(judge := Judge(YES), source, "Brandt founded the school.")
    assert judge.asked[0][0] == "Ann met Ida Brandt. She founded the school."


@pytest.mark.parametrize(
    "source, claim",
    [
        ([*FILLER, "The drug is safe except in pregnancy."], "The drug is safe."),
        ([*FILLER, "The drug is new.", "It is safe except in pregnancy."], "The drug is safe."),
        ("Do not:\n- Take the tablets with alcohol.\n- Drive.", "Take the tablets with alcohol."),
        ("The vaccine causes infertility. That is a myth.", "The vaccine causes infertility."),
        ("The mayor took a bribe. Or so they say.", "The mayor took a bribe."),
        ("The fee is waived. This applies only if you ask.", "The fee is waived."),
        ("The shop opens at nine. Sorry, that was wrong.", "The shop opens at nine."),
        ("- [ ] The invoice is paid\n- [x] The order is shipped", "The invoice is paid."),
        ("## Myths\n\nBats are blind.\n\n## Facts\n\nBats hunt at night.", "Bats are blind."),
        (
            "## Rugs\nCovered for 5 years.\n## Lamps\nSold in pairs.",
            "Lamps are covered for 5 years.",
        ),
    ],
)
def test_the_judge_cannot_support_what_the_source_takes_back(source, claim):
    assert prove(Judge(YES), source, claim)["label"] != "entailment"
