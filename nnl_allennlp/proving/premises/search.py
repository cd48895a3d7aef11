"""The one retriever: ranks the sentences of a source by how much of a claim they hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.proving.premises.outline import Outline
from nnl_allennlp.proving.premises.paraphrases import RELATIVE, Paraphrases, listed_for
from nnl_allennlp.proving.premises.retrieval import SentenceIndex, term_of, words_in

_FROM_CONTEXT = 0.45  # what a term is worth that only a sentence's heading or antecedent holds
_FROM_LEAD = 0.4  # and what, if the sentence itself holds none
_FOUND = 0.25  # of its weight is left to a term once a picked sentence holds it
_LENGTH = 0.01  # what each term of a sentence costs it, so that the shorter of two equals wins
_LEAST_GAIN = 0.1  # of the best sentence's score, for another to be worth reading


class Retriever:
    """A sentence is found by its own terms, by their stand-ins, and by those of its context."""

    def __init__(self, outline: Outline, index: SentenceIndex, pipeline: str) -> None:
        positions = range(len(outline.sentences))
        contexts = [outline.context(position) for position in positions]
        leads = [own if (lead := outline.lead(own)) is None else lead for own in positions]
        self._index = index
        self._paraphrases = Paraphrases(index, pipeline)
        width = max(map(len, contexts)) or 1
        padded = [[*row, *[own] * (width - len(row))] for own, row in enumerate(contexts)]
        self._contexts = np.array(padded)  # (sentences, width)
        self._leads = np.array(leads)
        self._lengths = np.array([len(terms) for terms in index.terms])

    def search(self, claim: str, lexicons: Sequence[TermLexicon], allowed: np.ndarray) -> Search:
        """`allowed` says of each sentence whether it may be found."""
        stand_ins = self._stand_ins(claim, lexicons)
        own = np.zeros((len(stand_ins), len(self._leads)), np.float32)  # (terms, sentences)
        for row, others in zip(own, stand_ins.values(), strict=True):
            for term, worth in sorted(others.items(), key=lambda pair: pair[1]):
                row[self._index.holders(term)] = worth
        own *= self._bears_on(own)
        in_context = np.maximum(own, _FROM_CONTEXT * own[:, self._contexts].max(axis=2))
        held = np.where(own.any(axis=0), in_context, _FROM_LEAD * own[:, self._leads])
        weights = np.array([self._index.weight(term) for term in stand_ins], np.float32)
        return Search(held * allowed, weights, 1 / (1 + _LENGTH * self._lengths))

    def _stand_ins(
        self, claim: str, lexicons: Sequence[TermLexicon]
    ) -> dict[str, dict[str, float]]:
        words = {term_of(word): word for word in words_in(claim) if term_of(word)}
        found = {term: self._paraphrases.stand_ins(word) for term, word in words.items()}
        for term, other in listed_for(claim, lexicons):
            if term in found and other in self._index:
                found[term][other] = 1.0
        return found

    def _bears_on(self, own: np.ndarray) -> np.ndarray:
        """One close relative is enough. Looser likenesses are common, so it takes two."""
        has_several = ((own > 0).sum(axis=0) > 1) & (self._lengths > 1)
        return (own >= np.float32(RELATIVE)).any(axis=0) | has_several


class Search:
    """How well each sentence holds each term of one claim."""

    def __init__(self, held: np.ndarray, weights: np.ndarray, brevity: np.ndarray) -> None:
        self._held = held  # (terms, sentences)
        self._weights = weights
        self._brevity = brevity

    def ranked(self, most: int) -> list[int]:
        """The best sentences, of those that bear on the claim at all."""
        scores = self._weights @ self._held * self._brevity
        return [int(p) for p in np.argsort(-scores, kind="stable")[:most] if scores[p] > 0]

    def spread(self) -> Iterator[int]:
        """Sentences one by one, each above all for the terms that those before it lack."""
        found = np.zeros((len(self._weights), 1), np.float32)
        worth, least = self._brevity.copy(), 0.0
        while True:
            fresh = np.maximum(self._held - found, 0)
            scores = self._weights @ (_FOUND * self._held + (1 - _FOUND) * fresh) * worth
            best = int(scores.argmax())
            if scores[best] <= least:
                return
            yield best
            least = least or _LEAST_GAIN * float(scores[best])
            found, worth[best] = np.maximum(found, self._held[:, [best]]), 0
