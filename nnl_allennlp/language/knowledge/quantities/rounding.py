"""Whether one figure is another, rounded."""

from __future__ import annotations

from enum import Enum
from fractions import Fraction

from nnl_allennlp.language.knowledge.quantities.quantity import SHARE, Quantity

# How far rounding usually moves a figure with a scale word, one with decimals, and a whole one.
_OF_MILLIONS, _OF_DECIMALS, _OF_WHOLES = Fraction(1, 10), Fraction(1, 20), Fraction(1, 100)
_LEAST_LOOSELY_ROUNDED = 100  # nobody gives 31 days as 30
_LEAST_PLACE = 100  # 110 does not look like a round figure, so it does not pass for 109


class Rounding(Enum):
    USUAL = "usual"  # 4.98 as 5.0, 49,870 as 50,000, and 4.2 billion as 4 billion
    COARSE = "coarse"  # 2.4 as 2, and 99.9% as 100%: correct, but it misleads
    UNLIKELY = "unlikely"  # 1,220 as 1,200, which is more often a slip


def rounding_of(fine: Quantity, round_: Quantity) -> Rounding | None:
    """None if `fine` does not round to `round_` at the last digit that this is written with."""
    if round_.bound or not round_.place or fine.figure is None or round_.figure is None:
        return None
    if fine.is_bounded:  # "over $4 billion"
        is_same = fine.bound == ">" and fine.figure == round_.figure
        return Rounding.USUAL if is_same and round_.scale >= 1000 else None
    gap, size = abs(fine.figure - round_.figure), abs(round_.figure)
    place = min(round_.place, Fraction(round_.scale))
    has_decimals = place < round_.scale or 0 < fine.place < place or round_.scale >= 1000
    if has_decimals and _is_within(fine.figure, round_.figure, place):
        is_total = round_.dimension == SHARE and size * round_.measure.size == 1
        is_usual = gap < size * (_OF_MILLIONS if round_.scale >= 1000 else _OF_DECIMALS)
        if is_usual and not is_total:
            return Rounding.USUAL
        return Rounding.COARSE if gap < place / 2 else None
    if size < _LEAST_LOOSELY_ROUNDED or round_.dimension == SHARE:
        return None
    if not _is_within(fine.figure, round_.figure, round_.place) or gap > size * _OF_DECIMALS:
        return None
    is_usual = gap < size * _OF_WHOLES and round_.place >= _LEAST_PLACE
    return Rounding.USUAL if is_usual else Rounding.UNLIKELY


def _is_within(fine: Fraction, round_: Fraction, place: Fraction) -> bool:
    """A half rounds away from nought."""
    is_half_up = abs(round_) - abs(fine) == place / 2 and fine * round_ > 0
    return 0 < abs(fine - round_) < place / 2 or is_half_up
