"""Fields that hold each distinct word once, even after they come from a loader's worker.

A plain pickle would give every instance its own copy of every token, lemma and tag.
"""

from __future__ import annotations

import pickle
from collections.abc import Iterable
from functools import lru_cache
from sys import intern
from typing import Any

from allennlp.data import Token
from allennlp.data.fields import MetadataField, TextField

from nnl_allennlp.language.marking.mark_cache import decode_marks, encode_marks

_SIDES = ("premise", "hypothesis")

_token = lru_cache(maxsize=50_000)(Token)
_shared_marker = lru_cache(maxsize=8)(pickle.loads)  # a marker pickles as its settings


class _Words(TextField):
    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        slots = {"_token_indexers": self._token_indexers, "_indexed_tokens": self._indexed_tokens}
        return words_field, ([token.text for token in self.tokens],), (None, slots)


def words_field(words: Iterable[str]) -> TextField:
    field = _Words([])  # TextField would check the type of every token
    field.tokens = list(map(_token, words))
    return field


class PairMetadata(MetadataField):
    """A dict whose `premise` and `hypothesis` are marked sentences, made by its `marker`."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        sides = {side: encode_marks(self.metadata[side]) for side in _SIDES}
        marker = pickle.dumps(self.metadata.get("marker"))
        return _unpacked, ({**self.metadata, **sides, "marker": marker},)


def _unpacked(packed: dict[str, Any]) -> PairMetadata:
    metadata = {intern(key): value for key, value in packed.items()}
    metadata["marker"] = _shared_marker(packed["marker"])
    return PairMetadata(metadata | {side: decode_marks(packed[side]) for side in _SIDES})
