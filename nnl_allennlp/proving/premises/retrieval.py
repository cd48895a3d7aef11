"""Finds the sentences that bear on a claim, by BM25 (Robertson and Zaragoza 2009)."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from math import log
from typing import Any

from dateutil.parser import parserinfo

from nnl_allennlp.language.text.words import read_number

_K1, _B = 1.2, 0.3  # a long sentence is hardly worse evidence than a short one
_FOUND = 0.3  # of its weight is left to a term once a picked sentence has it
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_MONTHS = {name.lower() for names in parserinfo.MONTHS for name in names} - {"may"}

Weights = Mapping[str, float]


def terms_of(text: str) -> list[str]:
    """The stems of a text's words, less those that any sentence may have."""
    return [term for word in words_in(text) if (term := _term(word))]


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@lru_cache(maxsize=50_000)
def _term(word: str) -> str:
    if number := read_number([word], 0):
        return f"{number[0]:.15g}"
    if word in _MONTHS:
        return word[:3]
    stemmer, stop_words = _english()
    return "" if word in stop_words or len(word) == 1 else stemmer.stem(word)


@cache
def _english() -> tuple[Any, set[str]]:
    from nltk.stem.porter import PorterStemmer
    from spacy.lang.en.stop_words import STOP_WORDS

    return PorterStemmer(), STOP_WORDS


class Index:
    """An inverted index of sentences. A query costs only as much as its terms occur."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.terms = [Counter(terms_of(sentence)) for sentence in sentences]
        lengths = [terms.total() for terms in self.terms]
        average = sum(lengths) / len(lengths) or 1
        self._postings: dict[str, dict[int, float]] = defaultdict(dict)
        for index, terms in enumerate(self.terms):
            damping = _K1 * (1 - _B + _B * lengths[index] / average)
            for term, count in terms.items():
                self._postings[term][index] = count * (_K1 + 1) / (count + damping)

    def weights(self, claim: str) -> dict[str, float]:
        """How rare each term of a claim is here."""
        counts = {term: len(self._postings.get(term, ())) or 1 for term in terms_of(claim)}
        size = len(self.terms)
        return {term: log(1 + (size - n + 0.5) / (n + 0.5)) for term, n in counts.items()}

    def rank(self, weights: Weights, most: int) -> list[int]:
        """The best sentences, of those that have any of the terms."""
        scores: dict[int, float] = defaultdict(float)
        for term, weight in weights.items():
            for index, strength in self._postings.get(term, {}).items():
                scores[index] += weight * strength
        return nlargest(most, scores, key=lambda index: (scores[index], -index))

    def spread(self, weights: Weights, most: int) -> list[int]:
        """Sentences picked one by one, each above all for the terms that those before it lack."""
        picked: list[int] = []
        while len(picked) < most:
            ranked = self.rank(weights, len(picked) + 1)
            if (best := next((index for index in ranked if index not in picked), None)) is None:
                break
            shared = weights.keys() & self.terms[best].keys()
            if len(shared) == 1 and any(shared <= self.terms[index].keys() for index in picked):
                break
            picked.append(best)
            weights = {t: w * (_FOUND if t in self.terms[best] else 1) for t, w in weights.items()}
        return picked

    def coverage(self, weights: Weights, index: int) -> float:
        """The share of a claim's weight that a sentence holds."""
        held = sum(weight for term, weight in weights.items() if term in self.terms[index])
        return held / sum(weights.values()) if held else 0.0

    def __contains__(self, term: str) -> bool:
        return term in self._postings
