"""Makes the drafts of any format into finished blocks."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from nnl_allennlp.documents.document import Block, Kind
from nnl_allennlp.documents.drafts import Draft
from nnl_allennlp.documents.layout.arranging import arrange
from nnl_allennlp.documents.layout.tidying import Tidier
from nnl_allennlp.documents.records import Cell, Home, records_of_grid
from nnl_allennlp.documents.traced import Traced


def finish(drafts: Sequence[Draft], home: Home, page_starts: Sequence[int] = ()) -> list[Block]:
    """`page_starts` has the offset at which each page begins, if there are pages."""
    tidier = Tidier(line.text for draft in drafts for line in draft.lines)
    blocks = [block for draft in arrange(drafts) for block in _blocks(draft, tidier, home)]
    kept = [block for block in blocks if block.text]
    return [_on_pages(block, page_starts) for block in kept] if page_starts else kept


def _blocks(draft: Draft, tidier: Tidier, home: Home) -> Iterator[Block]:
    if draft.rows:
        grid = [[_cell(tidier.tidy([cell])) for cell in row] for row in draft.rows]
        for block in records_of_grid(grid, home, has_header=draft.has_header):
            yield replace(_anchored(block), is_quoted=draft.is_quoted)
    elif draft.kind is Kind.CODE:
        code = Traced.join(draft.lines, "\n")
        yield Block(Kind.CODE, code.text, home.origin, code.anchors(), is_quoted=draft.is_quoted)
    else:
        yield _text_block(draft, tidier, home)


def _text_block(draft: Draft, tidier: Tidier, home: Home) -> Block:
    cuts = pairwise((0, *sorted(draft.unsure), len(draft.lines)))
    pieces = [piece for start, end in cuts if (piece := tidier.tidy(draft.lines[start:end]))]
    text = pieces[0] if len(pieces) == 1 else Traced.join(pieces, " ")
    breaks = [0]
    for piece in pieces[:-1]:
        breaks.append(breaks[-1] + len(piece) + 1)
    return Block(
        draft.kind,
        text.text,
        home.origin,
        text.anchors(),
        draft.level,
        is_quoted=draft.is_quoted,
        speaker=draft.speaker,
        is_ticked=draft.is_ticked,
        breaks=tuple(breaks[1:]),
        marker=draft.marker,
    )


def _cell(text: Traced) -> Cell:
    return Cell(text.text, text.span())


def _anchored(record: Block) -> Block:
    """A record's text is not the origin's, so only its two ends are placed: those of the row."""
    ends = [end for field in record.fields for end in field.span or ()]
    if not ends:
        return record
    return replace(record, anchors=((0, min(ends)), (len(record.text) - 1, max(ends) - 1)))


def _on_pages(block: Block, page_starts: Sequence[int]) -> Block:
    def page_at(offset: int) -> int:
        span = block.original((offset, offset + 1))
        return bisect_right(page_starts, span[0] if span else 0)

    first, last = page_at(0), page_at(len(block.text) - 1)
    offsets = range(len(block.text))
    turns = (bisect_left(offsets, page, key=page_at) for page in range(first + 1, last + 1))
    fields = (replace(field, place=replace(field.place, page=first)) for field in block.fields)
    return replace(block, page=first, page_turns=tuple(turns), fields=tuple(fields))
