"""Parsed sentences in the disk cache."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from sys import intern

from nnl_allennlp.language.storage.disk_cache import DiskCache
from nnl_allennlp.language.text.sentence import Sentence


class ParseCache:
    """`version` names everything but the text that a parse depends on."""

    def __init__(self, folder: Path, version: str) -> None:
        self._entries = DiskCache(folder, version)

    def get(self, texts: Sequence[str]) -> dict[str, Sentence]:
        return {text: _decode(entry) for text, entry in self._entries.get(texts).items()}

    def put(self, parses: Mapping[str, Sentence]) -> None:
        self._entries.put({text: _encode(sentence) for text, sentence in parses.items()})


def _encode(sentence: Sentence) -> bytes:
    columns = [sentence.words, sentence.lemmas, sentence.tags, sentence.deps, sentence.heads]
    return json.dumps(columns, separators=(",", ":")).encode()


def _decode(entry: bytes) -> Sentence:
    words, lemmas, tags, deps, heads = json.loads(entry.decode())
    # Interned, a corpus holds each distinct word once.
    return Sentence(
        tuple(map(intern, words)),
        tuple(map(intern, lemmas)),
        tuple(map(intern, tags)),
        tuple(map(intern, deps)),
        tuple(heads),
    )
