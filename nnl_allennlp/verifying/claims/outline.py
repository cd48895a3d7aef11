"""The headings, lead-ins and labels that are in force at a place in the checked text."""

from __future__ import annotations

from typing import NamedTuple

from nnl_allennlp.documents.document import Block, Kind
from nnl_allennlp.verifying.claims.pieces import Piece

_HEADING_LEVELS = 20  # more than any text has


class _Title(NamedTuple):
    block: Block
    text: str
    cites: list[int]

    @property
    def is_lead_in(self) -> bool:
        return self.text.endswith(":") and self.block.kind is not Kind.HEADING


class Outline:
    def __init__(self) -> None:
        self._titles: list[_Title] = []
        self._block: Block | None = None

    def enter(self, block: Block) -> None:
        """Closes the sections and lists that a block lies outside."""
        if block is not self._block:
            self._titles = [title for title in self._titles if self._governs(title, block)]
            self._block = block

    def note(self, piece: Piece, title: str) -> None:
        """Puts in force a title, or a citation that stands alone as one: "Passage 2:"."""
        if title or (piece.cites and piece.text.endswith(":")):
            self._titles.append(
                _Title(piece.block, title, piece.cites if piece.text.endswith(":") else [])
            )

    def is_inside(self, block: Block) -> bool:
        """Whether a block is an item under the current one."""
        return (
            self._block is not None
            and self._block.kind is Kind.ITEM
            and _rank(block) > _rank(self._block)
        )

    def topics(self) -> list[str]:
        return [title.text for title in self._titles if title.text and not title.is_lead_in]

    def lead_ins(self) -> list[str]:
        return [title.text for title in self._titles if title.is_lead_in]

    def cites(self) -> list[int]:
        return next((title.cites for title in reversed(self._titles) if title.cites), [])

    def _governs(self, title: _Title, block: Block) -> bool:
        """A lead-in governs its list, or else the one paragraph that follows it."""
        is_next = title.block is self._block and title.is_lead_in
        is_prose = block.kind is title.block.kind is Kind.PARAGRAPH
        return _rank(block) > _rank(title.block) or (is_next and is_prose)


def _rank(block: Block) -> int:
    """Greater for what lies deeper: headings come first, then paragraphs, then items."""
    if block.kind is Kind.HEADING:
        return block.level
    return _HEADING_LEVELS + (0 if block.kind is Kind.PARAGRAPH else 1 + block.level)
