"""The words with which an answer talks about itself, its reader and its sources.

They are in `lexicons/conversation_words.tsv`, and stand for all their inflections.
"""

from __future__ import annotations

import re
from functools import cache

from nnl_allennlp.language.text.stems import stem
from nnl_allennlp.language.text.tables import read_table

_WORD = re.compile(r"[^\W_]+")
_CONTRACTIONS = (
    (re.compile(r"\bcan't"), "can not"),
    (re.compile(r"\bwon't"), "will not"),
    (re.compile(r"n't\b"), " not"),
    (re.compile(r"'(?:s|m|re|ve|ll|d)\b"), ""),
)
_WRITTEN = {
    row["class"]: frozenset(row["words"].split()) for row in read_table("conversation_words")
}
_UNINFLECTED = ("function", "negator", "qualifier", "connective", "yes", "no", "greeting")


def words_in(text: str) -> list[str]:
    """In lower case, with "not" for "n't", and without what other contractions add."""
    text = text.lower()
    for contraction, full in _CONTRACTIONS:
        text = contraction.sub(full, text)
    return _WORD.findall(text)


def content_words(text: str) -> list[str]:
    return [word for word in words_in(text) if not is_a(word, "function")]


def is_a(word: str, *classes: str) -> bool:
    """Whether a word in lower case belongs to one of the table's classes."""
    return any(word in _forms(name) for name in classes)


def has_a(text: str, *classes: str) -> bool:
    return any(is_a(word, *classes) for word in words_in(text))


def is_conversational(word: str) -> bool:
    """Whether it may say nothing about the world."""
    return is_a(word, *_WRITTEN.keys() - {"negator", "denial", "yes", "no", "paper", "holding"})


def topic_stems(text: str) -> set[str]:
    return set(map(stem, content_words(text)))


@cache
def _forms(name: str) -> frozenset[str]:
    """Stems would not do: a reviewer is no review."""
    words = _WRITTEN[name]
    if name in _UNINFLECTED:
        return words
    bases = {
        base for word in words for base in (word, word.removesuffix("e"), re.sub("y$", "i", word))
    }
    return (
        words
        | {f"{word}s" for word in words}
        | {b + end for b in bases for end in ("es", "ed", "ing")}
    )
