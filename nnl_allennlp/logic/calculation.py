"""Arithmetic in exact fractions. An operator is a row of a table, so no text is ever evaluated."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

from nnl_allennlp.logic.evidence import Evidence

PERCENT, DATE = "percent", "date"  # the forms of a value besides a plain number; a date counts days
PREMISE, CLAIM, CONSTANT, LEMMA = "premise", "claim", "constant", "lemma"
_SHOWN_OPERANDS = 8
_SHOWN_PLACES = 4

Values = Sequence[Fraction]


class Operator(NamedTuple):
    """`pattern` shows the operands by position, or as `{all}` with `between` between them."""

    compute: Callable[[Values], Fraction]
    pattern: str
    between: str = ", "


def _months_between(days: Values) -> Fraction:
    first, last = (date.fromordinal(int(day)) for day in days)
    whole = 12 * (last.year - first.year) + last.month - first.month - (last.day < first.day)
    start, end = (_months_after([days[0], Fraction(count)]) for count in (whole, whole + 1))
    return whole + (days[1] - start) / (end - start)


def _months_after(values: Values) -> Fraction:
    """A month after January 31 is the last day of February."""
    day, months = date.fromordinal(int(values[0])), int(values[1])
    year, month = divmod(12 * day.year + day.month + months, 12)
    last = date(year, month + 1, 1) - timedelta(days=1)
    return Fraction(last.replace(day=min(day.day, last.day)).toordinal())


OPERATORS = {
    "sum": Operator(lambda v: sum(v, Fraction(0)), "{all}", " + "),
    "difference": Operator(lambda v: v[0] - sum(v[1:]), "{all}", " − "),
    "product": Operator(lambda v: Fraction(prod(v)), "{all}", " × "),
    "ratio": Operator(lambda v: v[0] / v[1], "{0} ÷ {1}"),
    "increase": Operator(lambda v: v[0] / v[1] - 1, "{0} ÷ {1} − 1"),
    "decrease": Operator(lambda v: 1 - v[0] / v[1], "1 − {0} ÷ {1}"),
    "average": Operator(lambda v: sum(v, Fraction(0)) / len(v), "({all}) ÷ {count}", " + "),
    "row count": Operator(lambda v: Fraction(len(v)), "the number of ({all})"),
    "largest": Operator(max, "the largest of ({all})"),
    "smallest": Operator(min, "the smallest of ({all})"),
    "days between": Operator(lambda v: v[1] - v[0], "the days from {0} to {1}"),
    "months between": Operator(_months_between, "the months from {0} to {1}"),
    "months after": Operator(_months_after, "{1} months after {0}"),
}

# What a claim may say of a value. The third operand of "rounds to" is the claim's last place.
TESTS: dict[str, Callable[[Values], bool]] = {
    "equals": lambda v: v[0] == v[1],
    "rounds to": lambda v: abs(v[0] - v[1]) < v[2] / 2 or v[1] - v[0] == v[2] / 2,
    "rounds down to": lambda v: v[1] <= v[0] < v[1] + 1,  # as an age does
    "is about": lambda v: abs(v[0] - v[1]) <= abs(v[1]) * Fraction(3, 20),
    "<": lambda v: v[0] < v[1],
    "<=": lambda v: v[0] <= v[1],
    ">": lambda v: v[0] > v[1],
    ">=": lambda v: v[0] >= v[1],
}


@dataclass(frozen=True, slots=True)
class Figure:
    """A value as it is `written` in some evidence or in the claim. A constant is only named."""

    value: Fraction
    origin: str
    written: str = ""
    evidence: Evidence | None = None
    form: str = ""


@dataclass(frozen=True, eq=False)
class Calculation:
    operator: str
    operands: tuple[Figure | Calculation, ...]
    form: str = ""

    @cached_property
    def value(self) -> Fraction:
        return OPERATORS[self.operator].compute([operand.value for operand in self.operands])


Expression = Figure | Calculation


@dataclass(frozen=True, slots=True)
class Test:
    """What the claim says of a value, or denies of it."""

    name: str
    operands: tuple[Expression, ...]
    is_denied: bool = False

    @property
    def passes(self) -> bool:
        return TESTS[self.name]([operand.value for operand in self.operands]) != self.is_denied


def parts_of(expression: Expression) -> Iterator[Expression]:
    """The figures and calculations in it, each before what is computed from it."""
    if isinstance(expression, Calculation):
        for operand in expression.operands:
            yield from parts_of(operand)
    yield expression


def written_operand(operand: Expression, lemmas: dict[Calculation, int]) -> dict[str, Any]:
    """`lemmas` gives the position of the lemma that states each calculation."""
    written: dict[str, Any] = {"value": str(operand.value)}
    if operand.form:
        written["form"] = operand.form
    if isinstance(operand, Calculation):
        return {**written, LEMMA: lemmas[operand]}
    if operand.evidence:
        return {**written, PREMISE: operand.evidence.index, "written": operand.written}
    return {**written, operand.origin: operand.written}


def equation(written: dict[str, Any]) -> str:
    """A written calculation as people read it: "150,000 ÷ 120,000 − 1 = 25%"."""
    operator, is_count = OPERATORS[written["operator"]], written["operator"] == "row count"
    operands = written["operands"]
    shown = [
        each["written"] if is_count else show(Fraction(each["value"]), each.get("form", ""))
        for each in operands[:_SHOWN_OPERANDS]
    ]
    if len(operands) > _SHOWN_OPERANDS:
        shown[-1] = f"… {len(operands) - _SHOWN_OPERANDS + 1:,} more"
    left = operator.pattern.format(*shown, all=operator.between.join(shown), count=len(operands))
    return f"{left} = {show(Fraction(written['value']), written.get('form', ''))}"


def show(value: Fraction, form: str = "") -> str:
    """As in "1,200.5", "33.3333…%" or "2025-03-14"."""
    if form == DATE:
        return date.fromordinal(int(value)).isoformat()
    if form == PERCENT:
        return f"{show(100 * value)}%"
    places = _SHOWN_PLACES + (len(str(int(1 / abs(value)))) - 1 if 0 < abs(value) < 1 else 0)
    scaled = abs(value) * 10**places
    whole, rest = divmod(int(scaled), 10**places)
    decimals = f".{rest:0{places}}"
    decimals = decimals.rstrip("0").rstrip(".") if scaled.denominator == 1 else f"{decimals}…"
    return f"{'−' if value < 0 else ''}{whole:,}{decimals}"
