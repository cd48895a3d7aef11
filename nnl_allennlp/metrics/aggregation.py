"""Aggregation precision and recall (Feng et al. 2020), as Appendix B and as their script count."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from nnl_allennlp.logic.gold_step import GoldStep
from nnl_allennlp.logic.relations import Relation

WrittenProof = Sequence[Mapping[str, Any]]

_START = Relation.EQUIVALENCE.key
_ALTERNATION = Relation.ALTERNATION.key
_READ_AS_ALTERNATION = (Relation.REVERSE_ENTAILMENT.key, _ALTERNATION)


class AggregationCounts(NamedTuple):
    """Changes of state: those that are right, those in the proof and those in the gold steps."""

    correct: int
    predicted: int
    gold: int


class PairScores(NamedTuple):
    precision: float
    recall: float


def count_aggregations(proof: WrittenProof, gold_steps: Sequence[GoldStep]) -> AggregationCounts:
    """Compares a prediction's proof with the gold steps, for sums over a whole file.

    A predicted change is right when it reaches an edit's gold state on one of that edit's
    positions. An edit that leaves the gold state as it is belongs to the change before it, and
    each gold change is credited once.
    """
    unmatched = _gold_changes(gold_steps)
    gold, changes = len(unmatched), list(_changes(proof))
    for step in changes:
        for index, change in enumerate(unmatched):
            if _reaches(step, *change):
                del unmatched[index]
                break
    return AggregationCounts(gold - len(unmatched), len(changes), gold)


def score_pair(proof: WrittenProof, gold_steps: Sequence[GoldStep]) -> PairScores:
    """One pair's scores as the authors' script has them, for a mean over pairs.

    Precision is the share of the proof's changes of state that reach an edit's gold state on one
    of its positions, or 0 if there is none. Recall is the share of the edits at one of whose
    positions the proof is in the gold state, changed or not. Their gold state after reverse
    entailment and then alternation is alternation, though the two join to independence.
    """
    edits = [(set(step.positions), step.state) for step in gold_steps]
    if tuple(step.relation for step in gold_steps) == _READ_AS_ALTERNATION:
        edits[-1] = (edits[-1][0], _ALTERNATION)
    right = [any(_reaches(step, *edit) for edit in edits) for step in _changes(proof)]
    reached = [any(_reaches(step, *edit) for step in proof) for edit in edits]
    return PairScores(sum(right) / len(right) if right else 0.0, sum(reached) / len(reached))


def _changes(proof: WrittenProof) -> Iterator[Mapping[str, Any]]:
    state = _START
    for step in proof:
        if step["state"] != state:
            state = step["state"]
            yield step


def _reaches(step: Mapping[str, Any], positions: set[int], state: str) -> bool:
    """Whether the step ends in `state` on one of `positions`."""
    start, end = step["hypothesis_span"]
    touched = range(start, end) if end > start else (start - 1, start)  # a deletion's two sides
    return step["state"] == state and not positions.isdisjoint(touched)


def _gold_changes(steps: Sequence[GoldStep]) -> list[tuple[set[int], str]]:
    changes: list[tuple[set[int], str]] = [(set(), _START)]
    for step in steps:
        if step.state != changes[-1][1]:
            changes.append((set(), step.state))
        changes[-1][0].update(step.positions)
    return changes[1:]
