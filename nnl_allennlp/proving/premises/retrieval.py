"""The one retriever's index: which sentences of a source hold which terms.

A term's weight depends on nothing but the number of sentences that hold it, so a sentence on
another subject changes no ranking.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from heapq import nlargest

from dateutil.parser import parserinfo

from nnl_allennlp.language.knowledge.wordnet_entries import CACHED_TERMS
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.language.text.stems import is_stop_word, stem
from nnl_allennlp.language.text.words import read_number

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_MONTHS = {name.lower() for names in parserinfo.MONTHS for name in names} - {"may"}
_RARITY = 0.25  # the power by which a term's weight falls with the sentences that hold it
_LINKED_AT_ONCE = 8


def terms_of(text: str) -> list[str]:
    """The stems of a text's words, less those that any sentence may have. "Two" is "2"."""
    return [term for word in words_in(text) if (term := term_of(word))]


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@lru_cache(maxsize=CACHED_TERMS)
def term_of(word: str) -> str:
    """Of a word in lower case. It is empty for a word that says nothing of the subject."""
    if number := read_number([word], 0):
        return f"{number[0]:.15g}"
    if word in _MONTHS:
        return word[:3]
    if len(word) == 1 or is_stop_word(word):
        return ""
    wordnet = open_wordnet()
    return stem(wordnet.morphy(word, "v") or wordnet.morphy(word, "n") or word)


class SentenceIndex:
    """An inverted index. `term in index` tells whether any sentence holds the term."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.terms: list[frozenset[str]] = []
        self.spellings: dict[str, str] = {}  # each term's first word
        self._holders: dict[str, list[int]] = defaultdict(list)
        for position, sentence in enumerate(sentences):
            words = {term_of(word): word for word in words_in(sentence)}
            words.pop("", None)
            self.terms.append(frozenset(words))
            for term, word in words.items():
                self._holders[term].append(position)
                self.spellings.setdefault(term, word)

    def __contains__(self, term: object) -> bool:
        return term in self._holders

    def holders(self, term: str) -> Sequence[int]:
        return self._holders.get(term, ())

    def weight(self, term: str) -> float:
        return float(max(len(self.holders(term)), 1) ** -_RARITY)

    def within(self, position: int) -> list[int]:
        """The shorter sentences that have no term but this one's, as "The disk is full" has none
        but those of "If the disk is full, the backup fails"."""
        terms = self.terms[position]
        near = {other for term in terms for other in self.holders(term)}
        return sorted(p for p in near if len(self.terms[p]) > 1 and self.terms[p] < terms)

    def linked(self, claim: str, most: int) -> list[int]:
        """The positions, in order, that a chain of shared terms ties to a claim, rarest first."""
        picked: set[int] = set()
        reached: set[str] = set()
        scores: dict[int, float] = defaultdict(float)
        fresh = set(terms_of(claim))
        while len(picked) < most:
            reached |= fresh
            for term in sorted(fresh):
                for position in self.holders(term):
                    scores[position] += 1 / len(self.holders(term))
            waiting = [p for p in scores if p not in picked]
            count = min(_LINKED_AT_ONCE, most - len(picked))
            if not (best := nlargest(count, waiting, key=lambda p: (scores[p], -p))):
                break
            picked.update(best)
            fresh = set().union(*(self.terms[position] for position in best)) - reached
        return sorted(picked)
