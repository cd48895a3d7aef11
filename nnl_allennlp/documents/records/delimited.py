"""CSV and TSV, with whichever separator the spreadsheet chose."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from nnl_allennlp.documents.document import Block
from nnl_allennlp.documents.records.blocks import Home
from nnl_allennlp.documents.records.grids import Cell, records_of_grid

_SEPARATORS = "\t;|,"  # the comma is last, since it is also found in cells
_SAMPLE = 20_000  # characters
_HINT = re.compile(r"\ufeff?(?:sep=.\r?\n)?")  # as Excel writes it


def records_of_delimited(text: str, home: Home) -> tuple[Block, ...]:
    separator = separator_of(text)
    grid = list(_grid(text, separator, home))
    blocks = records_of_grid(grid, home, may_have_commas=separator == ";")
    fields = [field for block in blocks for field in block.fields]
    if fields and not any(any(field.keys) for field in fields):
        raise home.error(
            "the table has no header, or no row under it; its first row must name the columns"
        )
    return blocks


def sample_rows(text: str, separator: str) -> list[list[str]]:
    """The first rows that are not empty."""
    sample = text if len(text) <= _SAMPLE else text[:_SAMPLE].rpartition("\n")[0]
    rows = csv.reader(_lines(sample), delimiter=separator, skipinitialspace=True)
    return [row for row in rows if "".join(row).strip()]


def separator_of(text: str) -> str:
    """The one that cuts the most rows into the same number of cells."""

    def rows_alike(separator: str) -> int:
        widths = Counter(len(row) for row in sample_rows(text, separator) if len(row) > 1)
        return max(widths.values(), default=0)

    return max(_SEPARATORS, key=rows_alike)


def _lines(text: str) -> io.StringIO:
    return io.StringIO(_HINT.sub("", text, count=1).replace("\0", " "), newline="")


def _grid(text: str, separator: str, home: Home) -> Iterator[list[Cell]]:
    home.check_size(values=text.count(separator) // 2)
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in sample_rows(text, separator) if len(row) > 1)
    width = max(widths, key=widths.__getitem__, default=1)
    position = line = 0
    try:
        for number, row in enumerate(reader):
            home.check_size(rows=number)
            _check_row(row, width, separator, home, f"line {line + 1}")
            cells, line = [], reader.line_num
            for written in map(str.strip, row):
                cell, position = _located(written, text, position, home)
                cells.append(cell)
            yield cells
    except csv.Error as error:
        raise home.error(f'{error}; close any quote (") that is open', f"line {line + 1}") from None


def _check_row(row: list[str], width: int, separator: str, home: Home, where: str) -> None:
    """A row whose cells have slipped would give its values to the wrong columns."""
    if "".join(row[width:]).strip():
        raise home.error(
            f"the row has {len(row)} cells but the others have {width}; "
            f"put quotes around a cell that holds {separator!r}",
            where,
        )
    if len(row) < width and row and "\n" in row[-1] and separator in row[-1]:
        raise home.error('a quote (") is not closed; close it or double it', where)


def _located(written: str, text: str, position: int, home: Home) -> tuple[Cell, int]:
    """The cell, which is the next thing in the text after separators and quotes, and its end."""
    for form in (written.replace('"', '""'), written):
        start = text.find(form, position, position + len(form) + _SAMPLE) if form else -1
        if start >= 0:
            return Cell(written, home.span(start, start + len(form))), start + len(form)
    return Cell(written), position
