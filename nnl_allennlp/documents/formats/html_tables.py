"""The grid of an HTML table, with a merged cell in each place that it covers."""

from __future__ import annotations

from typing import Any

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.drafts import Draft
from nnl_allennlp.documents.traced import Traced

_WIDEST_SPAN = 50
_PAGE_PARTS = ("table", "h1", "h2", "h3", "blockquote")


def holds_data(table: Any) -> bool:
    """Whether it has rows of several cells, and does not merely lay out a page or an email."""
    if table.get("role") == "presentation" or table.find(_PAGE_PARTS):
        return False
    rows = len(table.find_all("tr"))
    return 1 < rows < len(table.find_all(("td", "th")))


class Grid:
    def __init__(self) -> None:
        self.rows: list[dict[int, list[Traced]]] = []  # the lines of each cell, by column
        self._cell: list[Traced] = []
        self._column = 0
        self._reaching_down: dict[int, tuple[int, list[Traced]]] = {}  # by column: to which row
        self._header_tags: set[str] = set()

    def open(self, element: Any) -> None:
        """Begins a row or a cell."""
        if element.name == "tr" or not self.rows:
            number, self._column = len(self.rows), 0
            self.rows.append(
                {c: cell for c, (end, cell) in self._reaching_down.items() if number < end}
            )
        if element.name != "tr":
            self._open_cell(element)

    def write(self, lines: list[Traced]) -> None:
        self._cell += lines

    def draft(self, is_quoted: bool) -> Draft:
        rows = [
            [Traced.join(row.get(column, ()), " ") for column in range(max(row, default=-1) + 1)]
            for row in self.rows
        ]
        has_header = self._header_tags == {"th"} or None
        return Draft(Kind.RECORD, rows=rows, has_header=has_header, is_quoted=is_quoted)

    def _open_cell(self, element: Any) -> None:
        row, self._cell = self.rows[-1], []
        if len(self.rows) == 1:
            self._header_tags.add(element.name)
        while self._column in row:
            self._column += 1
        end = len(self.rows) - 1 + _span(element, "rowspan")
        for column in range(self._column, self._column + _span(element, "colspan")):
            row[column] = self._cell
            self._reaching_down[column] = end, self._cell


def _span(cell: Any, attribute: str) -> int:
    value = cell.get(attribute, "")
    return min(max(int(value[:4]), 1), _WIDEST_SPAN) if value.isdecimal() else 1
