"""Two sentences set one above the other, in columns that follow the proof."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from nnl_allennlp.explain.steps import StepView, marked_tokens


class Token(NamedTuple):
    text: str
    polarity: str
    step: StepView | None  # the narrowest edit that holds it
    ends_step: bool


Column = tuple[list[Token], list[Token]]


def align(prediction: Mapping[str, Any], steps: Sequence[StepView]) -> list[Column]:
    """Every token of both sentences once, in order."""
    premise, hypothesis = (_tokens(prediction, side, steps) for side in ("premise", "hypothesis"))
    columns: list[Column] = []

    def pair_off(above: list[Token], below: list[Token]) -> None:
        columns.extend(([a] if a else [], [b] if b else []) for a, b in zip_longest(above, below))

    above = below = 0
    for step in _in_order(steps):
        pair_off(premise[above : step.premise_span[0]], hypothesis[below : step.hypothesis_span[0]])
        columns.append(
            (premise[slice(*step.premise_span)], hypothesis[slice(*step.hypothesis_span)])
        )
        above, below = step.premise_span[1], step.hypothesis_span[1]
    pair_off(premise[above:], hypothesis[below:])
    return columns


def _tokens(prediction: Mapping[str, Any], side: str, steps: Sequence[StepView]) -> list[Token]:
    tokens = [Token(text, mark, None, False) for text, mark in marked_tokens(prediction, side)]
    for step in sorted(steps, key=_size, reverse=True):
        start, end = getattr(step, f"{side}_span")
        for index in range(start, end) if not (step.is_unchanged or step.is_whole) else ():
            tokens[index] = tokens[index]._replace(step=step, ends_step=index == end - 1)
    return tokens


def _in_order(steps: Sequence[StepView]) -> list[StepView]:
    """The steps that cover most while none crosses or holds another. Attention often crosses."""
    ordered = sorted(steps, key=lambda step: (step.hypothesis_span, step.premise_span))
    chains: list[tuple[int, list[StepView]]] = [(0, [])]
    for step in ordered:
        score, chain = max(
            (entry for entry in chains if not entry[1] or _precedes(entry[1][-1], step)),
            key=lambda entry: entry[0],
        )
        chains.append((score + _size(step) * (1 + step.is_unchanged), [*chain, step]))
    return max(chains, key=lambda entry: entry[0])[1]


def _precedes(first: StepView, second: StepView) -> bool:
    return (
        first.premise_span[1] <= second.premise_span[0]
        and first.hypothesis_span[1] <= second.hypothesis_span[0]
    )


def _size(step: StepView) -> int:
    return sum(end - start for start, end in (step.premise_span, step.hypothesis_span))
