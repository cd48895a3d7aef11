"""Gathers a document's records into tables, and turns those that lie on their side."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from nnl_allennlp.documents.document import Block, Document, Field, Kind
from nnl_allennlp.proving.records.keys import read_key
from nnl_allennlp.proving.records.tables import Cell, Column, Row, Table
from nnl_allennlp.proving.records.words import words_of


class _Entry(NamedTuple):
    keys: tuple[str, ...]
    block: int
    number: int
    field: Field


def tables_of(document: Document) -> list[Table]:
    """Rows that follow each other, or that one key lists, are one table."""
    tables: dict[object, Table] = {}
    fields: dict[Row, list[_Entry]] = {}
    above: list[tuple[int, Row]] = []
    heading, run, origin = "", 0, 0
    for position, block in enumerate(document.blocks):
        heading, origin = (heading if block.origin == origin else ""), block.origin
        if block.kind is not Kind.RECORD:
            heading, run = (block.text if block.kind is Kind.HEADING else heading), run + 1
        elif block.fields:
            path = _path(block)
            shape = [each.keys for each in block.fields] if block.fields[0].place.cell else []
            words = read_key(path[-1]).words if path else ()
            table = tables.setdefault((run, path, tuple(shape)), Table(words, heading))
            table.notes += _texts_beside(document, position)
            above = [(level, row) for level, row in above if level < block.level]
            row = table.add_row(above[-1][1] if above else None)
            above.append((block.level, row))
            fields[row] = [
                _Entry(f.keys or ("",), position, n, f) for n, f in enumerate(block.fields)
            ]
    for table in tables.values():
        _fill(table, fields)
    return [_turned(table) if _lies_on_its_side(table) else table for table in tables.values()]


def _texts_beside(document: Document, position: int) -> list[str]:
    """The text before a record and the paragraph after it. Inside a table there are none."""
    origin, blocks = document.blocks[position].origin, document.blocks
    before = [b for b in blocks[max(position - 1, 0) : position] if b.kind is not Kind.RECORD]
    after = [b for b in blocks[position + 1 : position + 2] if b.kind is Kind.PARAGRAPH]
    return [block.text for block in (*before, *after) if block.origin == origin]


def _lies_on_its_side(table: Table) -> bool:
    """Whether rows are properties and columns are things or years, as in a company's accounts."""
    first, *others = table.columns
    if table.naming != [first] or not others or not next(table.cells(first)).field.place.cell:
        return False
    if not words_of("property key").isdisjoint(first.key.words):
        return True
    is_dated = all(re.fullmatch(r"(FY ?)?(19|20)\d\d|Q[1-4].*", c.header) for c in others)
    return not first.key.words and (is_dated or all(_is_mixed(table, c) for c in others))


def _is_mixed(table: Table, column: Column) -> bool:
    values = (cell.value for cell in table.cells(column) if cell.value is not None)
    return len({type(v) is bool or re.sub(r"[\d.,]", "", str(v)) for v in values}) > 1


def _turned(table: Table) -> Table:
    """The same cells, with a row for each column. A header is cited as the first cell under it."""
    first, *others = table.columns
    turned, fields = Table(table.words, table.heading, table.notes), {}
    for column in others:
        cells = [(row.cell(first), row.cells[column][0]) for row in table.rows]
        entries = [_Entry((str(n.value),), c.block, c.number, c.field) for n, c in cells if n]
        if not words_of("wrapping key").issuperset(column.key.words):
            name = Field(("",), " ".join(column.written), entries[0].field.place)
            entries.insert(0, entries[0]._replace(keys=("",), field=name))
        fields[turned.add_row(None)] = entries
    _fill(turned, fields)
    return turned


def _path(block: Block) -> tuple[str, ...]:
    """The keys that lead to a record: ("items",) for the one at /items/0."""
    first = block.fields[0]
    steps = first.place.pointer.split("/")[1:]
    while steps and steps[-1].isdigit() and steps[-1:] != list(first.keys[-1:]):
        steps.pop()
    return tuple(step for step in steps[: len(steps) - len(first.keys)] if not step.isdigit())


def _fill(table: Table, fields: dict[Row, list[_Entry]]) -> None:
    paths = dict.fromkeys(entry.keys for row in table.rows for entry in fields[row])
    names = {read_key(key).words for path in paths for key in path}
    openings = Counter(words[0] for words in names if len(words) > 1)
    columns = {path: _column(path, openings) for path in paths}
    table.columns = list(columns.values())
    for row in table.rows:
        for keys, block, number, each in fields[row]:
            cell = Cell(row, columns[keys], block, number, each)
            row.cells.setdefault(cell.column, []).append(cell)


def _column(path: tuple[str, ...], openings: Counter[str]) -> Column:
    """A noun that starts several keys, as in `BusinessParking` and `BusinessStars`, says whose
    they are. A key such as "value" gives way to the one that holds it."""

    def shared(words: tuple[str, ...]) -> int:
        return int(len(words) > 1 and openings[words[0]] > 1)

    keys = [read_key(key) for key in path]
    telling = [key for key in keys if not words_of("wrapping key").issuperset(key.words)]
    is_kept = keys[-1] in telling or not telling or keys[-1].words != ("value",)
    *outer, last = (
        [*(key for key in telling if key is not keys[-1]), keys[-1]] if is_kept else telling
    )
    words = tuple(word for key in outer for word in key.words[shared(key.words) :])
    return Column(path, last, words, shared(last.words))
