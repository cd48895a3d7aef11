"""Where a sentence has quantities, and what the words around them make of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from nnl_allennlp.language.knowledge.quantities.amounts import read_amount
from nnl_allennlp.language.knowledge.quantities.cursor import LEMMAS, WORDS, Cursor
from nnl_allennlp.language.knowledge.quantities.dates import read_date
from nnl_allennlp.language.knowledge.quantities.doubts import QuantityDoubt
from nnl_allennlp.language.knowledge.quantities.figures import read_ordinal
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.quantity import (
    CODE,
    FEW,
    NUMBER,
    RANK,
    TIMES,
    Measure,
    Quantity,
)
from nnl_allennlp.language.knowledge.quantities.rates import read_rate_of_things
from nnl_allennlp.language.knowledge.quantities.temperatures import sense_of_temperature
from nnl_allennlp.language.knowledge.quantities.units import UNIT_WORDS, UNLISTED
from nnl_allennlp.language.parsing.clauses import verb_above
from nnl_allennlp.language.parsing.syntax import RECENT_SENTENCES, Syntax
from nnl_allennlp.language.text.numerals import ORDINALS, SCALES, SMALL

_KINDS_OF_CUE = ("plural scale", "part", "times", "hour", "month", "weekday")
_CUES = frozenset(
    {*SMALL, *SCALES, *ORDINALS, *UNIT_WORDS}
    | {word for kind in _KINDS_OF_CUE for word in WORDS[kind].by_first}
)
_DIGIT = re.compile(r"[0-9¼-¾⅐-⅞]")
_PADDED = re.compile(r"0[0-9]")  # agent 007 is not agent 7
_LONGEST_LEAD = 8  # tokens before the cue, as in "by less than or equal to US $"
_DURATIONS = {"for": ">=", "in": "<="}  # one who ran for two hours also ran for one
_BEFORE_PRONOUN = ("DT", "JJ", "JJR", "JJS", "WDT", "PRP$")


@lru_cache(maxsize=RECENT_SENTENCES)
def find_quantities(syntax: Syntax) -> Sequence[Quantity]:
    """A sentence's amounts, dates and times, in order. No two overlap."""
    forms = syntax.forms
    if _CUES.isdisjoint(forms) and not _DIGIT.search("".join(forms)):
        return ()
    cues = [token for token, form in enumerate(forms) if form in _CUES or _DIGIT.search(form)]
    starts = {token for cue in cues for token in range(cue - _LONGEST_LEAD, cue + 1)}
    cursor, found = Cursor(syntax), []
    while cursor.peek():
        start = cursor.at
        if not cursor.is_joined() and cursor.token() in starts and (quantity := _read(cursor)):
            found.append(quantity)
        else:
            cursor.at = start + 1
    return tuple(found)


def _read(cursor: Cursor) -> Quantity | None:
    start, token = cursor.at, cursor.token()
    for read in (read_date, _read_change, _read_rank, _read_amount, _read_code):
        cursor.at = start
        quantity = read(cursor)
        if cursor.is_joined():  # a full stop clings to a single letter: "20 g."
            cursor.skip(".")
        if quantity and not cursor.is_joined():
            if quantity.is_bounded and _has_margin(cursor.syntax, token):
                if quantity.is_time:  # "a year after 1980" is no bound at all
                    return None
                quantity = _misread(quantity, "The words before the bound may narrow it.")
            quantity = replace(quantity, start=token, end=cursor.token(-1) + 1)
            if quantity.dimension == "temperature":
                return replace(quantity, sense=sense_of_temperature(cursor.syntax, quantity))
            return quantity
    return None


def _misread(quantity: Quantity, why: str) -> Quantity:
    return replace(quantity, doubt=QuantityDoubt.MISREAD_FIGURE(why))


def _has_margin(syntax: Syntax, bound: int) -> bool:
    """As in "slightly under 50 mg", "$5 less than $50" or "the day before March 3"."""
    before = syntax.form(bound - 1)
    if syntax.forms[bound] in ("between", "from", "by") or not before:
        return False
    is_adverb = syntax.tags[bound - 1] == "RB" and before != "not"
    if is_adverb or before in ("bit", "little") or syntax.tags[bound - 1] == "CD":
        return syntax.heads[bound - 1] >= bound
    return before in UNIT_WORDS and syntax.forms[bound] in ("before", "after", "less", "more")


def _read_change(cursor: Cursor) -> Quantity | None:
    """Read "fell to 5%", "fell by 5%" and "fell 5%", of which the last two mean the same."""
    syntax, token = cursor.syntax, cursor.token()
    has_preposition = cursor.skip("by", "to", "from")
    if not _tells_of_change(syntax, token, has_preposition):
        return None
    start = cursor.at
    if (when := read_date(cursor)) and when.is_time:  # "rose by 2020"
        return None
    cursor.at = start
    amount = _read_amount(cursor)
    if amount is None or (amount.is_count and not has_preposition):  # "raised three children"
        return None
    aspect = syntax.forms[token] if has_preposition else "by"
    return amount.changed(aspect=aspect, is_count=False, loose_bound="")


def _tells_of_change(syntax: Syntax, token: int, has_preposition: bool) -> bool:
    if token and syntax.lemmas[token - 1] in LEMMAS["change"]:
        return has_preposition or syntax.lemmas[token - 1] not in LEMMAS["taking"]
    if has_preposition:  # "cut the price by 5%", "rose from 3% to 5%", "a rise of 1% to 5%"
        for _ in range(5):
            token = syntax.heads[token]
            if syntax.lemmas[token] in LEMMAS["change"]:
                return True
            if syntax.is_verb(token):
                break
    return False


def _read_amount(cursor: Cursor) -> Quantity | None:
    syntax, first, start = cursor.syntax, cursor.token(), cursor.at
    amount = read_amount(cursor)
    if amount is None:
        return None
    end, is_alone = cursor.token(), cursor.at == start + 1
    is_preposition = amount.is_bounded and syntax.deps[first] == "prep"
    if amount.measure.note == UNLISTED:
        return _misread(amount, "The letters after the figure may be no unit.")
    if amount.measure.name in ("day", "week") and _is_worked(syntax, first):
        amount = replace(amount, measure=amount.measure._replace(note="varies"))
    if amount.dimension != NUMBER:
        if is_preposition and syntax.forms[first] == "over" and _is_period(syntax, first, amount):
            return _misread(amount, "“Over” may mean “in the course of”.")
        before = syntax.form(first - 1) if amount.dimension == "time" else ""
        loose = ">=" if amount.dimension == TIMES else _DURATIONS.get(before, "")
        return replace(amount, loose_bound=loose)
    if is_alone and syntax.forms[first] == "one" and _is_pronoun(cursor):
        return None
    if is_alone and cursor.peek() in ("-", "–") and cursor.peek(1).isdigit():  # a score
        return None
    if is_alone and _PADDED.match(syntax.forms[first]):
        return None
    if is_alone and _is_label(syntax, first):  # version 3.10 is not version 3.1
        return None if "." in syntax.forms[first] else replace(amount, place=Fraction(0))
    if rate := read_rate_of_things(cursor):
        return replace(amount, measure=rate)
    is_count = _counts(syntax, first, end)
    if is_count and is_preposition and syntax.forms[first] in WORDS["place"].by_first:
        is_plural = "NNS" in syntax.tags[end : end + 2]
        if amount.figure == 1 or (is_plural and abs(amount.magnitude) <= FEW):
            return None  # "sat under three trees"
        amount = _misread(amount, "The preposition may give a place, and no bound.")
    if amount.bound == "range" and not is_count and syntax.forms[first] != "between":
        amount = _misread(amount, "Two figures may give a ratio or a run, as of pages.")
    return replace(amount, is_count=is_count, loose_bound=">=" * is_count)


def _is_worked(syntax: Syntax, token: int) -> bool:
    """A day that one works or bills has no 24 hours."""
    return syntax.lemmas[verb_above(syntax, token)] in LEMMAS["working"]


def _is_period(syntax: Syntax, over: int, amount: Quantity) -> bool:
    """As in "sales doubled over five years", but not "children over five years"."""
    head = syntax.heads[over]
    is_measured = syntax.lemmas[head] in LEMMAS["measuring"] or syntax.lemmas[head] == "be"
    return amount.dimension == "time" and syntax.is_verb(head) and not is_measured


def _is_pronoun(cursor: Cursor) -> bool:
    """As in "no one", "the red one", "one another" and "one must eat"."""
    if cursor.tag(-1) != "CD" or cursor.peek() == "another":
        return True
    syntax, token = cursor.syntax, cursor.token(-1)
    return syntax.deps[token] != "nummod" and cursor.tag(-2) in _BEFORE_PRONOUN


def _is_label(syntax: Syntax, token: int) -> bool:
    """As in "platform 9"."""
    return token > 0 and syntax.heads[token] == token - 1 and syntax.tags[token - 1][:2] == "NN"


def _counts(syntax: Syntax, start: int, end: int) -> bool:
    """Whether a number counts things: "three dogs", "three of them" or "three barked"."""
    if syntax.form(end) == "-":  # "a three-legged dog"
        return False
    numerals = [token for token in range(start, end) if syntax.tags[token] in ("CD", "NNS")]
    if syntax.form(end) == "of" or any(
        syntax.heads[token] >= end and syntax.deps[token] in ("nummod", "nsubj", "nsubjpass")
        for token in numerals
    ):
        return True
    following = next((tag for tag in syntax.tags[end:] if tag not in ("JJ", "NN")), "")
    return following in ("NNS", "NNPS")


def _read_rank(cursor: Cursor) -> Quantity | None:
    bound = "" if cursor.peek() == "up" else cursor.take("bound") or ""  # "moved up to third"
    place = "" if bound else cursor.take("place") or ""
    if bound or place:
        cursor.skip("the")
    is_word = cursor.peek() in ("first", "second")
    rank = read_ordinal(cursor)
    is_rank = cursor.tag(-1) == "JJ" or cursor.peek() == "-" or cursor.tag() in ("JJS", "RBS")
    if rank is None or (is_word and not is_rank) or bound[:1] in ("~", "="):
        return None
    if place and cursor.tag() == "NN":  # "under the third bridge"
        return None
    bound = bound or {"<": ">", ">": "<"}.get(place, "")  # seventh is below sixth
    interval = Interval.closed(rank).bounded(bound)
    quantity = Quantity(interval, Measure(RANK), bound=bound, figure=Fraction(rank))
    why = "A higher rank may have a higher number or a lower one."
    return _misread(quantity, why) if bound else quantity


def _read_code(cursor: Cursor) -> Quantity | None:
    """Digits that give no amount, such as "120/80" or "3.1.4", equal only to themselves."""
    start = cursor.at
    while cursor.peek()[:1].isdigit():
        cursor.at += 1
        if not (cursor.peek(1)[:1].isdigit() and cursor.skip("-", "–", ":", "/")):
            text = "".join(cursor.pieces[start : cursor.at]).replace("–", "-")
            return Quantity(Interval.closed(0), Measure(CODE, text))
    return None
