"""What an answer cites: a sentence or a cell of a source, where it stands, and its context."""

from __future__ import annotations

from dataclasses import dataclass

from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.proof import Span


@dataclass(frozen=True, slots=True)
class Place:
    """Where a text stands in its source. Whatever does not apply is left empty."""

    source: str = ""  # a file's name, or the number of a chunk
    page: int | None = None  # counted from 1
    cell: str = ""  # as a spreadsheet names it: "B4", or "Prices!B4"
    pointer: str = ""  # a JSON pointer (RFC 6901)


@dataclass(frozen=True, slots=True)
class Evidence:
    """`text` is as it was written, and `span` gives its offsets where its source is a text."""

    index: int  # of the sentence in one text, or of the item in a list of texts
    text: str
    span: Span | None = None
    context: tuple[str, ...] = ()  # the headings, lead-in, speaker or header that it is read with
    place: Place = Place()
    licence: str = ""  # the id of the setting in which the source is known to assert it
    doubts: tuple[Doubt, ...] = ()  # why the source may not assert it

    @property
    def is_asserted(self) -> bool:
        return bool(self.licence) and not self.doubts
