"""What "at least", "about" and "nearly" make of an amount."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from nnl_allennlp.language.knowledge.quantities.doubts import QuantityDoubt
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.quantity import Quantity

_NEAR = Fraction(1, 20), Fraction(3, 20)  # the least and the most that "about" allows either way
_EITHER_END = QuantityDoubt.MISREAD_FIGURE("The bound may apply to either end of the range.")


def with_bound(amount: Quantity, bound: str) -> Quantity:
    if not bound or (bound.startswith("~") and amount.outer):
        return amount
    if bound.startswith("~"):
        interval, outer = (_widened(amount.interval, bound, times) for times in (1, 3))
        return replace(amount, interval=interval, outer=outer, bound=bound)
    if amount.bound == "range" and bound != "=":
        amount = replace(amount, doubt=_EITHER_END)
    widest = amount.outer and amount.outer.bounded(bound)
    return replace(amount, interval=amount.interval.bounded(bound), bound=bound, outer=widest)


def last_place(value: Fraction) -> Fraction:
    """The place of a figure's last digit that is not nought: 100 for 4,200."""
    place = Fraction(10) ** len(str(abs(value.numerator)))
    while place > Fraction(1, 10**12) and value % place:
        place /= 10
    return place


def _widened(interval: Interval, bound: str, times: int) -> Interval:
    """What rounds to 4 billion is "about" that, within reason. "Nearly" falls short of it."""
    low, high = (Fraction(value) for value, _ in interval)
    below, above = (times * _slack(value) for value in (low, high))
    if bound == "~<":
        return Interval((low - below, 0), (high, -1))
    return Interval((low, 1) if bound == "~>" else (low - below, 0), (high + above, 0))


def _slack(value: Fraction) -> Fraction:
    least, most = (abs(value) * share for share in _NEAR)
    return max(least, min(last_place(value) / 2, most)) or Fraction(1, 2)
