"""A document's records, gathered into tables whose rows have names and whose columns have words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nnl_allennlp.documents.document import Block, Document, Field, Kind, Value
from nnl_allennlp.proving.records.keys import Key, read_key
from nnl_allennlp.proving.records.words import words_of

LONGEST_VALUE = 12  # words; a longer text with a full stop is prose
_MOST_NAMES = 3  # columns that it takes to name a row
_FIGURE = re.compile(r"[-+<>~(]?(?:[A-Z]{0,3}[$€£¥₹]|[A-Z]{3} )? ?\d[\d.,]*(?:\W.*|[a-zA-Z]{1,3})?")
_YEARS = range(1000, 2200)


@dataclass(frozen=True, eq=False)
class Column:
    """`key` is the innermost of the field's keys, and `outer` has the words of the others."""

    written: tuple[str, ...]
    key: Key
    outer: tuple[str, ...]
    shared: int  # how many of the key's first words other keys start with too

    @property
    def own_words(self) -> tuple[str, ...]:
        return self.key.words[self.shared :]

    @property
    def header(self) -> str:
        return ".".join(self.written)

    @property
    def is_code(self) -> bool:
        """Whether its values identify, as those of `order_id` do."""
        return not words_of("code key").isdisjoint(self.key.words[-1:])


class Cell(NamedTuple):
    row: Row
    column: Column
    number: int  # of the field in its block
    field: Field

    @property
    def value(self) -> Value:
        return self.field.value

    @property
    def is_prose(self) -> bool:
        text = self.value
        is_long = isinstance(text, str) and text.count(" ") >= LONGEST_VALUE
        return is_long and bool(re.search(r"[a-z]{2}[.!?](\s|$)|( [a-z']+){6}", str(text)))

    @property
    def is_label(self) -> bool:
        """Whether its value could name something, and is no amount."""
        if isinstance(self.value, str):
            return not self.is_prose and (self.column.is_code or not _FIGURE.fullmatch(self.value))
        is_period = not words_of("period key").isdisjoint(self.column.key.words[-1:])
        is_period = is_period and (len(self.column.key.words) == 1 or self.value in _YEARS)
        return type(self.value) is int and (self.column.is_code or is_period)


@dataclass(eq=False)
class Row:
    table: Table
    block: int  # its position in the document
    parent: Row | None
    number: int  # in its table, from 1
    cells: dict[Column, list[Cell]] = field(default_factory=dict)  # several for a list's items

    def cell(self, column: Column) -> Cell | None:
        """The column's one value, if it is given."""
        cells = self.cells.get(column, ())
        return cells[0] if len(cells) == 1 and cells[0].value is not None else None

    @property
    def lineage(self) -> list[Row]:
        """The row and the records that it lies in, innermost first."""
        return [self, *(self.parent.lineage if self.parent else ())]

    @property
    def naming_cells(self) -> list[Cell]:
        return [cell for column in self.table.naming if (cell := self.cell(column))]

    @property
    def is_total(self) -> bool:
        labels = (str(cell.value).lower().rstrip(":") for cell in self.naming_cells)
        return len(self.table.rows) > 1 and not words_of("total row").isdisjoint(labels)


@dataclass(eq=False)
class Table:
    """Records of one kind. `words` are those of the key that lists them, such as "items"."""

    words: tuple[str, ...]
    heading: str
    rows: list[Row] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)

    def cells(self, column: Column) -> Iterator[Cell]:
        return (cell for row in self.rows for cell in row.cells.get(column, ()))

    @cached_property
    def naming(self) -> list[Column]:
        """The columns that tell the rows apart, such as the region and the quarter."""
        labels = sorted(filter(self._has_labels, self.columns), key=_fitness_to_name)
        if len(self.rows) == 1:
            is_grid = self.rows[0].cells and next(self.cells(self.columns[0])).field.place.cell
            return [
                c for c in labels if _fitness_to_name(c) < 2 or is_grid and c is self.columns[0]
            ][:1]
        chosen: list[Column] = []
        for column in labels:
            if len(chosen) < _MOST_NAMES and self._kinds([*chosen, column]) > self._kinds(chosen):
                chosen.append(column)
        return chosen

    @cached_property
    def unit_columns(self) -> list[Column]:
        """Those that give the unit of other cells."""
        names = (("currency",), ("currency", "code"), ("unit",))
        return [column for column in self.columns if column.key.words in names]

    def _has_labels(self, column: Column) -> bool:
        cells = [cell for row in self.rows if (cell := row.cell(column))]
        is_date = len(self.rows) > 1 and column is self.columns[0] and _are_dates(cells)
        is_full = 2 * len(cells) > len(self.rows)
        return is_full and not column.outer and (is_date or all(cell.is_label for cell in cells))

    def _kinds(self, columns: list[Column]) -> int:
        cells = ([row.cell(column) for column in columns] for row in self.rows)
        return len({tuple(cell and cell.value for cell in row) for row in cells})


def _are_dates(cells: list[Cell]) -> bool:
    return all(re.match(r"\d{4}-\d\d|\d{1,2}[/. ]\w+[/. ]\d{4}", str(cell.value)) for cell in cells)


def _fitness_to_name(column: Column) -> int:
    words = column.key.words
    if not words or (len(words) <= 2 and words[-1] in words_of("naming key")):
        return -1 if len(words) < 2 else 0
    return 1 if column.is_code and len(words) <= 2 else 2


def tables_of(document: Document) -> list[Table]:
    """Rows that follow each other, or that one key lists, are one table."""
    tables: dict[object, Table] = {}
    above: list[Row] = []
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
            above = [row for row in above if document.blocks[row.block].level < block.level]
            table.rows.append(
                Row(table, position, above[-1] if above else None, len(table.rows) + 1)
            )
            above.append(table.rows[-1])
    for table in tables.values():
        _fill(table, document)
    return list(tables.values())


def _path(block: Block) -> tuple[str, ...]:
    """The keys that lead to a record: ("items",) for the one at /items/0."""
    first = block.fields[0]
    steps = first.place.pointer.split("/")[1:]
    while steps and steps[-1].isdigit() and steps[-1:] != list(first.keys[-1:]):
        steps.pop()
    return tuple(step for step in steps[: len(steps) - len(first.keys)] if not step.isdigit())


def _fill(table: Table, document: Document) -> None:
    blocks = [document.blocks[row.block] for row in table.rows]
    paths = dict.fromkeys(each.keys or ("",) for block in blocks for each in block.fields)
    keys = {read_key(key).words for path in paths for key in path}
    openings = Counter(words[0] for words in keys if len(words) > 1)
    columns = {path: _column(path, openings) for path in paths}
    table.columns = list(columns.values())
    for row, block in zip(table.rows, blocks, strict=True):
        for number, each in enumerate(block.fields):
            column = columns[each.keys or ("",)]
            row.cells.setdefault(column, []).append(Cell(row, column, number, each))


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
