"""An amount with its unit and the way in which it is known, and the operations on such amounts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from nnl_allennlp.language.knowledge.quantities.measures import converter
from nnl_allennlp.language.knowledge.quantities.quantity import EACH, MONEY, PLAIN, SHARE, Measure
from nnl_allennlp.logic.calculation import (
    CONSTANT,
    DATE,
    PERCENT,
    Calculation,
    Expression,
    Figure,
    show,
)
from nnl_allennlp.logic.calculation_figures import PERIODS
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.proving.records.findings import Unsure
from nnl_allennlp.proving.records.values import Amount

PROPORTION = Measure(SHARE)  # 0.25 stands for 25%
DAY = Measure(DATE)
KINDRED = ({"time", "working time"}, {"degrees", "temperature"})
_SIGNS = {"dollar": "$", "euro": "€", "sterling": "£", "yen": "¥", "rupee": "₹"}
_ROUGH_PERIODS = {("day", "month"), ("day", "year"), ("week", "month"), ("week", "year")}


class Incomparable(Exception):
    """The operation makes no sense for these amounts: their units differ, or one is nought."""


@dataclass(frozen=True, slots=True)
class Known:
    expression: Expression
    measure: Measure = PLAIN
    period: str = ""
    doubts: tuple[Doubt, ...] = ()

    @classmethod
    def of(
        cls, amount: Amount, origin: str, written: str, evidence: Evidence | None = None
    ) -> Known:
        """Cents become dollars, and a percentage a proportion."""
        value, measure = amount.value, amount.measure
        if measure.dimension in (SHARE, MONEY):
            value = value * measure.size
            is_share = measure.dimension == SHARE
            measure = PROPORTION if is_share else measure._replace(size=Fraction(1))
        form = PERCENT if measure == PROPORTION else ""
        return cls(Figure(value, origin, written, evidence, form), measure, amount.period)

    @property
    def value(self) -> Fraction:
        return self.expression.value

    def doubted(self, *doubts: Doubt) -> Known:
        return replace(self, doubts=(*self.doubts, *doubts))

    def __str__(self) -> str:
        """As in "$480 per year" or "25%"."""
        figure, name = show(self.value, self.expression.form), self.measure.name
        if name in _SIGNS:
            figure = _SIGNS[name] + figure + ("0" if figure[-2:-1] == "." else "")
        elif name and self.measure.size == 1:
            figure += (
                f" {name.replace('_', ' ')}{'' if self.value == 1 or name[-1].isupper() else 's'}"
            )
        return f"{figure} per {self.period}" if self.period else figure


def constant(value: Fraction | int, name: str, form: str = "") -> Known:
    return Known(Figure(Fraction(value), CONSTANT, name, form=form))


def computed(operator: str, operands: Sequence[Known], measure: Measure, period: str = "") -> Known:
    form = PERCENT if measure == PROPORTION else DATE if measure == DAY else ""
    if operator in ("ratio", "increase", "decrease") and not operands[1].value:
        raise Incomparable
    calculation = Calculation(operator, tuple(each.expression for each in operands), form)
    doubts = tuple(dict.fromkeys(doubt for each in operands for doubt in each.doubts))
    return Known(calculation, measure, period, doubts)


def gathered(operator: str, operands: Sequence[Known]) -> Known:
    """A sum, a difference, an average or an extreme, in the unit of the first that has one."""
    if not operands:
        raise Incomparable
    model = next((each for each in operands if each.measure != PLAIN), operands[0])
    alike = [in_unit(each, model.measure, model.period) for each in operands]
    return computed(operator, alike, model.measure, model.period) if alike[1:] else alike[0]


def proportion(operator: str, first: Known, second: Known) -> Known:
    """The "ratio" of two amounts of one kind, or the "increase" or "decrease" from the second."""
    if operator != "ratio" and second.value < 0:
        raise Incomparable
    return computed(operator, [in_unit(first, second.measure, second.period), second], PROPORTION)


def in_unit(known: Known, measure: Measure, period: str = "") -> Known:
    """The amount in another unit, and for another period. A unit that is missing is a doubt."""
    if known.period and period and known.period != period:
        known = _for_period(known, period)
    elif period and not known.period:
        known = known.doubted(Unsure.UNIT_NOT_GIVEN(f"The source does not say “per {period}”."))
    if known.measure == measure:
        return known
    name, _, thing = known.measure.name.partition("/")
    if known.measure.dimension == f"{measure.dimension}/{EACH}" and name == measure.name:
        doubt = Unsure.UNIT_NOT_GIVEN(f"The source gives the figure per {thing}.")
        return replace(known.doubted(doubt), measure=measure)
    dimensions = {known.measure.dimension, measure.dimension}
    if PLAIN in (known.measure, measure) or dimensions in KINDRED:
        doubt = Unsure.UNIT_NOT_GIVEN("The two figures are taken to be in the same unit.")
        return (
            known.doubted(doubt)
            if measure == PLAIN
            else replace(known.doubted(doubt), measure=measure)
        )
    convert = converter(known.measure, measure) if len(dimensions) == 1 else None
    if convert is None or convert(Fraction(0)):
        raise Incomparable
    factor = constant(convert(Fraction(1)), f"{measure.name} per {known.measure.name}")
    converted = computed("product", [known, factor], measure, known.period)
    notes = {known.measure.note, measure.note}
    if "varies" in notes or notes == {"calendar", ""}:
        return converted.doubted(Unsure.ROUNDED("One of the units has no fixed size."))
    return converted


def _for_period(known: Known, period: str) -> Known:
    """$40 a month is $480 a year."""
    for pair, operator in (((known.period, period), "product"), ((period, known.period), "ratio")):
        if pair in PERIODS:
            factor = constant(PERIODS[pair], f"{pair[0]}s in a {pair[1]}")
            converted = computed(operator, [known, factor], known.measure, period)
            is_exact = pair not in _ROUGH_PERIODS and pair[0] in ("month", "quarter")
            doubt = Unsure.GUESSED_OPERATION(f"The rate is taken to hold all through a {pair[1]}.")
            return converted if is_exact else converted.doubted(doubt)
    raise Incomparable
