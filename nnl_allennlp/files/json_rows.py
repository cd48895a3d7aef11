"""Rows from JSON lines and from a JSON array."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import json_stream
from json_stream.select_tokenizer import default_tokenizer
from json_stream.tokenizer import TokenType

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import (
    LINE_TOO_LONG,
    MAX_LINE_LENGTH,
    Line,
    whole_lines,
)

MAX_JSON_DEPTH = 100
NOT_A_CHARACTER = "\uffff"  # stands for a lone surrogate in an item of an array
NOT_UNICODE = re.compile(f"[\ud800-\udfff{NOT_A_CHARACTER}]")

_TOO_DEEP = f"the JSON has brackets more than {MAX_JSON_DEPTH} deep; give a flat object"
_AFTER_A_VALUE = re.compile(r"(?<=[}\n])")
_LONE_SURROGATE = re.compile(
    r"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..|[\udc80-\udcff]", re.IGNORECASE
)
# Python writes a missing value as NaN, which JSON has no way to write back.
_DECODER = json.JSONDecoder(parse_constant=lambda name: None, strict=False)


def json_line_row(line: Line) -> Row:
    if line.too_long:
        return Row(line.number, {}, LINE_TOO_LONG)
    return json_row(line.text, line.number, "put one JSON object on each line")


def json_row(text: str, number: int = 1, remedy: str = "send one JSON object") -> Row:
    try:
        value = _DECODER.decode(text.lstrip("\ufeff").rstrip())
    except (ValueError, RecursionError) as error:
        return Row(number, {}, f"{_cause(error)}; {remedy}")
    return _row(number, value, text)


def json_lines_rows(lines: Iterable[Line]) -> Iterator[Row]:
    return (json_line_row(line) for line in whole_lines(lines) if line.text.strip())


def json_array_rows(lines: Iterator[Line], path: str) -> Iterator[Row]:
    """The items of an array, or a run of indented objects, without loading the whole file."""
    feed = _Feed(lines, path)
    try:
        for top in json_stream.load_many(iter(feed), tokenizer=_tokens):
            for item in top if isinstance(top, Sequence) and not isinstance(top, str) else [top]:
                number, feed.item_length = feed.line, 0
                text = json.dumps(json_stream.to_standard_types(item))
                yield _row(number, _DECODER.decode(text), text)
    except (ValueError, OSError, RecursionError) as error:
        cause = "the JSON array is cut short" if feed.has_ended else _cause(error)
        raise feed.failure or InputError(f"{path}, line {feed.line}: {cause}; mend it") from None
    if feed.failure:
        raise feed.failure


def _tokens(stream: Any) -> Iterator[Any]:
    """Without the commas, so that one after the last item does no harm."""
    return (token for token in default_tokenizer(stream) if token != (TokenType.OPERATOR, ","))


class _Feed:
    """The text for the JSON library, at most a line at a time, so that `line` is where it reads."""

    def __init__(self, lines: Iterator[Line], path: str) -> None:
        self._lines, self._path = lines, path
        self.line = 1
        self.item_length = 0
        self.has_ended = False
        self.failure: InputError | None = None  # kept, as the library would disguise it

    def __iter__(self) -> Iterator[bytes]:
        rest = ""
        try:
            for number, text in self._lines:
                self.line = number
                *pieces, rest = _AFTER_A_VALUE.split(rest + text)
                for piece in pieces:
                    self.item_length += len(piece)
                    self._check_length(self.item_length)
                    yield _encodable(piece)
                self._check_length(len(rest))
        except InputError as error:
            self.failure = error
            return
        yield _encodable(rest + "\n")
        self.has_ended = True

    def _check_length(self, length: int) -> None:
        if length > MAX_LINE_LENGTH:
            raise InputError(
                f"{self._path}, line {self.line}: an item has more than {MAX_LINE_LENGTH:,} "
                "characters; put one row in each"
            )


def _encodable(text: str) -> bytes:
    """A lone surrogate would stop the library, and so cost the rows after its own."""
    if "\\" in text or not text.isascii():
        text = _LONE_SURROGATE.sub(lambda match: match[1] or NOT_A_CHARACTER, text)
    return text.encode()


def _row(number: int, value: Any, text: str) -> Row:
    if not isinstance(value, dict):
        return Row(number, {}, not_an_object(value))
    if text.count("[") + text.count("{") > MAX_JSON_DEPTH and _too_deep(value):
        return Row(number, {}, _TOO_DEEP)
    return Row(number, value)


def json_type(value: object) -> str:
    """What JSON calls a value, with its article."""
    names = {bool: "a boolean", int: "a number", float: "a number", str: "a string"}
    names |= {list: "an array", dict: "an object", type(None): "null"}
    return names.get(type(value), f"a {type(value).__name__}")


def not_an_object(value: object) -> str:
    return f"expected a JSON object, not {json_type(value)}; give each row as an object"


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_JSON_DEPTH):
        inner = (x for item in level for x in (item.values() if isinstance(item, dict) else item))  # type: ignore[attr-defined]
        level = [item for item in inner if isinstance(item, (dict, list))]
    return bool(level)


def _cause(error: Exception) -> str:
    # How deep the decoder goes before it gives up depends on the version of Python.
    text = error.doc if isinstance(error, json.JSONDecodeError) else ""
    unclosed = sum(map(text.count, "[{")) - sum(map(text.count, "]}"))
    if isinstance(error, RecursionError) or unclosed > MAX_JSON_DEPTH:
        return f"the JSON has brackets more than {MAX_JSON_DEPTH} deep"
    if isinstance(error, json.JSONDecodeError):
        return f"invalid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    return f"invalid JSON ({str(error).partition(' at index')[0]})"
