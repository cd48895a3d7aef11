"""Marked sentences on disk. Without it, marking would be most of a file's second reading."""

from __future__ import annotations

import hashlib
import marshal
import sys
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from nnl_allennlp import language
from nnl_allennlp.language.parsing.parser import cache_version
from nnl_allennlp.language.storage.disk_cache import DiskCache
from nnl_allennlp.language.text.sentence import MarkedSentence, Mention, Scope, Sentence
from nnl_allennlp.logic import projectivity


class MarkCache:
    """Keyed by the text, the pipeline, the shipped lexicons and the marker's `settings`."""

    def __init__(self, folder: Path, pipeline: str, settings: object) -> None:
        version = f"marks {cache_version(pipeline)} {lexicon_version()} {settings!r}"
        digest = hashlib.sha256(version.encode(errors="surrogatepass")).hexdigest()
        self._store = DiskCache(folder, digest)

    def get(self, texts: Sequence[str]) -> dict[str, MarkedSentence]:
        return {text: decode_marks(entry) for text, entry in self._store.get(texts).items()}

    def put(self, marked: Mapping[str, MarkedSentence]) -> None:
        self._store.put({text: encode_marks(sentence) for text, sentence in marked.items()})


@cache
def lexicon_version() -> str:
    """A digest of the lexicons and of the code that applies them, so that any edit counts."""
    folder = Path(language.__file__).parent
    files = [*folder.glob("lexicons/*.tsv"), *folder.rglob("*.py")]
    digest = hashlib.sha256(repr(sys.version_info[:2]).encode())  # `marshal` may change with it
    for path in (*sorted(files), Path(projectivity.__file__)):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def encode_marks(marked: MarkedSentence) -> bytes:
    # `marshal` loads several times faster than JSON, and interns the strings that were interned.
    sentence = marked.sentence
    columns = (sentence.words, sentence.lemmas, sentence.tags, sentence.deps)
    return marshal.dumps(
        (
            *(tuple(map(sys.intern, column)) for column in columns),
            sentence.heads,
            sentence.text,
            sentence.is_repaired,
            [(s.operator, s.trigger, s.tokens, int(s.signature)) for s in marked.scopes],
            [tuple(mention) for mention in marked.mentions],
        )
    )


def decode_marks(entry: bytes) -> MarkedSentence:
    *columns, scopes, mentions = marshal.loads(entry)
    return MarkedSentence(
        Sentence(*columns), tuple(map(_scope, scopes)), tuple(map(_mention, mentions))
    )


def compact(marked: MarkedSentence) -> MarkedSentence:
    """An equal sentence that shares its strings and scopes with others, as a stored one does."""
    return decode_marks(encode_marks(marked))


_mention = lru_cache(maxsize=4096)(Mention._make)


@lru_cache(maxsize=4096)
def _scope(row: tuple[str, tuple[int, ...], frozenset[int], int]) -> Scope:
    operator, trigger, tokens, signature = row
    return Scope(operator, trigger, tokens, projectivity.SIGNATURES[signature])
