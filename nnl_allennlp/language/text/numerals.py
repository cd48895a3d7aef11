"""Whole and decimal numbers, in digits and in words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from nnl_allennlp.language.text.tables import read_table

_ROWS = read_table("numerals")
# The table lists the words that stand alone, then from "dozen" on those that multiply.
_FIRST_SCALE = [row["word"] for row in _ROWS].index("dozen")
SMALL = {row["word"]: int(row["value"]) for row in _ROWS[:_FIRST_SCALE]}
SCALES = {row["word"]: int(row["value"]) for row in _ROWS[_FIRST_SCALE:]}
ORDINALS = {row["ordinal"]: int(row["value"]) for row in _ROWS if row["ordinal"]}

# Longer runs of digits are codes. With each scale word used once, no value outgrows a float.
_DIGITS = re.compile(
    r"(?=\.?[0-9])(?:[0-9]{0,24}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,7}|[0-9]{1,2}(?:,[0-9]{2}){1,4},[0-9]{3})"
    r"(?:\.[0-9]{1,24})?(?:e[-+]?[0-9]{1,2})?"
)


class Numeral(NamedTuple):
    value: Fraction
    end: int
    scale: int = 1  # the scale word that it ends in: a million for "4.2 million"


def starts_numeral(form: str) -> bool:
    return form in SMALL or (form[-1:].isdigit() and bool(_DIGITS.fullmatch(form)))


def read_numeral(forms: Sequence[str], start: int) -> Numeral | None:
    """The number at `start`, such as "two hundred and twenty - one" or "4.2 million"."""
    first = _small(forms, start)
    return _with_repeat(forms, scaled(forms, first)) if first else None


def _with_repeat(forms: Sequence[str], number: Numeral) -> Numeral:
    """A contract gives a number twice: "thirty (30) days"."""
    again = _small(forms, number.end + 1) if _form(forms, number.end) == "(" else None
    if again and again.value == number.value and _form(forms, again.end) == ")":
        return Numeral(number.value, again.end + 1, number.scale)
    return number


def scaled(forms: Sequence[str], number: Numeral, below: float = float("inf")) -> Numeral:
    """A number with the scale words after it, and the lesser numbers after each of those."""
    largest = 1
    while True:
        at = number.end + (_form(forms, number.end) == "-")
        scale = SCALES.get(_form(forms, at), 0)
        if not largest < scale < below:
            return number
        largest, number = scale, Numeral(number.value * scale, at + 1, scale)
        if rest := _remainder(forms, number):
            number = Numeral(number.value + rest.value, rest.end, rest.scale)


def _remainder(forms: Sequence[str], number: Numeral) -> Numeral | None:
    start = number.end + (_form(forms, number.end) in ("and", "-"))
    first = _small(forms, start) if _form(forms, start) in SMALL else None
    if first is None:
        return None
    rest = scaled(forms, first, below=number.scale)
    is_another = SCALES.get(_form(forms, rest.end)) == number.scale  # "100 and two hundred"
    return None if is_another or rest.value >= number.scale else rest


def _small(forms: Sequence[str], start: int) -> Numeral | None:
    form = _form(forms, start)
    if not starts_numeral(form):
        return None
    if form not in SMALL:
        return Numeral(Fraction(form.replace(",", "")), start + 1)
    value, end = Fraction(SMALL[form]), start + 1
    at = end + (_form(forms, end) == "-")
    if value >= 20 and 0 < SMALL.get(_form(forms, at), 0) < 10:
        value, end = value + SMALL[forms[at]], at + 1
    if _form(forms, end) == "point":
        for place, at in enumerate(range(end + 1, end + 10), start=1):
            if SMALL.get(_form(forms, at), 10) > 9:
                break
            value, end = value + Fraction(SMALL[forms[at]], 10**place), at + 1
    return Numeral(value, end)


def _form(forms: Sequence[str], index: int) -> str:
    return forms[index] if index < len(forms) else ""
