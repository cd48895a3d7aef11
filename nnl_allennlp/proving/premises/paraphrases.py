"""Finds the terms of a source that may stand in for a word of a claim: "bicycle" for "bike"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon, as_term
from nnl_allennlp.language.knowledge.wordnet_entries import Synset
from nnl_allennlp.language.parsing.parser import PARSING, load_pipeline
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.proving.premises.retrieval import SentenceIndex, term_of, terms_of

# What a stand-in is worth, where the word itself is worth 1.
_SYNONYM = 0.7
RELATIVE = 0.55
_IN_A_RARER_SENSE = 0.45
_NEIGHBOUR = 0.35
_LEAST_COSINE = 0.55
_SENSES = 3  # of each part of speech
_MOST_HYPONYMS = 40
_CACHED_WORDS = 10_000


class Paraphrases:
    """By WordNet, and by the word vectors of a spaCy pipeline if it has any."""

    def __init__(self, index: SentenceIndex, pipeline: str) -> None:
        self._index = index
        self._pipeline = pipeline

    def stand_ins(self, word: str) -> dict[str, float]:
        """The source's terms that may say the same, each with its worth."""
        found = {}
        if word.isalpha() and not term_of(word)[:1].isdigit():
            found = dict.fromkeys(self._neighbours(word), _NEIGHBOUR) | relatives_of(word)
        if term_of(word) in self._index:  # the source has the word, and would hardly use another
            found = {term: worth for term, worth in found.items() if worth >= _SYNONYM}
        found[term_of(word)] = 1.0
        return {term: worth for term, worth in found.items() if term in self._index}

    def _neighbours(self, word: str) -> list[str]:
        terms, vectors = self._vectors
        cosines = vectors @ self._directions([word])[0]
        return [terms[row] for row in np.flatnonzero(cosines >= _LEAST_COSINE)]

    @cached_property
    def _vectors(self) -> tuple[list[str], np.ndarray]:
        words = {t: word for t, word in self._index.spellings.items() if not t[0].isdigit()}
        return list(words), self._directions(list(words.values()))

    def _directions(self, words: Sequence[str]) -> np.ndarray:
        """A row of length 1 for each word, or of zeros where it has no vector."""
        with PARSING:
            vectors = load_pipeline(self._pipeline).vocab.vectors
            if not vectors.key2row or not words:
                return np.zeros((len(words), vectors.shape[1]), np.float32)
            rows = np.asarray(vectors.find(keys=list(words)))
        found = np.asarray(vectors.data)[rows] * (rows >= 0)[:, None]
        return found / np.maximum(np.linalg.norm(found, axis=1, keepdims=True), 1e-9)


@lru_cache(maxsize=_CACHED_WORDS)
def relatives_of(word: str) -> dict[str, float]:
    """The terms of a word's synonyms, derivations, opposites, kinds and classes in WordNet."""
    found: dict[str, float] = {}
    for part_of_speech in "nva":
        for rank, sense in enumerate(open_wordnet().synsets(word, part_of_speech)[:_SENSES]):
            for name, worth in _relatives(sense):
                if name.isalpha() and (term := term_of(name.lower())):
                    found[term] = max(found.get(term, 0), _IN_A_RARER_SENSE if rank else worth)
    return found


def _relatives(sense: Synset) -> Iterator[tuple[str, float]]:
    for lemma in sense.lemmas():
        close = (lemma, *lemma.derivationally_related_forms(), *lemma.pertainyms())
        yield from ((other.name(), _SYNONYM) for other in close)
        yield from ((other.name(), RELATIVE) for other in lemma.antonyms())
    hyponyms = sense.hyponyms()
    kinds = hyponyms if len(hyponyms) <= _MOST_HYPONYMS else []
    for other in (*sense.hypernyms(), *sense.similar_tos(), *kinds):
        yield from ((name, RELATIVE) for name in other.lemma_names())


def listed_for(claim: str, lexicons: Sequence[TermLexicon]) -> Iterator[tuple[str, str]]:
    """Each term of a claim, with each term that a user's lexicon relates it to."""
    words = as_term(claim) if lexicons else ()
    for lexicon in lexicons:
        for start in range(len(words)):
            for end in range(start + 1, min(start + lexicon.longest, len(words)) + 1):
                *opening, last = words[start:end]
                forms = {(*opening, last), (*opening, last.removesuffix("s"))}
                others = [word for form in forms for t in lexicon.neighbours(form) for word in t]
                for term in terms_of(" ".join(words[start:end])) if others else ():
                    yield from ((term, other) for other in terms_of(" ".join(others)))
