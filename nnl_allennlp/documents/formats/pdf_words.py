"""The words that a reader sees on each page of a PDF, and where they stand, from PDFium."""

from __future__ import annotations

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from nnl_allennlp.documents.limits import MAX_PAGES, MAX_WORDS, over_limit, too_long
from nnl_allennlp.errors import InputError

_PDFIUM = threading.Lock()  # it is not safe for threads
_LINE_END_HYPHENS = "\x02\ufffe"
# Digits are set apart, since a raised one may be a footnote mark.
_PIECE = re.compile(rf"\d+|[^\s\d{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?|[{_LINE_END_HYPHENS}]")
_SMALLEST_TYPE = 2.0  # points
_WHITE = 250
_STEEPEST = 0.2  # of a quarter turn, by which a word may slant from the others
_SAMPLED = 40  # characters that show which way a page's text runs
_MOST_DRAWINGS = 2_000  # on a page; more are a picture


class Box(NamedTuple):
    """In points, upwards from the foot of the page."""

    left: float
    bottom: float
    right: float
    top: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def turned(self, quarters: int) -> Box:
        """Turned clockwise about the origin."""
        box = self
        for _ in range(quarters):
            box = Box(box.bottom, -box.right, box.top, -box.left)
        return box


class Word(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool
    follows_space: bool
    follows_jump: bool  # no space is written before it; it was placed by itself


class Page(NamedTuple):
    words: list[Word]
    drawings: list[Box]
    has_picture: bool
    paper: Box
    has_slanting_text: bool  # such as a watermark, which is not among the words


def read_pages(data: bytes, name: str) -> list[Page]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > MAX_PAGES:
                raise over_limit(f"{name}: it", f"{MAX_PAGES:,} pages")
            return list(_pages(pdf, name))
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise InputError(f"{name}: it is encrypted; save a copy without a password") from error
        raise InputError(f"{name}: it is damaged, or is not a PDF; save it again") from error


def _pages(pdf: Any, name: str) -> Iterator[Page]:
    count = 0
    for page in pdf:
        with closing(page), closing(page.get_textpage()) as text:
            characters = range(text.count_chars())
            printed = "".join(chr(raw.FPDFText_GetUnicode(text, index)) for index in characters)
            if (count := count + len(printed.split())) > MAX_WORDS:
                raise too_long(f"text of {name}")
            yield _PageReader(page, text).read(printed)


class _PageReader:
    """Gives all positions as they are once the page is turned so that most of its text is level."""

    def __init__(self, page: Any, text: Any) -> None:
        self._text = text.raw
        count = text.count_chars()
        sample = Counter(round(self._slant(i)) % 4 for i in range(0, count, count // _SAMPLED + 1))
        self._turns = max(sample, key=sample.__getitem__, default=0)
        self._paper = Box(*page.get_bbox()).turned(self._turns)
        self._drawings = self._upright(_boxes(page, raw.FPDF_PAGEOBJ_PATH)[:_MOST_DRAWINGS])
        self._pictures = self._upright(
            _boxes(page, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM, raw.FPDF_PAGEOBJ_SHADING)
        )
        self._rules = [box for box in self._drawings if box.top - box.bottom < 3]
        self._rules += self._upright(_strikes(page))

    def read(self, printed: str) -> Page:
        words, has_slanting_text = [], False
        for piece in _PIECE.finditer(printed):
            if abs((self._slant(piece.start()) - self._turns + 2) % 4 - 2) > _STEEPEST:
                has_slanting_text = True
                continue
            word = self._word(piece)
            if self._is_seen(word, piece.start()) and not self._is_struck(word):
                words.append(word)
            elif words and abs(words[-1].baseline - word.baseline) < 1:  # it leaves no gap
                words[-1] = words[-1]._replace(right=word.right)
        return Page(words, self._drawings, bool(self._pictures), self._paper, has_slanting_text)

    def _upright(self, boxes: list[Box]) -> list[Box]:
        return [box.turned(self._turns) for box in boxes]

    def _matrix(self, index: int) -> Any:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._text, index, matrix)
        return matrix

    def _slant(self, index: int) -> float:
        """Of a character's baseline, in quarter turns anticlockwise."""
        matrix = self._matrix(index)
        return math.atan2(matrix.b, matrix.a) / (math.pi / 2)

    def _word(self, piece: re.Match[str]) -> Word:
        first, last = piece.start(), piece.end() - 1
        x, y, box, matrix = (
            ctypes.c_double(),
            ctypes.c_double(),
            raw.FS_RECTF(),
            self._matrix(first),
        )
        raw.FPDFText_GetCharOrigin(self._text, first, x, y)
        raw.FPDFText_GetLooseCharBox(self._text, last, box)
        left, baseline, _, _ = Box(x.value, y.value, x.value, y.value).turned(self._turns)
        right = Box(box.left, box.bottom, box.right, box.top).turned(self._turns).right
        size = raw.FPDFText_GetFontSize(self._text, first) * math.hypot(matrix.c, matrix.d)
        font = ctypes.create_string_buffer(100)
        raw.FPDFText_GetFontInfo(self._text, first, font, len(font), None)
        # Through UTF-16, which joins the two halves that PDFium gives of a rare character.
        text = piece[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = re.sub(f"[{_LINE_END_HYPHENS}]", "-", text)
        follows_space = piece.string[first - 1 : first].isspace()
        follows_jump = follows_space and raw.FPDFText_IsGenerated(self._text, first - 1) == 1
        is_bold = b"Bold" in font.value
        return Word(text, left, right, baseline, size, is_bold, follows_space, follows_jump)

    def _is_seen(self, word: Word, index: int) -> bool:
        """White or invisible type counts only over a drawing or a picture, as a scan's text is."""
        if word.size < _SMALLEST_TYPE or not self._paper.holds(word.left, word.baseline):
            return False
        red, green, blue, alpha = colour = [ctypes.c_uint() for _ in range(4)]
        is_known = raw.FPDFText_GetFillColor(self._text, index, *colour)
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(self._text, index))
        if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (is_known and not alpha.value):
            return any(box.holds(word.left, word.baseline) for box in self._pictures)
        if is_known and min(red.value, green.value, blue.value) >= _WHITE:
            return any(box.holds(word.left, word.baseline) for box in self._grounds())
        return True

    def _grounds(self) -> Iterator[Box]:
        """What may lie behind white type. A drawing as large as the page is its paper."""
        height = self._paper.top - self._paper.bottom
        yield from (box for box in self._drawings if box.top - box.bottom < height / 2)
        yield from self._pictures

    def _is_struck(self, word: Word) -> bool:
        middle = (word.left + word.right) / 2
        return any(
            rule.left <= middle <= rule.right
            and 0.15 < ((rule.bottom + rule.top) / 2 - word.baseline) / word.size < 0.55
            for rule in self._rules
        )


def _boxes(page: Any, *kinds: int) -> list[Box]:
    boxes = []
    for drawn in page.get_objects(kinds, max_depth=1):
        edges = [ctypes.c_float() for _ in Box._fields]
        raw.FPDFPageObj_GetBounds(drawn, *edges)
        boxes.append(Box(*(edge.value for edge in edges)))
    return boxes


def _strikes(page: Any) -> list[Box]:
    """The stretches that a reviewer has struck out with an annotation."""
    boxes = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT:
            for line in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
                corners = raw.FS_QUADPOINTSF()
                raw.FPDFAnnot_GetAttachmentPoints(note, line, corners)
                boxes.append(Box(corners.x1, corners.y3, corners.x2, corners.y1))
        raw.FPDFPage_CloseAnnot(note)
    return boxes
