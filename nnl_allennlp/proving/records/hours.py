"""Days of the week and hours of the day, as a record or a claim gives them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from nnl_allennlp.logic.proof import Span

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEK = frozenset(range(7))
_DAY_MINUTES = 24 * 60
_NOON = _DAY_MINUTES // 2

_DAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|(?-i:Mon|Tues?|Wed|Thur?s?|Fri|Sat|Sun))\b"
_TO = r"\s*(?:[-–—]|to|through|thru|until|till)\s*"
_SOME_DAYS = re.compile(
    rf"\b(?P<first>{_DAY})(?:{_TO}(?P<last>{_DAY}))?|\b(?P<weekdays>weekdays?)\b"
    r"|\b(?P<weekend>weekends?)\b|\b(?P<count>five|six|[56]) days (?:a|per) week"
    r"|\b(?:(?:seven|7) days (?:a|per|of the) week|daily|every ?day(?: of the week)?"
    r"|all week|all (?:seven )?days(?: of the week)?)\b|24/7",
    re.IGNORECASE,
)
_TIME = (
    r"(?:(?:12(?::00)? )?(?:noon|midnight)"
    r"|(?<![\d:$.])\d{1,2}(?:[:.]\d{1,2})?(?::00)?(?!\d)(?:\s*[ap]\.?m\b)?)"
)
_HOURS = re.compile(
    rf"(?P<open>{_TIME})\.?{_TO}(?P<close>{_TIME})|between (?P<from>{_TIME})\.? and (?P<to>{_TIME})"
    rf"|(?:until|till|clos\w+ (?:\w+ )?at)\s+(?P<end>{_TIME})"
    rf"|(?:open|start)\w* (?:\w+ )?(?:at|from)\s+(?P<start>{_TIME})"
    rf"(?![\s.]*[ap]\.?m|[:.]\d|\.?{_TO}{_TIME})"
    r"|(?P<always>24 hours|24/7|a?round the clock)|(?P<closed>\bclosed\b)",
    re.IGNORECASE,
)
_MARK_OF_A_TIME = re.compile(r":|[ap]\.?m|noon|midnight", re.IGNORECASE)

Time = frozenset[int]  # its readings, in minutes after midnight: "5:30" has two


class Days(NamedTuple):
    days: frozenset[int]
    span: Span
    tally: int = 0  # of "six days a week", which names none


class Hours(NamedTuple):
    """An end that is not given has no readings."""

    opens: Time
    closes: Time
    span: Span = (0, 0)
    is_closed: bool = False
    is_constant: bool = False  # "24 hours"

    @property
    def is_unclear(self) -> bool:
        """People write "0:00-0:00" both for a closed day and for one that is open throughout."""
        return self.opens == self.closes and not (self.is_closed or self.is_constant)

    def allows(self, other: Hours) -> bool:
        """Whether these hours bear out the other's."""
        ends = ((self.opens, other.opens), (self.closes, other.closes))
        return self.is_closed == other.is_closed and all(a & b or not b for a, b in ends)

    def __str__(self) -> str:
        if self.is_closed:
            return "closed"
        if self.is_constant:
            return "open 24 hours"
        if self.is_unclear:
            return "closed or open all day"
        ends = (("from", self.opens), ("to" if self.opens else "until", self.closes))
        return " ".join(["open", *(f"{word} {_clock(min(time))}" for word, time in ends if time)])


def days_in(text: str) -> Iterator[Days]:
    """Those of "Monday to Friday", "weekends" and "seven days a week"."""
    for match in _SOME_DAYS.finditer(text):
        if match["first"]:
            first, last = (_number(name or match["first"]) for name in match.group("first", "last"))
            days = frozenset((first + step) % 7 for step in range((last - first) % 7 + 1))
        elif match["count"]:
            yield Days(frozenset(), match.span(), 5 if match["count"] in ("five", "5") else 6)
            continue
        else:
            days = frozenset(
                range(5) if match["weekdays"] else (5, 6) if match["weekend"] else WEEK
            )
        yield Days(days, match.span())


def only_days(text: str) -> frozenset[int]:
    """The days that a key or a cell consists of, if it has nothing else."""
    text = text.title().replace("_", " ") if len(text) < 30 else ""
    rest = re.sub(r"\b(?:And|Hours)\b|\W", "", _SOME_DAYS.sub("", text))
    return frozenset() if rest else frozenset(day for found in days_in(text) for day in found.days)


def hours_in(text: str, is_cell: bool = False) -> Iterator[Hours]:
    """Those of "9am to 5pm", "17:0-21:30" and "until midnight". Cells keep to a 24-hour clock."""
    for match in _HOURS.finditer(text):
        if match["closed"] or match["always"]:
            midnight = frozenset() if match["closed"] else frozenset({0})
            yield Hours(
                midnight, midnight, match.span(), bool(match["closed"]), bool(match["always"])
            )
        elif _MARK_OF_A_TIME.search(match[0]):
            opens = match["open"] or match["from"] or match["start"] or ""
            closes = match["close"] or match["to"] or match["end"] or ""
            is_plain = is_cell and "m" not in match[0].lower()
            yield Hours(_time(opens, is_plain), _time(closes, is_plain), match.span())


def name_days(days: Iterable[int]) -> str:
    """As in "Monday to Thursday and Saturday"."""
    runs = [[day for _, day in run] for _, run in groupby(enumerate(sorted(days)), _offset)]
    names = [
        name
        for run in runs
        for name in ([f"{DAYS[run[0]]} to {DAYS[run[-1]]}"] if run[2:] else [DAYS[d] for d in run])
    ]
    return listed(names)


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _offset(pair: tuple[int, int]) -> int:
    return pair[1] - pair[0]


def _number(name: str) -> int:
    return [day[:3] for day in DAYS].index(name[:3].title())


def _time(written: str, is_24_hour: bool) -> Time:
    written = written.lower()
    if not written or written.endswith(("noon", "midnight")):
        return frozenset({_NOON if "noon" in written else 0} if written else ())
    hour, minutes = [*map(int, re.findall(r"\d+", written)), 0][:2]
    if "m" in written and hour <= 12:
        return frozenset({60 * (hour % 12) + minutes + (_NOON if "p" in written else 0)})
    time = (60 * hour + minutes) % _DAY_MINUTES
    is_clear = is_24_hour or hour > 12 or written.startswith("0")
    return frozenset({time} if is_clear else {time, (time + _NOON) % _DAY_MINUTES})


def _clock(time: int) -> str:
    hour, minutes = divmod(time, 60)
    return f"{hour % 12 or 12}:{minutes:02} {'am' if hour < 12 else 'pm'}"
