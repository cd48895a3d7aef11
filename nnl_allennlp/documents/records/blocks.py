"""What every reader of records shares: where its text is from, its limits, and the block."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass

from nnl_allennlp.documents.document import Block, Field, Kind, Value
from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.proof import Span

MAX_ROWS = 100_000
MAX_VALUES = 1_000_000
MAX_DEPTH = 32


@dataclass(frozen=True, slots=True)
class Home:
    """The origin that records are read from, and the offset in its text at which they start."""

    name: str = ""
    origin: int = 0
    offset: int = 0

    def span(self, start: int, end: int) -> Span:
        return self.offset + start, self.offset + end

    def error(self, problem: str, where: str = "") -> InputError:
        return InputError(
            f"{', '.join(filter(None, [self.name or 'the source', where]))}: {problem}"
        )

    def check_size(self, rows: int = 0, values: int = 0) -> None:
        for count, limit, noun in ((rows, MAX_ROWS, "rows"), (values, MAX_VALUES, "values")):
            if count > limit:
                raise self.error(
                    f"it has more than the limit of {limit:,} {noun}; "
                    "give only the part that the text is about"
                )

    def too_deep(self) -> InputError:
        return self.error(f"it is nested more than {MAX_DEPTH} deep; give a flatter object")


def record_block(fields: Iterable[Field], home: Home, level: int = 0) -> Block:
    """A record, whose text lists its fields: "name: Desk lamp; size.height: 40"."""
    fields = tuple(fields)
    text = "; ".join(_listed(".".join(field.keys), field.value) for field in fields)
    return Block(Kind.RECORD, text, home.origin, level=level, fields=fields)


def _listed(key: str, value: Value) -> str:
    written = json.dumps(value) if value is None or isinstance(value, bool) else str(value)
    return f"{key}: {written}" if key else written
