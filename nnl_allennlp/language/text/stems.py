"""The one stemmer, for telling whether two texts use the same word in any form."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any

_CACHED_WORDS = 50_000


@lru_cache(maxsize=_CACHED_WORDS)
def stem(word: str) -> str:
    """A word's stem by Porter's rules, in lower case: "connect" for "Connections"."""
    return str(_porter().stem(word))


def is_stop_word(word: str) -> bool:
    """Whether any sentence may have the word, whatever it is about: "the", "would", "several"."""
    return word.lower() in _stop_words()


@cache
def _porter() -> Any:
    from nltk.stem.porter import PorterStemmer  # slow to import, and not every command needs it

    return PorterStemmer()


@cache
def _stop_words() -> frozenset[str]:
    from spacy.lang.en.stop_words import STOP_WORDS

    return frozenset(STOP_WORDS)
