"""Puts the words of a PDF's page together: into lines, and lines into the rows of tables."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from nnl_allennlp.documents.formats.pdf_words import Page, Word
from nnl_allennlp.documents.layout.numbering import is_marker

# Distances are in ems, that is in units of the size of the type.
_COLUMN_GAP = 0.9
_TIGHT_PITCH = 1.4  # from one line of a cell to the next
_TALLEST_CELL = 6  # lines
_RECENT_ROWS = 5  # that a new row must fit, besides the header
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ODD_BULLET = re.compile(r"^[\x7f\x95\ue000-\uf8ff](?= )")


@dataclass(frozen=True, slots=True)
class Line:
    """Words on one baseline with no wide gap between them."""

    text: str
    page: int  # counted from 0
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool
    first_word_width: float


Cell = list[Line]
Row = list[Cell]


def lines_of(page: Page, number: int) -> list[Line]:
    """In the order in which they were written to the file, which follows a page's columns."""
    level = [b for a, b in pairwise(page.words) if b.follows_space and a.baseline == b.baseline]
    has_spaces = 2 * sum(word.follows_jump for word in level) < len(level)  # TeX writes none
    runs: list[list[Word]] = []
    for word in _with_items_numbered(page.words):
        if runs and _goes_on(runs[-1], word, has_spaces):
            runs[-1].append(word)
        else:
            runs.append([word])
    return _downwards(_line(words, page, number) for words in runs)


def _downwards(lines: Iterable[Line]) -> list[Line]:
    """A line that was written late goes up its column, to where it stands."""
    ordered: list[Line] = []
    for line in lines:
        position = len(ordered)
        while position and _stands_over(line, ordered[position - 1]):
            position -= 1
        ordered.insert(position, line)
    return ordered


def _stands_over(line: Line, other: Line) -> bool:
    is_in_column = line.left < other.right and other.left < line.right
    return is_in_column and line.baseline > other.baseline + line.size / 2


def _with_items_numbered(words: list[Word]) -> Iterator[Word]:
    """Puts a full stop after a bare number that hangs before an item, if it has a sibling."""
    hanging = {
        index: int(word.text)
        for index, (word, following) in enumerate(pairwise(words))
        if word.text.isdecimal()
        and len(word.text) < 3
        and (not index or words[index - 1].baseline > word.baseline + word.size / 2)
        and following.text[0].isupper()
        and 0.5 < (following.left - word.right) / word.size < 2.5
        and not any(
            later.follows_jump and later.baseline == following.baseline
            for later in words[index + 2 : index + 12]
        )
    }
    numbers = set(hanging.values())
    for index, word in enumerate(words):
        is_item = index in hanging and not numbers.isdisjoint(
            (hanging[index] - 1, hanging[index] + 1)
        )
        yield word._replace(text=f"{word.text}.") if is_item else word


def _goes_on(run: list[Word], word: Word, has_spaces: bool) -> bool:
    size = max(run[-1].size, word.size)
    gap = (word.left - run[-1].right) / size
    is_level = abs(word.baseline - run[-1].baseline) < 0.6 * size
    is_apart = gap > _COLUMN_GAP or (has_spaces and word.follows_jump and gap > 0.2)
    return is_level and gap > -1 and (not is_apart or (len(run) < 5 and is_marker(_text(run))))


def _line(words: list[Word], page: Page, number: int) -> Line:
    main = max(words, key=lambda word: len(word.text))
    text = _text(words)
    if not is_marker(text.split()[0]) and _has_drawn_bullet(words[0], page):
        text = f"• {text}"
    left, right = words[0].left, words[-1].right
    width = next((word.left for word in words[1:] if word.follows_space), right) - left
    is_bold = all(word.is_bold for word in words if word is main or word.text.isalpha())
    return Line(text, number, left, right, main.baseline, main.size, is_bold, width)


def _text(words: list[Word]) -> str:
    main = max(words, key=lambda word: word.size)
    pieces, right = [], words[0].left
    for word in words:
        is_raised = word.size < 0.9 * main.size and word.baseline > main.baseline + 0.15 * main.size
        is_apart = word.left - right > 0.2 * main.size or (word.follows_space and not is_raised)
        text = word.text.translate(_RAISED) if is_raised else word.text
        pieces.append(f" {text}" if is_apart else text)
        right = word.right
    return _ODD_BULLET.sub("•", "".join(pieces).strip() + " ").strip()


def _has_drawn_bullet(word: Word, page: Page) -> bool:
    return any(
        0.15 < (box.right - box.left) / word.size < 0.6
        and 0.15 < (box.top - box.bottom) / word.size < 0.6
        and 0 < (word.left - box.right) / word.size < 2
        and -0.1 < (box.bottom - word.baseline) / word.size < 0.5
        for box in page.drawings
    )


def rows_of(lines: Sequence[Line]) -> Iterator[Row]:
    """Lines that stand side by side. Ordinary text comes as rows of one cell."""
    row: Row = []
    for line in lines:
        if row and _is_under(row[-1][-1], line):
            row[-1].append(line)
        elif row and _is_beside(row[-1], line):
            row.append([line])
        else:
            if row:
                yield row
            row = [[line]]
    if row:
        yield row


def _is_under(above: Line, line: Line) -> bool:
    is_aligned = abs(line.left - above.left) < above.size / 2
    is_alike = (line.is_bold, round(line.size)) == (above.is_bold, round(above.size))
    return is_aligned and is_alike and 0 < above.baseline - line.baseline < _TIGHT_PITCH * line.size


def _is_beside(cell: Cell, line: Line) -> bool:
    reach = _TALLEST_CELL * line.size / 2
    is_level = cell[-1].baseline - line.size < line.baseline < cell[0].baseline + reach
    is_right = line.left > max(other.right for other in cell)
    return line.page == cell[0].page and is_level and is_right and len(cell) <= _TALLEST_CELL


def runs_of(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Rows that share their columns. A run of several is a table."""
    run: list[Row] = []
    for row in rows:
        if len(run) == 1 and len(run[0]) == len(row) > 1:
            run = [_stretched(run[0], row)]
        both = [*run[:1], *run[1:][-_RECENT_ROWS:], row]
        are_wide = all(len(cells) > 1 for cells in both)
        if run and not (are_wide and max(map(len, both)) == len(columns_of(both))):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def _stretched(header: Row, row: Row) -> Row:
    """A header that is centred over cells that are not, widened so that it covers them."""
    edges = [
        (min(line.left for line in cells), max(line.right for line in cells))
        for cells in (above + below for above, below in zip(header, row, strict=True))
    ]
    if any(right > left for (_, right), (left, _) in pairwise(edges)):
        return header
    return [
        [replace(line, left=left, right=right) for line in cell]
        for cell, (left, right) in zip(header, edges, strict=True)
    ]


def columns_of(rows: Sequence[Row]) -> list[tuple[float, float]]:
    """The left and right edge of each column, as far as the cells show them."""
    columns: list[tuple[float, float]] = []
    for left, right in sorted((ln.left, ln.right) for row in rows for cell in row for ln in cell):
        if columns and left < columns[-1][1]:
            columns[-1] = columns[-1][0], max(right, columns[-1][1])
        else:
            columns.append((left, right))
    return columns
