"""From a claim to its conclusion, with the rules alone or a judge that agrees to anything."""

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.logic.answer import Answer, WrittenClaim, WrittenEvidence, WrittenStep
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.proving.checking import DeepChecker


class Agreeable:
    def __init__(self):
        self.asked = []

    def judge(self, pairs):
        self.asked += pairs
        return [(0.99, 0.005, 0.005)] * len(pairs)


def outcome(answer):
    assert check_prediction(answer) == []
    return answer["label"], answer["status"]


def cited(answer, key="evidence"):
    return [evidence["text"] for evidence in answer[key]]


@pytest.mark.parametrize(
    "sentences, claim",
    [
        (
            ["The shop opens on Sunday.", "The shop does not open on Sunday."],
            "The shop opens on Sunday.",
        ),
        (["No dog barked.", "A poodle barked."], "A dog barked."),
        (["Every bird flies.", "Tom is a bird.", "Tom does not fly."], "Tom flies."),
    ],
)
def test_a_source_that_proves_both_sides_supports_neither(sentences, claim):
    answer = Reasoner(Agreeable()).prove(" ".join(sentences), claim)
    assert outcome(answer) == ("neutral", "unproved")
    assert cited(answer) == sentences and sorted(cited(answer, "conflict")) == sorted(sentences)


def test_a_clash_on_another_matter_spoils_no_proof(reasoner):
    source = "The shop opens on Sunday. The shop does not open on Sunday. A poodle barked."
    assert outcome(reasoner.prove(source, "A dog barked.")) == ("entailment", "proved")


def test_a_chain_is_found_in_a_long_source(reasoner):
    filler = [f"Crate {number} holds bolts." for number in range(200)]
    premises = ["Every heron wades.", *filler, "Hank is a heron.", *filler]
    found, missed = (reasoner.prove(premises, c) for c in ("Hank wades.", "Hank holds bolts."))
    assert outcome(found) == ("entailment", "proved")
    assert [evidence["index"] for evidence in found["evidence"]] == [0, 201]
    assert missed["search_bound"] == "The search used 64 of the 402 premises."


def test_each_part_is_proved_from_its_own_evidence(reasoner):
    source = "Ann bought a red car at the fair. It rained. Bob sold a bike."
    answer = reasoner.prove(source, "Ann bought a car. Bob sold a bike.")
    assert outcome(answer) == ("entailment", "proved") and DeepChecker().check(answer) == []
    assert [cited(part) for part in answer["parts"]] == [[text] for text in cited(answer)]


def test_one_refuted_part_refutes_the_claim_and_is_marked(reasoner):
    claim = "Ann bought a car. Bob has 12 hens."
    answer = reasoner.prove("Bob has 7 hens. Ann bought a car.", claim)
    assert answer["label"] == "contradiction" and answer["proof"][0]["part"] == 1
    [span] = answer["spans"]
    assert claim[span["start"] : span["end"]].startswith("12") and "7" in span["reason"]


def test_a_pronoun_in_a_later_part_is_only_a_guess(reasoner):
    answer = reasoner.prove("Ann left. Sue came. She sang.", "Ann left. She sang.")
    assert answer["status"] != "proved"


@pytest.mark.parametrize(
    "premise, claim",
    [
        ("Ann was convicted of attempted murder.", "Ann was convicted of murder."),
        ("The council approved the plan after a debate.", "The plan got the council's backing."),
        ("Ann sang and Bob danced.", "Bob danced."),
        ("All cats purr.", "Some dogs purr."),
    ],
)
def test_a_sentence_on_another_subject_changes_nothing(premise, claim):
    reasoner = Reasoner(Agreeable())
    alone, beside = (reasoner.prove(premise + more, claim) for more in ("", " It rained."))
    assert outcome(alone) == outcome(beside)
    assert alone["label_probs"] == pytest.approx(beside["label_probs"], abs=0.05)


def test_the_judge_is_not_asked_about_what_is_proved():
    judge = Agreeable()
    answers = Reasoner(judge).verify("A poodle barked. Ann left.", "Hello! A dog barked.")
    assert [answer["status"] for answer in answers] == ["unproved", "proved"]
    assert judge.asked == []


@pytest.mark.parametrize(
    "premise, claim, word",
    [
        ("The drug isnÕt safe.", "The drug is safe.", "isnÕt"),
        ("De winkel is niet open op zondag.", "De winkel is open op zondag.", "English"),
    ],
)
def test_what_cannot_be_read_is_neutral_and_named(premise, claim, word):
    answer = Reasoner(Agreeable()).prove(premise, claim)
    assert outcome(answer) == ("neutral", "unproved") and word in answer["doubt"]


def test_the_typed_dictionaries_list_every_key(reasoner):
    source = "# Hens\n\nAll hens lay. Bo is a hen. Bob has 7 hens. The engine stopped. It was old."
    text = "Hi! Bo lays [1]. Bob has 12 hens. The engine was old. Bo lays and Bob has 7 hens."
    answers = reasoner.verify(source, text)
    assert {key for answer in answers for key in answer} <= Answer.__annotations__.keys()
    for key, kind in (("proof", WrittenStep), ("evidence", WrittenEvidence)):
        written = {name for answer in answers for item in answer[key] for name in item}
        assert written <= kind.__annotations__.keys()
    assert {key for a in answers for key in a["claim"]} <= WrittenClaim.__annotations__.keys()


def test_terms_that_are_letters_are_chained(reasoner):
    answer = reasoner.prove(["All A are B.", "No B is C."], "No A is C.")
    assert outcome(answer) == ("entailment", "proved")


def test_a_condition_that_a_doubtful_chain_meets_is_not_dropped(reasoner):
    premises = [
        "The mouse visits the cow.",
        "The mouse is blue.",
        "If someone is blue then they eat the rabbit.",
        "If someone visits the cow and they eat the rabbit then the rabbit is cold.",
    ]
    answer = reasoner.prove(premises, "The rabbit is cold.")
    assert outcome(answer) == ("entailment", "likely")
