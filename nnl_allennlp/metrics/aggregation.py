"""Counts for aggregation precision and recall (Feng et al. 2020, Appendix B)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from nnl_allennlp.logic.relations import Relation

_START = Relation.EQUIVALENCE.key


class AggregationCounts(NamedTuple):
    """Changes of state: those that are right, those in the proof and those in the gold steps."""

    correct: int
    predicted: int
    gold: int


def count_aggregations(
    proof: Sequence[Mapping[str, Any]], gold_steps: Sequence[tuple[Sequence[int], str]]
) -> AggregationCounts:
    """Compares a prediction's proof with gold steps of (hypothesis positions, state after).

    A predicted change is right when it reaches an edit's gold state on one of that edit's
    positions. An edit that leaves the gold state as it is belongs to the change before it, and
    each gold change is credited once.
    """
    unmatched = _gold_changes(gold_steps)
    gold, predicted, state = len(unmatched), 0, _START
    for step in proof:
        if step["state"] == state:
            continue
        predicted, state = predicted + 1, step["state"]
        start, end = step["hypothesis_span"]
        touched = range(start, end) if end > start else (start - 1, start)  # a deletion's two sides
        for index, (positions, gold_state) in enumerate(unmatched):
            if gold_state == state and not positions.isdisjoint(touched):
                del unmatched[index]
                break
    return AggregationCounts(gold - len(unmatched), predicted, gold)


def _gold_changes(steps: Sequence[tuple[Sequence[int], str]]) -> list[tuple[set[int], str]]:
    changes: list[tuple[set[int], str]] = [(set(), _START)]
    for positions, state in steps:
        if state != changes[-1][1]:
            changes.append((set(), state))
        changes[-1][0].update(positions)
    return changes[1:]
