"""Finds a cited sentence, a cell or a span of the original among a document's clean blocks."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nnl_allennlp.documents.document import Block, Document, Field, Kind
from nnl_allennlp.explain.citations import Item, is_value, one_line
from nnl_allennlp.logic.proof import Span


class Passage(NamedTuple):
    """The text of a block, or of one field of a record."""

    position: tuple[int, int]  # of the block in the document, and of the field in the block
    text: str
    original: Span | None  # where it stands in its origin's text
    block: Block
    field: Field | None
    heading: str  # the nearest above it


class Stretch(NamedTuple):
    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]


class Passages:
    """The passages of a document, by the places that an answer can name."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.of_block: dict[int, list[Passage]] = defaultdict(list)
        self._of_origin: dict[int, list[Passage]] = defaultdict(list)
        for passage in _passages(document):
            self.of_block[passage.position[0]].append(passage)
            self._of_origin[passage.block.origin].append(passage)
        self._by_offset = {
            origin: sorted((p for p in passages if p.original), key=_start)
            for origin, passages in self._of_origin.items()
        }
        self._origins = {each.name: number for number, each in enumerate(document.origins)}

    def at(self, span: Span, origin: int = 0) -> list[Stretch]:
        """What is left of a span of an origin's text, once the markup is gone."""
        passages = self._by_offset.get(origin, [])
        first = max(0, bisect_right(passages, span[0], key=_start) - 1)
        near = passages[first : bisect_left(passages, span[1], key=_start)]
        return [stretch for passage in near if (stretch := _overlap(passage, span)).text]

    def cited(self, item: Item) -> list[Stretch]:
        """Where a piece of evidence stands: by its offsets if it has them, else by its text."""
        name = item.get("place", {}).get("source")
        origin = self._origins.get(name, item["index"] if self.document.is_list else 0)
        if item.get("span") and (found := self.at(item["span"], origin)):
            return found
        fitting = [passage for passage in self._of_origin[origin] if _may_hold(passage, item)]
        if not fitting:
            return self._whole(origin) if self.document.is_list else []
        passage = max(fitting, key=lambda each: each.heading in item.get("context", ()))
        start = passage.text.find(item["text"])
        if start < 0:
            return [Stretch(passage, 0, len(passage.text))]
        return [Stretch(passage, start, start + len(item["text"]))]

    def _whole(self, origin: int) -> list[Stretch]:
        return [Stretch(passage, 0, len(passage.text)) for passage in self._of_origin[origin]]


def _passages(document: Document) -> Iterator[Passage]:
    heading = ""
    for number, block in enumerate(document.blocks):
        for place, field in enumerate(block.fields):
            yield Passage((number, place), _written(field), field.span, block, field, heading)
        if not block.fields and block.text:
            original = block.original((0, len(block.text)))
            yield Passage((number, 0), block.text, original, block, None, heading)
        heading = block.text if block.kind is Kind.HEADING else heading


def _written(field: Field) -> str:
    if field.value is None:
        return "null" if field.place.pointer else ""
    return field.value if isinstance(field.value, str) else json.dumps(field.value)


def _start(passage: Passage) -> int:
    return passage.original[0] if passage.original else 0


def _overlap(passage: Passage, span: Span) -> Stretch:
    """A value has no anchors, so its characters are counted only if they are as many as typed."""
    length, (first, last) = len(passage.text), passage.original or (0, 0)
    if passage.field and last - first != length:
        return Stretch(passage, 0, length if span[0] < last else 0)

    def typed_at(offset: int) -> int:
        traced = None if passage.field else passage.block.original((offset, offset + 1))
        return traced[0] if traced else first + offset

    start, end = (bisect_left(range(length), offset, key=typed_at) for offset in span)
    return Stretch(passage, start, end)


def _may_hold(passage: Passage, item: Item) -> bool:
    place, block = item.get("place", {}), passage.block
    if is_value(item):
        own = passage.field and (passage.field.place.cell, passage.field.place.pointer)
        is_here = own == (place.get("cell", ""), place.get("pointer", ""))
        return is_here and block.page in (None, place.get("page", block.page))
    pages = range(block.page or 0, (block.page_at(len(block.text)) or 0) + 1)
    return place.get("page", 0) in pages and one_line(item["text"]) in one_line(passage.text)
