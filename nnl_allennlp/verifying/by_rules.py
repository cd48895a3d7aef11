"""Puts the nearest sentences of the source to the rules, one at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from nnl_allennlp.logic.conclusion import Citation, Conclusion, Lemma, probabilities
from nnl_allennlp.logic.licences import RULES
from nnl_allennlp.proving.concluding import conclude, in_one_step
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.premises.premises import Reading
from nnl_allennlp.proving.premises.retrieval import terms_of
from nnl_allennlp.verifying.query import Finding, Query

BRIDGED = 2  # terms of a claim that a sentence may lack, for WordNet to supply


class Trial(NamedTuple):
    """What the rules made of one reading of the sentence at `position`."""

    position: int
    finding: Finding
    derivations: Sequence[Derivation]  # best first


def by_rules(queries: Sequence[Query], rules: PairProver, are_parts: bool) -> list[list[Trial]]:
    """The queries have the same lexicons.

    A whole claim is always set beside its nearest sentence, since the scorer weighs what the rules
    find there. Otherwise the rules are tried only where they have a chance.
    """
    if not are_parts:  # in one batch, since finding a sentence's readings may parse it
        rules.marker.mark([q.premises.sentences[p] for q in queries for p in q.nearest[:1]])
    chosen = [list(_readings(query, are_parts)) for query in queries]
    pairs = [(r.text, q.claim) for q, own in zip(queries, chosen, strict=True) for _, r in own]
    tried = iter(rules.derive(pairs, queries[0].lexicons) if pairs else ())
    return [
        [_trial(query, position, reading, next(tried), rules) for position, reading in own]
        for query, own in zip(queries, chosen, strict=True)
    ]


def _readings(query: Query, is_part: bool) -> Iterator[tuple[int, Reading]]:
    is_hopeless = len(query.new_terms) > BRIDGED and not query.lexicons
    for rank, position in enumerate(query.nearest):
        is_needed = rank == 0 and not is_part
        if is_hopeless and not is_needed:
            return
        for reading in query.premises.readings(position, query.claim):
            if is_needed or query.lexicons or _is_near(query, reading.text):
                yield position, reading


def _is_near(query: Query, sentence: str) -> bool:
    lacking = query.terms.difference(terms_of(sentence))
    return len(lacking) <= BRIDGED and (lacking < query.terms or not lacking)


def _trial(
    query: Query, position: int, reading: Reading, tried: Sequence[Derivation], rules: PairProver
) -> Trial:
    conclusion = replace(conclude(tried[0]), evidence=reading.evidence)
    if reading.rule:
        conclusion = replace(conclusion, lemmas=(_lemma(query, position, reading, rules),))
    if conclusion.label != "neutral":
        unnamed = [doubt for doubt in reading.doubts if doubt not in conclusion.all_doubts]
        conclusion = conclusion.doubted(*unnamed).assuming(*reading.assumptions)
    return Trial(position, query.found(conclusion, reading.positions), tried)


def _lemma(query: Query, position: int, reading: Reading, rules: PairProver) -> Lemma:
    """The step from a sentence as it is written to the sentence that it means in its context."""
    rule = RULES[reading.rule]
    reason = " ".join(reading.assumptions) or rule.reason
    licence = "" if reading.doubts or rule.is_guess else rule.id
    written, meant = rules.marker.mark([query.premises.sentences[position], reading.text])
    fields = {"rule": rule.id, "reason": reason, "licence": licence, "doubts": reading.doubts}
    step: Conclusion = in_one_step(
        [written], [meant], probabilities("entailment"), "rule", **fields
    )
    cites = tuple(dict.fromkeys(Citation("premise", cited.index) for cited in reading.evidence))
    return Lemma(reading.text, cites, rule.id, reason, licence, reading.doubts, step.proof)
