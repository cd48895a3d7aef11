"""The values that a written figure can have, as far as a checker with no parser can tell."""

from __future__ import annotations

import calendar
import re
from datetime import date
from fractions import Fraction

# How many of the first period make up the second. A year has only roughly 52 weeks or 365 days.
PERIODS = {
    ("second", "minute"): 60,
    ("second", "hour"): 3600,
    ("minute", "hour"): 60,
    ("minute", "day"): 1440,
    ("hour", "day"): 24,
    ("day", "week"): 7,
    ("day", "month"): 30,
    ("day", "year"): 365,
    ("week", "month"): 4,
    ("week", "year"): 52,
    ("month", "quarter"): 3,
    ("month", "year"): 12,
    ("quarter", "year"): 4,
}
LAST_PLACE = "the claim's last place"

_DIGITS = re.compile(r"\d+(?:[.,]\d+|[ '’\u00a0\u202f]\d{3}(?!\d))*(?:[eE][-+]?\d{1,2})?|\.\d+")
_SCALES = {
    r"thousands?|k|000s?": Fraction(10**3),
    r"millions?|m|mn|mln|mil": Fraction(10**6),
    r"billions?|b|bn|bln": Fraction(10**9),
    r"trillions?|tn|trn": Fraction(10**12),
    r"hundred": Fraction(100),
    r"dozen": Fraction(12),
    r"%|¢|percent(?:age)?|pct|perc|cents?|pence|points?": Fraction(1, 100),
}
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_TEENS = "fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: Fraction(n) for n, word in enumerate(f"{_UNITS} {_TEENS}".split())}
_NUMBERS |= {word: Fraction(10 * n) for n, word in enumerate(_TENS.split(), start=2)}
_NUMBERS |= dict.fromkeys(["twice", "double", "doubled", "doubles"], Fraction(2))
_NUMBERS |= dict.fromkeys(["thrice", "triple", "tripled", "triples"], Fraction(3))
_PARTS = {"half": 2, "halved": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}


def readings(written: str, context: str = "") -> set[Fraction]:
    """The sizes that a figure may have, under any scale that it or its header names."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", f"{written} {context}").lower()
    scales = [
        scale
        for names, scale in _SCALES.items()
        if re.search(rf"(?<![a-z])({names})(?![a-z])", words)
    ]
    figures = _in_digits(written) or _in_words(written)
    return {figure * scale for figure in figures for scale in (Fraction(1), *scales)}


def last_place(written: str, value: Fraction) -> Fraction:
    """What the last written digit stands for: 100,000 in "$1.2 million", and 0.001 in "2.5%"."""
    digits = re.search(r"\d[\d,]*(?:\.(\d+))?", written)
    figure = Fraction(digits[0].replace(",", "")) if digits else 0
    if not digits or not figure:
        return Fraction(0)
    return abs(value) / figure / 10 ** len(digits[1] or "")


def may_name_day(written: str, value: Fraction) -> bool:
    """Whether the day's year and its day of the month are both in the text, and its month too."""
    day, numbers = date.fromordinal(int(value)), set(map(int, re.findall(r"\d{1,4}", written)))
    has_month = day.month in numbers or calendar.month_abbr[day.month].lower() in written.lower()
    return day.year in numbers and day.day in numbers and has_month


def _in_digits(written: str) -> set[Fraction]:
    found = set()
    for digits in _DIGITS.findall(written):
        plain = re.sub(r"[^\d.,eE+-]", "", digits)
        for spelling in (plain.replace(",", ""), plain.replace(".", "").replace(",", ".")):
            if spelling.count(".") < 2 and len(spelling) < 40:
                found.add(Fraction(spelling))
    return found


def _in_words(written: str) -> set[Fraction]:
    words = re.findall(r"[a-z]+", written.lower())
    count = sum((_NUMBERS[word] for word in words if word in _NUMBERS), Fraction(0))
    parts = [_PARTS[word.rstrip("s")] for word in words if word.rstrip("s") in _PARTS]
    if parts:
        return {Fraction(count or 1, parts[0]), count + Fraction(1, parts[0])}
    return {count or Fraction("zero" not in words)}  # "a dozen", "an hour"
