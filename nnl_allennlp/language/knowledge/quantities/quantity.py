"""What a phrase such as "under 50 mg" or "before March 2020" means."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.logic.doubts import Doubt

NUMBER, SHARE, RANK, CODE, MONEY, TIMES = "number", "share", "rank", "code", "money", "times"
DATE, CLOCK, WEEKDAY = "date", "clock", "weekday"
EACH = "each"  # the dimension of "user" in "per user"
LEVEL, DIFFERENCE = "level", "difference"
FEW = 10  # a greater count is a tally, which a writer gives exactly


class Measure(NamedTuple):
    """A unit of measure: `size` times the unit that pint, or the table, calls `name`."""

    dimension: str
    name: str = ""
    size: Fraction = Fraction(1)
    note: str = ""  # "varies" from place to place, or follows the "calendar"

    def per(self, *others: Measure) -> Measure:
        rate = self
        for other in others:
            dimension, name = f"{rate.dimension}/{other.dimension}", f"{rate.name}/{other.name}"
            rate = Measure(dimension, name, rate.size / other.size, rate.note or other.note)
        return rate

    @property
    def counted(self) -> str:
        """The noun of a rate of things: "request", for requests per minute."""
        return self.name.partition("/")[0] if self.dimension.startswith(NUMBER) else ""


PLAIN, FRACTION = Measure(NUMBER), Measure(SHARE, "percent")


@dataclass(frozen=True)
class Quantity:
    """The values that a phrase allows, in the unit that it is written in."""

    interval: Interval
    measure: Measure
    start: int = 0  # tokens, with bounds, units and a date's preposition
    end: int = 0
    bound: str = ""  # < <= = >= >, or ~ ~< ~> for "about", "nearly", "just over"; range; span
    figure: Fraction | None = None  # the number as written, where there is just one
    scale: int = 1  # of a scale word, which hints that the figure is rounded
    place: Fraction = Fraction(0)  # of its last digit that counts, if it may have been rounded
    outer: Interval | None = None  # for a vague phrase, what it can mean at a stretch
    is_count: bool = False  # of the things that the next noun names
    loose_bound: str = ""  # what a bare figure may mean: >= in "three dogs" and "for two years"
    aspect: str = ""  # "by", "to" or "from", after a word of change such as "fell"
    sense: str = ""  # of a temperature: `LEVEL` or `DIFFERENCE`, if the sentence shows which
    doubt: Doubt | None = None  # why this reading may be the wrong one
    rival: Quantity | None = None  # the next reading of "3/4/2020" or "5 pounds"

    @property
    def dimension(self) -> str:
        return self.measure.dimension

    @property
    def is_bounded(self) -> bool:
        return self.bound not in ("", "=")

    @property
    def is_time(self) -> bool:
        """Whether it says when, and not how much."""
        return self.dimension in (DATE, CLOCK, WEEKDAY)

    @property
    def may_be_none(self) -> bool:
        return self.dimension != CODE and self.interval.holds(Interval.closed(0))

    @property
    def magnitude(self) -> float:
        """Roughly how large it is, or for a date how late."""
        ends = [value for value, _ in self.interval if isinstance(value, Fraction)]
        return float(sum(ends) / len(ends) * self.measure.size)

    @property
    def readings(self) -> tuple[Quantity, ...]:
        return (self, *self.rival.readings) if self.rival else (self,)

    def in_units(self, measures: Sequence[Measure]) -> Quantity:
        """The same figures with a reading in each of these units."""
        rival = self.in_units(measures[1:]) if measures[1:] else None
        return replace(self, measure=measures[0], rival=rival)

    def changed(self, **fields: Any) -> Quantity:
        """`replace`, in every reading."""
        return replace(self, rival=self.rival and self.rival.changed(**fields), **fields)

    @cached_property
    def key(self) -> str:
        """Equal for two spellings of one meaning. Different units need `compare`."""
        size = self.measure.size
        parts = [self.aspect, str(self.interval.mapped(lambda value: value * size))]
        parts += [self.dimension, self.measure.name, "~" * bool(self.outer), "?" * bool(self.doubt)]
        if self.bound == "span" or (self.bound == "=" and self.loose_bound):
            parts.append(self.bound)
        if self.rival and self.rival.dimension != NUMBER:
            parts.append(self.rival.key)
        return f"<{' '.join(filter(None, parts))}>"
