"""Finds the uses of the laws that a set of literals calls for."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction

from nnl_allennlp.logic.first_order.clauses import Clause
from nnl_allennlp.logic.first_order.formulas import (
    Formula,
    Term,
    is_constant,
    is_name,
    negate,
    parts_of,
)
from nnl_allennlp.logic.first_order.laws import (
    DISTINCT,
    IDENTITY,
    LISTED,
    ORDER,
    gap_of,
    listed,
    renamed_in,
)


def atom_of(literal: Formula) -> Formula:
    return literal[1] if literal[0] == "not" else literal


def broken_law(
    newest: Formula, true: Collection[Formula], aliases: Collection[Term]
) -> tuple[str, Clause] | None:
    """A clause whose literals are all false, now that `newest` has joined the true ones."""
    atom = atom_of(newest)
    if atom[0] == "exceeds":
        circle = _circle(newest, [x for x in true if x != newest and atom_of(x)[0] == "exceeds"])
        return (ORDER, tuple(map(negate, circle))) if circle else None
    if atom[0] == "same" and atom[1] == atom[2]:
        return None if atom == newest else (IDENTITY, (atom,))
    if newest[0] == "same" and all(_is_own_name(term, aliases) for term in newest[1:]):
        return DISTINCT, (negate(newest),)
    return None


def aliases_in(formulas: Iterable[Formula]) -> set[Term]:
    """In "the culprit is Ann", "the culprit" may be another name for any individual."""
    aliases: set[Term] = set()
    for part in (part for formula in formulas for part in parts_of(formula)):
        if part[0] == "same" and all(map(is_constant, part[1:])):
            aliases.update([term for term in part[1:] if not is_name(term)] or part[1:])
    return aliases


def _is_own_name(term: Term, aliases: Collection[Term]) -> bool:
    return is_constant(term) and term not in aliases


def _circle(newest: Formula, others: list[Formula]) -> list[Formula]:
    """Comparisons, led by `newest`, by which something would exceed itself."""
    first = gap_of(newest)
    below = defaultdict(list)
    for literal in others:
        below[gap_of(literal).high].append(literal)
    units = [first.unit] if first.unit else sorted({"", *(gap_of(x).unit for x in others)})
    for unit in units:
        # The others hold no such circle, so the search for the widest gaps comes to an end.
        widest: dict[Term, tuple[tuple[Fraction, bool], list[Formula]]]
        widest = {first.low: ((first.size, first.is_strict), [newest])}
        waiting = deque([first.low])
        while waiting:
            (size, is_strict), path = widest[high := waiting.popleft()]
            if high == first.high and (size > 0 or size == 0 and is_strict):
                return path
            for literal in below[high]:
                gap = gap_of(literal)
                total = (size + gap.size, is_strict or gap.is_strict)
                if gap.unit in ("", unit) and (gap.low not in widest or total > widest[gap.low][0]):
                    widest[gap.low] = (total, [*path, literal])
                    waiting.append(gap.low)
    return []


def due_laws(true: Collection[Formula], aliases: Collection[Term]) -> Iterator[tuple[str, Clause]]:
    """Clauses whose literals are all false but the last."""
    members = defaultdict(list)
    for literal in true:
        if literal[0] == "member":
            members[literal[1]].append(literal[2])
        elif literal[0] == "same" and literal[1] != literal[2]:
            for other in true:
                for old, new in (literal[1:], literal[:0:-1]):
                    if (renamed := renamed_in(other, old, new)) != other:
                        yield IDENTITY, (negate(literal), negate(other), renamed)
    for term, found in members.items():
        yield (
            LISTED,
            listed(term, [each for each in found if _is_own_name(each, aliases)] or found[:1]),
        )
