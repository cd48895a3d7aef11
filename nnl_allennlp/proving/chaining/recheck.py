"""Derives again what `check_lemmas` takes on trust: the readings and the assumptions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.answer import PROVED
from nnl_allennlp.logic.first_order.formulas import as_tuples
from nnl_allennlp.logic.lemma_checker import ASSUMPTION, MEANING, examples_of
from nnl_allennlp.proving.chaining.background import granted_by
from nnl_allennlp.proving.chaining.chain import Prove, read, warnings_against
from nnl_allennlp.proving.chaining.problem import Problem


def recheck(answer: Mapping[str, Any], sentences: SentenceMarker, prove: Prove) -> list[str]:
    """All that is wrong with an answer that `check_lemmas` has accepted."""
    return list(_faults(answer, sentences, prove))


def _faults(answer: Mapping[str, Any], sentences: SentenceMarker, prove: Prove) -> Iterator[str]:
    readings = []
    for written in answer["readings"]:
        reading = read([*written.get("after", ()), written["text"]], sentences)[-1]
        ways = {
            way.formula: way for way in (reading, *map(reading.strengthened, (False, True))) if way
        }
        found = ways.get(as_tuples(written["formula"]))
        if found is None:
            yield f"{written['text']!r} does not mean what its `formula` says"
        elif found.doubt and not written.get("doubt"):
            yield f"the reading of {written['text']!r} is not sure: {found.doubt}"
        readings.append(reading)
    *premises, hypothesis = readings
    if answer["status"] == PROVED and len(premises) == 1:
        texts = [written["text"] for written in answer["readings"]]
        for warning in warnings_against(answer["label"], texts[0], texts[1], prove):
            yield f"the chain is not sure: {warning.text}"
    givens = Problem(premises, hypothesis).givens
    if answer["label"] == "contradiction":
        givens = [*givens, *granted_by(hypothesis)]
    granted = {given.formula for given in givens if not given.doubt}
    for number, lemma in enumerate(answer["lemmas"], start=1):
        if (
            lemma["sure"]
            and lemma["rule"] == ASSUMPTION
            and as_tuples(lemma["formula"]) not in granted
        ):
            yield f"lemma {number}: nothing in the sentences takes it for granted"
        if lemma["sure"] and lemma["rule"] == MEANING:
            [again] = prove([examples_of(lemma, answer)])
            if again.label != lemma["label"] or not again.is_proved:
                yield f"lemma {number}: it does not follow from what the words mean"
