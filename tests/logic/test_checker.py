import pytest

from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.projectivity import IDENTITY, Signature
from nnl_allennlp.logic.proof import Step
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.logic.writing import write_proof


def prediction(premise, hypothesis, label, *steps, **keys):
    tokens = {"premise_tokens": premise.split(), "hypothesis_tokens": hypothesis.split()}
    return {"label": label, "proof": write_proof(steps), **tokens, **keys}


@pytest.fixture
def sound():
    narrow = Relation.REVERSE_ENTAILMENT, Signature.ANTI_ADDITIVE
    return prediction(
        "No animals sleep .",
        "no cats sleep here",
        "entailment",
        Step((1, 2), (1, 2), *narrow, "wordnet"),
        Step((3, 3), (3, 4), *narrow, "rule"),
    )


def test_a_sound_proof_has_no_problems(sound):
    assert check_prediction(sound) == []


@pytest.mark.parametrize(
    "key, value, problem",
    [
        ("relation", "forward_entailment", "step 1: `projected` is forward_entailment, but"),
        ("signature", "additive", "step 1: `polarity` is down, but"),
        ("projected", "equivalence", "step 1: `projected` is equivalence"),
        ("state", "equivalence", "step 1: `state` is equivalence"),
        ("source", "identity", "step 1: an identity must be"),
        ("relation", "bigger", "step 1: 'bigger' is not a relation"),
        ("premise_span", [1, 9], "step 1: `premise_span` [1, 9] is not a range of the 4 tokens"),
        ("premise_span", [True, 2], "is not a range"),
        ("premise_span", [0, 1], "outside the steps the sentences still differ"),
        ("hypothesis_span", [1, 4], "steps 1 and 2 edit the same tokens"),
    ],
)
def test_a_changed_step_is_caught(sound, key, value, problem):
    sound["proof"][0][key] = value
    assert problem in "\n".join(check_prediction(sound))


def test_the_label_must_follow_from_the_last_state(sound):
    assert check_prediction({**sound, "label": "neutral"}) == [
        "the label is neutral, but the proof ends in forward_entailment, which is entailment"
    ]


def test_a_dropped_step_is_caught(sound):
    del sound["proof"][1]
    assert "still differ" in check_prediction(sound)[0]


@pytest.mark.parametrize("value", [None, [], {"label": "neutral"}, {"proof": []}, {"proof": "x"}])
def test_what_is_no_prediction_is_a_problem_and_not_a_crash(value):
    assert len(check_prediction(value)) == 1


def test_steps_may_lie_inside_a_named_reordering_only():
    inner = Step((0, 1), (4, 5), Relation.FORWARD_ENTAILMENT, IDENTITY, "wordnet")
    for rule, problems in (("passive", 0), ("", 1)):
        outer = Step((0, 3), (0, 5), Relation.EQUIVALENCE, IDENTITY, "rule", rule=rule)
        pair = "cats chase mice", "mice are chased by animals"
        assert len(check_prediction(prediction(*pair, "entailment", outer, inner))) == problems


def test_only_a_token_proof_may_pass_over_premise_words():
    steps = [
        Step((i, i + 1), (i, i + 1), Relation.EQUIVALENCE, IDENTITY, "identity") for i in (0, 1)
    ]
    by_token = prediction("dogs bark loudly", "dogs bark", "entailment", *steps, tree=[0, 1])
    assert check_prediction(by_token) == []
    assert "still differ" in check_prediction({**by_token, "step_unit": "edit"})[0]
    assert "leaves" in check_prediction({**by_token, "tree": [1, 0]})[0]
