"""One number in any spelling: "4.2bn", "two and a half", "a dozen", "3 out of 4", "21st"."""

from __future__ import annotations

import unicodedata
from fractions import Fraction
from typing import NamedTuple

from nnl_allennlp.language.knowledge.quantities.cursor import Cursor
from nnl_allennlp.language.text.numerals import (
    ORDINALS,
    SCALES,
    SMALL,
    Numeral,
    read_numeral,
    scaled,
)

VULGAR_FRACTIONS = {
    sign: Fraction(unicodedata.numeric(sign)).limit_denominator(10) for sign in "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
}


class Figure(NamedTuple):
    value: Fraction
    scale: int = 1
    is_fraction: bool = False
    out_of: Fraction | None = None  # 100 in "57 out of 100", whose value is 57
    decimals: int = 0  # as written, so that "5.0" is finer than "5"


def read_figure(cursor: Cursor, is_money: bool) -> Figure | None:
    start = cursor.at
    if (fraction := _read_fraction(cursor)) is not None:
        _skip_article_of_fraction(cursor)
        figure = _scaled(cursor, fraction)
        return figure._replace(is_fraction=figure.scale == 1)
    cursor.at = start
    if cursor.peek(1) in SCALES and cursor.skip("a"):
        figure = _scaled(cursor, Fraction(1))
    elif numeral := read_numeral(cursor.pieces, cursor.at):
        cursor.at = numeral.end
        figure = Figure(numeral.value, numeral.scale)
    else:
        return None
    figure = _with_short_scale(cursor, _with_fraction(cursor, figure), is_money)
    decimals = cursor.pieces[start].partition(".")[2]
    return _with_whole(cursor, figure._replace(decimals=len(decimals) if decimals.isdigit() else 0))


def read_ordinal(cursor: Cursor) -> int | None:
    """Read "21st" or "twenty-first"."""
    first = cursor.peek()
    if first.isascii() and first.isdigit() and len(first) < 10:
        cursor.at += 1
        return int(first) if cursor.skip("st", "nd", "rd", "th") else None
    tens = SMALL.get(first, 0)
    if tens >= 20:
        cursor.at += 1
        cursor.skip("-")
    value = ORDINALS.get(cursor.peek())
    cursor.at += 1
    return None if value is None or (tens and not (tens >= 20 and value < 10)) else tens + value


def _scaled(cursor: Cursor, value: Fraction) -> Figure:
    numeral = scaled(cursor.pieces, Numeral(value, cursor.at))
    cursor.at = numeral.end
    return Figure(numeral.value, numeral.scale)


def _read_fraction(cursor: Cursor) -> Fraction | None:
    """Less than one: "½", "3/4", "half", "two thirds"."""
    first = cursor.peek()
    if cursor.skip(*VULGAR_FRACTIONS):
        return VULGAR_FRACTIONS[first]
    if first == "half":  # not in "the first half" or "her half-brother"
        is_noun = cursor.tag(-1) in ("JJ", "PRP$") and cursor.peek(-1) != "least"
        cursor.at += 1
        return None if is_noun or cursor.peek() == "-" else Fraction(1, 2)
    if cursor.peek(1) == "/":
        top, bottom = first, cursor.peek(2)
        cursor.at += 3
        is_proper = all(len(n) == 1 and n in "123456789" for n in (top, bottom)) and top < bottom
        return Fraction(int(top), int(bottom)) if is_proper else None
    count = 1 if first == "a" else SMALL.get(first, 0)
    cursor.at += 1
    cursor.skip("-")
    word = cursor.peek()
    parts = int(cursor.take("part") or 0)
    if not parts and ORDINALS.get(word.removesuffix("s"), 0) > 2:
        parts = ORDINALS[word.removesuffix("s")]
        cursor.at += 1
    # "A third man" is an ordinal, and "two quarters" may be coins or part of a year.
    is_share = cursor.peek() == "of" or (first != "a" and "quarter" not in word) or word == "half"
    agrees = (count > 1) == word.endswith("s")
    return Fraction(count, parts) if 0 < count < parts and is_share and agrees else None


def _skip_article_of_fraction(cursor: Cursor) -> None:
    """As in "half a million" and "a quarter of a million"."""
    start = cursor.at
    cursor.skip("of")
    if not (cursor.skip("a") and cursor.peek() in SCALES):
        cursor.at = start


def _with_fraction(cursor: Cursor, figure: Figure) -> Figure:
    """Read "2½", "1 1/2", "two and a half million", "a dozen and a half"."""
    start = cursor.at
    if cursor.skip_all("and", "a", "quarter"):
        fraction: Fraction | None = Fraction(1, 4)
    elif cursor.skip_all("and", "a", "half"):
        fraction = Fraction(1, 2)
    else:
        fraction = None if cursor.peek().isalpha() else _read_fraction(cursor)
    if fraction is None or figure.value.denominator > 1:
        cursor.at = start
        return figure
    value = figure.value + fraction * figure.scale
    return _scaled(cursor, value) if figure.scale == 1 else Figure(value, figure.scale)


def _with_short_scale(cursor: Cursor, figure: Figure, is_money: bool) -> Figure:
    """An "m" is a million in "$5m" and "5M users", and a metre in "5m"."""
    start = cursor.at
    is_clear = is_money or len(cursor.peek()) > 1 or (cursor.peek() == "k" and cursor.is_joined())
    is_clear = is_clear or (
        cursor.written[start : start + 1] in (["K"], ["M"]) and cursor.tag(1) == "NNS"
    )
    is_clear = is_clear and (is_money or cursor.written[start : start + 1] not in (["mN"], ["MN"]))
    if figure.scale == 1 and is_clear and (scale := cursor.take("short scale")):
        return Figure(figure.value * int(scale), int(scale))
    cursor.at = start
    return figure


def _with_whole(cursor: Cursor, figure: Figure) -> Figure:
    """Read "57 out of 100", "6.2/10" and "one in ten"."""
    start = cursor.at
    is_odds = cursor.peek() == "in" and figure.value < 10
    if cursor.skip_all("out", "of") or cursor.skip("/") or (is_odds and cursor.skip("in")):
        whole = read_numeral(cursor.pieces, cursor.at)
        if whole and whole.value and figure.value <= whole.value:
            cursor.at = whole.end
            # "Won 3 in 1999" and "won 3 in 5 days" give no odds.
            if not is_odds or whole.value <= 10 or whole.value % 50 == 0 != whole.value - 2000:
                return figure._replace(out_of=whole.value)
    cursor.at = start
    return figure
