"""The prover with a judge that says what it is told to."""

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.proving.checking import DeepChecker
from nnl_allennlp.proving.judge import Verdict

ENTAILS, CLASHES = Verdict(0.998, 0.001, 0.001), Verdict(0.0005, 0.999, 0.0005)
NEITHER = Verdict(0.001, 0.001, 0.998)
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
    answer = Reasoner(judge, **keys).prove(premise, hypothesis)
    assert check_prediction(answer) == DeepChecker().check(answer) == []
    assert max(answer["label_probs"], key=answer["label_probs"].get) == answer["label"]
    assert sum(answer["label_probs"].values()) == pytest.approx(1)
    judged = [step for step in answer["proof"] if step["source"] == "judge"]
    assert all(tuple(step["asked"]) in judge.asked and not step["sure"] for step in judged)
    return answer, judge.asked


@pytest.mark.parametrize("verdict", [ENTAILS, CLASHES])
@pytest.mark.parametrize(
    "premise",
    [
        "The clerk did not report that the bridge was safe.",
        "The law requires that the bridge was safe.",
        "The mayor declared that the bridge was safe.",
    ],
)
def test_a_judge_does_not_lift_a_clause_from_under_its_verb(verdict, premise):
    answer, _ = prove(verdict, premise, "The bridge was safe.")
    assert answer["label"] == "neutral"


def test_what_rules_prove_is_not_asked():
    answer, asked = prove(CLASHES, "No animals sleep.", "No cats sleep.")
    assert (answer["label"], answer["status"], asked) == ("entailment", "proved", [])


@pytest.mark.parametrize(
    "premise, hypothesis, label",
    [
        ("Ann saw a wug.", "Ann saw a blicket.", "entailment"),
        ("Ann saw a blicket.", "Ann saw a wug.", "neutral"),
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


@pytest.mark.parametrize("verdict", [ENTAILS, CLASHES])
@pytest.mark.parametrize(
    "premise, hypothesis",
    [
        ("The fox chased the rabbit.", "The rabbit chased the fox."),
        ("The fox and the owl chased the rabbit.", "The fox chased the owl."),
        ("If the baker left, the shop closed.", "The baker left."),
        ("Ann believes that Bob left.", "Bob left."),
        ("The son of the mayor was arrested.", "The mayor was arrested."),
        ("The cook is tired and the guest is rich.", "The cook is rich."),
        ("A boy sang.", "A tall boy sang."),
        ("No tall boy sang.", "No boy sang."),
        ("Some doors are open.", "Some doors are closed."),
        ("Did Ann leave?", "Ann left."),
    ],
)
def test_no_judge_talks_away_what_the_rules_see(verdict, premise, hypothesis):
    assert prove(verdict, premise, hypothesis)[0]["label"] == "neutral"


@pytest.mark.parametrize(
    "premise, hypothesis",
    [
        (
            "Built by monks on the northern coast in 1200, "
            "Tarn was capital of the duchy during the war.",
            "Tarn, capital of the duchy during the war, was built in 1200 by monks.",
        ),
        ("He reviewed carefully for the journal.", "His reviewing for the journal was careful."),
    ],
)
def test_a_word_that_only_moves_takes_no_other_role(premise, hypothesis):
    assert prove(ENTAILS, premise, hypothesis)[0]["label"] == "entailment"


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


def test_figures_are_left_to_the_rules():
    answer, _ = prove(ENTAILS, "The film grossed $80 million.", "Its takings came to $90 million.")
    assert answer["label"] == "contradiction"
    assert "$80 million" in answer["proof"][-1]["asked"][1]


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


def test_a_change_of_tense_is_not_put_to_the_judge():
    answer, asked = prove(ENTAILS, "The shop was open.", "The shop is open.")
    assert (answer["label"], asked) == ("neutral", [])


def test_a_part_that_the_judge_needs_is_kept():
    answer, _ = prove(lambda premise, _: ENTAILS if "debate" in premise else NEITHER, *PLAN)
    [step] = answer["proof"]
    assert (answer["status"], step["asked"]) == ("likely", list(PLAN))


def test_a_neutral_verdict_keeps_its_probabilities():
    answer, asked = prove(Verdict(0.1, 0.0, 0.9), *PLAN)
    assert (answer["status"], asked) == ("unproved", [PLAN])
    assert 0.1 <= answer["label_probs"]["entailment"] < 0.5


@pytest.mark.parametrize(
    "premise, hypothesis, label",
    [
        (PLAN[0], "The plan was thrown out by the council.", "contradiction"),
        ("The cat slept on the mat.", "Interest rates rose in March.", "neutral"),
        ("Ann was asleep in the garden.", "Bob dug the garden all day.", "neutral"),
        ("A man is playing a guitar.", "A man is cooking dinner at home.", "neutral"),
    ],
)
def test_a_judged_contradiction_needs_one_topic(premise, hypothesis, label):
    assert prove(CLASHES, premise, hypothesis)[0]["label"] == label


def test_a_pair_too_long_for_the_judge_says_so():
    judge = Scripted(ENTAILS)
    judge.fits = lambda premise, hypothesis: False
    answer = Reasoner(judge).prove(*PLAN)
    assert (answer["label"], judge.asked) == ("neutral", [])
    assert "longer than the judge can read" in answer["warnings"][0]


def test_a_batch_puts_each_question_once():
    judge = Scripted(ENTAILS)
    rows = [
        {"premise": f"{name} saw a wug.", "hypothesis": f"{name} saw a blicket."}
        for name in ("Ann", "Bob")
    ]
    assert [answer["label"] for answer in Reasoner(judge).prove_all(rows)] == ["entailment"] * 2
    assert len(judge.asked) == 1


def frames_clash(premise, hypothesis):
    return CLASHES if premise.startswith("This is about") else Verdict(0.6, 0.3, 0.1)


def test_a_clash_between_frames_alone_is_no_contradiction():
    answer, _ = prove(frames_clash, "John owns a red car.", "Bill owns a red car.")
    assert answer["label"] == "neutral"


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


@pytest.mark.parametrize(
    "verdict, label, source",
    [(NEITHER, "neutral", "judge"), (Verdict(0.05, 0.5, 0.45), "entailment", "wordnet")],
)
def test_a_rare_sense_stands_unless_the_judge_rules_it_out(verdict, label, source):
    answer, _ = prove(verdict, "Ann spilled some milk.", "Ann spilled some water.")
    assert (answer["label"], answer["proof"][0]["source"]) == (label, source)


@pytest.mark.parametrize(
    "premise, hypothesis",
    [
        ("She spent her whole life at sea.", "Mara Olsen grew wheat in Kansas."),
        ("A lute is an instrument with strings.", "A lute is a kind of drum played with sticks."),
        ("Ann has been sending a lot of letters.", "Ann has barely sent any letter."),
    ],
)
def test_contradictions_that_the_judge_may_find(premise, hypothesis):
    answer, _ = prove(Verdict(0.01, 0.98, 0.01), premise, hypothesis)
    assert answer["label"] == "contradiction"
