"""Flat phrases from part-of-speech tags, for `repair`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from nnl_allennlp.language.text.tables import word_class

RELATIVES = word_class("relative pronoun")

_OPENERS = ("DT", "PDT", "CD", "PRP", "PRP$")
_QUANTIFIERS = word_class("quantifier opening")
_LONGEST_OPENING = max(len(phrase.split()) for phrase in _QUANTIFIERS)
_DESCRIBERS = ("JJ", "JJR", "JJS")
_SUBORDINATORS = word_class("subordinator")


class Chunk(NamedTuple):
    kind: str  # noun, verb, adjective, adverb, preposition or relative
    head: int
    dependents: list[tuple[int, str]]


def chunk(forms: list[str], tags: Sequence[str], lemmas: Sequence[str]) -> list[Chunk] | None:
    """None if the sentence has anything but these six kinds of phrase and a final stop."""
    end = len(forms) - (forms[-1] in ".!")
    chunks: list[Chunk] = []
    start = 0
    while start < end:
        if forms[start] in RELATIVES and chunks and chunks[-1].kind == "noun":
            found: Chunk | None = Chunk("relative", start, [])
            before_verb = start + 1 < end and tags[start + 1].startswith(("VB", "MD"))
            if forms[start] == "that" and tags[start] != "WDT" and not before_verb:
                return None
        else:
            found = _verb(forms, tags, lemmas, start, end) or _noun(forms, tags, start, end)
        if found is None and tags[start] in ("IN", "TO") and forms[start] not in _SUBORDINATORS:
            found = Chunk("preposition", start, [])
        if found is None and tags[start] in ("RB", "RP"):
            found = Chunk("adverb", start, [])
        if found is None:
            return None
        chunks.append(found)
        start = max([found.head, *(token for token, _ in found.dependents)]) + 1
    return chunks


def _verb(
    forms: list[str], tags: Sequence[str], lemmas: Sequence[str], start: int, end: int
) -> Chunk | None:
    """A finite verb with its auxiliaries and adverbs."""
    head = None
    for token in range(start, end):
        if tags[token].startswith(("VB", "MD")):
            head = token
            if tags[token] != "MD" and lemmas[token] not in ("be", "do", "have"):
                break
        elif tags[token] != "RB" or forms[token] in word_class("particle"):
            break
    if head is None or (start and tags[start - 1] == "TO"):
        return None
    helpers = [token for token in range(start, head) if tags[token] != "RB"]
    if tags[head] == "VBG" and not helpers:
        return None
    is_passive = tags[head] == "VBN" and any(lemmas[token] == "be" for token in helpers)
    words = [*range(start, head), *([head + 1] if forms[head + 1 : head + 2] == ["not"] else [])]
    helper = "auxpass" if is_passive else "aux"
    deps = ["neg" if forms[t] == "not" else helper if t in helpers else "advmod" for t in words]
    return Chunk("verb", head, list(zip(words, deps, strict=True)))


def _quantifier_end(forms: list[str], start: int) -> int:
    """The end of the words that open a quantifier, and that the tagger takes for others."""
    ends = range(start + _LONGEST_OPENING, start, -1)
    return next(
        (end for end in ends if end <= len(forms) and " ".join(forms[start:end]) in _QUANTIFIERS),
        start,
    )


def _noun(forms: list[str], tags: Sequence[str], start: int, end: int) -> Chunk | None:
    """Determiners, then descriptions, then nouns. With no noun it is an adjective phrase."""
    token = _quantifier_end(forms, start)
    while token < end and tags[token] in _OPENERS and forms[token] not in RELATIVES:
        token += 1
        if tags[token - 1] == "PRP":
            return Chunk("noun", token - 1, [(t, "det") for t in range(start, token - 1)])
    described = token
    while token < end and (
        tags[token] in _DESCRIBERS
        or (token + 1 < end and tags[token + 1] in _DESCRIBERS and tags[token] in ("RB", "CC"))
    ):
        token += 1
    nouns = token
    needs_noun = start < described and token < end and forms[token - 1] != "one"
    if needs_noun and tags[token] in ("VB", "VBZ", "VBP", "VBN", "VBG"):
        token += 1  # "every saw", "a broken chair"
    while token < end and tags[token].startswith("NN"):
        token += 1
    if token == start or (described == nouns == token and forms[token - 1] in ("only", "almost")):
        return None
    kind = "adjective" if described == start and nouns == token else "noun"
    deps = [
        (t, "det" if t < described else "compound" if t >= nouns else "amod")
        for t in range(start, token - 1)
    ]
    return Chunk(kind, token - 1, deps)
