"""What determiners and numbers mean."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.language.text.words import read_number
from nnl_allennlp.logic.first_order.formulas import (
    ZERO,
    Formula,
    Term,
    conjoin,
    count,
    every,
    exceeds,
    negate,
    parts_of,
    reaches,
    some,
)
from nnl_allennlp.proving.chaining.reading.notes import (
    DOUBT,
    ROUGH,
    STRONGER,
    Unreadable,
    noted,
    peel,
)
from nnl_allennlp.proving.chaining.reading.vocabulary import CLASSES, singular
from nnl_allennlp.proving.chaining.reading.words import Words, forms, phrase_at, text_of

BOUNDS = ("at least", "more than", "at most", "less than", "exactly")

_MEASURES = ("noun.quantity", "noun.time")
_BARE = "A bare number is taken to mean at least so many."


class Determiner(NamedTuple):
    kind: str  # a class of logic_words.tsv, or "number"
    apply: Callable[[str, Formula, Formula], Formula]  # to a variable, a noun and a verb phrase
    rest: Words


class Amount(NamedTuple):
    bound: str  # one of BOUNDS, or "" for a bare number
    value: Fraction
    rest: Words

    def between(self, high: Term, low: Term, unit: str = "", bare: str = "exactly") -> Formula:
        """That high - low is this amount."""
        at_least, more = reaches(high, low, self.value, unit), exceeds(high, low, self.value, unit)
        meanings = (at_least, more, negate(more), negate(at_least), conjoin(at_least, negate(more)))
        return meanings[BOUNDS.index(self.bound or bare)]


def amount_at(words: Words) -> Amount | None:
    bound, rest = phrase_at(words, *BOUNDS) or ("", words)
    if not rest:
        return None
    first = rest[0].form.replace("-", " - ").split()
    number = read_number([*first, *forms(rest[1:8])], 0) if first else None
    if not number or number[1] < len(first):
        return None
    rest = rest[number[1] - len(first) + 1 :]
    if not bound and forms(rest[:2]) in (["or", "more"], ["or", "fewer"], ["or", "less"]):
        bound, rest = "at least" if rest[1].form == "more" else "at most", rest[2:]
    return Amount(bound, Fraction(str(number[0])), rest)


def counting(variable: str, formula: Formula, claim: Callable[[Term], Formula]) -> Formula:
    """A claim about how many values of `variable` make `formula` true."""
    bare, notes = peel(formula)
    if any(part[0] == "count" for part in parts_of(bare)):
        raise Unreadable
    return noted(claim(count(variable, bare)), *notes)


_SIMPLE: dict[str, Callable[[str, Formula, Formula], Formula]] = {
    "every": every,
    "some": some,
    "no": lambda variable, noun, scope: every(variable, noun, negate(scope)),
    "not every": lambda variable, noun, scope: some(variable, noun, negate(scope)),
}


def determiner_at(words: Words) -> Determiner | None:
    found = phrase_at(words, *_SIMPLE, "many", "few")
    amount = amount_at(words)
    if amount and (not found or len(amount.rest) < len(found[1])):
        is_counted = amount.value.denominator == 1 and is_countable(amount.rest)
        return Determiner("number", _numeral(amount), amount.rest) if is_counted else None
    if not found:
        return None
    kind, rest = found
    apply = _SIMPLE.get(kind) or _vague(kind, text_of(words[: len(words) - len(rest)]))
    return Determiner(kind, apply, rest)


def is_countable(words: Words) -> bool:
    """ "20 dollars" and "3 days" are measures, which hold no smaller number as "3 cats" does."""
    for word in takewhile(lambda word: not word.is_function, words[:3]):
        senses = open_wordnet().synsets(singular(word.form), "n")
        is_symbol = not word.text[0].isalpha() or len(word.text) < 3 or word.text.isupper()
        is_unit = bool(senses) and senses[0].lexname() in _MEASURES
        if is_symbol or is_unit or word.form in CLASSES["unit"]:
            return False
    return True


def _numeral(amount: Amount) -> Callable[[str, Formula, Formula], Formula]:
    def claim(number: Term) -> Formula:
        if amount.bound or not amount.value:
            return amount.between(number, ZERO)
        least, exact = (amount.between(number, ZERO, bare=bare) for bare in ("at least", "exactly"))
        notes = (DOUBT, _BARE), (STRONGER, (least, exact, "It is also taken to mean no more."))
        return noted(least, *notes)

    return lambda variable, noun, scope: counting(variable, conjoin(noun, scope), claim)


def _vague(kind: str, phrase: str) -> Callable[[str, Formula, Formula], Formula]:
    """ "Many cats" is more than some bound, which is the same wherever the words recur."""

    def apply(variable: str, noun: Formula, scope: Formula) -> Formula:
        bound = ("norm", phrase.removeprefix("at least "), count(variable, peel(noun)[0])[1])
        claim = counting(variable, conjoin(noun, scope), lambda number: exceeds(number, bound))
        return noted(claim if kind == "many" else negate(claim), (ROUGH, bound))

    return apply
