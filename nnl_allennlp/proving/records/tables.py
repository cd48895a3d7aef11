"""Tables of records, whose rows have names and whose columns have words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from nnl_allennlp.documents.document import Field, Value
from nnl_allennlp.proving.records.keys import Key
from nnl_allennlp.proving.records.words import is_participle, words_of

LONGEST_VALUE = 12  # words; a longer text with a full stop is prose
_MOST_NAMES = 3  # columns that it takes to name a row
_FIGURE = re.compile(r"[-+<>~(]?(?:[A-Z]{0,3}[$€£¥₹]|[A-Z]{3} )? ?\d[\d.,]*(?:\W.*|[a-zA-Z]{1,3})?")
_ADDRESS = re.compile(r"\d+\w? (?:[A-Z]\.? )?[A-Z][a-z]+,? [A-Z]")  # "31 W Elm St"
_SCALE = re.compile(r"(?:\bin |[$€£(] ?)(?:\w{3} )?(thousands|millions|billions)\b")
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

    @cached_property
    def is_code(self) -> bool:
        """Whether its values identify, as those of `order_id` do."""
        return not words_of("code key").isdisjoint(self.key.words[-1:])

    @cached_property
    def is_role(self) -> bool:
        """Whether it matters which side of the key a name stands on, as with `manager`."""
        words = [word for word in self.key.words if word not in ("name", "id")]
        plain = words_of("period key") | words_of("quality key") | words_of("place key")
        if not words or words[-1] in plain or words[-1] in words_of("code key"):
            return False
        is_linking = words[-1].endswith(("er", "or")) or words[-1] in words_of("preposition")
        return is_linking or is_participle(words[-1]) or not words_of("role key").isdisjoint(words)

    @cached_property
    def is_money(self) -> bool:
        """As `unit_price`, `price.net` and `hourly_rate` are, but not `tax_rate`."""
        money, words = words_of("money key"), (*self.outer, *self.key.words)
        linked = (word for word, link in pairwise(self.key.words) if link in ("per", "of", "in"))
        head = next(linked, words[-1] if words else "")
        if head in words_of("money part"):
            return not money.isdisjoint(words)
        return head in money or (head == "rate" and bool(self.key.period))


class Cell(NamedTuple):
    row: Row
    column: Column
    block: int  # its position in the document
    number: int  # of the field in its block
    field: Field

    @property
    def value(self) -> Value:
        return self.field.value

    @property
    def truth(self) -> bool | None:
        """What `true`, "No" or "included" says. Any other value says neither."""
        if not isinstance(self.value, str):
            return self.value if isinstance(self.value, bool) else None
        word = "" if self.value == "NO" else self.value.lower()  # Norway
        is_granted = word in words_of("granting value")
        return is_granted if is_granted or word in words_of("denying value") else None

    @property
    def unit_names(self) -> list[str]:
        """The values of fields such as `currency` and `unit` that apply to this one."""
        scale = self.row.table.scale_word
        is_scaled = scale and (self.column.is_money or re.search("[$€£¥]", str(self.value)))
        return ([scale] if is_scaled else []) + [
            str(unit.value)
            for row in self.row.lineage
            for column in row.table.unit_columns
            if (unit := row.cell(column)) and column is not self.column
            if (self.column.is_money if "currency" in column.key.words else row is self.row)
        ]

    @property
    def is_prose(self) -> bool:
        text = self.value
        is_long = isinstance(text, str) and text.count(" ") >= LONGEST_VALUE
        return is_long and bool(re.search(r"[a-z]{2}[.!?](\s|$)|( [a-z']+){6}", str(text)))

    @property
    def is_label(self) -> bool:
        """Whether its value could name something, and is no amount."""
        if isinstance(self.value, str):
            is_name = _fitness_to_name(self.column) < 0 or self.column.is_code
            is_name = is_name or bool(_ADDRESS.match(self.value))
            return not self.is_prose and (is_name or not _FIGURE.fullmatch(self.value))
        is_period = not words_of("period key").isdisjoint(self.column.key.words[-1:])
        is_period = is_period and (len(self.column.key.words) == 1 or self.value in _YEARS)
        return type(self.value) is int and (self.column.is_code or is_period)


@dataclass(eq=False)
class Row:
    table: Table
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

    @cached_property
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
    notes: list[str] = field(default_factory=list)  # the texts just before it and just after
    rows: list[Row] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)

    def add_row(self, parent: Row | None) -> Row:
        self.rows.append(Row(self, parent, len(self.rows) + 1))
        return self.rows[-1]

    def cells(self, column: Column) -> Iterator[Cell]:
        return (cell for row in self.rows for cell in row.cells.get(column, ()))

    @cached_property
    def naming(self) -> list[Column]:
        """The columns that tell the rows apart, such as the region and the quarter."""
        labels = sorted(filter(self._has_labels, self.columns), key=_fitness_to_name)
        if len(self.rows) == 1:
            return [c for c in labels if _fitness_to_name(c) < 2 or self._leads_with_name(c)][:1]
        chosen: list[Column] = []
        for column in labels:
            if len(chosen) < _MOST_NAMES and self._kinds([*chosen, column]) > self._kinds(chosen):
                chosen.append(column)
        return chosen

    @cached_property
    def scale_word(self) -> str:
        """The "thousands" of a caption such as "In thousands of dollars"."""
        found = _SCALE.search(" ".join([self.heading, *self.notes]).lower())
        return found[1] if found else ""

    @property
    def is_timed(self) -> bool:
        """Whether its rows are named by periods or dates."""
        keys = {word for column in self.naming for word in column.key.words}
        return not keys.isdisjoint({"date", *words_of("period key")})

    @cached_property
    def plain_rows(self) -> list[Row]:
        """All but those that sum up the others."""
        return [row for row in self.rows if not row.is_total]

    @cached_property
    def truth_columns(self) -> list[Column]:
        """Those that say yes or no in some row, or nothing in any."""
        return [
            column
            for column in self.columns
            if any(cell.truth is not None for cell in self.cells(column))
            or all(cell.value is None for cell in self.cells(column))
        ]

    @cached_property
    def text_columns(self) -> list[Column]:
        plain = (column for column in self.columns if column not in self.truth_columns)
        return [c for c in plain if any(cell.is_label for cell in self.cells(c))]

    @cached_property
    def unit_columns(self) -> list[Column]:
        """Those that give the unit of other cells."""
        names = (("currency",), ("currency", "code"), ("unit",))
        return [column for column in self.columns if column.key.words in names]

    def _leads_with_name(self, column: Column) -> bool:
        """As {"flight": "NK 482", ...} does, but not {"status": "Late"} or {"owner": "Ann"}."""
        cell = next(self.cells(column))
        is_plain = len(column.key.words) == 1 and not column.is_role
        is_plain = is_plain and column.key.words[0] not in words_of("quality key") - {"plan"}
        is_name = is_plain and str(cell.value)[0].isupper() and column not in self.unit_columns
        return column is self.columns[0] and bool(is_name or cell.field.place.cell)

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
