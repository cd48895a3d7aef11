"""Units of measure: reading them, and converting between them."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from nnl_allennlp.language.knowledge.quantities.cursor import Cursor
from nnl_allennlp.language.knowledge.quantities.quantity import EACH, MONEY, NUMBER, SHARE, Measure
from nnl_allennlp.language.knowledge.quantities.units import CURRENCIES, take_unit

_POWERS = {"square": 2, "sq": 2, "²": 2, "2": 2, "cubic": 3, "³": 3, "3": 3}
_BY_SIZE_ALONE = (NUMBER, SHARE, "points")


def read_currency(cursor: Cursor) -> Measure | None:
    """A sign or a code before a figure."""
    if cursor.peek() == "a" and not cursor.is_joined(1):  # "a $5 fee" is not in A$
        return None
    return next(iter(cursor.take_all(CURRENCIES)), None)


def read_units(cursor: Cursor) -> list[Measure]:
    """The readings of the unit that comes next. Without one, the cursor stays."""
    start = cursor.at
    cursor.skip("-")
    power = _POWERS[cursor.peek(-1)] if cursor.skip("square", "sq", "cubic") else 1
    if power > 1:
        cursor.skip(".", "-")
    units = take_unit(cursor)
    if units and cursor.is_joined() and cursor.skip("²", "2", "³", "3"):
        power = _POWERS[cursor.peek(-1)]
    if power > 1:
        dimension = "area" if power == 2 else "volume"
        lengths = [unit for unit in units if unit.dimension == "length"]
        units = [Measure(dimension, f"{unit.name}**{power}") for unit in lengths]
    if not units:
        cursor.at = start
    return units


def converter(
    source: Measure, target: Measure, is_difference: bool = False
) -> Callable[[Fraction], Fraction] | None:
    """From values in one unit to values in another of its dimension.

    There is no way between currencies, nor from "per user" to "per seat".
    """
    names = source.name.split("/"), target.name.split("/")
    slope, offset = source.size, Fraction(0)
    for place, (dimension, old, new) in enumerate(
        zip(source.dimension.split("/"), *names, strict=True)
    ):
        if old == new or dimension in _BY_SIZE_ALONE:
            continue
        if dimension in (MONEY, EACH):
            return None
        zero, one = _zero_and_one(old, new)
        slope *= 1 / (one - zero) if place else one - zero
        if len(names[0]) == 1 and not is_difference:  # a rise of 5 °C is one of 9 °F
            offset = zero
    return lambda value: (value * slope + offset) / target.size


@cache
def _zero_and_one(old: str, new: str) -> tuple[Fraction, Fraction]:
    zero, one = (Fraction(_registry().convert(Fraction(value), old, new)) for value in (0, 1))
    return zero, one


@cache
def _registry() -> Any:
    import pint  # it takes a good part of a second, and most pairs need no conversion

    return pint.UnitRegistry(non_int_type=Fraction)
