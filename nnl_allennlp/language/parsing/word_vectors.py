"""Pretrained word vectors, from a spaCy pipeline or a file in GloVe's format."""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.parsing.parser import load_pipeline


@lru_cache(maxsize=50_000)
def word_key(word: str) -> int:
    """spaCy's hash of a word, the same in all its releases, as a signed 64-bit integer."""
    return (hash_string(word) + 2**63) % 2**64 - 2**63


@dataclass(frozen=True)
class VectorTable:
    """The word with `keys[i]` has the vector `vectors[rows[i]]`. The keys are in order."""

    keys: np.ndarray
    rows: np.ndarray
    vectors: np.ndarray

    @classmethod
    def from_pipeline(cls, name: str) -> VectorTable:
        vectors = load_pipeline(name).vocab.vectors
        if not vectors.key2row:
            raise InputError(
                f"The spaCy pipeline {name!r} has no word vectors. Use en_core_web_md or "
                "en_core_web_lg, or give a GloVe file as pretrained_file."
            )
        keys = np.fromiter(vectors.key2row, dtype=np.uint64).view(np.int64)
        return cls._sorted(keys, np.fromiter(vectors.key2row.values(), np.int32), vectors.data)

    @classmethod
    def from_glove(
        cls, lines: Iterable[str], name: str, dim: int, top: int, needed: Container[str]
    ) -> VectorTable:
        """The first `top` words, and any later one that is `needed`."""
        found: dict[int, np.ndarray] = {}
        for number, line in enumerate(lines, 1):
            if not line.strip() or (number > top and line.partition(" ")[0] not in needed):
                continue
            word, *numbers = line.rstrip().rsplit(" ", dim)  # a few of GloVe's words hold spaces
            try:
                vector = np.array(numbers, dtype=np.float32).reshape(dim)
                usable = np.isfinite(vector).all() and (found or " " not in word)
            except ValueError:
                usable = False
            if not usable:
                raise InputError(
                    f"{name}, line {number}: expected a word and {dim} numbers. "
                    "Set embedding_dim to the size of the file's vectors, or mend the line."
                )
            found.setdefault(word_key(word), vector)
        if not found:
            raise InputError(f"{name} holds no word vectors. Give a file in GloVe's text format.")
        keys = np.fromiter(found, np.int64)
        return cls._sorted(keys, np.arange(len(keys), dtype=np.int32), np.stack([*found.values()]))

    @classmethod
    def _sorted(cls, keys: np.ndarray, rows: np.ndarray, vectors: np.ndarray) -> VectorTable:
        order = keys.argsort()
        return cls(keys[order], rows[order], np.array(vectors, dtype=np.float32))
