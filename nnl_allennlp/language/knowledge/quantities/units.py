"""The spellings of units. A name may be in any case, but a symbol's case tells mW from MW."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from nnl_allennlp.language.knowledge.quantities.cursor import Cursor, Phrases
from nnl_allennlp.language.knowledge.quantities.quantity import MONEY, Measure
from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.text.stems import is_stop_word
from nnl_allennlp.language.text.tables import read_table

_PREFIXES = {
    **{"p": "pico", "n": "nano", "µ": "micro", "μ": "micro", "u": "micro", "m": "milli"},
    **{"c": "centi", "d": "deci", "h": "hecto", "k": "kilo", "K": "kilo"},
    **{"M": "mega", "G": "giga", "T": "tera", "P": "peta"},
}
_POWERS = {"n": -9, "µ": -6, "μ": -6, "m": -3, "k": 3, "M": 6}
_PREFIXED = re.compile(f"([{''.join(_POWERS)}])([A-Z][a-rt-z]?|eV)")  # "MPs" is a plural
# Letters whose case may matter: a short symbol, or one that may begin with milli, mega or peta.
_SYMBOL = re.compile("[A-Z][A-Za-z]?|[MP][A-Za-z]{2,3}|[mp][A-Z][A-Za-z]{1,2}")
_YEAR = re.compile("(1[89]|20)[0-9]{2}")
UNLISTED = "unlisted"  # the note on letters that may be no unit at all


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

    A symbol in a case that the table lacks may be any unit with its letters: "KG" is a kilogram,
    and "mb" a megabyte or a megabit. "5G" is no weight.
    """
    start = cursor.at
    found = cursor.take_all(_UNITS)
    written = "".join(cursor.written[start : cursor.at])
    if not cursor.is_in_capitals:
        exact = [s for s in found if not s.is_symbol or s.text.replace(" ", "") == written]
        found = exact or [each for each in found if _is_miscased(written, each.text)]
    if not found:
        cursor.at = start
        return _take_unlisted_symbol(cursor)
    return list(dict.fromkeys(each.measure for each in found))


def _is_miscased(written: str, symbol: str) -> bool:
    """As "Kg" and "MG" are. One who writes "mS" or "Mmol" means something else by the capital."""
    if len(written) == 1 or (_PREFIXED.fullmatch(written) and not written.isupper()):
        return False
    return not (written.istitle() and written[0] == "M" and symbol[0] == "m")


def _take_unlisted_symbol(cursor: Cursor) -> list[Measure]:
    """Whatever a "Gy" is, a "mGy" is no "MGy", and "3 T" is not "3 t"."""
    written = "".join(cursor.written[cursor.at : cursor.at + 1])
    if cursor.is_in_capitals:
        return []
    if symbol := _PREFIXED.fullmatch(written):
        cursor.at += 1
        return [Measure(symbol[2], symbol[2], Fraction(10) ** _POWERS[symbol[1]])]
    if _SYMBOL.fullmatch(written) and _may_be_a_unit(cursor):
        cursor.at += 1
        return [Measure(written, written, note=UNLISTED)]
    return []


def _may_be_a_unit(cursor: Cursor) -> bool:
    """Not the letters of "seat 12B", "3 T cells", "the 2010 UK election" or "the 5 Men"."""
    figure, letters = cursor.peek(-1), cursor.peek()
    if cursor.is_joined() or not figure[-1:].isdigit() or _YEAR.fullmatch(figure):
        return False
    is_modifier = cursor.peek(1) == "-" or any(cursor.tag(n) in ("NNS", "NNPS") for n in (1, 2))
    is_word = is_stop_word(letters) or (len(letters) > 2 and bool(look_up(letters, "n")))
    return not (is_modifier or is_word)
