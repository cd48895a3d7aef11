"""Rows from CSV and TSV. A stray quote costs at most its own row."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import LINE_TOO_LONG, Line, whole_lines
from nnl_allennlp.logic.relations import LABELS

DELIMITERS = "\t,;|"
MAX_LINES_IN_A_ROW = 100

_GLUE_LABELS = re.compile(r"(\tlabel\d)+\tgold_label$")


class Header(NamedTuple):
    line: int
    delimiter: str
    names: tuple[str, ...]


def candidate_headers(lines: Iterable[Line]) -> Iterator[Header]:
    """Each line as a header, under each delimiter that it holds."""
    for line in lines:
        text = line.text.rstrip("\n")
        for delimiter in DELIMITERS:
            if delimiter in text and not line.too_long:
                names = _unquote(text, delimiter) or text.split(delimiter)
                yield Header(line.number, delimiter, tuple(names))


def find_header(lines: Iterable[Line], fits: Callable[[Sequence[str]], bool]) -> Header | None:
    """The first line whose names fit. What stands above it is a title."""
    return next((header for header in candidate_headers(lines) if fits(header.names)), None)


def table_rows(lines: Iterable[Line], header: Header) -> Iterator[Row]:
    source = (line for line in whole_lines(lines) if line.number > header.line)
    names, width = header.names, len(header.names)
    if header.delimiter == "\t" and (votes := _GLUE_LABELS.search("\t".join(names))):
        source = (_with_gold_last(line, width, votes[0].count("\t")) for line in source)
    ahead: deque[Line] = deque()
    while line := (ahead.popleft() if ahead else next(source, None)):
        if line.too_long:
            yield Row(line.number, {}, LINE_TOO_LONG, names)
            continue
        text = line.text.rstrip("\n")
        values, problem = text.split(header.delimiter), None
        if '"' in text:
            ahead.extend(islice(source, MAX_LINES_IN_A_ROW - 1 - len(ahead)))
            unquoted = _quoted_row(text, ahead, header)
            if unquoted is not None:
                values = unquoted
            elif len(values) != width:
                problem = 'a quote (") is not closed where its cell ends; double it or remove it'
        if not "".join(values).strip():
            continue
        if not problem and "".join(values[width:]).strip():
            problem = (
                f"the row has {len(values)} cells but the header has {width}; "
                f"put quotes around a cell that holds {header.delimiter!r}"
            )
        if not problem and len(values) == 1:
            problem = (
                f"the row has one cell but the header has {width}; "
                f"remove it, or separate its cells with {header.delimiter!r}"
            )
        cells = dict(zip(names, values + [""] * (width - len(values)), strict=False))
        yield Row(line.number, cells, problem, names, tuple(values))


def _with_gold_last(line: Line, width: int, label_columns: int) -> Line:
    """GLUE's SNLI has a cell for each annotator, whatever its header says, then the gold label.

    Labels beyond those named share the last annotator's cell.
    """
    cells = line.text.rstrip().split("\t")
    others, labels = cells[: width - label_columns], cells[width - label_columns :]
    if len(cells) == width or len(labels) < 2 or not set(labels) <= {*LABELS, "-", ""}:
        return line
    *votes, gold = labels
    votes += [""] * (label_columns - len(labels))
    votes[label_columns - 2 :] = [" ".join(votes[label_columns - 2 :])]
    return line._replace(text="\t".join([*others, *votes, gold]) + "\n")


def _quoted_row(text: str, ahead: deque[Line], header: Header) -> list[str] | None:
    """The cells if the quotes are CSV's, or None if they are part of the text.

    SNLI and MED quote nothing, so in their TSV a line with every tab in place is a whole row,
    whatever its quotes. Lines that continue a quoted cell are taken from `ahead`.
    """
    delimiter, width = header.delimiter, len(header.names)

    def is_whole(line: str) -> bool:
        return delimiter == "\t" and line.count("\t") == width - 1

    values = _unquote(text, delimiter)
    if values is not None:
        return None if is_whole(text) and len(values) != width else values
    record = text
    for count, line in enumerate(ahead, 1):
        if line.too_long or (is_whole(text) and is_whole(line.text)):
            break
        record += "\n" + line.text.rstrip("\n")
        values = _unquote(record, delimiter) if '"' in line.text else None
        if values is not None:
            if len(values) != width:
                break
            for _ in range(count):
                ahead.popleft()
            return values
    return None


def _unquote(record: str, delimiter: str) -> list[str] | None:
    """The cells of one well-formed record, which may have spaces outside its quotes."""
    for text in (record, re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', record)):
        try:
            return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            continue
    return None
