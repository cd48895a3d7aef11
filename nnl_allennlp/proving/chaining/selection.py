"""Picks the premises that are worth reading for a chain."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.proving.premises.retrieval import SentenceIndex, terms_of

MAX_PREMISES = 64

_FEW = 8  # premises, which are all read whatever they say
_LONGEST_CLAIM = 16  # words, beside more premises than that
_LONGEST_PREMISE = 40


def select(premises: Sequence[str], hypothesis: str) -> list[int]:
    """The indexes, in order. Of too many, those that shared terms tie to the hypothesis.

    Reading costs far more than looking at words, so of many premises none is picked for a long
    claim, or for one with two terms that they lack.
    """
    worded = [number for number, text in enumerate(premises) if any(map(str.isalnum, text))]
    if len(worded) <= _FEW:
        return worded
    short = [number for number in worded if len(premises[number].split()) <= _LONGEST_PREMISE]
    index = SentenceIndex([premises[number] for number in short])
    new_terms = {term for term in terms_of(hypothesis) if term not in index}
    if len(hypothesis.split()) > _LONGEST_CLAIM or len(new_terms) > 1:
        return []
    if len(short) <= MAX_PREMISES:
        return short
    return [short[position] for position in index.linked(hypothesis, MAX_PREMISES)]
