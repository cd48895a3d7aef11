"""The amounts and dates in a cell, which is no sentence and so is read without a parser."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import lru_cache

from nnl_allennlp.language.knowledge.quantities import Quantity, find_quantities
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.measures import converter
from nnl_allennlp.language.knowledge.quantities.quantity import PLAIN, Measure
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.sentence import Sentence

_TOKEN = re.compile(r"(?<![\w)])[-+]?[$€£¥₹]?\d(?:[\d.,:/]*\d)?|\d[\d.,]*\d|(?:\w\.){2,}|\w+|\S")
_TIME_OF_STAMP = re.compile(r"(?<=\d{4}-\d\d-\d\d)[T ]\d\d:\d\d[\d:.]*(?:Z|[-+][\d:]+)?")
_LONGEST = 200  # characters; more is prose


@dataclass(frozen=True, slots=True)
class Amount:
    """An exact figure in a unit, and the period of a rate: 40 dollars a "month"."""

    value: Fraction
    measure: Measure = PLAIN
    period: str = ""

    def converted(self, measure: Measure) -> Amount | None:
        """The same amount in another unit, if the two measure the same thing."""
        if measure == self.measure:
            return self
        is_alike = measure.dimension == self.measure.dimension
        convert = converter(self.measure, measure) if is_alike else None
        return convert and replace(self, value=convert(self.value), measure=measure)


def amount_of(quantity: Quantity) -> Amount | None:
    """The figure that a quantity is written with. A range or a date has none."""
    if quantity.figure is None or quantity.is_time:
        return None
    return Amount(quantity.figure, *without_period(quantity.measure))


def without_period(measure: Measure) -> tuple[Measure, str]:
    """Dollars and "month" for dollars a month."""
    dimension, _, last = measure.dimension.rpartition("/")
    name, _, period = measure.name.rpartition("/")
    if not dimension or (last != "time" and period != "night"):
        return measure, ""
    note = "" if measure.note == "calendar" else measure.note
    return Measure(dimension, name, measure.size, note), period


@lru_cache(maxsize=20_000)
def quantities_in(text: str) -> tuple[Quantity, ...]:
    """Those of "$4.99", "5-7 business days" or "2025-03-14T09:30:00Z"."""
    words = tuple(_TOKEN.findall(_TIME_OF_STAMP.sub("", text))) if len(text) <= _LONGEST else ()
    tags = tuple(map(_tag, words))
    deps, heads = ("ROOT",) * len(words), tuple(range(len(words)))
    sentence = Sentence(words, words, tags, deps, heads, is_repaired=True)
    return tuple(find_quantities.__wrapped__(Syntax(sentence)))


def _tag(word: str) -> str:
    """A figure counts the word after it, unless that is a name, as in "14 June"."""
    if word[-1].isdigit():
        return "CD"
    return "NNP" if word.istitle() else "NNS" if word.isalpha() else "SYM"


def whole_quantity(text: str) -> Quantity | None:
    """The one quantity that a text consists of."""
    found = quantities_in(text)
    length = len(_TOKEN.findall(_TIME_OF_STAMP.sub("", text))) if len(found) == 1 else -1
    return found[0] if found and (found[0].start, found[0].end) == (0, length) else None


def dates_of(quantity: Quantity) -> list[Quantity]:
    """The date, or the first and the last day or year of "from ... to ..."."""
    if quantity.bound not in ("span", "range"):
        if quantity.bound != "<=":
            return [quantity] if quantity.interval.is_finite else []
        end = Fraction(quantity.interval.high[0])  # "by 1 May" names that day
        return [Quantity(Interval.half_open(end - 1, end), quantity.measure)]
    low, high = (int(value) for value, _ in quantity.interval)
    first, last = date.fromordinal(low), date.fromordinal(high - 1)
    are_years = (first.month, first.day, last.month, last.day) == (1, 1, 12, 31)
    length = 365 if are_years else 1
    ends = (Interval.half_open(start, start + length) for start in (low, high - length))
    return [Quantity(end, quantity.measure) for end in ends]
