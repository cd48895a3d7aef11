"""Forged chains. `check_lemmas` catches a broken inference, and `recheck` a false reading."""

import copy
import json

import pytest

from nnl_allennlp.logic.lemma_checker import check_lemmas
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.chaining.recheck import recheck

PREMISES = "Every dog barks. Fido is a poodle. If Fido barks, Ada wakes. Ada wakes or Ben sleeps."


@pytest.fixture(scope="module")
def honest(solve):
    [outcome] = solve((PREMISES, "Ada does not wake."))
    rules = [lemma["rule"] for lemma in outcome.answer["lemmas"]]
    assert rules == ["word meaning", "modus ponens", "modus ponens", "modus ponens"]
    assert check_lemmas(outcome.answer) == []
    return outcome.answer


def replaced(tree, old, new):
    return json.loads(json.dumps(tree).replace(old, new))


def restate(answer):
    answer["lemmas"][2] = replaced(answer["lemmas"][2], "bark", "sing")


FORGERIES = {
    "which is missing": lambda a: a["lemmas"][3]["from"].append({"lemma": 9}),
    "a circular link": lambda a: a["lemmas"][1]["from"].append({"lemma": 3}),
    "lemma 3: it cites lemma 3": lambda a: a["lemmas"][2]["from"].append({"lemma": 2}),
    "which the answer lacks": lambda a: a["readings"].pop(0),
    "lemma 4: step": lambda a: a["lemmas"][3]["from"].pop(),
    "no instance of what the lemma cites": restate,
    "not what its `formula` says": lambda a: a["lemmas"][2].update(statement="Fido sings."),
    "does not end in a contradiction": lambda a: a["lemmas"][2]["proof"].pop(),
    "does not follow from the two steps": lambda a: a["lemmas"][2]["proof"][-1].update(of=[0, 0]),
    "does not come before it": lambda a: a["lemmas"][2]["proof"][-1].update(of=[-1, 0]),
    "no case of the law": lambda a: a["lemmas"][2].update(proof=[{"clause": [], "by": "order"}]),
    "must be listed in `assumptions`": lambda a: a["lemmas"][2].update(rule="assumption"),
    "about other sentences": lambda a: a["lemmas"][0]["premise_tokens"].__setitem__(0, "Rex"),
    "the status is proved": lambda a: a["lemmas"][1].update(sure=False),
    "rests on a doubt": lambda a: a["readings"][0].update(doubt="It may mean most dogs."),
    "does not start from the last lemma": lambda a: a["lemmas"].pop(),
    "does not make the label": lambda a: a.update(label="entailment"),
    "not that of the hypothesis": lambda a: a.update(hypothesis_tokens=["Ben", "wakes"]),
    "but not in the sentence": lambda a: a["readings"][1].update(text="Rex is a poodle."),
    "not in the `evidence`": lambda a: a.update(evidence=[{"index": 0, "text": "No dog barks."}]),
    "there are no `lemmas`": lambda a: (a.pop("lemmas"), a.pop("readings")),
    "lemma 2 is not in the form": lambda a: a["lemmas"][1].update(formula=["all"]),
    "lemma 1 is not in the form": lambda a: a["lemmas"].insert(0, None),
}


@pytest.mark.parametrize("complaint", FORGERIES)
def test_a_forged_chain_is_rejected(complaint, honest):
    answer = copy.deepcopy(honest)
    FORGERIES[complaint](answer)
    assert complaint in "\n".join(check_lemmas(answer))


def test_a_lemma_with_no_formula_must_restate_its_evidence(prover):
    [pair] = map(write_answer, prover.prove([("Ada owns a red car.", "Ada owns a car.")]))
    lemma = {**pair, "statement": "Ada owns a car.", "from": [{"premise": 4}], "sure": False}
    lemma["rule"] = "reference"
    answer = {"premise_tokens": pair["hypothesis_tokens"], "lemmas": [lemma]}
    assert check_lemmas({**answer, "evidence": [{"index": 4, "text": "Ada owns a red car."}]}) == []
    [fault] = check_lemmas({**answer, "evidence": [{"index": 4, "text": "Ada owns a bike."}]})
    assert "does not start from a sentence that it cites" in fault


def deep_faults(answer, prover):
    assert check_lemmas(answer) == []
    return "\n".join(recheck(answer, prover.marker, prover.prove))


def test_the_deep_check_reads_each_sentence_again(honest, prover):
    answer = copy.deepcopy(honest)
    answer["readings"][0]["text"] = "Some dog barks."
    assert "does not mean what its `formula` says" in deep_faults(answer, prover)


def test_the_deep_check_proves_word_meaning_again(honest, prover):
    answer = replaced(honest, "poodle", "teapot")
    assert "does not follow from what the words mean" in deep_faults(answer, prover)


def test_the_deep_check_rejects_an_assumption_that_nothing_grants(honest, prover):
    answer = copy.deepcopy(honest)
    answer["lemmas"][2].update(rule="assumption", licence="assumption")
    answer["assumptions"].append("Fido barks.")
    assert "nothing in the sentences takes it for granted" in deep_faults(answer, prover)


def test_the_deep_check_finds_a_hidden_doubt(solve, prover):
    [outcome] = solve(("Cats purr. Tom is a cat.", "Tom purrs."))
    del outcome.answer["readings"][0]["doubt"]
    outcome.answer["lemmas"][-1].update(sure=True, licence="refutation", doubt="", doubt_kinds=[])
    assert "is not sure" in deep_faults(outcome.answer, prover)
