"""`nnl check` against answers that were edited by hand, with no parser."""

import copy

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.spelling import spells


@pytest.fixture(scope="module")
def verify():
    reasoner = Reasoner(judge=None)

    def verify(source, text):
        answer = reasoner.verify(source, text)[-1]
        assert check_prediction(answer) == []
        return copy.deepcopy(dict(answer))

    return verify


def relabelled(written):
    """With every status proved, every step sure and every doubt gone."""
    if isinstance(written, list):
        return [relabelled(item) for item in written]
    if not isinstance(written, dict):
        return written
    kept = {key: relabelled(value) for key, value in written.items() if "doubt" not in key}
    return kept | {key: new for key, new in (("status", "proved"), ("sure", True)) if key in kept}


@pytest.mark.parametrize(
    "source, text",
    [
        ("The engine stopped. It was old.", "The engine was old."),
        ("The engine was old. The engine stopped.", "The engine stopped. It was old."),
        ("> The poodle barked.", "The dog barked."),
        ("Bo said: “Ann left early. The poodle barked. Then I slept.”", "The dog barked."),
        ("Ann was convicted of attempted murder.", "Ann was convicted of murder."),
    ],
    ids=["pronoun in the source", "pronoun in the claim", "block quotation", "speech", "doubt"],
)
def test_what_is_not_proved_cannot_be_relabelled(verify, source, text):
    answer = verify(source, text)
    assert answer["status"] != "proved"
    assert check_prediction({**answer, "status": "proved"})
    assert check_prediction(relabelled(answer))


def test_a_guessed_pronoun_cannot_be_hidden_by_dropping_its_lemma(verify):
    answer = relabelled(verify("The engine stopped. It was old.", "The engine was old."))
    del answer["lemmas"]
    assert "does not start from its `evidence`" in check_prediction(answer)[-1]


@pytest.mark.parametrize("negated", ["It is not true that {}", "{} Or not."])
@pytest.mark.parametrize(
    "source, text",
    [
        ("Ann left. A poodle barked.", "A dog barked."),
        ("All men are mortal. Bo is a man.", "Bo is mortal."),
        (
            "Ann bought a car at the old fair. Bob sold a bike.",
            "Ann bought a car; Bob sold a bike.",
        ),
    ],
    ids=["rules", "chain", "parts"],
)
def test_evidence_cannot_be_replaced_by_its_negation(verify, source, text, negated):
    answer = verify(source, text)
    assert answer["status"] == "proved"
    answer["evidence"][0]["text"] = negated.format(answer["evidence"][0]["text"])
    assert check_prediction(answer)


def test_the_claim_cannot_be_replaced(verify):
    answer = verify("A poodle barked.", "A dog barked.")
    answer["claim"]["text"] = "No dog barked."
    assert check_prediction(answer) == [
        "the status is proved, but the proof does not end in its `claim`"
    ]


@pytest.mark.parametrize("key", ["rule", "licence"])
@pytest.mark.parametrize(
    "source, text, holder",
    [
        ("A poodle barked.", "A dog barked.", "proof"),
        ("All men are mortal. Bo is a man.", "Bo is mortal.", "lemmas"),
    ],
)
def test_a_rule_or_a_licence_cannot_be_invented(verify, source, text, holder, key):
    answer = verify(source, text)
    answer[holder][-1][key] = "common sense"
    assert check_prediction(answer)


@pytest.mark.parametrize(
    "written",
    ["Dogs **bark**.[2]", "<b>Dogs</b>&nbsp;bark.¹", "[Dogs](https://example.org) ba-\nrk"],
)
def test_markup_does_not_change_what_a_text_spells(written):
    assert spells(written, ["Dogs", "bark", "."]) and not spells(f"No {written}", "Dogs bark.")
