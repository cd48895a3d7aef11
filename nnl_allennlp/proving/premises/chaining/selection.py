"""Picks the sentences of a long source that a chain could use."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from nnl_allennlp.proving.premises.chaining.reading.vocabulary import FUNCTION_WORDS

MAX_PREMISES = 64

_WORD = re.compile(r"\w+")
_STEM = 4  # letters
_LOGICAL = re.compile(
    r"\b(all|every\w*|each|any\w*|no|nobody|nothing|none|neither|either|or|only|if|unless|whenever"
    r"|whoever|than|as \w+ as)\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=16_384)
def stems(text: str) -> frozenset[str]:
    words = (word for word in _WORD.findall(text.lower()) if word not in FUNCTION_WORDS)
    return frozenset(word.removesuffix("s")[:_STEM] for word in words)


def select(premises: Sequence[str], hypothesis: str) -> list[int]:
    """The indexes, in order, of those that share the rarest words with what is already picked."""
    waiting = [number for number, text in enumerate(premises) if _WORD.search(text)]
    if len(waiting) <= MAX_PREMISES:
        return waiting
    spread = Counter(stem for number in waiting for stem in stems(premises[number]))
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
