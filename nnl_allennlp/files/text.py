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

logger = logging.getLogger(__name__)

PathLike = str | os.PathLike[str]

MAX_LINE_LENGTH = 1_000_000
LINE_TOO_LONG = f"the line has more than {MAX_LINE_LENGTH:,} characters; put one pair on a line"
NAME_THE_ENCODING = (
    "save the file as UTF-8, or name its encoding, such as mac_roman, cp1250 or shift_jis, "
    "with --encoding or `encoding`"
)
UNDECODED = re.compile("[\udc80-\udcff]")  # how a line holds a byte that could not be read

# An open guess would misread short Windows-1252 files.
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_WINDOWS = ["cp1252"]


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

    Without an `encoding`, a line that is not Unicode is read as Windows-1252, with a warning.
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
        start = stream.peek(64)[:64]
        # Only UTF-16 and UTF-32 need telling from UTF-8, and they alone have zero bytes.
        taken = encoding or (b"\0" in start and _recognised(start, _UNICODE)) or "utf_8"
        text = io.TextIOWrapper(stream, taken, "surrogateescape", newline)
        number, warned = 1, False
        try:
            while part := text.readline(MAX_LINE_LENGTH + 1):
                if not part.isascii():
                    part = part.removeprefix("\ufeff")
                    if not encoding and (odd := UNDECODED.search(part)):
                        part = _as_windows(part)
                        warned = warned or _warn(path, Line(number, part), odd.start())
                yield Line(number, part.replace("\0", " "))
                number += part.endswith(("\n", "\r"))
        except UnicodeError as error:
            raise InputError(
                f"{path}: the file is damaged, or is not {taken} ({error}); {NAME_THE_ENCODING}"
            ) from error
        finally:
            text.detach()  # or it would close standard input


def _recognised(data: bytes, candidates: list[str]) -> str | None:
    # No threshold: text that is full of symbols is still text.
    match = from_bytes(data, cp_isolation=candidates, threshold=math.inf).best()
    return match.encoding if match else None


def _as_windows(text: str) -> str:
    """Line by line, since a file may be UTF-8 for the most part, or be joined from several."""
    data = text.encode(errors="surrogateescape")
    return data.decode(_recognised(data, _WINDOWS) or "utf_8", "surrogateescape")


def _warn(path: str, line: Line, position: int) -> bool:
    if UNDECODED.search(line.text):
        finding = "the text is neither Unicode nor Windows-1252. To read it"
    else:
        excerpt = line.text[max(position - 20, 0) : position + 20].strip()
        finding = f"not Unicode, so read as Windows-1252: {excerpt!r}. If that is garbled"
    logger.warning("%s, line %d: %s, %s.", path, line.number, finding, NAME_THE_ENCODING)
    return True
