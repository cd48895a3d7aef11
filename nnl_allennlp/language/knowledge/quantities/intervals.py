"""Stretches of the number line, with exact ends."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import inf
from typing import NamedTuple

from nnl_allennlp.logic.relations import Relation

# A value and a nudge: (5, 1) is just above 5, so an open end compares as a tuple does.
End = tuple[Fraction | float, int]
_BOTTOM: End = (-inf, 0)
_TOP: End = (inf, 0)


class Interval(NamedTuple):
    low: End
    high: End

    @classmethod
    def closed(cls, low: Fraction | int, high: Fraction | int | None = None) -> Interval:
        return cls((Fraction(low), 0), (Fraction(low if high is None else high), 0))

    @classmethod
    def half_open(cls, low: Fraction | int, high: Fraction | int) -> Interval:
        return cls((Fraction(low), 0), (Fraction(high), -1))

    @property
    def is_point(self) -> bool:
        return self.low == self.high

    @property
    def is_finite(self) -> bool:
        return self.low != _BOTTOM and self.high != _TOP

    @property
    def is_whole(self) -> bool:
        """Whether its ends are numbers that count things."""
        return all(v >= 0 and v.denominator == 1 for v, _ in self if isinstance(v, Fraction))

    def bounded(self, sign: str) -> Interval:
        """All that is `<`, `<=`, `>` or `>=` this stretch."""
        return {
            "<": Interval(_BOTTOM, _next(self.low, -1)),
            "<=": Interval(_BOTTOM, self.high),
            ">": Interval(_next(self.high, 1), _TOP),
            ">=": Interval(self.low, _TOP),
        }.get(sign, self)

    def mapped(self, rising: Callable[[Fraction], Fraction]) -> Interval:
        return Interval(*((rising(v) if isinstance(v, Fraction) else v, n) for v, n in self))

    def whole(self) -> Interval:
        """For things that come in ones: more than two is at least three, and none is the least."""
        (low, above), (high, below) = self
        return Interval(_BOTTOM if low + above <= 0 else (low + above, 0), _after(high + below))

    def holds(self, other: Interval) -> bool:
        return self.low <= other.low and other.high <= self.high

    def meets(self, other: Interval) -> bool:
        return self.low <= other.high and other.low <= self.high

    def relation(self, other: Interval) -> Relation:
        if self == other:
            return Relation.EQUIVALENCE
        if other.holds(self):
            return Relation.FORWARD_ENTAILMENT
        if self.holds(other):
            return Relation.REVERSE_ENTAILMENT
        first, second = sorted((self, other))
        spans_all = first.low == _BOTTOM and second.high == _TOP
        if first.meets(second):
            return Relation.COVER if spans_all else Relation.INDEPENDENCE
        leaves_no_gap = spans_all and _next(first.high, 1) == second.low
        return Relation.NEGATION if leaves_no_gap else Relation.ALTERNATION

    def __str__(self) -> str:
        (low, above), (high, below) = self
        return str(low) if self.is_point else f"{'[('[above]}{low}, {high}{'])'[below]}"


def _after(last: Fraction | float) -> End:
    return _TOP if last == inf else (last + 1, -1)


def _next(end: End, step: int) -> End:
    return end[0], end[1] + step
