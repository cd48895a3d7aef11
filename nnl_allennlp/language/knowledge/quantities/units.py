"""The spellings of units. A name may be in any case, but a symbol's case tells mW from MW."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from nnl_allennlp.language.knowledge.quantities.cursor import Cursor, Phrases
from nnl_allennlp.language.knowledge.quantities.quantity import MONEY, Measure
from nnl_allennlp.language.text.tables import read_table

_PREFIXES = {
    **{"p": "pico", "n": "nano", "µ": "micro", "μ": "micro", "u": "micro", "m": "milli"},
    **{"c": "centi", "d": "deci", "h": "hecto", "k": "kilo", "K": "kilo"},
    **{"M": "mega", "G": "giga", "T": "tera"},
}
_POWERS = {"n": -9, "µ": -6, "μ": -6, "m": -3, "k": 3, "M": 6}
_PREFIXED = re.compile(f"([{''.join(_POWERS)}])([A-Z][a-rt-z]?|eV)")  # "MPs" is a plural


class Spelling(NamedTuple):
    text: str
    measure: Measure
    is_symbol: bool


def _spellings(row: Mapping[str, str]) -> Iterator[Spelling]:
    """A symbol in brackets, such as "(s)", is read only after a prefix."""
    names, symbols = ([*filter(None, row[column].split("|"))] for column in ("names", "symbols"))
    for prefix in ("", *row["prefixes"].split()):
        word = _PREFIXES.get(prefix, "")
        measure = Measure(row["dimension"], word + row["unit"], Fraction(row["size"]), row["note"])
        for name in names:
            yield Spelling(word + name, measure, is_symbol=False)
        for symbol in symbols:
            if prefix or not symbol.startswith("("):
                yield Spelling(prefix + symbol.strip("()"), measure, is_symbol=True)


SPELLINGS = tuple(dict.fromkeys(each for row in read_table("units") for each in _spellings(row)))
NAMED = {each.measure.name: each.measure for each in SPELLINGS if each.measure.size == 1}
CURRENCIES = Phrases(
    (each.text, each.measure)
    for each in SPELLINGS
    if each.measure.dimension == MONEY and each.measure.size == 1 and len(each.text) <= 3
)
_UNITS = Phrases((each.text.lower(), each) for each in SPELLINGS)
UNIT_WORDS = frozenset(_UNITS.by_first) - {"a", "per", "us", "time", "times"}


def units_named(word: str) -> list[Measure]:
    """The readings of a unit's name in lower case, such as "minutes"."""
    spellings = (each for _, each in _UNITS.by_first.get(word, ()))
    return [each.measure for each in spellings if each.text == word and not each.is_symbol]


def take_unit(cursor: Cursor) -> list[Measure]:
    """Step over a unit, and give its readings, the commonest first.

    A symbol in a case that the table lacks, or in a text that is all capitals, may be any unit with
    its letters: "KG" is a kilogram, and "mb" a megabyte or a megabit. "5G" is no weight.
    """
    start = cursor.at
    if not (found := cursor.take_all(_UNITS)):
        return _take_unlisted_symbol(cursor)
    written = "".join(cursor.written[start : cursor.at])
    exact = [each for each in found if not each.is_symbol or each.text.replace(" ", "") == written]
    is_caseless = cursor.is_in_capitals or (not exact and len(written) > 1)
    return list(dict.fromkeys(each.measure for each in (found if is_caseless else exact)))


def _take_unlisted_symbol(cursor: Cursor) -> list[Measure]:
    """Whatever a "Gy" is, a "mGy" is no "MGy"."""
    symbol = _PREFIXED.fullmatch("".join(cursor.written[cursor.at : cursor.at + 1]))
    if symbol is None or cursor.is_in_capitals:
        return []
    cursor.at += 1
    return [Measure(symbol[2], symbol[2], Fraction(10) ** _POWERS[symbol[1]])]
