"""Parses on disk, keyed by the text and the pipeline. A failure here only ever costs speed."""

from __future__ import annotations

import hashlib
import json
import logging
import os
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from sys import intern

from nnl_allennlp.language.sentence import Sentence

logger = logging.getLogger(__name__)

_KEYS_PER_QUERY = 500


def default_cache_folder() -> Path | None:
    """`$NNL_CACHE`, or the user's cache folder. `NNL_CACHE=off` turns the cache off."""
    setting = os.environ.get("NNL_CACHE", "")
    if setting.lower() == "off":
        return None
    if setting:
        return Path(setting)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nnl_allennlp"


class ParseCache:
    """A SQLite table of parses. `version` names everything that a parse depends on."""

    def __init__(self, folder: Path, version: str) -> None:
        self._path = folder / "parses-1.sqlite"
        self._version = version

    def get(self, texts: Sequence[str]) -> dict[str, Sentence]:
        found = {}
        try:
            with closing(self._connect()) as connection:
                for start in range(0, len(texts), _KEYS_PER_QUERY):
                    keys = {self._key(t): t for t in texts[start : start + _KEYS_PER_QUERY]}
                    query = f"SELECT key, parse FROM parses WHERE key IN ({'?,' * len(keys)} NULL)"
                    for key, parse in connection.execute(query, list(keys)):
                        *columns, heads = json.loads(parse)
                        words, lemmas, tags, deps = (tuple(map(intern, c)) for c in columns)
                        found[keys[key]] = Sentence(words, lemmas, tags, deps, tuple(heads))
        except (sqlite3.Error, OSError, ValueError) as error:
            logger.warning("Cannot read the parse cache %s: %s", self._path, error)
        return found

    def put(self, parses: Mapping[str, Sentence]) -> None:
        rows = [
            (self._key(text), json.dumps([s.words, s.lemmas, s.tags, s.deps, s.heads]))
            for text, s in parses.items()
        ]
        try:
            with closing(self._connect()) as connection, connection:
                connection.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?)", rows)
        except (sqlite3.Error, OSError) as error:
            logger.warning("Cannot write the parse cache %s: %s", self._path, error)

    def _key(self, text: str) -> bytes:
        content = f"{self._version}\n{text}".encode(errors="surrogatepass")
        return hashlib.blake2b(content, digest_size=16).digest()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self._path, timeout=10)
        connection.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse TEXT)")
        return connection
