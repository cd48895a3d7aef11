"""The shipped weights on clear cases, with the verdict that a judge gives on such a pair."""

from types import SimpleNamespace

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.judges.loading import DEFAULT_JUDGE
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.proving.judge import Verdict

ENTAILS, CLASHES = Verdict(0.995, 0.001, 0.004), Verdict(0.001, 0.995, 0.004)
NEITHER = Verdict(0.001, 0.001, 0.998)
PLAN = "The council approved the plan after months of debate."
KNOWN_FAILURES = {
    (DEFAULT_JUDGE, "The fox chased the owl."),
    (DEFAULT_JUDGE, "The film took $90 million."),
    ("somebody/else", "The fox chased the owl."),
}


@pytest.fixture(autouse=True)
def known_failure(request):
    given = request.node.callspec.params
    if (given["name"], given.get("hypothesis")) in KNOWN_FAILURES:
        request.applymarker(pytest.mark.xfail(strict=True))


def prove(name, verdict, premise, hypothesis):
    judge = name and SimpleNamespace(name=name, judge=lambda pairs: [verdict] * len(pairs))
    answer = Reasoner(judge).prove(premise, hypothesis)
    assert check_prediction(answer) == []
    return answer


@pytest.fixture(params=[DEFAULT_JUDGE, "somebody/else"])
def name(request):
    return request.param


@pytest.mark.parametrize(
    "verdict, premise, hypothesis",
    [
        (ENTAILS, PLAN, "The plan got the council's backing."),
        (ENTAILS, "He reviewed carefully for the journal.", "His reviewing was careful."),
        (
            ENTAILS,
            "Built by monks on the coast in 1200, Tarn was capital of the duchy during the war.",
            "Tarn, capital of the duchy during the war, was built in 1200 by monks.",
        ),
        (CLASHES, PLAN, "The plan was thrown out by the council."),
        (CLASHES, "Ann has been sending a lot of letters.", "Ann has barely sent any letter."),
        (NEITHER, PLAN, "The mayor voted against the plan."),
        (NEITHER, "A boy sang.", "A tall boy sang."),
        (NEITHER, "She spent her whole life at sea.", "Mara Olsen grew wheat in Kansas."),
    ],
)
def test_a_sure_judge_is_followed(name, verdict, premise, hypothesis):
    assert prove(name, verdict, premise, hypothesis)["label"] == verdict.label


@pytest.mark.parametrize(
    "premise, hypothesis",
    [
        ("The fox chased the rabbit.", "The rabbit chased the fox."),
        ("The fox and the owl chased the rabbit.", "The fox chased the owl."),
        ("If the baker left, the shop closed.", "The baker left."),
        ("Ann believes that Bob left.", "Bob left."),
        ("The clerk did not report that the bridge was safe.", "The bridge was safe."),
        ("The law requires that the bridge was safe.", "The bridge was safe."),
        ("The mayor declared that the bridge was safe.", "The bridge was safe."),
        ("The son of the mayor was arrested.", "The mayor was arrested."),
        ("The cook is tired and the guest is rich.", "The cook is rich."),
        ("No tall boy sang.", "No boy sang."),
        ("Did Ann leave?", "Ann left."),
        ("The shop was open.", "The shop is open."),
        ("The film grossed $80 million.", "The film took $90 million."),
    ],
)
def test_a_judge_does_not_talk_away_what_the_rules_see(name, premise, hypothesis):
    assert prove(name, ENTAILS, premise, hypothesis)["label"] != "entailment"


def test_unrelated_sentences_do_not_clash(name):
    pair = "The cat slept on the mat.", "Interest rates rose in March."
    assert prove(name, CLASHES, *pair)["label"] == "neutral"


@pytest.mark.parametrize("name", [DEFAULT_JUDGE, "somebody/else", None])
def test_a_doubt_that_is_usually_right_decides_the_label_and_says_why(name):
    pair = "He was convicted of attempted murder.", "He was convicted of murder."
    answer = prove(name, ENTAILS, *pair)
    assert answer["label"] == "neutral"
    assert any("may change what “murder” means" in step["reason"] for step in answer["proof"])


@pytest.mark.parametrize("name", [DEFAULT_JUDGE, "somebody/else", None])
def test_a_doubt_that_is_seldom_right_only_withholds_the_proof(name):
    answer = prove(name, ENTAILS, "Guests may park in the yard.", "Guests may park.")
    assert (answer["label"], answer["status"]) == ("entailment", "likely")


@pytest.mark.parametrize("verdict", [ENTAILS, NEITHER])
def test_a_sentence_on_another_subject_changes_nothing(name, verdict):
    source, claim = f"{PLAN} The council meets again in May.", "The council backed the plan."
    first, second = (prove(name, verdict, text, claim) for text in (source, f"{source} It rained."))
    assert first["label_probs"] == pytest.approx(second["label_probs"])


def test_a_chain_outweighs_a_guess_from_one_of_its_sentences(name):
    source = "Gary is red. Gary is big. Big people are white."
    assert prove(name, CLASHES, source, "Gary is white.")["label"] == "entailment"
