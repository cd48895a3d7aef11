"""Days, months, quarters, years and decades, as stretches of days."""

from __future__ import annotations

import re
from calendar import isleap, monthrange
from dataclasses import replace
from datetime import date, datetime
from fractions import Fraction
from math import inf

from nnl_allennlp.language.knowledge.quantities.cursor import Cursor
from nnl_allennlp.language.knowledge.quantities.doubts import QuantityDoubt
from nnl_allennlp.language.knowledge.quantities.figures import read_ordinal
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.measures import read_units
from nnl_allennlp.language.knowledge.quantities.quantity import (
    DATE,
    NUMBER,
    Measure,
    Quantity,
)
from nnl_allennlp.language.text.numerals import SCALES, SMALL, read_numeral

# Dates count days. One with no year is put in a leap year, so that February 29 has a place.
DATED, UNDATED = Measure(DATE), Measure(DATE, "of some year")
SOME_YEAR = 4
_YEAR = re.compile(r"(1[0-9]|2[01])[0-9]{2}")
_DAY = re.compile(r"[0-9]{1,2}")
_NUMERIC = re.compile(
    r"[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}(?:([-/.])[0-9]{1,2}\2[0-9]{4}|/[0-9]{1,2}/[0-9]{2})"
)
_BEFORE_A_YEAR = ("in", "before", "after", "since", "until", "during", "year")
_FIRST_OF_THE_1900S = 40
_NO_CENTURY = QuantityDoubt.AMBIGUOUS_DATE("The date leaves its century unsaid.")
_MONTHS_IN = {"quarter": 3, "q": 3, "half": 6, "h": 6}


def read_days(cursor: Cursor) -> Quantity | None:
    start = cursor.at
    years = (_read_era, _read_year, _read_short_year)
    for read in (_read_numeric, _read_calendar, _read_part_of_year, *years):
        cursor.at = start
        if days := read(cursor):
            return days
    return None


def without_year(dated: Quantity) -> Quantity | None:
    """The date's place in the year, if it lies in one year and does not fill it."""
    days = [int(value) + min(nudge, 0) for value, nudge in dated.interval if abs(value) != inf]
    year = date.fromordinal(days[0]).year
    whole = _months(year, 1, 12)
    ends = {value for value, _ in dated.interval if abs(value) != inf}
    if date.fromordinal(days[-1]).year != year or ends <= {value for value, _ in whole}:
        return None

    def move(value: Fraction) -> Fraction:
        day = date.fromordinal(int(value))
        is_after_leap_day = day.year > year or day.month > 2
        shift = date(SOME_YEAR, 1, 1).toordinal() - date(year, 1, 1).toordinal()
        return value + shift + (is_after_leap_day and not isleap(year))

    outer = dated.outer and dated.outer.mapped(move)
    return replace(dated, interval=dated.interval.mapped(move), outer=outer, measure=UNDATED)


def _read_numeric(cursor: Cursor) -> Quantity | None:
    """Read "2020-03-04", "14.03.2020", or "3/4/2020" with both of its readings."""
    for length in (5, 1):
        text = "".join(cursor.pieces[cursor.at : cursor.at + length])
        if _NUMERIC.fullmatch(text):
            cursor.at += length
            orders = [False] if _YEAR.match(text) else [False, True]
            parsed = [_parse(full, order) for full in _with_centuries(text) for order in orders]
            doubt = None if _YEAR.search(text) else _NO_CENTURY
            reading = None
            for day in reversed(dict.fromkeys(filter(None, parsed))):
                reading = Quantity(_days(day, day), DATED, doubt=doubt, rival=reading)
            if reading:
                return reading
    return None


def _with_centuries(text: str) -> list[str]:
    """The likelier first, by a fixed rule: dateutil's own choice moves with today's date."""
    if _YEAR.search(text):
        return [text]
    centuries = ("20", "19") if int(text[-2:]) < _FIRST_OF_THE_1900S else ("19", "20")
    return [text[:-2] + century + text[-2:] for century in centuries]


def _read_calendar(cursor: Cursor) -> Quantity | None:
    """Read "14 March 2020", "the 14th of March", "March 14th, 2020", "March 2020" or "March"."""
    day = _read_day(cursor)
    if day:
        cursor.skip("of", "-")
    month = cursor.take("month")
    if not month or (month in ("may", "march") and cursor.tag(-1) in ("MD", "VB", "VBP")):
        return None
    day = day or _read_day(cursor)
    year = _read_year_after(cursor)
    first = _parse(f"{month} {day or 1} {year or 2000}")
    if first is None:
        return None
    first = first.replace(year=year or SOME_YEAR)
    interval = _days(first, first) if day else _months(first.year, first.month, 1)
    return Quantity(interval, DATED if year else UNDATED)


def _read_day(cursor: Cursor) -> int | None:
    start = cursor.at
    day = read_ordinal(cursor)
    if day is None:
        cursor.at = start + 1
        day = int(cursor.peek(-1)) if _DAY.fullmatch(cursor.peek(-1)) else None
    if not day or day > 31 or _is_counting(cursor):
        cursor.at = start
        return None
    return day


def _read_year_after(cursor: Cursor) -> int | None:
    start = cursor.at
    cursor.skip(",", "of", "-")
    if _YEAR.fullmatch(year := cursor.peek()):
        cursor.at += 1
        if not _is_counting(cursor, by_noun=False):
            return int(year)
    cursor.at = start
    return None


def _is_counting(cursor: Cursor, by_noun: bool = True) -> bool:
    """Whether the number just read has a unit, or counts what follows it."""
    start = cursor.at
    has_unit = bool(read_units(cursor)) or cursor.peek() in SCALES
    cursor.at = start
    is_plural = cursor.tag() == "NNS" or (cursor.tag() == "JJ" and cursor.tag(1) == "NNS")
    return has_unit or (by_noun and is_plural)


def _read_part_of_year(cursor: Cursor) -> Quantity | None:
    """Read "Q3 2023", "the third quarter" or "the first half of 2023"."""
    part, number = cursor.peek(), cursor.peek(1)
    if part in ("q", "h") and cursor.is_joined(1) and _DAY.fullmatch(number):
        index = int(number)
        cursor.at += 2
    else:
        index = read_ordinal(cursor) or 0
        cursor.skip("-")
        part = cursor.peek()
        cursor.at += 1
    length = _MONTHS_IN.get(part, 0)
    year = _read_year_after(cursor)
    if not 0 < index * length <= 12 or (not year and (length == 6 or cursor.peek() == "of")):
        return None
    interval = _months(year or SOME_YEAR, (index - 1) * length + 1, length)
    doubt = QuantityDoubt.AMBIGUOUS_DATE("A quarter or a half may be one of a financial year.")
    return Quantity(interval, DATED if year else UNDATED, doubt=doubt)


def _read_era(cursor: Cursor) -> Quantity | None:
    """Read "the 1990s" or "the 19th century"."""
    first = cursor.peek()
    if _YEAR.fullmatch(first) and first.endswith("0") and cursor.peek(1) == "s":
        cursor.at += 2
        decade, century = (Quantity(_months(int(first), 1, n), DATED) for n in (120, 1200))
        if first.endswith("00"):
            return (
                replace(decade, rival=century) if first >= "2" else replace(century, rival=decade)
            )
        return decade
    number = read_ordinal(cursor) or 0
    cursor.skip("-")
    if 1 < number < 30 and cursor.skip("century") and not _is_counting(cursor, by_noun=False):
        # By the book it begins in 1801, and by custom in 1800.
        strict, loose = (Quantity(_months(100 * number - n, 1, 1200), DATED) for n in (99, 100))
        return replace(loose, rival=strict)
    return None


def _read_year(cursor: Cursor) -> Quantity | None:
    is_name = cursor.tag(-1) in ("DT", "PRP$", "POS")  # "the 2010 elections"
    is_marked = cursor.peek(-1) in _BEFORE_A_YEAR
    if _YEAR.fullmatch(cursor.peek()):
        year = int(cursor.peek())
        cursor.at += 1
    elif 10 < SMALL.get(cursor.peek(), 0) <= 20 and SMALL.get(cursor.peek(1), 0) >= 10:
        rest = read_numeral(cursor.pieces, cursor.at + 1)  # "nineteen eighty-four"
        if rest is None or rest.value >= 100:
            return None
        year, cursor.at = 100 * SMALL[cursor.peek()] + int(rest.value), rest.end
    else:
        return None
    # "In 2019 sales fell" gives a year, and "in 2000 cases" a count.
    may_count = not is_name and not (is_marked and year % 100)
    if _is_counting(cursor, by_noun=may_count) or not (is_marked or 1700 < year < 2100):
        return None
    number = Quantity(Interval.closed(year), Measure(NUMBER), figure=Fraction(year))
    return Quantity(_months(year, 1, 12), DATED, rival=number)


def _read_short_year(cursor: Cursor) -> Quantity | None:
    """Read the year of "in '65", in either century."""
    is_marked = cursor.peek(-1) in _BEFORE_A_YEAR and cursor.skip("'")
    digits = cursor.peek()
    if not (is_marked and len(digits) == 2 and _DAY.fullmatch(digits)):
        return None
    cursor.at += 1
    if _is_counting(cursor) or cursor.peek() in ("'", "s"):
        return None
    likelier, other = (
        Quantity(_months(int(year), 1, 12), DATED, doubt=_NO_CENTURY)
        for year in _with_centuries(digits)
    )
    return replace(likelier, rival=other)


def _parse(text: str, day_first: bool = False) -> date | None:
    from dateutil import parser  # only a sentence with a date pays for the import

    try:
        day = parser.parse(text, default=datetime(2000, 1, 1), dayfirst=day_first).date()
    except ValueError:  # February 30
        return None
    return day if _YEAR.fullmatch(str(day.year)) else None


def _days(first: date, last: date) -> Interval:
    return Interval.half_open(first.toordinal(), last.toordinal() + 1)


def _months(year: int, month: int, count: int) -> Interval:
    years, last = divmod(month + count - 2, 12)
    end = date(year + years, last + 1, monthrange(year + years, last + 1)[1])
    return _days(date(year, month, 1), end)
