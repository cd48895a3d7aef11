"""What one cell says: yes or no, an amount in its unit, a date, or the hours of some days."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from nnl_allennlp.language.knowledge.quantities import Quantity
from nnl_allennlp.language.knowledge.quantities.quantity import DATE, NUMBER, PLAIN, Measure
from nnl_allennlp.proving.records.hours import Hours, days_in, hours_in, only_days
from nnl_allennlp.proving.records.keys import Key, read_key
from nnl_allennlp.proving.records.tables import Cell, Row
from nnl_allennlp.proving.records.values import Amount, amount_of, quantities_in, whole_quantity
from nnl_allennlp.proving.records.words import words_of

_COUNTED = re.compile(r"([\d.,]+) [a-z]+", re.IGNORECASE)


class Opening(NamedTuple):
    days: frozenset[int]
    hours: Hours
    cells: tuple[Cell, ...]


def truth_of(cell: Cell) -> bool | None:
    """What `true`, "No" or "included" says. Any other value says neither."""
    if isinstance(cell.value, str):
        word = cell.value.lower()
        is_truth = word in words_of("granting value") or word in words_of("denying value")
        return word in words_of("granting value") if is_truth and cell.value != "NO" else None
    return cell.value if isinstance(cell.value, bool) else None


def key_of(cell: Cell) -> Key:
    """The key, with the unit that it, the row's name or a field such as `currency` gives."""
    key = cell.column.key
    if key.unit:
        return key
    others = [read_key(written) for written in cell.column.written[:-1]]
    if is_transposed(cell.row):
        others += [read_key(str(name.value)) for name in cell.row.naming_cells]
    is_money = any(not words_of("money key").isdisjoint(k.words) for k in (key, *others))
    for row in cell.row.lineage:
        for column in row.table.unit_columns:
            is_beside = row is cell.row and column.outer in (cell.column.outer, key.words)
            applies = is_money if "currency" in column.key.words else is_beside
            if applies and (unit := row.cell(column)):
                others.append(read_key(f"amount {unit.value}"))
    given = next((other for other in others if other.unit or other.scale > 1), None)
    if given is None:
        return key
    scale = max(key.scale, given.scale)
    return Key(key.words, given.unit, given.measure, scale, key.period or given.period)


def is_transposed(row: Row) -> bool:
    """Whether rows are properties and columns are things or years, as in a company's accounts."""
    naming = row.table.naming
    if len(naming) != 1:
        return False
    last = row.table.columns[-1].key.words
    is_dated = any(re.fullmatch(r"(fy)?(19|20)\d\d|q[1-4]", word) for word in last)
    is_listing = not words_of("property key").isdisjoint(naming[0].key.words)
    return is_listing or (is_dated and not naming[0].key.words)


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
    counted = _COUNTED.fullmatch(cell.value)
    quantity = whole_quantity(cell.value) or (counted and whole_quantity(counted[1]))
    if quantity and quantity.rival and quantity.rival.dimension == NUMBER:  # a year, or a figure
        return replace(quantity.rival, rival=None)
    return quantity or None


def dates_in(cell: Cell) -> list[Quantity]:
    """The different dates in a cell. A bare number is one only under a key such as "year"."""
    if isinstance(cell.value, bool) or cell.value is None:
        return []
    found = [each for each in quantities_in(str(cell.value)) if each.dimension == DATE]
    return list({each.interval: each for each in found}.values())


def measure_of(cell: Cell) -> Measure:
    amount = amount_in(cell)
    return amount.measure if amount else PLAIN


def openings_of(row: Row) -> Iterator[Opening]:
    """From {"Monday": "9:0-17:0"}, {"hours": "Mon-Fri 9am-5pm"}, or a day's own row."""
    texts = [c for cells in row.cells.values() for c in cells if isinstance(c.value, str)]
    texts = [cell for cell in texts if not cell.is_prose]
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
