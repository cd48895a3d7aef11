"""From a path or URL to numbered lines of text, whatever the compression and encoding."""

from __future__ import annotations

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

from nnl_allennlp.errors import InputError

PathLike = str | os.PathLike[str]

MAX_LINE_LENGTH = 1_000_000
LINE_TOO_LONG = f"the line has more than {MAX_LINE_LENGTH:,} characters; put one pair on a line"

_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_BZIP2 = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)")
_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"PAR1": "a Parquet file",
    b"%PDF": "a PDF",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard",
}


class Line(NamedTuple):
    """A line with its line end. One past `MAX_LINE_LENGTH` comes in parts that share a number."""

    number: int
    text: str

    @property
    def too_long(self) -> bool:
        return len(self.text) > MAX_LINE_LENGTH and len(self.text.rstrip("\n")) > MAX_LINE_LENGTH


def split_paths(paths: PathLike | Sequence[PathLike]) -> list[str]:
    """The paths in a list or joined with commas. A file whose own name has a comma stays whole."""
    if not isinstance(paths, (str, os.PathLike)):
        return [os.fspath(path) for path in paths]
    joined = os.fspath(paths)
    if os.path.exists(joined):
        return [joined]
    return [path.strip() for path in joined.split(",") if path.strip()] or [joined]


def read_lines(path: PathLike) -> Iterator[Line]:
    """The lines of a file, a URL, `archive.zip!member` or, for `-`, standard input."""
    path = os.fspath(path)
    try:
        with ExitStack() as stack:
            stream = _decompressed(_open(path, stack), path, stack)
            text = io.TextIOWrapper(stream, _encoding(stream.peek(64), path), "surrogateescape")
            stack.callback(text.detach)  # or it would close standard input
            number = 1
            while part := text.readline(MAX_LINE_LENGTH + 1):
                yield Line(number, _repaired(part))
                number += part.endswith("\n")
    except FileNotFoundError as error:
        raise InputError(f"{path}: no such file; check the path") from error
    except IsADirectoryError as error:
        raise InputError(f"{path}: this is a folder; name a file in it") from error
    except (EOFError, UnicodeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path}: the file is damaged ({error}); save it again") from error
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror or error})") from error


def whole_lines(lines: Iterable[Line]) -> Iterator[Line]:
    """One item a line: only the first part of one that is `too_long`."""
    previous = 0
    for line in lines:
        if line.number != previous:
            yield line
        previous = line.number


def _open(path: str, stack: ExitStack) -> Any:
    if path == "-":
        return sys.stdin.buffer
    local = os.path.expanduser(path)
    if not os.path.exists(local) and ("://" in path or "!" in path):
        local = _fetch(local)
    return stack.enter_context(open(local, "rb"))


def _fetch(path: str) -> str:
    from cached_path import cached_path  # slow to import

    try:
        return str(cached_path(path, extract_archive="!" in path))
    except FileNotFoundError:
        raise
    except Exception as error:  # each scheme's client has errors of its own
        raise InputError(f"{path}: cannot be fetched ({error}); check the address") from error


def _decompressed(stream: Any, path: str, stack: ExitStack) -> Any:
    """Goes by the first bytes, since a download or a pipe has no extension."""
    start = stream.peek(16)
    if start.startswith(b"\x1f\x8b"):
        return stack.enter_context(gzip.open(stream))
    if _BZIP2.match(start):
        return stack.enter_context(bz2.open(stream))
    if start.startswith((b"\xfd7zXZ", b"\x5d\x00\x00")):
        return stack.enter_context(lzma.open(stream))
    if not start.startswith(b"PK\x03\x04"):
        return stream
    archive = stack.enter_context(zipfile.ZipFile(stream))
    names = [name for name in archive.namelist() if not re.search("/$|^__MACOSX/", name)]
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise InputError(f"{path}: this is a workbook or a document; save it as CSV")
    if len(names) != 1:
        raise InputError(f"{path}: the archive has {len(names)} files; name one as {path}!NAME")
    try:
        return stack.enter_context(archive.open(names[0]))
    except RuntimeError as error:  # a password, or a method that zipfile lacks
        raise InputError(f"{path}: {error}; unpack the archive first") from error


def _encoding(start: bytes, path: str) -> str:
    for marks, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(marks):
            return encoding
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise InputError(f"{path}: this is {kind}; save it as CSV, TSV or JSON lines")
    # Without a mark, UTF-16 shows in the zero byte beside each Latin letter.
    for zeros, encoding in ((start[1:64:2], "utf-16-le"), (start[0:64:2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return encoding
    return "utf-8"


def _repaired(text: str) -> str:
    """Reads a line that is not UTF-8 as Windows-1252, and drops a byte-order mark and NULs."""
    if not text.isascii():
        text = text.removeprefix("\ufeff")
        if _NOT_UTF8.search(text):
            text = text.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return text.replace("\0", " ")
