"""What one cell says: yes or no, an amount in its unit, a date, or the hours of some days."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from nnl_allennlp.language.knowledge.quantities import Quantity
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.quantity import CLOCK, DATE, NUMBER, PLAIN, Measure
from nnl_allennlp.proving.records.hours import Hours, days_in, hours_in, only_days
from nnl_allennlp.proving.records.keys import Key, read_key
from nnl_allennlp.proving.records.tables import Cell, Row
from nnl_allennlp.proving.records.values import (
    Amount,
    amount_of,
    dates_of,
    quantities_in,
    whole_quantity,
)

_CLOCK = re.compile(
    r"(?:^|\d{4}[T ]|-\d\d[T ])([01]?\d|2[0-3]):([0-5]\d)(?::[\d.]+)?(?: ?([apAP])\.?[mM]\.?|Z)?"
    r"(?:(?<=:\d\d:\d\d)[-+][\d:]+)?$"
)
_ASIDE = re.compile(r"(?<=\S)\s{0,3}\([^()]*\)$")
_YEARS = re.compile(r"(?<![\w-])((?:1[5-9]|20)\d\d) ?[-–] ?((?:1[5-9]|20)\d\d)(?![\w-])")
_ABOUT_HOURS = re.compile(r"\d:\d|\d ?[ap]\.?m|noon|midnight|closed|24|clock", re.IGNORECASE)
_COUNTED = re.compile(r"([\d.,]+) [a-z]+", re.IGNORECASE)


class Opening(NamedTuple):
    days: frozenset[int]
    hours: Hours
    cells: tuple[Cell, ...]


def key_of(cell: Cell) -> Key:
    """The key, with the unit that it, an outer key or a field such as `currency` gives."""
    key = cell.column.key
    names = [*cell.unit_names, *(["years"] if key.words == ("age",) else [])]
    if not (names or cell.column.written[1:]):
        return key
    keys = [key, *map(read_key, [*cell.column.written[:-1], *(f"amount {n}" for n in names)])]
    given = next((each for each in keys if each.unit), key)
    scale = next((each.scale for each in keys if each.scale > 1), 1)
    return Key(key.words, given.unit, given.measure, scale, key.period or given.period)


def amount_in(cell: Cell) -> Amount | None:
    """The exact amount that the cell consists of."""
    value, key = cell.value, key_of(cell)
    if isinstance(value, str):
        quantity = quantity_in(cell)
        amount = amount_of(quantity) if quantity and not quantity.is_bounded else None
    elif value is None or isinstance(value, bool):
        amount = None
    else:
        amount = Amount(Fraction(value if isinstance(value, int) else repr(value)))
    if amount is None:
        return None
    if amount.measure == PLAIN:
        return Amount(amount.value * key.scale, key.measure, amount.period or key.period)
    scale = key.scale if amount.measure.dimension == "money" else 1
    return Amount(amount.value * scale, amount.measure, amount.period or key.period)


def quantity_in(cell: Cell) -> Quantity | None:
    """The one quantity that a text consists of: "5-7 business days", "25 seats", "2025-03-14"."""
    if not isinstance(cell.value, str):
        return None
    text = _ASIDE.sub("", cell.value)
    counted = _COUNTED.fullmatch(text)
    quantity = whole_quantity(text) or (counted and whole_quantity(counted[1]))
    if quantity and quantity.rival and quantity.rival.dimension == NUMBER:  # a year, or a figure
        return replace(quantity.rival, rival=None)
    return quantity or None


def aside_of(cell: Cell) -> str:
    """The "(2017)" of "3,645 (2017)"."""
    found = _ASIDE.search(cell.value) if isinstance(cell.value, str) else None
    return found[0].strip() if found else ""


def dates_in(cell: Cell) -> list[Quantity]:
    """The different dates in a cell. "1994-2014" has two."""
    if isinstance(cell.value, bool) or cell.value is None:
        return []
    text = _YEARS.sub(r"in \1 and in \2", str(cell.value))
    dates = (each for each in quantities_in(text) if each.dimension == DATE)
    return list({end.interval: end for each in dates for end in dates_of(each)}.values())


def clocks_in(cell: Cell) -> list[Quantity]:
    """The time of day that a cell ends with: "07:45", "7:45 pm" or "2025-03-14T07:45:00Z"."""
    found = _CLOCK.search(cell.value) if isinstance(cell.value, str) else None
    if not found:
        return []
    hour = int(found[1]) % 12 + 12 * (found[3].lower() == "p") if found[3] else int(found[1])
    return [Quantity(Interval.closed(60 * hour + int(found[2])), Measure(CLOCK))]


def openings_of(row: Row) -> Iterator[Opening]:
    """From {"Monday": "9:0-17:0"}, {"hours": "Mon-Fri 9am-5pm"}, or a day's own row."""
    texts = [c for cells in row.cells.values() for c in cells if isinstance(c.value, str)]
    texts = [cell for cell in texts if not cell.is_prose]
    if not any(_ABOUT_HOURS.search(str(cell.value)) for cell in texts):
        return
    row_days = next((days for cell in texts if (days := only_days(str(cell.value)))), frozenset())
    clocks = [cell for cell in texts if re.fullmatch(r"\d{1,2}(:\d\d)? ?([ap]m)?", str(cell.value))]
    if row_days and len(clocks) == 2:
        for hours in hours_in("-".join(str(cell.value) for cell in clocks), is_cell=True):
            yield Opening(row_days, hours, tuple(clocks))
    for cell in texts:
        for part in re.split(r"[;,] ?(?=[A-Z])", str(cell.value)):
            own = frozenset(day for found in days_in(part) for day in found.days)
            for hours in hours_in(part, is_cell=True):
                if days := only_days(cell.column.written[-1]) or own or row_days:
                    yield Opening(days, hours, (cell,))
