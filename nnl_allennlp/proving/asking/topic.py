"""Whether two sentences are about the same thing, without which they cannot contradict."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from nnl_allennlp.language.knowledge.wordnet import PARTS_OF_SPEECH
from nnl_allennlp.language.knowledge.wordnet_entries import CACHED_TERMS, look_up
from nnl_allennlp.language.text.sentence import MarkedSentence

_COMMON_SENSES = 4
_OWNERS = {"my": "i", "your": "you", "his": "he", "her": "she", "our": "we", "their": "they"}


class Bond(IntEnum):
    """What ties two sentences together."""

    NONE = 0
    WEAK = 1  # a pronoun, a word that any sentence may have, or two words that WordNet links
    STRONG = 2  # a content word


class _Senses(NamedTuple):
    own: frozenset[str]
    near: frozenset[str]  # with their opposites and likes


def bond_between(premise: MarkedSentence, hypothesis: MarkedSentence) -> Bond:
    if set(stems_of(premise)) & set(stems_of(hypothesis)) - {""}:
        return Bond.STRONG
    if _light_words(premise) & _light_words(hypothesis):
        return Bond.WEAK
    ours, theirs = list(_senses_in(premise)), list(_senses_in(hypothesis))
    return Bond(any(a.own & b.near or a.near & b.own for a in ours for b in theirs))


def stems_of(marked: MarkedSentence) -> list[str]:
    """For each token its stem, or nothing if it is no content word."""
    return list(map(_stem, marked.words, marked.sentence.lemmas))


@lru_cache(maxsize=CACHED_TERMS)
def _stem(word: str, lemma: str) -> str:
    stemmer, stop_words = _english()
    is_content = any(map(str.isalnum, word)) and stop_words.isdisjoint((word.lower(), lemma))
    return stemmer.stem(lemma) if is_content else ""


@cache
def _english() -> tuple[Any, set[str]]:
    from nltk.stem.porter import PorterStemmer
    from spacy.lang.en.stop_words import STOP_WORDS

    return PorterStemmer(), STOP_WORDS


def _light_words(marked: MarkedSentence) -> set[str]:
    sentence = marked.sentence
    return {
        _OWNERS.get(lemma, lemma)
        for lemma, tag, dep in zip(sentence.lemmas, sentence.tags, sentence.deps, strict=True)
        if tag[:2] in (*PARTS_OF_SPEECH, "PR", "CD")
        and dep not in ("aux", "auxpass", "neg")
        and lemma not in ("be", "have")
    }


def _senses_in(marked: MarkedSentence) -> Iterator[_Senses]:
    sentence = marked.sentence
    for stem, lemma, tag in zip(stems_of(marked), sentence.lemmas, sentence.tags, strict=True):
        part = PARTS_OF_SPEECH.get(tag[:2])
        if stem and part and (entry := look_up(lemma, part)):
            own, *others = (
                frozenset(name for name, rank in table.items() if rank < _COMMON_SENSES)
                for table in (entry.senses, entry.opposites, entry.similar)
            )
            yield _Senses(own, own.union(*others))
