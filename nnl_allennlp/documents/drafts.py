"""What a format's reader finds, before the layout of the lines is understood."""

from __future__ import annotations

from dataclasses import dataclass, field

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.traced import Traced


@dataclass(slots=True)
class Draft:
    """A block in the making. A table has `rows` of cells, and anything else has `lines`."""

    kind: Kind
    lines: list[Traced] = field(default_factory=list)
    level: int = 0
    is_quoted: bool = False
    marker: str = ""
    speaker: str = ""
    is_ticked: bool | None = None
    rows: list[list[Traced]] = field(default_factory=list)
    is_note: bool = False  # in small print, as a footnote is
    has_header: bool | None = None  # of a table, where its format says so
    full: set[int] | None = None  # the lines that reach the margin, where the format says so
    unsure: set[int] = field(default_factory=set)  # the lines that may begin a sentence

    @property
    def text(self) -> str:
        return " ".join(line.text.strip() for line in self.lines)

    @property
    def is_running_text(self) -> bool:
        return self.kind in (Kind.PARAGRAPH, Kind.ITEM)
