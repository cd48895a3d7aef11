"""Dates and times of day, as the stretch in which something happens."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from nnl_allennlp.language.knowledge.quantities.calendar import read_days
from nnl_allennlp.language.knowledge.quantities.clock import read_clock
from nnl_allennlp.language.knowledge.quantities.cursor import Cursor
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.quantity import (
    CLOCK,
    WEEKDAY,
    Measure,
    Quantity,
)


def read_date(cursor: Cursor) -> Quantity | None:
    if cursor.skip("between"):
        return _read_two(cursor, "range", "and")
    if cursor.skip("from"):
        return _read_two(cursor, "span", "to", "until", "through")
    bound = cursor.take("when") or ""
    moment = _read_moment(cursor, bound)
    if moment is None or bound in ("", "="):
        return moment
    if moment.dimension == WEEKDAY:  # weeks go round, so no day is before another for sure
        return None
    return _bounded_in_each_reading(moment, bound)


def _read_two(cursor: Cursor, bound: str, *links: str) -> Quantity | None:
    first = _read_moment(cursor, bound)
    last = _read_moment(cursor, bound) if first and cursor.skip(*links) else None
    if not first or not last or first.measure != last.measure:
        return None
    is_ambiguous = any(end.rival and end.rival.is_time for end in (first, last))
    if is_ambiguous or first.interval.low >= last.interval.low:
        return None
    return Quantity(Interval(first.interval.low, last.interval.high), first.measure, bound=bound)


def _bounded_in_each_reading(moment: Quantity, bound: str) -> Quantity:
    rival = moment.rival if moment.rival and moment.rival.is_time else None
    return replace(_bounded(moment, bound), rival=rival and _bounded_in_each_reading(rival, bound))


def _bounded(moment: Quantity, bound: str) -> Quantity:
    if bound != "~":
        outer = moment.outer and moment.outer.bounded(f"{bound[0]}=")
        return replace(moment, interval=moment.interval.bounded(bound), bound=bound, outer=outer)
    low, high = (Fraction(value) for value, _ in moment.interval)
    step = Fraction(15) if moment.dimension == CLOCK else high - low
    interval, outer = (Interval.closed(low - n * step, high + n * step) for n in (2, 10))
    return replace(moment, interval=interval, outer=outer, bound=bound)


def _read_moment(cursor: Cursor, bound: str) -> Quantity | None:
    start = cursor.at
    if clock := read_clock(cursor, bound):
        return clock
    cursor.at = start
    if weekday := cursor.take("weekday"):
        return Quantity(Interval.closed(int(weekday)), Measure(WEEKDAY))
    has_article = cursor.skip("the")
    stretch = cursor.take("stretch")
    start = cursor.at
    moment = read_days(cursor)
    # In "the 2019 film" and "the March 3 vote" the article belongs to the noun.
    if not moment or (has_article and cursor.tag().startswith(("NN", "JJ"))):
        return None
    is_month_alone = cursor.at - start <= 2 and not any(
        piece[0].isdigit() for piece in cursor.pieces[start : cursor.at]
    )
    if is_month_alone and not (bound or stretch or _follows_preposition(cursor, start)):
        return None  # "May I", "April said"
    if stretch:
        low, high = (Fraction(value) for value, _ in moment.interval)
        ends = (low + Fraction(share) * (high - low) for share in stretch.split())
        return Quantity(Interval.half_open(*ends), moment.measure, outer=moment.interval)
    return moment


def _follows_preposition(cursor: Cursor, start: int) -> bool:
    before = cursor.peek(start - cursor.at - 1)
    return before in ("since", "until", "till", "from", "through", "last", "next")
