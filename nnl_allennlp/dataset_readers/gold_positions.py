"""Moves the 2-hop file's token positions onto our own tokens."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import spacy
from spacy.training import Alignment

from nnl_allennlp.logic.gold_step import GoldStep


@cache
def _english() -> spacy.Language:
    return spacy.blank("en")


def on_our_tokens(
    steps: Sequence[GoldStep], hypothesis: str, words: Sequence[str]
) -> tuple[GoldStep, ...]:
    """The file counts spaCy's English tokens. A pipeline may split or join them otherwise."""
    theirs = [token.text for token in _english().make_doc(hypothesis)]
    if theirs == list(words):
        return tuple(steps)
    overlaps = Alignment.from_strings(theirs, list(words)).x2y
    ours = iter(overlaps.data.ravel().tolist())
    moved = {i: [next(ours) for _ in range(length)] for i, length in enumerate(overlaps.lengths)}

    def move(positions: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted({new for old in positions for new in moved.get(old, ())}))

    return tuple(step._replace(positions=move(step.positions)) for step in steps)
