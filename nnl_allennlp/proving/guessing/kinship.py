"""Which words of two sentences are the same, or synonyms or opposites of each other."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from nnl_allennlp.language.knowledge.wordnet import PARTS_OF_SPEECH
from nnl_allennlp.language.knowledge.wordnet_entries import CACHED_TERMS, look_up
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.stems import is_stop_word, stem

_COMMON_SENSES = 4
_ROOT_LETTERS = 4  # that "Britain" shares with "British", and "marry" with "marriage"


class Senses(NamedTuple):
    own: frozenset[str]
    similar: frozenset[str]
    opposite: frozenset[str]

    def is_like(self, other: Senses) -> bool:
        return bool(self.own & (other.own | other.similar) or self.similar & other.own)

    def opposes(self, other: Senses) -> bool:
        return bool(self.own & other.opposite or self.opposite & other.own)


def stems_of(marked: MarkedSentence) -> list[str]:
    """For each token its stem, or nothing if it is no content word."""
    return list(map(_content_stem, marked.words, marked.sentence.lemmas))


def senses_in(marked: MarkedSentence) -> dict[int, Senses]:
    """For each content word of a kind that WordNet lists, its common senses."""
    sentence = marked.sentence
    return {
        token: _senses(sentence.lemmas[token], part)
        for token, content in enumerate(stems_of(marked))
        if content and (part := PARTS_OF_SPEECH.get(sentence.tags[token][:2]))
    }


def related_tokens(premise: MarkedSentence, hypothesis: MarkedSentence) -> set[int]:
    """The premise's words that the hypothesis has too, or has a synonym or an opposite of."""
    wanted = {content[:_ROOT_LETTERS] for content in stems_of(hypothesis) if content}
    theirs = senses_in(hypothesis).values()
    shared = {t for t, content in enumerate(stems_of(premise)) if content[:_ROOT_LETTERS] in wanted}
    return shared | {
        token
        for token, ours in senses_in(premise).items()
        if any(ours.is_like(other) or ours.opposes(other) for other in theirs)
    }


@lru_cache(maxsize=CACHED_TERMS)
def _content_stem(word: str, lemma: str) -> str:
    is_content = any(map(str.isalnum, word)) and not (is_stop_word(word) or is_stop_word(lemma))
    return stem(lemma) if is_content else ""


@lru_cache(maxsize=CACHED_TERMS)
def _senses(lemma: str, part_of_speech: str) -> Senses:
    entry = look_up(lemma, part_of_speech)
    tables = (entry.senses, entry.similar, entry.opposites) if entry else ({}, {}, {})
    return Senses(*(frozenset(s for s, rank in t.items() if rank < _COMMON_SENSES) for t in tables))
