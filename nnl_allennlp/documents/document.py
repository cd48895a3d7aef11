"""A source as a sequence of blocks, whatever its format was."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from enum import Enum

from nnl_allennlp.logic.evidence import Place
from nnl_allennlp.logic.proof import Span

Value = str | int | float | bool | None


class Kind(Enum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"  # of a list
    CODE = "code"
    RECORD = "record"  # a row of a table, or an object of JSON


@dataclass(frozen=True, slots=True)
class Field:
    """One value of a record. `keys` are as written, from the record inwards: a column's header,
    or ("hours", "Monday")."""

    keys: tuple[str, ...]
    value: Value
    place: Place = Place()
    span: Span | None = None  # of the value, in its origin's text


@dataclass(frozen=True, slots=True)
class Block:
    """`text` is clean: it has no markup, wrapped lines, footnote marks or struck-out words."""

    kind: Kind
    text: str
    origin: int = 0  # its position in `Document.origins`
    # From each first offset in `text`, characters run in step with the origin's from the second.
    anchors: tuple[tuple[int, int], ...] = ()
    level: int = 0  # of a heading, from 1; or how deep an item or a record is nested, from 0
    is_quoted: bool = False
    speaker: str = ""  # whose turn it belongs to
    is_ticked: bool | None = None  # for a task
    breaks: tuple[int, ...] = ()  # offsets in `text` of line breaks that may end a sentence
    page: int | None = None
    fields: tuple[Field, ...] = ()  # of a record
    marker: str = ""  # its number as written: "2.", "(a)" or "8.1"
    page_turns: tuple[int, ...] = ()  # offsets in `text` at which the next page begins

    def page_at(self, offset: int) -> int | None:
        """The page on which a character of `text` stands."""
        return self.page and self.page + bisect_right(self.page_turns, offset)

    def original(self, span: Span) -> Span | None:
        """Where a stretch of `text` stands in the origin's text, if that is known."""
        if not self.anchors:
            return None
        start, end = span
        return self._offset(start), self._offset(end - 1) + 1

    def _offset(self, offset: int) -> int:
        anchor = max(0, bisect_right(self.anchors, offset, key=lambda pair: pair[0]) - 1)
        ours, theirs = self.anchors[anchor]
        return theirs + offset - ours


@dataclass(frozen=True, slots=True)
class Origin:
    """One file, string or retrieved chunk. `text` is what offsets count; a PDF has none."""

    name: str = ""
    text: str | None = None


@dataclass(frozen=True, slots=True)
class Document:
    blocks: tuple[Block, ...]
    origins: tuple[Origin, ...] = (Origin(),)
    is_list: bool = False  # of premises or chunks, whose items are cited by their index
    warnings: tuple[str, ...] = ()  # about what could not be read
