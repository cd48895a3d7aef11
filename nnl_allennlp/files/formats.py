"""Tells a file's format from its first lines."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.fracas_rows import fracas_rows
from nnl_allennlp.files.json_rows import json_array_rows, json_lines_rows
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.table_rows import candidate_headers, find_header, table_rows
from nnl_allennlp.files.text import Line, PathLike, read_lines

HEADER_WITHIN_LINES = 50

_ARRAY = re.compile(r"\[\s*(\{|\]|$)")
_OBJECT = re.compile(r"\{\s*[\"'}]")
_XML = re.compile(r"<\?xml|<!DOCTYPE|<fracas")
_JSON_NAME = re.compile(r"\.(jsonl?|ndjson)(\.\w+)?$", re.IGNORECASE)
# A sentence or a label, which no column is called.
_DATA_CELL = re.compile(r"\w \w.*[.!]\W*$|^\W*(entails|entailment|neutral|contradiction)\W*$", re.I)


def read_rows(
    path: PathLike,
    is_header: Callable[[Sequence[str]], bool],
    wanted: str,
    encoding: str | None = None,
) -> Iterator[Row]:
    """The rows of JSON lines, a JSON array, a table or FraCaS's XML.

    `is_header` recognises a table's column names, and `wanted` describes them in an error.
    """
    path = os.fspath(path)
    rest = read_lines(path, encoding)
    start = _first_lines(rest)
    lines = chain(start, rest)
    texts = [text for line in start if (text := line.text.strip())]
    if not texts:
        return iter(())
    if _XML.match(texts[0]):
        return fracas_rows(lines, path)
    # An array that closes on the first line, with more lines below, is one bad JSON line.
    closes_early = texts[0].endswith("]") and len(texts) > 1 and not start[0].too_long
    if (_ARRAY.match(texts[0]) and not closes_early) or _is_indented_object(texts):
        return json_array_rows(lines, path)
    if not _OBJECT.match(texts[0]) and (header := find_header(start, is_header)):
        return table_rows(lines, header)
    if any(map(_OBJECT.match, texts)) or _JSON_NAME.search(path):
        return json_lines_rows(lines)
    raise InputError(_no_header(path, start, wanted))


def _first_lines(lines: Iterator[Line]) -> list[Line]:
    start, filled = [], 0
    for line in lines:
        start.append(line)
        filled += not line.text.isspace()
        if filled == HEADER_WITHIN_LINES:
            break
    return start


def _is_indented_object(texts: list[str]) -> bool:
    return texts[0] == "{" and len(texts) > 1 and texts[1].startswith('"')


def _no_header(path: str, start: list[Line], wanted: str) -> str:
    widest = max(candidate_headers(start[:5]), key=lambda header: len(header.names), default=None)
    if widest is None:
        return f"{path}, line 1: found neither JSON nor a table; give a header row with {wanted}"
    if any(_DATA_CELL.search(name[-200:]) for name in widest.names):
        example = widest.delimiter.join(["premise", "hypothesis", "label"][: len(widest.names)])
        return (
            f"{path}, line {widest.line}: this looks like data, so the file has no header; "
            f"add a header line above it that names each column, such as {example!r}"
        )
    found = ", ".join(repr(name.strip()[:30]) for name in widest.names[:20])
    return f"{path}, line {widest.line}: found the columns {found}, but a header needs {wanted}"
