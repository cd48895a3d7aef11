"""The terms by which a claim's words are matched with keys and values."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from nnl_allennlp.language.text.stems import stem
from nnl_allennlp.language.text.tables import read_table

_PIECE = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+")
_SPELLINGS = {row["word"]: row["stands for"] for row in read_table("key_spellings")}
_CLASSES = {row["class"]: frozenset(row["words"].split("|")) for row in read_table("record_words")}


def words_of(name: str) -> frozenset[str]:
    """The words of one class of `record_words.tsv`."""
    return _CLASSES[name]


def spelled_out(word: str) -> str:
    """What a short form or another form of a word stands for: "quantity" for "qty"."""
    return _SPELLINGS.get(word, word)


@lru_cache(maxsize=50_000)
def term(word: str) -> str:
    """Equal for "qty" and "quantities", and for "sold" and "sells"."""
    return stem(spelled_out(word.lower())) if word.isalpha() else word.lower()


def pieces_of(text: str) -> list[str]:
    """Runs of letters and of digits, so that no tokeniser matters: "a", "10482" for "A-10482"."""
    return _PIECE.findall(unicodedata.normalize("NFC", text).lower())


def is_participle(word: str) -> bool:
    """Whether "is" can stand before it: "required", "dimmable", "born"."""
    has_ending = word.endswith(("ed", "ble")) and not word.endswith(("eed", "table", "cable"))
    return (has_ending and len(word) > 4) or word in words_of("participle")
