"""The model-labelled cases in `fixtures/`, with the rules alone."""

import json
from pathlib import Path

import pytest

from nnl_allennlp.language.discourse.references import opens_with_pronoun
from nnl_allennlp.language.text.sentence_breaks import sentences_of

FIXTURES = Path(__file__).parents[3] / "fixtures"
# The next sentence may point back, by "the plan", "this agreement" or "limits apply".
NOT_PROVED = [
    "Construction begins in April and will take six months.",
    "The documentation lists all endpoints.",
    "The deposit is held in a protected account.",
]


def lines(name):
    return (FIXTURES / name).read_text(encoding="utf-8").splitlines()


def test_no_unsupported_answer_is_proved(reasoner):
    rows = [row for row in map(json.loads, lines("answers.jsonl")) if row["label"] != "supported"]
    outcomes = [(each["verdict"], each["status"]) for each in reasoner.assess_all(rows)]
    assert len(outcomes) == 74 and ("supported", "proved") not in outcomes


def test_a_proof_from_a_passage_has_the_right_label_and_evidence(reasoner):
    rows = [json.loads(line) for line in lines("passages.jsonl")]
    answers = zip(rows, reasoner.prove_all(rows), strict=True)
    proved = [(row, answer) for row, answer in answers if answer["status"] == "proved"]
    assert len(proved) >= 7
    for row, answer in proved:
        assert answer["label"] == row["label"]
        assert [evidence["index"] for evidence in answer["evidence"]] == row["evidence"]


@pytest.mark.parametrize("passage", lines("plain_passages.txt"), ids=lambda text: text[:20])
def test_a_plain_passage_proves_its_own_sentences(reasoner, passage):
    sentences = [s for s in sentences_of(passage) if not opens_with_pronoun(s)]
    unproved = [s for s in sentences if reasoner.prove(passage, s)["status"] != "proved"]
    assert unproved == [sentence for sentence in NOT_PROVED if sentence in passage]
