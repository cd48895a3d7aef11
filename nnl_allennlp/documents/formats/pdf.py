"""Reads a PDF's paragraphs, headings and tables from where its lines stand."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.drafts import Draft
from nnl_allennlp.documents.formats.pdf_lines import Line, Row, columns_of, lines_of, rows_of
from nnl_allennlp.documents.formats.pdf_words import Page, read_pages
from nnl_allennlp.documents.layout.line_ends import is_stopped
from nnl_allennlp.documents.layout.numbering import is_marker
from nnl_allennlp.documents.layout.pages import furniture
from nnl_allennlp.documents.traced import Traced
from nnl_allennlp.errors import InputError

_LARGER = 1.1  # than the body's type, for a heading
_WIDER_PITCH = 1.15  # than the usual one, between paragraphs
_NARROWEST_COLUMN = 14  # ems
_SCANNED = "is a picture without text, as a scan is; run OCR on the file, for example with OCRmyPDF"


class Pdf(NamedTuple):
    """The drafts' offsets count the characters of all pages, which begin at `page_starts`."""

    drafts: list[Draft]
    page_starts: list[int]
    warnings: list[str]


def read_pdf(data: bytes, name: str) -> Pdf:
    pages = read_pages(data, name)
    if not any(page.words for page in pages):
        problem = "every page " + _SCANNED if any(map(_is_scan, pages)) else "it has no text"
        raise InputError(f"{name}: {problem}")
    warnings = [f"{name}: page {n} {_SCANNED}." for n, p in enumerate(pages, 1) if _is_scan(p)]
    lines = [lines_of(page) for page in pages]
    reader = _Reader([line for page in lines for line in page])
    page_starts, drafts = [], []
    for page in reader.without_furniture(lines):
        page_starts.append(reader.offset)
        drafts += reader.drafts(page)
    return Pdf(_with_tables_joined(drafts), page_starts, warnings)


def _is_scan(page: Page) -> bool:
    return not page.words and (page.has_picture or bool(page.drawings))


class _Reader:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.offset = 0
        sizes: Counter[int] = Counter()
        for line in lines:
            sizes[round(line.size)] += len(line.text)
        self._body = max(sizes, key=sizes.__getitem__)
        self._heading_sizes = sorted((s for s in sizes if s > _LARGER * self._body), reverse=True)
        pitches = [_pitch(a, b) for a, b in pairwise(lines) if not is_stopped(a.text)]
        usual = Counter(round(pitch, 1) for pitch in pitches if 0.9 < pitch < 2.6)
        self._pitch = min((p for p in usual if 3 * usual[p] >= max(usual.values())), default=1.2)

    def without_furniture(self, pages: list[list[Line]]) -> Iterator[list[Line]]:
        """A running head that is set in several pieces is one line."""
        heights = [sorted({round(line.baseline) for line in page}, reverse=True) for page in pages]
        texts = [
            [" ".join(ln.text for ln in page if round(ln.baseline) == y) for y in ys]
            for page, ys in zip(pages, heights, strict=True)
        ]
        dropped = {(page, heights[page][line]) for page, line in furniture(texts)}
        for number, page in enumerate(pages):
            yield [
                ln for ln in page if (number, round(ln.baseline)) not in dropped or self._level(ln)
            ]

    def drafts(self, lines: Sequence[Line]) -> Iterator[Draft]:
        prose: list[Line] = []
        for is_wide, group in groupby(rows_of(lines), key=lambda row: len(row) > 1):
            rows = list(group)
            if is_wide and len(rows) > 1 and len(columns_of(rows)) >= max(map(len, rows)):
                yield from self._paragraphs(prose)
                yield self._table(rows)
                prose = []
            else:
                prose += [line for row in rows for cell in row for line in cell]
        yield from self._paragraphs(prose)

    def _table(self, rows: list[Row]) -> Draft:
        edges = [left for left, _ in columns_of(rows)]
        grid = [[Traced.added("")] * len(edges) for _ in rows]
        for cells, row in zip(grid, rows, strict=True):
            for cell in row:
                column = bisect_right(edges, cell[0].left) - 1
                cells[column] = Traced.join([self._traced(line.text) for line in cell], "\n")
        is_bold = [all(cell[0].is_bold for cell in row) for row in rows[:2]]
        return Draft(Kind.RECORD, rows=grid, has_header=is_bold == [True, False] or None)

    def _paragraphs(self, lines: Sequence[Line]) -> Iterator[Draft]:
        start = 0
        for end in range(1, len(lines) + 1):
            if end == len(lines) or self._parts(lines[end - 1], lines[end]):
                yield self._paragraph(_on_whole_lines(lines[start:end]))
                start = end

    def _parts(self, above: Line, below: Line) -> bool:
        """Whether a paragraph ends between two lines."""
        is_alike = (self._level(above), above.is_bold) == (self._level(below), below.is_bold)
        return not is_alike or not -0.5 < _pitch(above, below) < _WIDER_PITCH * self._pitch

    def _paragraph(self, lines: list[Line]) -> Draft:
        """A line that hangs under an item's text is given an indent, as it has in plain text."""
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        hangs = [ln.left > left + ln.size / 2 and not is_marker(ln.text.split()[0]) for ln in lines]
        texts = [self._traced(" " * hang + ln.text) for ln, hang in zip(lines, hangs, strict=True)]
        if (level := self._level(lines[0])) and not lines[-1].text.endswith((".", ":")):
            return Draft(Kind.HEADING, texts, level)
        full = {
            number
            for number, (above, below) in enumerate(pairwise(lines))
            if above.right + above.size + below.first_word_width > right
            and right - left > _NARROWEST_COLUMN * above.size
        }
        return Draft(Kind.PARAGRAPH, texts, full=full)

    def _level(self, line: Line) -> int:
        size = round(line.size)
        return self._heading_sizes.index(size) + 1 if size in self._heading_sizes else 0

    def _traced(self, text: str) -> Traced:
        self.offset += len(text) + 1
        return Traced.at(text, self.offset - len(text) - 1)


def _pitch(above: Line, below: Line) -> float:
    return (above.baseline - below.baseline) / below.size


def _on_whole_lines(pieces: Sequence[Line]) -> list[Line]:
    """Joins the pieces of a line whose words are set far apart, as in justified text."""
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if _pitch(lines[-1], piece) < 0.5:
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {piece.text}", right=piece.right)
        else:
            lines.append(piece)
    return lines


def _with_tables_joined(drafts: Sequence[Draft]) -> list[Draft]:
    """A table goes on over the end of a page."""
    joined: list[Draft] = []
    for draft in drafts:
        if joined and draft.rows and [len(draft.rows[0])] == [len(r) for r in joined[-1].rows[:1]]:
            joined[-1].rows += draft.rows
        else:
            joined.append(draft)
    return joined
