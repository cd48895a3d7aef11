"""Divides the checked text into sentences and cells, each with its offsets and its citations."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from nnl_allennlp.documents.document import Block, Kind
from nnl_allennlp.documents.sentences import sentences_in
from nnl_allennlp.documents.text import read_blocks
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.verifying.claims.citations import only_cites, without_marks, without_mentions

_EMPHASIS = "*_`"
_LINK_END = re.compile(r"\]\([^()\s]*\)")
_CHUNK_MARKER = re.compile(r"\[(\d+)\]")


@dataclass(slots=True)
class Piece:
    """A sentence or a heading; or a cell, with the name of its `row` and its `column`."""

    block: Block
    span: Span
    text: str  # without markup or citations
    cites: list[int] = field(default_factory=list)
    is_last: bool = True  # of its block
    row: str = ""
    column: str = ""


def pieces_of(text: str) -> list[Piece]:
    uncited, citations = without_marks(text)
    pieces = [
        piece
        for block in read_blocks(uncited.text)
        for piece in (_cells if block.kind is Kind.RECORD else _sentences)(block, uncited.text)
    ]
    for piece in pieces:
        span = uncited[slice(*piece.span)].span() or (0, len(text))
        piece.span = span if piece.column else _with_markup(span, text)
    starts = [piece.span[0] for piece in pieces]
    for offset, chunks in citations if pieces else ():
        opens_line = not text[max(offset - 8, 0) : offset].rpartition("\n")[2].strip(" -*")
        position = bisect_right(starts, offset) - 1
        is_ahead = (
            opens_line
            and position + 1 < len(starts)
            and "\n" not in text[offset : starts[position + 1]]
        )
        pieces[max(position + is_ahead, 0)].cites += chunks
    _share_closing_citations(pieces)
    return pieces


def _sentences(block: Block, text: str) -> Iterator[Piece]:
    spans = sentences_in(block)
    labelled = [int(number) for number in _CHUNK_MARKER.findall(block.marker)]
    for start, end in spans:
        sentence, mentioned = without_mentions(block.text[start:end])
        span = block.original((start, end)) or (0, len(text))
        yield Piece(block, span, sentence, [*labelled, *mentioned], (start, end) == spans[-1])


def _share_closing_citations(pieces: list[Piece]) -> None:
    """A last line such as "Sources: [1], [3]" speaks for each sentence that cites nothing."""
    if pieces and only_cites(pieces[-1].text):
        for piece in pieces[:-1]:
            piece.cites = piece.cites or list(pieces[-1].cites)


def _with_markup(span: Span, text: str) -> Span:
    """With the stars and brackets that close what the span opens, or open what it closes."""
    start, end = span
    while (
        start
        and text[start - 1] in _EMPHASIS + "["
        and _is_unpaired(text[start - 1], text[start:end])
    ):
        start -= 1
    while end < len(text) and text[end] in _EMPHASIS and _is_unpaired(text[end], text[start:end]):
        end += 1
    link = _LINK_END.match(text, end)
    return start, link.end() if link else end


def _is_unpaired(mark: str, inside: str) -> bool:
    return inside.count("]") > inside.count("[") if mark == "[" else mark in inside


def _cells(record: Block, text: str) -> Iterator[Piece]:
    """The first cell of a row names it. A row of one cell, or with no header, is read whole."""
    cells = [
        (" ".join(cell.keys).strip(), cell.span, written)
        for cell in record.fields
        if cell.span and any(map(str.isalnum, written := _plain(text[slice(*cell.span)])))
    ]
    if len(cells) < 2 or not all(column for column, _, _ in cells[1:]):
        if span := record.original((0, len(record.text))):
            yield Piece(record, span, record.text)
        return
    (_, _, name), *rest = cells
    for column, span, value in rest:
        yield Piece(record, span, value, row=name, column=column)


def _plain(cell: str) -> str:
    return " ".join(block.text for block in read_blocks(cell))
