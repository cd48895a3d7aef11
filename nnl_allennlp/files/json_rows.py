"""Rows from JSON lines and from a JSON array."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import (
    LINE_TOO_LONG,
    MAX_LINE_LENGTH,
    Line,
    whole_lines,
)

MAX_JSON_DEPTH = 100

_TOO_DEEP = f"the JSON has brackets more than {MAX_JSON_DEPTH} deep; give a flat object"
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
# Python writes a missing value as NaN, which JSON has no way to write back.
_DECODER = json.JSONDecoder(parse_constant=lambda name: None, strict=False)


def json_line_row(line: Line) -> Row:
    if line.too_long:
        return Row(line.number, {}, LINE_TOO_LONG)
    try:
        value = _DECODER.decode(line.text.lstrip("\ufeff").rstrip())
    except (ValueError, RecursionError) as error:
        return Row(line.number, {}, f"{_cause(error)}; put one JSON object on each line")
    return _row(line.number, value, line.text)


def json_lines_rows(lines: Iterable[Line]) -> Iterator[Row]:
    return (json_line_row(line) for line in whole_lines(lines) if line.text.strip())


def json_array_rows(lines: Iterator[Line], path: str) -> Iterator[Row]:
    """The items of an array, or a run of indented objects, without loading the whole file."""
    window = _Window(lines)
    in_array = False
    while first := window.skip_to_item():
        if first == ("]" if in_array else "["):
            in_array = not in_array
            window.take(window.start + 1)
            continue
        number = window.line
        try:
            value, end = _DECODER.raw_decode(window.text, window.start)
        except (ValueError, RecursionError) as error:
            position = getattr(error, "pos", window.start)
            where = number + window.text.count("\n", window.start, position)
            raise InputError(
                f"{path}, line {where}: {_cause(error)}; mend the array, and keep each item "
                f"under {MAX_LINE_LENGTH:,} characters"
            ) from None
        yield _row(number, value, window.take(end))
    if in_array:
        raise InputError(f"{path}, line {window.line}: the JSON array is cut short; it lacks a ]")


class _Window:
    """Holds enough of the text ahead for one item of the greatest length."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines = lines
        self.text = ""
        self.start = 0
        self.line = 1

    def take(self, end: int) -> str:
        taken, self.start = self.text[self.start : end], end
        self.line += taken.count("\n")
        return taken

    def skip_to_item(self) -> str:
        """Moves to the next item or bracket, and gives its first character."""
        while True:
            if len(self.text) - self.start <= MAX_LINE_LENGTH:
                self._fill()
            gap = _BETWEEN_ITEMS.match(self.text, self.start)
            if not (gap and self.take(gap.end())):
                return self.text[self.start : self.start + 1]

    def _fill(self) -> None:
        parts, size = [], 0
        while size <= MAX_LINE_LENGTH and (line := next(self._lines, None)):
            parts.append(line.text)
            size += len(line.text)
        if parts:
            self.text, self.start = "".join([self.text[self.start :], *parts]), 0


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
    return f"expected a JSON object with a premise and a hypothesis, not {json_type(value)}"


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_JSON_DEPTH):
        inner = (x for item in level for x in (item.values() if isinstance(item, dict) else item))  # type: ignore[attr-defined]
        level = [item for item in inner if isinstance(item, (dict, list))]
    return bool(level)


def _cause(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return f"the JSON has brackets more than {MAX_JSON_DEPTH} deep"
    if isinstance(error, json.JSONDecodeError):
        return f"invalid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    return f"invalid JSON ({error})"
