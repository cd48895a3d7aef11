"""The `tree` of a prediction: nested lists of proof steps. Walked without recursion."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from nnl_allennlp.explain.steps import StepView
from nnl_allennlp.logic.relations import Relation, join

_LEVEL = 30  # pixels
_CHARACTER = 7.5
_MARGIN = 14


class Node(NamedTuple):
    x: int
    level: int  # 0 for a leaf
    relation: Relation  # the join of the projected relations below it
    word: str = ""
    children: tuple[tuple[int, int], ...] = ()  # the x and level of each


class Drawing(NamedTuple):
    nodes: list[Node]  # children first
    width: int

    @property
    def height(self) -> int:
        return self.y(0) + 2 * _MARGIN + 4

    def y(self, level: int) -> int:
        return _MARGIN + _LEVEL * (self.nodes[-1].level - level)


def bracketed(tree: Any, steps: Sequence[StepView]) -> str:
    parts = (_word(steps[part]) if isinstance(part, int) else part for part in _walk(tree))
    return " ".join(parts)


def lay_out(tree: Any, steps: Sequence[StepView]) -> Drawing:
    """Leaves side by side, and each inner node above the middle of its children."""
    nodes = []
    open_nodes: list[list[Node]] = [[]]
    width = 0
    for part in _walk(tree):
        if part == "(":
            open_nodes.append([])
            continue
        if isinstance(part, int):
            word = _word(steps[part])
            room = max(round(_CHARACTER * len(word)), 20) + _MARGIN
            node = Node(width + room // 2, 0, steps[part].projected, word)
            width += room
        else:
            children = open_nodes.pop()
            node = Node(
                x=(children[0].x + children[-1].x) // 2,
                level=1 + max(child.level for child in children),
                relation=reduce(join, (child.relation for child in children)),
                children=tuple((child.x, child.level) for child in children),
            )
        open_nodes[-1].append(node)
        nodes.append(node)
    return Drawing(nodes, width)


def _word(step: StepView) -> str:
    return step.new or step.edit


def _walk(tree: Any) -> Iterator[int | str]:
    """The leaves in order, between brackets."""
    pending = [tree]
    while pending:
        part = pending.pop()
        if isinstance(part, list | tuple):
            yield "("
            pending += [")", *reversed(part)]
        else:
            yield part
