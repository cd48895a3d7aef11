"""Picks the sentences of a long source that a chain could use."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from nnl_allennlp.proving.chaining.reading.vocabulary import FUNCTION_WORDS

MAX_PREMISES = 64

_FEW = 8  # premises, which are all read whatever they say
_LONGEST_CLAIM = 16  # words, beside more premises than that
_LONGEST_PREMISE = 40

_WORD = re.compile(r"\w+")
_STEM = 4  # letters


@lru_cache(maxsize=16_384)
def stems(text: str) -> frozenset[str]:
    words = (word for word in _WORD.findall(text.lower()) if word not in FUNCTION_WORDS)
    return frozenset(word.removesuffix("s")[:_STEM] for word in words)


def select(premises: Sequence[str], hypothesis: str) -> list[int]:
    """The indexes, in order, of those that share the rarest words with what is already picked.

    Reading a document costs far more than looking at its words, so nothing is picked for a long
    claim, or for one with two words that the document lacks.
    """
    waiting = [number for number, text in enumerate(premises) if _WORD.search(text)]
    if len(waiting) <= _FEW:
        return waiting
    if len(hypothesis.split()) > _LONGEST_CLAIM:
        return []
    waiting = [number for number in waiting if len(premises[number].split()) <= _LONGEST_PREMISE]
    spread = Counter(stem for number in waiting for stem in stems(premises[number]))
    if len(stems(hypothesis) - set(spread)) > 1:
        return []
    if len(waiting) <= MAX_PREMISES:
        return waiting
    picked: list[int] = []
    reached = set(stems(hypothesis))
    while len(picked) < MAX_PREMISES:
        scores = {n: sum(1 / spread[s] for s in stems(premises[n]) & reached) for n in waiting}
        linked = sorted(filter(scores.__getitem__, waiting), key=lambda n: -scores[n])
        best = linked[: min(MAX_PREMISES // 8, MAX_PREMISES - len(picked))]
        if not best:
            break
        picked += best
        waiting = [number for number in waiting if number not in best]
        reached.update(*(stems(premises[number]) for number in best))
    return sorted(picked)
