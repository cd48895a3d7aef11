"""By how much one side of a comparison is ahead: "5 cm", "much", "no", "at least as"."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from nnl_allennlp.logic.first_order.formulas import Formula, Term, conjoin, exceeds, holds, reaches
from nnl_allennlp.proving.chaining.reading.notes import STRONGER, doubted, noted
from nnl_allennlp.proving.chaining.reading.quantifiers import Amount, amount_at
from nnl_allennlp.proving.chaining.reading.vocabulary import singular
from nnl_allennlp.proving.chaining.reading.words import Words, after, forms, text_of


class Margin(NamedTuple):
    before: Words  # the words that are no part of it
    relate: Callable[[Term, Term], Formula]  # the side that is ahead, and the other
    to_measure: Callable[[Term, Term, Fraction, str], Formula] | None = None  # "than 4 feet"


def margin(words: Words, has_unit: bool) -> Margin:
    """The one that ends the words, before a comparative."""
    for start in range(len(words)):
        amount = amount_at(words[start:])
        if amount and len(amount.rest) == has_unit and forms(amount.rest) != ["times"]:
            return Margin(words[:start], partial(_by_amount, amount))
        if after(words[start:], "much") == ():
            return Margin(words[:start], partial(_by_much, text_of(words[start:])))
    if forms(words[-1:]) == ["no"]:
        return Margin(words[:-1], _at_most)
    return Margin(words, exceeds, exceeds)


def equative_margin(words: Words) -> Margin:
    """The one that ends the words, before "as tall as"."""
    if forms(words[-2:]) == ["at", "least"]:
        return Margin(words[:-2], reaches, reaches)
    if forms(words[-2:]) == ["at", "most"]:
        return Margin(words[:-2], _at_most)
    if forms(words[-1:]) in (["exactly"], ["just"], ["precisely"]):
        return Margin(words[:-1], lambda a, b: conjoin(reaches(a, b), reaches(b, a)))
    return Margin(words, _as_much, reaches)


def _at_most(ours: Term, theirs: Term) -> Formula:
    return reaches(theirs, ours)


def _as_much(ours: Term, theirs: Term) -> Formula:
    doubt = "“As ... as” is taken to mean “exactly as ... as”."
    least = reaches(ours, theirs)
    return noted(least, (STRONGER, (least, _at_most(ours, theirs), doubt)))


def _by_amount(amount: Amount, high: Term, low: Term) -> Formula:
    unit = singular(amount.rest[0].form) if amount.rest else ""
    return conjoin(exceeds(high, low), amount.between(high, low, unit))


def _by_much(words: str, high: Term, low: Term) -> Formula:
    """ "Much taller" is taller, and something more that no order shows."""
    if high[0] == "count":
        return doubted(exceeds(high, low), f"“{words.capitalize()}” is left out of account.")
    return conjoin(exceeds(high, low), holds(f"{high[1]} by {words} beside _", high[2], low[2]))
