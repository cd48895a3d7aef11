"""What an amount is divided by: "per day", "/kg", "per 100,000 people", "a night"."""

from __future__ import annotations

from fractions import Fraction

from nnl_allennlp.language.knowledge.quantities.cursor import LEMMAS, Cursor
from nnl_allennlp.language.knowledge.quantities.measures import read_units
from nnl_allennlp.language.knowledge.quantities.quantity import EACH, NUMBER, Measure
from nnl_allennlp.language.knowledge.quantities.units import NAMED
from nnl_allennlp.language.text.numerals import read_numeral

_MOST_DENOMINATORS = 2
_LONGEST_NOUN = 3  # words
_AFTER_NO_RATE = ("later", "earlier", "ago")


def read_denominators(cursor: Cursor, only_times: bool = False) -> list[Measure]:
    """Those that come next, with a time last: "per month per user" is "per user per month"."""
    found = []
    for _ in range(_MOST_DENOMINATORS):
        start = cursor.at
        unit = _read_denominator(cursor)
        # "Paid $5 a second time", "$5 monthly fees" and "$5 a day later" hold no rate.
        is_adjective = cursor.tag(-1) == "JJ" and cursor.tag().startswith("NN")
        is_no_rate = is_adjective or cursor.peek() in _AFTER_NO_RATE
        if unit is None or is_no_rate or (only_times and unit.dimension != "time"):
            cursor.at = start
            break
        found.append(unit)
    return sorted(found, key=lambda unit: unit.dimension == "time")


def read_rate_of_things(cursor: Cursor) -> Measure | None:
    """Read "requests per minute" after a number. Without a denominator, the cursor stays."""
    start = cursor.at
    noun = _read_noun(cursor)
    is_explicit = cursor.peek() in ("per", "/")
    if (noun or is_explicit) and (denominators := read_denominators(cursor)):
        return Measure(NUMBER, noun).per(*denominators)
    cursor.at = start
    return None


def _read_denominator(cursor: Cursor) -> Measure | None:
    if period := cursor.take("rate"):
        return NAMED[period]
    word = cursor.peek()
    if cursor.take("per") is None:
        return None
    size = Fraction(1)
    if word in ("per", "/") and (numeral := read_numeral(cursor.pieces, cursor.at)):
        size, cursor.at = numeral.value, numeral.end
    if not size:
        return None
    if units := read_units(cursor):
        is_ambiguous = any(other.dimension == units[0].dimension for other in units[1:])
        note = "varies" if is_ambiguous else units[0].note
        return units[0]._replace(size=units[0].size * size, note=note)
    noun = _read_noun(cursor)
    is_rated = word == "per" or noun in LEMMAS["rated"]
    return Measure(EACH, noun, size) if noun and is_rated else None


def _read_noun(cursor: Cursor) -> str:
    """The lemmas of a noun and its modifiers, as "active user" for "active users"."""
    lemmas: list[str] = []
    length = 0
    for ahead in range(_LONGEST_NOUN):
        word, tag = cursor.peek(ahead), cursor.tag(ahead)
        is_whole = word.isalpha() and not cursor.is_joined(ahead + 1) and word not in ("per", "a")
        is_noun = tag.startswith("NN") or word == "capita"
        if not is_whole or not (is_noun or (tag == "JJ" and not length)):
            break
        lemmas.append(cursor.syntax.lemmas[cursor.token(ahead)])
        length = ahead + 1 if is_noun else length
        if tag == "NNS":
            break
    cursor.at += length
    return " ".join(lemmas[:length])
