"""What holds whatever the weights: here they trust a judge that says what it is told to."""

import math

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.proving.checking import DeepChecker
from nnl_allennlp.proving.judge import Verdict
from nnl_allennlp.scoring.weights import Scorer

ENTAILS, CLASHES = Verdict(0.998, 0.001, 0.001), Verdict(0.0005, 0.999, 0.0005)
NEITHER = Verdict(0.001, 0.001, 0.998)
TRUSTING = Scorer.from_text(
    "judge: unnamed\tentailment\tcontradiction\n"
    "bias\t-7\t-7\n"
    "core judged entailment\t14\t0\n"
    "core judged contradiction\t0\t14\n"
    "judged route to entailment\t14\t0\n",
    "trusting",
)
PLAN = (
    "The council approved the plan after months of debate.",
    "The plan got the council's backing.",
)


class Scripted:
    """Gives one verdict on everything, or that of a function of the two texts."""

    def __init__(self, verdict):
        self.verdict, self.asked = verdict, []

    def judge(self, pairs):
        self.asked += pairs
        return [self.verdict(*pair) if callable(self.verdict) else self.verdict for pair in pairs]


def wugs_are_blickets(premise, hypothesis):
    return ENTAILS if "wug" in premise and "blicket" in hypothesis else NEITHER


def prove(verdict, premise, hypothesis, **keys):
    judge = Scripted(verdict)
    answer = Reasoner(judge, scorer=TRUSTING, **keys).prove(premise, hypothesis)
    assert check_prediction(answer) == DeepChecker().check(answer) == []
    assert max(answer["label_probs"], key=answer["label_probs"].get) == answer["label"]
    assert sum(answer["label_probs"].values()) == pytest.approx(1)
    judged = [step for step in answer["proof"] if step["source"] == "judge"]
    assert all(tuple(step["asked"]) in judge.asked and not step["sure"] for step in judged)
    return answer, judge.asked


def test_what_rules_prove_is_not_asked():
    answer, asked = prove(CLASHES, "No animals sleep.", "No cats sleep.")
    assert (answer["label"], answer["status"], asked) == ("entailment", "proved", [])


@pytest.mark.parametrize(
    "premise, hypothesis, label",
    [
        ("Ann never saw a blicket.", "Ann never saw a wug.", "entailment"),
        ("Ann never saw a wug.", "Ann never saw a blicket.", "neutral"),
        ("Ann left without a blicket.", "Ann left without a wug.", "entailment"),
        ("Exactly two boys saw a wug.", "Exactly two boys saw a blicket.", "neutral"),
    ],
)
def test_polarity_chooses_the_direction_of_a_question(premise, hypothesis, label):
    answer, asked = prove(wugs_are_blickets, premise, hypothesis)
    assert answer["label"] == label
    assert sorted(asked[0]) == ["This is about the blicket.", "This is about the wug."]


def test_a_synonym_passes_where_nothing_else_does():
    answer, _ = prove(ENTAILS, "Exactly two boys saw a wug.", "Exactly two boys saw a blicket.")
    assert (answer["status"], answer["proof"][0]["relation"]) == ("likely", "equivalence")


def test_a_phrase_is_asked_about_where_its_words_lead_nowhere():
    def signing(premise, hypothesis):
        return ENTAILS if "name" in premise and "signed" in hypothesis else NEITHER

    answer, asked = prove(
        signing, "No nurse signed the form.", "No nurse put her name on the form."
    )
    [step] = answer["proof"]
    assert (answer["label"], step["relation"]) == ("entailment", "reverse_entailment")
    assert not any("No" in text for pair in asked for text in pair)


@pytest.mark.parametrize(
    "relation, label", [("<", "entailment"), ("#", "neutral"), (">", "neutral")]
)
@pytest.mark.parametrize(
    "premise, hypothesis",
    [
        ("Ann takes zorvastatin.", "Ann takes aspirin."),
        ("Each morning at dawn Ann gulps down zorvastatin.", "Ann is a daily user of aspirin."),
    ],
)
def test_the_users_lexicon_stays_a_step_of_its_own(premise, hypothesis, relation, label):
    answer, _ = prove(ENTAILS, premise, hypothesis, lexicon=[["zorvastatin", relation, "aspirin"]])
    assert answer["label"] == label
    assert "lexicon" in [step["source"] for step in answer["proof"]]


def test_what_the_hypothesis_never_mentions_is_dropped_first():
    premise = "Ann bought the farm, and her brother moved to a small town in Spain."
    answer, _ = prove(ENTAILS, premise, "The farm now belongs to Ann.")
    first, last = answer["proof"]
    assert (first["sure"], first["sentence"]) == (True, "Ann bought the farm.")
    assert last["asked"] == ["Ann bought the farm.", "The farm now belongs to Ann."]


def test_a_judged_step_may_reach_across_a_dropped_phrase():
    premise = "Ann bought the farm near the old mill from her uncle."
    answer, _ = prove(ENTAILS, premise, "Her uncle sold the farm to Ann.")
    assert answer["proof"][-1]["asked"][0] == "Ann bought the farm from her uncle."


def test_a_part_that_the_judge_needs_is_kept():
    answer, _ = prove(lambda premise, _: ENTAILS if "debate" in premise else NEITHER, *PLAN)
    [step] = answer["proof"]
    assert (answer["status"], step["asked"]) == ("likely", list(PLAN))


def test_a_neutral_verdict_has_the_scorers_probabilities():
    answer, asked = prove(Verdict(0.4, 0.0, 0.6), *PLAN)
    assert (answer["status"], asked) == ("unproved", [PLAN])
    assert answer["label_probs"]["entailment"] == pytest.approx(1 / (1 + math.exp(7 - 14 * 0.4)))


def test_a_pair_too_long_for_the_judge_says_so():
    judge = Scripted(ENTAILS)
    judge.fits = lambda premise, hypothesis: False
    answer = Reasoner(judge, scorer=TRUSTING).prove(*PLAN)
    assert (answer["label"], judge.asked) == ("neutral", [])
    assert "longer than the judge can read" in answer["warnings"][0]


def test_a_batch_puts_each_question_once():
    judge = Scripted(ENTAILS)
    rows = [
        {"premise": f"{name} never saw a blicket.", "hypothesis": f"{name} never saw a wug."}
        for name in ("Ann", "Bob")
    ]
    assert [answer["label"] for answer in Reasoner(judge, scorer=TRUSTING).prove_all(rows)] == [
        "entailment"
    ] * 2
    assert len(judge.asked) == 1


@pytest.mark.parametrize(
    "premise, hypothesis",
    [
        ("Ann did not take a wug.", "Ann did not take a blicket."),
        ("Her father did not wave.", "Her friend did not wave."),
    ],
)
def test_nouns_that_cannot_make_a_clash_are_not_opposites(premise, hypothesis):
    answer, _ = prove(lambda p, h: CLASHES if "about" in p else NEITHER, premise, hypothesis)
    assert [step["relation"] for step in answer["proof"]] == ["independence"]


def test_wordnets_sisters_under_a_negation_may_be_judged_one_thing():
    answer, _ = prove(ENTAILS, "Ann did not visit a prison.", "Ann did not visit a jail.")
    assert (answer["label"], answer["status"]) == ("entailment", "likely")


def test_a_judged_contradiction_does_not_pass_through_a_narrower_term():
    pair = "Each morning at dawn Ann gulps down zorvastatin.", "Ann is a rare user of statins."
    answer, _ = prove(CLASHES, *pair, lexicon=[["zorvastatin", "<", "statins"]])
    assert answer["label"] == "neutral"


@pytest.mark.parametrize("verdict", [ENTAILS, CLASHES])
def test_no_judge_is_asked_where_logic_finds_that_nothing_follows(verdict):
    premises = ["All poets are dreamers.", "Some dreamers are sailors."]
    answer, asked = prove(verdict, premises, "Some poets are sailors.")
    assert (answer["label"], asked) == ("neutral", [])


@pytest.mark.parametrize(
    "premise, hypothesis",
    [
        ("The drug is safe except in pregnancy.", "The drug is safe."),
        ("Sugar causes acne. That is a myth.", "Sugar causes acne."),
        ("The fee is waived if you book early.", "The fee is waived."),
    ],
)
def test_no_judge_supports_a_mere_repetition_that_the_source_objects_to(premise, hypothesis):
    answer, _ = prove(ENTAILS, premise, hypothesis)
    assert answer["label"] != "entailment" and answer["label_probs"]["entailment"] == 0


def test_a_passage_that_seems_to_clash_is_asked_about_again_without_its_other_sentences():
    def muddled(premise, hypothesis):
        return CLASHES if "onions" in premise else ENTAILS

    source = "Grill the sausages for ten minutes. Grill the sausages with onions for five minutes."
    claim = "The sausages need ten minutes on the grill."
    answer, asked = prove(muddled, source, claim)
    assert asked == [(source, claim), ("Grill the sausages for ten minutes.", claim)]
    assert (answer["label"], answer["proof"][0]["asked"]) == ("entailment", list(asked[1]))


def test_a_rewording_beside_a_change_under_an_operator_is_asked_about_whole():
    pair = (
        "If your soil is heavy, sand will loosen it.",
        "If the soil is heavy, sand can loosen it.",
    )
    answer, asked = prove(ENTAILS, *pair)
    assert answer["label"] == "entailment" and asked


def test_a_rule_with_then_and_no_comma_is_no_condition_on_the_sentence_before_it():
    source = "Gary is cold. If something is smart and kind then it is young."
    assert prove(NEITHER, source, "Gary is cold.")[0]["label"] == "entailment"
