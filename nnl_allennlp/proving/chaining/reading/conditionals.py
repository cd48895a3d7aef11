"""Sentences with "if", "unless", "only if" and their like."""

from __future__ import annotations

from collections.abc import Callable

from nnl_allennlp.logic.first_order.formulas import (
    Formula,
    conjoin,
    negate,
)
from nnl_allennlp.proving.chaining.reading.clauses import whole
from nnl_allennlp.proving.chaining.reading.notes import (
    ROUGH,
    doubted,
    has_note,
)
from nnl_allennlp.proving.chaining.reading.reference import conditional
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    CLASSES,
    COORDINATORS,
)
from nnl_allennlp.proving.chaining.reading.words import (
    Words,
    forms,
    has_verb,
    phrase_at,
    reports,
    text_of,
    trimmed,
)

_Read = Callable[[Words], Formula | None]

_CONDITIONS = ("if", "unless", "only if", "if and only if", "implies")
_SUBJECTS = CLASSES["pronoun"] | CLASSES["speaker"] | {"the"}
_OF_TIME = ("when", "once", "provided", "assuming")


def opens_condition(words: Words) -> bool:
    return phrase_at(words, *_CONDITIONS[:2]) is not None


def _as_condition(words: Words) -> Words:
    """ "If anyone calls" is "if someone calls"."""
    return tuple(word.turned("some") if word.form == "any" else word for word in words)


def _linked(kind: str, link: Words, given: Formula, follows: Formula, is_first: bool) -> Formula:
    if kind == "only if":
        formula = conditional(follows, given, True)
    elif kind == "if and only if":
        formula = conjoin(conditional(given, follows, False), conditional(follows, given, True))
    else:
        formula = conditional(negate(given) if kind == "unless" else given, follows, is_first)
    is_loose = link[0].form in _OF_TIME and forms(link[1:2]) != ["that"]
    doubt = f"“{text_of(link).capitalize()}” is taken to state a condition."
    return doubted(formula, doubt * is_loose)


def condition_first(words: Words, sentence: _Read) -> Formula | None:
    kind, rest = phrase_at(words, *_CONDITIONS[:2]) or ("", ())
    said = forms(rest)
    cuts = [n for n, form in enumerate(said) if form == ("then" if "then" in said else ",")]
    is_marked = bool(cuts)
    if not is_marked:  # "If it rains Ann stays"
        cuts = [n for n, word in enumerate(rest) if word.is_capital or word.form in _SUBJECTS]
    halves = [(_as_condition(trimmed(rest[:n])), trimmed(rest[n + is_marked :])) for n in cuts]
    halves = [(a, b) for a, b in halves if a and b and b[0].form not in COORDINATORS]
    read = [(sentence(a), sentence(b)) for a, b in halves]
    ways = [(a, b) for a, b in read if a and b]
    ways = [way for way in ways if not has_note(conjoin(*way), ROUGH)] or ways
    if not ways and len(halves) == 1 and is_marked:
        ways = [
            (
                read[0][0] or whole(halves[0][0]),
                read[0][1] or whole(halves[0][1]),
            )
        ]
    ending = rest[len(said) - said[::-1].index(",") :] if said.count(",") > 1 else ()
    if not ways or reports(ending):
        return None
    formula = _linked(kind, words[: len(words) - len(rest)], *ways[0], True)
    return doubted(formula, "The condition may end in another place." * (len(ways) > 1))


def condition_last(words: Words, sentence: _Read) -> Formula | None:
    for cut in range(2, len(words) - 1):
        found = phrase_at(words[cut:], *_CONDITIONS)
        if not found or not has_verb(found[1]):
            continue
        kind, rest = found
        before = trimmed(words[:cut])
        is_other_use = before[-1].form in ("even", "as", *COORDINATORS) or "then" in forms(rest)
        if is_other_use or reports(before):  # "even if", "asks if"
            return None
        first = sentence(_as_condition(before) if kind == "implies" else before)
        second = sentence(rest if kind == "implies" else _as_condition(rest))
        if first is None or second is None:
            return None
        link = words[cut : len(words) - len(rest)]
        if kind == "implies":
            return _linked(kind, link, first, second, True)
        is_loose = has_note(first, ROUGH) and "that" in forms(before) or "," in forms(rest)
        formula = _linked(kind, link, second, first, False)
        return doubted(formula, "The condition is taken to govern the whole sentence." * is_loose)
    return None
