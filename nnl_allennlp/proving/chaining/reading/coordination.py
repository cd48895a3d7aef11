"""Lists such as "A, B and C", of phrases of any one kind."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from nnl_allennlp.logic.first_order.formulas import Formula, conjoin, disjoin, negate
from nnl_allennlp.proving.chaining.reading.vocabulary import COORDINATORS, SEPARATORS
from nnl_allennlp.proving.chaining.reading.words import Words

Part = TypeVar("Part")

_OPENERS = {"both": "and", "either": "or", "neither": "nor"}


class _List(NamedTuple):
    parts: tuple[Words, ...]
    word: str  # the coordinator, or "," if there is none


class Coordination(Generic[Part]):
    def __init__(self, parts: Sequence[Part], pieces: Sequence[Words], word: str) -> None:
        self.parts, self.pieces, self.word = parts, pieces, word

    def join(self, formulas: Sequence[Formula]) -> Formula:
        if self.word == "nor":
            return conjoin(*map(negate, formulas))
        return disjoin(*formulas) if self.word == "or" else conjoin(*formulas)


def coordinated(
    words: Words, read: Callable[[Words, bool], Part | None], splices: bool = False
) -> Coordination[Part] | None:
    """`read` is told whether a part is the last. With `splices`, commas alone may join them."""
    opener = _OPENERS.get(words[0].form, "") if words else ""
    if not any(word.form in SEPARATORS for word in words):
        return None
    part = cache(read)

    @cache
    def split(rest: Words) -> _List | None:
        for cut, word in enumerate(rest[:-1]):
            if not cut or word.form not in SEPARATORS or rest[cut - 1].form in SEPARATORS:
                continue
            link = (
                rest[cut + 1] if word.form == "," and rest[cut + 1].form in COORDINATORS else word
            )
            first, others = rest[:cut], rest[cut + 1 + (link is not word) :]
            if not others or part(first, False) is None:
                continue
            joiner = "and" if link.form == "but" else link.form
            longer = split(others)
            if longer and joiner in (",", longer.word):
                return _List((first, *longer.parts), longer.word)
            if not longer and (joiner != "," or splices) and part(others, True) is not None:
                return _List((first, others), joiner)
        return None

    found = split(words[1:]) if opener else None
    if not found or found.word != opener:
        found = split(words)
        if not found or found.word == "nor":
            return None
    parts = [part(piece, piece is found.parts[-1]) for piece in found.parts]
    return Coordination([each for each in parts if each is not None], found.parts, found.word)
