"""Reads a PDF's paragraphs, headings and tables from where its lines stand."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.drafts import Draft
from nnl_allennlp.documents.formats.pdf_lines import (
    Line,
    Row,
    columns_of,
    lines_of,
    rows_of,
    runs_of,
)
from nnl_allennlp.documents.formats.pdf_words import Page, read_pages
from nnl_allennlp.documents.layout.line_ends import is_stopped
from nnl_allennlp.documents.layout.numbering import is_marker
from nnl_allennlp.documents.layout.pages import furniture
from nnl_allennlp.documents.traced import Traced
from nnl_allennlp.errors import InputError

_LARGER = 1.1  # than the body's type, for a heading
_WIDER_PITCH = 1.15  # than the usual one, between paragraphs
_NARROWEST_COLUMN = 14  # ems
_MARGIN = 45  # points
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
    if slanting := [n for n, page in enumerate(pages, 1) if page.has_slanting_text]:
        warnings.append(
            f"{name}: text at an angle, such as a watermark, is not read; see page {slanting[0]}."
        )
    lines = [lines_of(page, number) for number, page in enumerate(pages)]
    reader = _Reader([line for page in lines for line in page])
    drafts = list(reader.drafts(list(reader.without_furniture(lines, pages))))
    return Pdf(drafts, reader.page_starts, warnings)


def _is_scan(page: Page) -> bool:
    return not page.words and (page.has_picture or bool(page.drawings))


class _Reader:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.page_starts: list[int] = []
        self._offset = 0
        sizes: Counter[int] = Counter()
        for line in lines:
            sizes[round(line.size)] += len(line.text)
        self._body = max(sizes, key=sizes.__getitem__)
        self._heading_sizes = sorted((s for s in sizes if s > _LARGER * self._body), reverse=True)
        pitches = [_pitch(a, b) for a, b in pairwise(lines) if not is_stopped(a.text)]
        usual = Counter(round(pitch, 1) for pitch in pitches if 0.9 < pitch < 2.6)
        self._pitch = min((p for p in usual if 3 * usual[p] >= max(usual.values())), default=1.2)

    def without_furniture(self, lines: list[list[Line]], pages: list[Page]) -> Iterator[Line]:
        """A running head that is set in several pieces is one line."""
        heights = [sorted({round(ln.baseline) for ln in page}, reverse=True) for page in lines]
        texts = [
            [" ".join(ln.text for ln in page if round(ln.baseline) == y) for y in ys]
            for page, ys in zip(lines, heights, strict=True)
        ]
        dropped = {(page, heights[page][line]) for page, line in furniture(texts)}
        for line in chain.from_iterable(lines):
            is_repeated = (line.page, round(line.baseline)) in dropped
            if not self._is_furniture(line, is_repeated, pages[line.page]):
                yield line

    def _is_furniture(self, line: Line, is_repeated: bool, page: Page) -> bool:
        """Small print at the very edge is, even on a single page. A heading that recurs is not."""
        distance = min(page.paper.top - line.baseline, line.baseline - page.paper.bottom)
        if distance >= _MARGIN:
            return is_repeated and not self._level(line)
        is_slight = line.text.isdigit() or (self._is_small(line) and not is_stopped(line.text))
        return is_repeated or is_slight

    def drafts(self, lines: Sequence[Line]) -> Iterator[Draft]:
        prose: list[Line] = []
        for rows in runs_of(rows_of(lines)):
            if len(rows) > 1:
                yield from self._paragraphs(prose)
                yield self._table(rows)
                prose = []
            else:
                prose += chain.from_iterable(rows[0])
        yield from self._paragraphs(prose)

    def _table(self, rows: list[Row]) -> Draft:
        edges = [left for left, _ in columns_of(rows)]
        grid = [[Traced.added("")] * len(edges) for _ in rows]
        for cells, row in zip(grid, rows, strict=True):
            for cell in row:
                column = bisect_right(edges, cell[0].left) - 1
                cells[column] = Traced.join([self._traced(line) for line in cell], "\n")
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
        if above.page == below.page and abs(_pitch(above, below)) < 0.5:
            return False
        styles = {(self._level(ln), ln.is_bold, self._is_small(ln)) for ln in (above, below)}
        return len(styles) > 1 or not 0 < _pitch(above, below) < _WIDER_PITCH * self._pitch

    def _paragraph(self, lines: list[Line]) -> Draft:
        """A line that hangs under an item's text is given an indent, as it has in plain text."""
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        hangs = [ln.left > left + ln.size / 2 and not is_marker(ln.text.split()[0]) for ln in lines]
        texts = [self._traced(ln, hang) for ln, hang in zip(lines, hangs, strict=True)]
        if (level := self._level(lines[0])) and not lines[-1].text.endswith((".", ":")):
            return Draft(Kind.HEADING, texts, level)
        full = {
            number
            for number, (above, below) in enumerate(pairwise(lines))
            if above.right + 2 * above.size + below.first_word_width > right
            and right - left > _NARROWEST_COLUMN * above.size
        }
        return Draft(Kind.PARAGRAPH, texts, full=full, is_note=self._is_small(lines[0]))

    def _level(self, line: Line) -> int:
        size = round(line.size)
        return self._heading_sizes.index(size) + 1 if size in self._heading_sizes else 0

    def _is_small(self, line: Line) -> bool:
        return _LARGER * line.size <= self._body

    def _traced(self, line: Line, indent: int = 0) -> Traced:
        start, text = self._offset, " " * indent + line.text
        self.page_starts += [start] * (line.page + 1 - len(self.page_starts))
        self._offset += len(text) + 1
        return Traced.at(text, start)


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
