import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.proving.judge import Verdict

FILLER = [f"Shelf {number} holds paper." for number in range(30)]
SOURCE = [*FILLER[:9], "The mill employs 40 weavers.", *FILLER[9:], "Its cloth is sold in Leeds."]
CLAIM = "Cloth from 40 weavers at the mill reaches buyers across Leeds."
YES, NO = Verdict(0.98, 0.01, 0.01), Verdict(0.01, 0.98, 0.01)
UNSURE = Verdict(0.01, 0.01, 0.98)


class Judge:
    def __init__(self, verdict, window=1000):
        self.verdict, self.window, self.asked = verdict, window, []

    def fits(self, premise, hypothesis):
        return len(premise.split()) <= self.window

    def judge(self, pairs):
        self.asked += pairs
        return [self.verdict(*pair) if callable(self.verdict) else self.verdict for pair in pairs]


def prove(judge, source, claim):
    answer = Reasoner(judge).prove(source, claim)
    assert check_prediction(answer) == []
    return answer


def test_the_judge_reads_a_few_sentences_together_and_once():
    answer = prove(judge := Judge(YES), SOURCE, CLAIM)
    evidence = [item["text"] for item in answer["evidence"]]
    assert SOURCE[9] in evidence and SOURCE[-1] in evidence and len(evidence) <= 3
    assert judge.asked == [(" ".join(evidence), CLAIM)] == [tuple(answer["proof"][0]["asked"])]
    assert (answer["label"], answer["status"]) == ("entailment", "likely")


def test_the_judge_is_not_asked_about_what_rules_prove():
    answer = prove(judge := Judge(NO), [*FILLER, "A poodle barked."], "A dog barked.")
    assert answer["status"] == "proved" and judge.asked == []


def test_evidence_is_dropped_until_it_fits_the_judge():
    answer = prove(judge := Judge(YES, window=6), SOURCE, CLAIM)
    assert judge.asked == [(SOURCE[9], CLAIM)] and len(answer["evidence"]) == 1
    assert "index 31 did not fit" in " ".join(answer["warnings"])


def test_the_judge_does_not_overrule_the_lexicon():
    reasoner = Reasoner(Judge(YES), [["wug", "independence", "zog"]])
    source = [*FILLER, "A zog sleeps.", "The old keeper feeds a wug at noon."]
    assert reasoner.prove(source, "The old keeper feeds a zog at noon.")["label"] == "neutral"


@pytest.mark.parametrize(
    "old, new, label",
    [("Leeds", "Bruges", "neutral"), ("40", "45", "neutral"), ("40", "over 35", "entailment")],
)
def test_a_name_or_an_exact_number_must_be_in_the_source(old, new, label):
    answer = prove(Judge(YES), SOURCE, CLAIM.replace(old, new))
    assert answer["label"] == label
    assert (new in answer["proof"][0].get("reason", "")) == (label == "neutral")


def test_a_long_claim_needs_less_of_the_judge_s_support_than_a_short_one():
    judge = Judge(Verdict(0.3, 0.0, 0.7))
    assert prove(judge, SOURCE, CLAIM)["label"] == "entailment"
    assert prove(judge, SOURCE, "Weavers make cloth.")["label"] == "neutral"


def test_a_pronoun_is_not_shown_to_the_judge_without_its_antecedent():
    source = [*FILLER, "Ann met Ida Brandt.", "She founded the school."]
    judge = Judge(lambda premise, _: YES if "Brandt" in premise else NO)
    assert prove(judge, source, "Brandt founded the school.")["label"] == "entailment"


def test_a_rival_sentence_is_judged_for_a_conflict():
    source = ["The north gate is guarded.", *FILLER, "The north gate is deserted."]
    answer = prove(Judge(NO), source, source[0])
    assert answer["status"] == "proved"
    assert [(item["index"], item["status"]) for item in answer["conflict"]] == [(31, "likely")]


def test_what_is_merely_said_is_supported_on_an_assumption():
    source = [*FILLER, "The line will close its route in June, the company said."]
    answer = prove(Judge(YES), source, "The line will close its route in June.")
    assert answer["status"] == "likely" and "reports as said" in answer["assumptions"][0]


def test_the_judge_cannot_restore_a_dropped_exception():
    source = [*FILLER, "The drug is safe except in pregnancy."]
    assert prove(Judge(YES), source, "The drug is safe.")["label"] == "neutral"


def test_a_question_is_put_to_the_judge_once():
    reasoner = Reasoner(judge := Judge(YES))
    assert reasoner.prove(SOURCE, CLAIM) == reasoner.prove(SOURCE, CLAIM) and len(judge.asked) == 1


def test_nor_can_it_where_the_sentence_has_a_pronoun():
    source = [*FILLER, "The drug is new.", "It is safe except in pregnancy."]
    assert prove(Judge(YES), source, "The drug is safe.")["label"] == "neutral"


def test_a_contradiction_in_a_short_source_is_pinned_on_one_sentence():
    source = ["The kiln was hot at dawn.", "The potter glazed every bowl."]
    claim = "At dawn the potter ruined the bowls."
    answer = prove(Judge(lambda p, h: NO if "glazed" in p else UNSURE), source, claim)
    assert answer["label"] == "contradiction"
    assert [item["text"] for item in answer["evidence"]] == source[1:]
    only_together = Judge(lambda p, h: NO if p == " ".join(source) else UNSURE)
    assert prove(only_together, source, claim)["label"] == "neutral"
    assert (" ".join(source), claim) in only_together.asked


def test_a_judge_does_not_refute_a_claim_that_only_rearranges_quantified_premises():
    source = ["Our club's oldest wug, sadly, is no blicket.", "All wugs of our club are zogs."]
    answer = prove(Judge(NO), source, "Some zogs are blickets.")
    assert answer["label"] == "neutral" and "logic" in answer["proof"][0]["reason"]


def test_a_judge_does_not_accept_a_copied_claim_that_drops_the_head_of_a_phrase():
    source = [*FILLER, "The guard removed a portrait of the queen from the hall."]
    answer = prove(Judge(YES), source, "The guard removed the queen from the hall.")
    assert answer["label"] == "neutral"
