"""Bytes on disk, keyed by a text and a version. A failure here only ever costs speed.

SQLite's transactions cover killed processes, full disks and concurrent writers. A checksum on
each entry covers damage that leaves the database readable.
"""

from __future__ import annotations

import hashlib
import logging
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

logger = logging.getLogger(__name__)

FILE_NAME = "parses-1.sqlite"  # renumber when the encoding of an entry changes
MAX_BYTES = 1 << 30  # room for the parses and marks of SNLI

_KEYS_PER_QUERY = 500
_LOCK_SECONDS = 10.0
_SCHEMA = "CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse BLOB)"
_FORGET_OLDEST = (
    "DELETE FROM parses WHERE rowid IN (SELECT rowid FROM parses ORDER BY rowid LIMIT ?)"
)
_FAILURES = (sqlite3.Error, OSError, UnicodeError)
# How SQLite words the failures that are the machine's. Any other means a damaged file.
_NOT_DAMAGE = ("locked", "locking", "full", "readonly", "unable to open", "I/O", "permission")


def cache_folder(is_dataset: bool) -> Path | None:
    """Where sentences may be stored, if anywhere.

    A folder named in `$NNL_CACHE` takes all of them, and `NNL_CACHE=off` none. With no setting,
    the user's cache folder takes only a dataset's, which training will read again.
    """
    setting = os.environ.get("NNL_CACHE", "")
    if setting.lower() == "off" or not (setting or is_dataset):
        return None
    try:
        if setting:
            return Path(setting).expanduser()
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nnl_allennlp"
    except RuntimeError:  # a user with no home folder
        return None


class DiskCache:
    """One entry a text. `version` names everything but the text that an entry depends on.

    Past `MAX_BYTES`, the oldest entries of any version go.
    No connection stays open, so an instance can be pickled, forked and shared between threads.
    """

    def __init__(self, folder: Path, version: str) -> None:
        self._path = folder / FILE_NAME
        self._version = version
        self._has_failed = False

    def get(self, texts: Sequence[str]) -> dict[str, bytes]:
        """The entries that are stored and intact."""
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
                        if key in keys and entry and entry[:4] == _checksum(key, entry[4:]):
                            found[keys[key]] = entry[4:]
        except _FAILURES as error:
            self._recover_from(error)
        return found

    def put(self, entries: Mapping[str, bytes]) -> None:
        keyed = {self._key(text): content for text, content in entries.items()}
        rows = [(key, _checksum(key, content) + content) for key, content in keyed.items()]
        try:
            with self._connection() as connection:
                with connection:
                    connection.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?)", rows)
                self._keep_small(connection)
        except _FAILURES as error:
            self._recover_from(error)

    def _key(self, text: str) -> bytes:
        content = f"{self._version}\n{text}".encode(errors="surrogatepass")
        return hashlib.blake2b(content, digest_size=16).digest()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        self._keep_private()
        # A lock that outlasted one wait, a suspended job's say, is not waited for again.
        timeout = 0 if self._has_failed else _LOCK_SECONDS
        with closing(sqlite3.connect(self._path, timeout=timeout)) as connection:
            connection.execute("PRAGMA synchronous = OFF")  # a power cut is just more damage
            connection.execute(_SCHEMA)
            yield connection

    def _keep_small(self, connection: sqlite3.Connection) -> None:
        """Goes down to half the bound, so that the file is seldom rewritten."""
        if (size := self._path.stat().st_size) <= MAX_BYTES:
            return
        with connection:
            [count] = connection.execute("SELECT count(*) FROM parses").fetchone()
            connection.execute(_FORGET_OLDEST, [count - count * MAX_BYTES // (2 * size)])
        connection.execute("VACUUM")

    def _keep_private(self) -> None:
        """It holds users' text, and the folder may be open to others. SQLite's journal follows."""
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # An existing file is not opened, since closing it would drop SQLite's locks on it.
        with suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)
        if (mode := self._path.stat().st_mode) & 0o077:
            self._path.chmod(mode & 0o700)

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
