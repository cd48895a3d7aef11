"""Parses on disk, keyed by the text and the pipeline. A failure here only ever costs speed.

SQLite's transactions cover killed processes, full disks and concurrent writers. A checksum on
each entry covers damage that leaves the database readable.
"""

from __future__ import annotations

import hashlib
import json
import logging
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sys import intern

from nnl_allennlp.language.sentence import Sentence

logger = logging.getLogger(__name__)

FILE_NAME = "parses-1.sqlite"  # renumber when `Sentence` or its encoding changes

_KEYS_PER_QUERY = 500
_LOCK_SECONDS = 10.0
_SCHEMA = "CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse BLOB)"
_FAILURES = (sqlite3.Error, OSError, UnicodeError)
# How SQLite words the failures that are the machine's. Any other means a damaged file.
_NOT_DAMAGE = ("locked", "locking", "full", "readonly", "unable to open", "I/O", "permission")


def default_cache_folder() -> Path | None:
    """`$NNL_CACHE`, or the user's cache folder. `NNL_CACHE=off` turns the cache off."""
    setting = os.environ.get("NNL_CACHE", "")
    if setting.lower() == "off":
        return None
    try:
        if setting:
            return Path(setting).expanduser()
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nnl_allennlp"
    except RuntimeError:  # a user with no home folder
        return None


class ParseCache:
    """A table of parses. `version` names everything but the text that a parse depends on.

    No connection stays open, so an instance can be pickled, forked and shared between threads.
    """

    def __init__(self, folder: Path, version: str) -> None:
        self._path = folder / FILE_NAME
        self._version = version
        self._has_failed = False

    def get(self, texts: Sequence[str]) -> dict[str, Sentence]:
        """The parses that are stored and intact."""
        found = {}
        try:
            with self._connection() as connection:
                for start in range(0, len(texts), _KEYS_PER_QUERY):
                    keys = {self._key(t): t for t in texts[start : start + _KEYS_PER_QUERY]}
                    query = (
                        "SELECT key, CAST(parse AS BLOB) FROM parses "
                        f"WHERE key IN ({','.join('?' * len(keys))})"
                    )
                    for key, entry in connection.execute(query, list(keys)).fetchall():
                        if key in keys and (sentence := _decode(key, entry)) is not None:
                            found[keys[key]] = sentence
        except _FAILURES as error:
            self._recover_from(error)
        return found

    def put(self, parses: Mapping[str, Sentence]) -> None:
        keyed = {self._key(text): sentence for text, sentence in parses.items()}
        rows = [(key, _encode(key, sentence)) for key, sentence in keyed.items()]
        try:
            with self._connection() as connection, connection:
                connection.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?)", rows)
        except _FAILURES as error:
            self._recover_from(error)

    def _key(self, text: str) -> bytes:
        content = f"{self._version}\n{text}".encode(errors="surrogatepass")
        return hashlib.blake2b(content, digest_size=16).digest()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds users' text
        # A lock that outlasted one wait, a suspended job's say, is not waited for again.
        timeout = 0 if self._has_failed else _LOCK_SECONDS
        with closing(sqlite3.connect(self._path, timeout=timeout)) as connection:
            connection.execute("PRAGMA synchronous = OFF")  # a power cut is just more damage
            connection.execute(_SCHEMA)
            yield connection

    def _recover_from(self, error: Exception) -> None:
        if isinstance(error, OSError) or any(words in str(error) for words in _NOT_DAMAGE):
            if not self._has_failed:
                logger.warning(
                    "Cannot use the parse cache %s (%s), which only costs speed. "
                    "Set NNL_CACHE to another folder, or to off.",
                    self._path,
                    error,
                )
            self._has_failed = True
            return
        logger.warning("The parse cache %s is damaged (%s): rebuilding it.", self._path, error)
        for path in (self._path, self._path.with_name(f"{FILE_NAME}-journal")):
            with suppress(OSError):
                path.unlink()


def _checksum(key: bytes, content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(key)).to_bytes(4, "big")


def _encode(key: bytes, sentence: Sentence) -> bytes:
    columns = [sentence.words, sentence.lemmas, sentence.tags, sentence.deps, sentence.heads]
    content = json.dumps(columns, separators=(",", ":")).encode()
    return _checksum(key, content) + content


def _decode(key: bytes, entry: bytes | None) -> Sentence | None:
    if not entry or entry[:4] != _checksum(key, entry[4:]):
        return None
    words, lemmas, tags, deps, heads = json.loads(entry[4:].decode())
    # Interned, a corpus holds each distinct word once.
    return Sentence(
        tuple(map(intern, words)),
        tuple(map(intern, lemmas)),
        tuple(map(intern, tags)),
        tuple(map(intern, deps)),
        tuple(heads),
    )
