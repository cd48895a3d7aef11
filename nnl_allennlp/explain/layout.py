"""A document as a page shows it: headings, paragraphs, lists, tables and page numbers."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from nnl_allennlp.documents.document import Block, Kind
from nnl_allennlp.explain.citations import source_name
from nnl_allennlp.explain.passages import Passage, Passages, Stretch

_ROWS_SHOWN = 200  # of a longer table, besides the rows that are marked


class Mark(NamedTuple):
    """Stretches to highlight. `note` is whatever the template says about them."""

    stretches: Sequence[Stretch]
    note: Any


class Run(NamedTuple):
    """Text that is marked throughout, or not at all. A mark may take several runs."""

    text: str
    note: Any = None
    is_first: bool = False
    is_last: bool = False


class Divider(NamedTuple):
    kind: str  # "origin" or "page"
    text: str


class Text(NamedTuple):
    kind: str  # of the block
    block: Block
    runs: list[Run]


class Table(NamedTuple):
    header: list[str]  # empty for one record, whose rows each begin with a key
    rows: list[list[list[Run]]]
    left_out: int = 0
    level: int = 0
    kind: str = "table"


class Marking:
    """Cuts passages into runs at the ends of marks. Of two that overlap, the first wins."""

    def __init__(self, marks: Iterable[Mark]) -> None:
        self._cuts: dict[tuple[int, int], list[tuple[int, int, Run]]] = defaultdict(list)
        for stretches, note in marks:
            for number, (passage, start, end) in enumerate(stretches, 1):
                run = Run("", note, number == 1, number == len(stretches))
                self._cuts[passage.position].append((start, end, run))

    def has(self, passage: Passage) -> bool:
        return passage.position in self._cuts

    def runs(self, passage: Passage, start: int = 0, end: int | None = None) -> list[Run]:
        text, runs, position = passage.text[:end], [], start
        for first, last, run in sorted(self._cuts.get(passage.position, ()), key=lambda c: c[:2]):
            first = max(first, position)
            runs += [Run(text[position:first]), run._replace(text=text[first:last])]
            position = max(first, last)
        return [*runs, Run(text[position:])]


def lay_out(passages: Passages, marks: Iterable[Mark]) -> Iterator[Divider | Text | Table]:
    document, marking = passages.document, Marking(marks)
    blocks = [passages.of_block[number] for number in sorted(passages.of_block)]
    for origin, its_blocks in groupby(blocks, lambda block: block[0].block.origin):
        if len(document.origins) > 1:
            yield Divider("origin", source_name(document.origins[origin].name or str(origin + 1)))
        yield from _origin(its_blocks, marking)


def _origin(blocks: Iterable[list[Passage]], marking: Marking) -> Iterator[Divider | Text | Table]:
    page = None
    for (new_page, level), run in groupby(blocks, _page_and_nesting):
        if new_page and new_page != page:
            yield Divider("page", f"Page {(page := new_page)}")
        if level is None:
            yield from (
                Text(each.block.kind.value, each.block, marking.runs(each)) for [each] in run
            )
        else:
            yield from (_table(list(rows), marking, level) for _, rows in groupby(run, _keys))


def _page_and_nesting(passages: list[Passage]) -> tuple[int | None, int | None]:
    block = passages[0].block
    return block.page, block.level if block.kind is Kind.RECORD and block.fields else None


def _keys(record: list[Passage]) -> list[str]:
    return [" › ".join(field.keys) for field in record[0].block.fields]


def _is_row(record: Block) -> bool:
    """Whether its fields are cells that stand side by side, as B4 and C4 do."""
    numbers = {re.sub(r"\D", "", field.place.cell) for field in record.fields}
    return len(numbers) == 1 and numbers != {""}


def _table(records: list[list[Passage]], marking: Marking, level: int) -> Table:
    """Records with the same keys are rows. A lone object is listed key by key."""
    keys = _keys(records[0])
    if len(records) == 1 and not _is_row(records[0][0].block):
        pairs = zip(keys, records[0], strict=True)
        return Table([], [[[Run(key)], marking.runs(value)] for key, value in pairs], level=level)
    rows = [
        [marking.runs(cell) for cell in record]
        for number, record in enumerate(records)
        if number < _ROWS_SHOWN or any(map(marking.has, record))
    ]
    return Table(keys, rows, len(records) - len(rows), level)
