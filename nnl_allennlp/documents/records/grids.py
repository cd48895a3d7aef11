"""A grid of cells as records, with what people put around a table: titles, gaps and notes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nnl_allennlp.documents.document import Block, Field, Kind
from nnl_allennlp.documents.records.blocks import Home, record_block
from nnl_allennlp.documents.records.cells import Spelling, is_figure
from nnl_allennlp.logic.evidence import Place
from nnl_allennlp.logic.proof import Span

TITLE_LEVEL = 6  # a table's title lies under any heading of the document around it
_LONGEST_LABEL = 4  # words; a longer text, alone in its row, is a note


class Cell(NamedTuple):
    """A cell's clean text, and where it stands in its origin's text."""

    text: str
    span: Span | None = None


class _Row(NamedTuple):
    number: int
    cells: dict[int, Cell]  # those that are filled, by column
    follows_gap: bool

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells.values()]

    @property
    def is_lone(self) -> bool:
        """Whether it holds one text, which may be merged across the columns."""
        return len(self.cells) == 1 or (len(set(self.texts)) == 1 and not self.figures)

    @property
    def figures(self) -> set[int]:
        return {column for column, cell in self.cells.items() if is_figure(cell.text)}


def records_of_grid(
    grid: Sequence[Sequence[Cell]],
    home: Home,
    sheet: str = "",
    has_header: bool | None = None,
    may_have_commas: bool = False,
) -> tuple[Block, ...]:
    """A record for each row under the header, whose cells are named as a spreadsheet's: "B4".

    `has_header` is for a format that marks its header. A merged cell is given in each place.
    `may_have_commas` is for a file from where the decimal mark may be a comma.
    """
    home.check_size(len(grid) - 1, sum(map(len, grid)))
    rows = list(_filled_rows(grid))
    reader = _Reader(home, f"{sheet}!" if sheet else "", _spellings(rows, home, may_have_commas))
    return tuple(block for table in _tables(rows) for block in reader.blocks(table, has_header))


def _spellings(rows: list[_Row], home: Home, may_have_commas: bool) -> dict[int, Spelling]:
    """That of each column. A figure that could be read in two ways is refused."""
    columns = defaultdict(list)
    for row in rows:
        for column, cell in row.cells.items():
            columns[column].append((row.number, cell.text))
    own = {column: Spelling.of(text for _, text in cells) for column, cells in columns.items()}
    whole = Spelling.of(text for row in rows for text in row.texts)
    spellings = {column: spelling.within(whole) for column, spelling in own.items()}
    for column, spelling in spellings.items():
        for number, text in columns[column] if may_have_commas or spelling.is_mixed else ():
            if spelling.is_ambiguous(text):
                raise home.error(
                    f"the point in {text!r} may mark decimals or thousands; "
                    "save the table with decimal points only, and without thousands marks",
                    f"row {number}",
                )
    return spellings


def _filled_rows(grid: Sequence[Sequence[Cell]]) -> Iterator[_Row]:
    previous = 0
    for number, cells in enumerate(grid, start=1):
        trimmed = (Cell(cell.text.strip(), cell.span) for cell in cells)
        filled = {column: cell for column, cell in enumerate(trimmed) if cell.text}
        if any(not cell.text.startswith("```") for cell in filled.values()):  # a copied fence
            yield _Row(number, filled, number > previous + 1)
            previous = number


def _tables(rows: list[_Row]) -> Iterator[list[_Row]]:
    """After a gap, a row of words above a row with figures starts another table."""
    start, gap, has_figures = 0, None, False
    for index, row in enumerate(rows):
        gap = index if row.follows_gap and gap is None else gap
        if row.is_lone:
            continue
        is_header = not row.figures and any(below.figures for below in rows[index + 1 : index + 2])
        if gap is not None and has_figures and is_header:
            yield rows[start:gap]
            start, has_figures = gap, False
        gap, has_figures = None, has_figures or bool(row.figures)
    if rows:
        yield rows[start:]


def _first_full_row(rows: list[_Row]) -> int:
    """What is narrower than most rows is a title. A header may leave its corner empty."""
    wide = [row for row in rows if not row.is_lone]
    if not wide:
        return 0
    usual = max(Counter(len(row.cells) for row in wide).items(), key=lambda pair: pair[::-1])[0]
    left = min(min(row.cells) for row in wide)
    return next(
        index
        for index, row in enumerate(rows)
        if not row.is_lone and len(row.cells) + (left not in row.cells) >= usual
    )


def _is_header(row: _Row) -> bool:
    """Figures name columns only in a run, as years and sizes do."""
    figures = [row.cells[column].text for column in sorted(row.figures)]
    if not all(text.isdigit() for text in figures):
        return len(figures) > 1 and len({text.lstrip("0123456789") for text in figures}) == 1
    numbers = [int(text) for text in figures]
    are_years = all(1900 <= number <= 2100 for number in numbers)
    return are_years or (len(numbers) > 2 and numbers == sorted(set(numbers)))


def _column_name(column: int) -> str:
    rest, last = divmod(column, 26)
    return (_column_name(rest - 1) if rest else "") + chr(ord("A") + last)


class _Reader(NamedTuple):
    home: Home
    sheet: str
    spellings: dict[int, Spelling]

    def blocks(self, rows: list[_Row], has_header: bool | None) -> Iterator[Block]:
        first = _first_full_row(rows)
        for row in rows[:first]:
            yield self._text(row, Kind.HEADING if row.is_lone else Kind.PARAGRAPH)
        rows = rows[first:]
        if has_header is None:
            has_header = len(rows) > 1 and _is_header(rows[0])
        if has_header:
            yield from self._under_header(rows)
        elif all(len(row.cells) == 2 for row in rows):  # a key and its value in each row
            yield record_block(map(self._pair, rows), self.home)
        else:
            yield from (self._record(row, dict.fromkeys(row.cells, ("",))) for row in rows)

    def _under_header(self, rows: list[_Row]) -> Iterator[Block]:
        has_groups = len(set(rows[0].texts)) < len(rows[0].texts)
        depth = 2 if has_groups and len(rows) > 2 and _is_header(rows[1]) else 1
        header, body = rows[:depth], rows[depth:]
        keys = {
            column: tuple(dict.fromkeys(r.cells[column].text for r in header if column in r.cells))
            or ("",)
            for column in sorted({column for row in rows for column in row.cells})
        }
        if not body:
            yield self._text(rows[0], Kind.PARAGRAPH)
        for row in body:
            is_long = len(row.texts[0].split()) > _LONGEST_LABEL
            if len(keys) > 1 and row.is_lone and (is_long or row.follows_gap):
                yield self._text(row, Kind.PARAGRAPH)
            elif row.texts != header[0].texts:  # as printed again on each page
                yield self._record(row, keys)

    def _record(self, row: _Row, keys: dict[int, tuple[str, ...]]) -> Block:
        return record_block((self._field(row, column, keys[column]) for column in keys), self.home)

    def _pair(self, row: _Row) -> Field:
        return self._field(row, max(row.cells), (row.texts[0].removesuffix(":"),))

    def _field(self, row: _Row, column: int, keys: tuple[str, ...]) -> Field:
        cell = row.cells.get(column, Cell(""))
        place = Place(self.home.name, cell=f"{self.sheet}{_column_name(column)}{row.number}")
        return Field(keys, self.spellings[column].value_of(cell.text), place, cell.span)

    def _text(self, row: _Row, kind: Kind) -> Block:
        cells = list(row.cells.values())[: 1 if row.is_lone else None]
        anchors, offset = [], 0
        for cell in cells:
            if cell.span:
                anchors.append((offset, cell.span[0]))
            offset += len(cell.text) + 1
        text = " ".join(cell.text for cell in cells)
        level = TITLE_LEVEL if kind is Kind.HEADING else 0
        return Block(kind, text, self.home.origin, tuple(anchors), level)
