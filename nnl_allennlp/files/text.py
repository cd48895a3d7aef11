"""From a path or URL to numbered lines of text, whatever the compression and encoding."""

from __future__ import annotations

import io
import logging
import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from charset_normalizer import from_bytes

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.streams import open_bytes
from nnl_allennlp.language.text.cleaning import NAME_THE_ENCODING

logger = logging.getLogger(__name__)

PathLike = str | os.PathLike[str]

MAX_LINE_LENGTH = 1_000_000
LINE_TOO_LONG = f"the line has more than {MAX_LINE_LENGTH:,} characters; put one pair on a line"
UNDECODED = re.compile("[\udc80-\udcff]")  # how a line holds a byte that could not be read

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # only these have zero bytes
_SAMPLE_SIZE = 1 << 20
_LEAST_BUFFER = 4096  # of a pipe
_BEYOND_ASCII = bytes(range(128, 256))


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


def read_lines(path: PathLike, encoding: str | None = None) -> Iterator[Line]:
    """The lines of a file, a URL, `archive.zip!member` or, for `-`, standard input.

    Without an `encoding`, a file that is not Unicode is read as Windows-1252, with a warning.
    Bytes that cannot be read stay in the line as `UNDECODED`, so that they spoil only their row.
    """
    return _lines(os.fspath(path), encoding, newline=None)


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """The whole text. Line ends stay as they are, so that an offset counts the file's characters.

    A byte-order mark is not part of the text.
    """
    lines = _lines(os.fspath(path), encoding, newline="")
    return "".join(decoded_text(line, path) for line in lines)


def decoded_text(line: Line, path: PathLike) -> str:
    """The line's text, or an error if some of its bytes could not be read."""
    if UNDECODED.search(line.text):
        raise InputError(
            f"{path}, line {line.number}: some bytes are not text in this encoding; "
            f"{NAME_THE_ENCODING}"
        )
    return line.text


def check_encoding(encoding: str | None) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, TypeError):
        raise InputError(
            f"{encoding!r} is not an encoding; use one of Python's names, "
            "such as utf-8, cp1252, mac_roman, cp1250 or shift_jis"
        ) from None


def whole_lines(lines: Iterable[Line]) -> Iterator[Line]:
    """One item a line: only the first part of one that is `too_long`."""
    previous = 0
    for line in lines:
        if line.number != previous:
            yield line
        previous = line.number


def _lines(path: str, encoding: str | None, newline: str | None) -> Iterator[Line]:
    check_encoding(encoding)
    with open_bytes(path) as stream:
        if path != "-":  # a pipe's lines are answered as they come
            stream = io.BufferedReader(stream, _SAMPLE_SIZE)
        taken = encoding or _encoding_of(_sample(stream), path)
        text = io.TextIOWrapper(stream, taken, "surrogateescape", newline)
        number = 1
        try:
            while part := text.readline(MAX_LINE_LENGTH + 1):
                yield Line(number, part.removeprefix("\ufeff").replace("\0", " "))
                number += part.endswith(("\n", "\r"))
        except UnicodeError as error:
            raise InputError(
                f"{path}: the file is damaged, or is not {taken} ({error}); {NAME_THE_ENCODING}"
            ) from error
        finally:
            text.detach()  # or it would close standard input


def _sample(stream: io.BufferedReader) -> bytes:
    """The first bytes, less any of a character that the buffer's end may have cut."""
    start = stream.peek()
    may_be_cut = len(start) >= _LEAST_BUFFER and b"\0" not in start[:64]
    return start.rstrip(_BEYOND_ASCII) if may_be_cut else start


def _encoding_of(start: bytes, path: str) -> str:
    """The form of Unicode that a file begins in. A wider guess would misread short files."""
    forms = ["utf_8", *_WIDE] if b"\0" in start[:64] else ["utf_8"]
    if found := from_bytes(start, cp_isolation=forms, threshold=math.inf).best():
        return found.encoding
    message = "%s: not Unicode, so read as Windows-1252. If that garbles it, %s."
    logger.warning(message, path, NAME_THE_ENCODING)
    return "cp1252"
