"""Writes the input table again with the answers beside it, safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import json
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Any, TextIO

from nnl_allennlp.files.row import Row

# Also after a semicolon, tab or line break, where a spreadsheet with other settings starts a cell.
_FORMULA = re.compile(r'(?:^(?=[\s"]*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?="*[=+\-@]))')
_NUMBER = re.compile(r"-\d+([.,]\d+)?")

Records = Iterable[tuple[Row, Sequence[Any]]]


def write_table(
    records: Records, added: Sequence[str], output: TextIO, delimiter: str = ","
) -> None:
    """Each record is a row of the input, with its cells for the `added` columns."""
    writer = csv.writer(output, delimiter=delimiter)
    records = iter(records)
    if (first := next(records, None)) is None:
        return
    lines = _from_table if first[0].header else _from_objects
    for cells in lines(chain([first], records), added):
        writer.writerow(map(as_text, cells))
        output.flush()


def as_text(value: object) -> str:
    """A cell with an apostrophe before whatever a spreadsheet would take for a formula."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub("'", text.replace("\0", ""))


def _from_table(records: Records, added: Sequence[str]) -> Iterator[Sequence[Any]]:
    """A row with too many cells keeps the surplus in its last column."""
    for number, (row, cells) in enumerate(records):
        if number == 0:
            yield _header(row.header, added)
        last = len(row.header) - 1
        values = [*row.values[:last], ",".join(filter(None, row.values[last:]))]
        yield [*_padded(values, len(row.header)), *cells]


def _from_objects(records: Records, added: Sequence[str]) -> Iterator[Sequence[Any]]:
    """Rows wait in a temporary file, since the last JSON object may still add a column."""
    columns: dict[str, None] = {}
    with tempfile.TemporaryFile("w+", encoding="ascii") as waiting:
        try:
            for row, cells in records:
                columns.update(dict.fromkeys(row.cells))
                print(json.dumps([list(map(row.cells.get, columns)), cells]), file=waiting)
        finally:  # an interrupted run keeps what it has
            waiting.seek(0)
            yield _header(columns, added)
            for values, cells in map(json.loads, waiting):
                yield [*_padded(values, len(columns)), *cells]


def _padded(values: list[Any], width: int) -> list[Any]:
    return values + [None] * (width - len(values))


def _header(names: Collection[str], added: Sequence[str]) -> list[str]:
    return [*names, *(_unused(name, names) for name in added)]


def _unused(name: str, taken: Collection[str]) -> str:
    candidates = (name if number == 1 else f"{name}_{number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
