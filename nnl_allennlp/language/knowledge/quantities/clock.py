"""Times of day, in minutes after midnight."""

from __future__ import annotations

import re
from dataclasses import replace

from nnl_allennlp.language.knowledge.quantities.cursor import Cursor
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.quantity import CLOCK, Measure, Quantity
from nnl_allennlp.language.text.numerals import SMALL

_HOUR = re.compile(r"([01]?[0-9]|2[0-3])(?:\.([0-5][0-9]))?")
_MINUTES = re.compile(r"[0-5][0-9]")
_DAY = 24 * 60


def read_clock(cursor: Cursor, bound: str) -> Quantity | None:
    """Read "3 pm", "15:30", "noon", or "three o'clock" with both of its readings."""
    if hour_word := cursor.take("hour"):
        return _moment(int(hour_word), 0, bound)
    offset = int(cursor.take("minutes") or 0)
    first = cursor.peek()
    written = _HOUR.fullmatch(str(SMALL.get(first, first)))
    if not written:
        return None
    hour, minutes = int(written[1]), int(written[2] or offset)
    cursor.at += 1
    if cursor.peek() == ":" and _MINUTES.fullmatch(cursor.peek(1)) and not written[2]:
        is_time, minutes = True, int(cursor.peek(1))
        cursor.at += 2
    else:
        is_time = cursor.skip_all("o", "'", "clock") or offset != 0
    if 0 < hour <= 12 and (half := cursor.take("day half")):
        return _moment(hour % 12 + 12 * (half == "pm"), minutes, bound)
    if not is_time:
        return None
    moment = _moment(hour, minutes, bound)
    if hour > 12 or first.startswith("0"):
        return moment
    return replace(moment, rival=_moment((hour + 12) % 24, minutes, bound))


def _moment(hour: int, minutes: int, bound: str) -> Quantity:
    time = 60 * hour + minutes
    ends_the_day = time == 0 and bound.startswith("<")  # "before midnight"
    return Quantity(Interval.closed(_DAY if ends_the_day else time), Measure(CLOCK))
