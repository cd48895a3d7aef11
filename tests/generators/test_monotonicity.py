import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.generators import monotonicity
from nnl_allennlp.generators.fragment import edits, grammar
from nnl_allennlp.generators.fragment.determiners import DETERMINERS, related_determiners
from nnl_allennlp.generators.fragment.surface import Surface
from nnl_allennlp.generators.fragment.syntax import Clause, NounPhrase, Predicate, Slot, Statement
from nnl_allennlp.generators.fragment.vocabulary import vocabulary, word_relation
from nnl_allennlp.generators.fragment.worlds import RefutedError, Worlds, cross_check
from nnl_allennlp.generators.monotonicity import generate_monotonicity
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.projectivity import Signature
from nnl_allennlp.logic.relations import LABELS, Relation

WORDS = {word.base: word for word in vocabulary()}


@pytest.fixture(scope="module")
def pairs():
    return list(generate_monotonicity(count=1000, seed=1, hops=(1, 2, 3)))


def statement(determiner, noun, verb, tense="present", negation=None):
    if isinstance(determiner, str):
        determiner = next(d for d in DETERMINERS if d.text == determiner)
    subject = NounPhrase("animal", 0, 0, Slot(determiner), Slot(WORDS[noun]))
    predicate = Predicate("animal", Slot(WORDS[verb]), negation=Slot(negation))
    return Statement(tense, Clause(subject, predicate))


def truths(*statements):
    worlds = Worlds([WORDS[word] for word in ("animal", "dog", "cat", "move", "run")])
    return [worlds.truth(each) for each in statements]


def test_every_proof_replays(pairs):
    assert [problem for pair in pairs for problem in check_prediction(pair)] == []


def test_hops_counts_the_edits(pairs):
    for pair in [*pairs, *generate_monotonicity(count=5, hops=5, depth=0)]:
        assert pair["hops"] == sum(step.get("rule") != "agreement" for step in pair["proof"])
    assert {pair["hops"] for pair in pairs} == {1, 2, 3}


def test_no_sentence_repeats(pairs):
    assert len({pair[side] for pair in pairs for side in ("premise", "hypothesis")}) == 2000


def test_the_corpus_is_varied(pairs):
    kinds = Counter((pair["label"], pair["monotonicity"]) for pair in pairs)
    for label in ("entailment", "neutral"):
        assert min(kinds[label, "upward"], kinds[label, "downward"]) > 100
    assert min(kinds["contradiction", "upward"], kinds["neutral", "non_monotone"]) > 20
    steps = [step for pair in pairs for step in pair["proof"]]
    assert {step["relation"] for step in steps} == {relation.key for relation in Relation}
    assert {step["signature"] for step in steps} == {signature.key for signature in Signature}
    for side in ("premise_span", "hypothesis_span"):  # insertions, then deletions
        assert sum(step[side][0] == step[side][1] for step in steps) > 100


def test_a_seed_fixes_the_corpus(pairs):
    assert list(generate_monotonicity(count=20, seed=1, hops=(1, 2, 3))) == pairs[:20]
    other = next(generate_monotonicity(count=1, seed=2, hops=(1, 2, 3)))
    assert other["premise"] != pairs[0]["premise"]


def test_labels_and_depth_can_be_limited():
    limited = list(generate_monotonicity(count=40, depth=0, labels=["contradiction"]))
    assert {pair["label"] for pair in limited} == {"contradiction"}
    assert not {"who", "that"} & {token for pair in limited for token in pair["premise_tokens"]}


@pytest.mark.parametrize(
    "setting", [{"count": -1}, {"hops": 0}, {"hops": [1, 6]}, {"depth": 3}, {"labels": ["yes"]}]
)
def test_a_bad_setting_is_refused_at_once(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        generate_monotonicity(**{"count": 1, **setting})


@pytest.mark.parametrize(
    "parts, text",
    [
        (("a", "owl", "sleep", "past"), "An owl slept."),
        (("all", "mouse", "swim", "progressive"), "All mice are swimming."),
        (("the", "fox", "move", "present", "n't"), "The fox doesn't move."),
        (("few", "fox", "wet", "past", "not"), "Few foxes were not wet."),
        (("each", "student", "study"), "Each student studies."),
    ],
)
def test_words_agree(parts, text):
    assert Surface(statement(*parts)).text == text


@pytest.mark.parametrize(
    "fact",
    ["poodle < animal", "move > sprint", "poodle | cat", "sofa = couch", "crimson | green"]
    + ["poet # doctor", "happy | sad", "happy # old"],
)
def test_word_relations(fact):
    left, symbol, right = fact.split()
    assert word_relation(WORDS[left], WORDS[right]).ascii == symbol


@pytest.mark.parametrize(
    "premise, hypothesis, true_label",
    [
        ("every animal run", "every dog move", "entailment"),
        ("every dog run", "every animal run", "neutral"),
        ("most animal run", "most dog run", "neutral"),
        ("no animal move", "some dog run", "contradiction"),
    ],
)
def test_only_the_true_label_passes_the_worlds(premise, hypothesis, true_label):
    chain = truths(statement(*premise.split()), statement(*hypothesis.split()))
    assert cross_check(chain, [], true_label)
    for planted in set(LABELS) - {true_label}:
        if planted == "neutral":  # never refuted, but left without a witness
            assert not cross_check(chain, [], planted)
        else:
            with pytest.raises(RefutedError, match="the label"):
                cross_check(chain, [], planted)


def test_every_relation_between_determiners_holds_in_the_worlds():
    checked = 0
    for old in DETERMINERS:
        for new, relation in related_determiners(old):
            chain = truths(statement(old, "dog", "run"), statement(new, "dog", "run"))
            cross_check(chain, [relation], "neutral")
            checked += 1
    assert checked > 400
    with pytest.raises(RefutedError, match="step 1"):
        chain = truths(statement("some", "dog", "run"), statement("all", "dog", "run"))
        cross_check(chain, [Relation.FORWARD_ENTAILMENT], "neutral")


def test_a_planted_wrong_signature_stops_generation(monkeypatch):
    wrong = [
        replace(d, restrictor=Signature.MONOTONE) if d.family == "all" else d for d in DETERMINERS
    ]
    monkeypatch.setattr(grammar, "DETERMINERS", wrong)
    with pytest.raises(RefutedError, match="a world refutes"):
        list(generate_monotonicity(count=200))


def test_a_planted_wrong_edit_stops_generation(monkeypatch):
    monkeypatch.setattr(edits, "_NARROWS", Relation.FORWARD_ENTAILMENT)
    with pytest.raises(RefutedError, match="a world refutes"):
        list(generate_monotonicity(count=200))


def test_it_needs_neither_spacy_nor_wordnet():
    script = (
        f"import sys; from {monotonicity.__name__} import *; next(generate_monotonicity(count=1)); "
        "print(sorted({'spacy', 'nltk', 'torch'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
