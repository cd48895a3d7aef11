"""JSON as records. An object in a list is a record of its own, one level below its owner."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator, Mapping
from itertools import repeat
from typing import Any

from nnl_allennlp.documents.document import Block, Field, Value
from nnl_allennlp.documents.records.blocks import MAX_DEPTH, Home, record_block
from nnl_allennlp.logic.evidence import Place
from nnl_allennlp.logic.proof import Span

_SCALAR = re.compile(r'"((?:[^"\\]|\\.)*)"(\s*:)?|[^\s\ufeff\[\]{},:"]+', re.DOTALL)
_SPACE = re.compile(r"[\s\ufeff]*")


class _Pairs(tuple[tuple[str, Any], ...]):
    """An object as it was written, so that a key that comes twice keeps both its values."""


_DECODER = json.JSONDecoder(object_pairs_hook=_Pairs, strict=False)


def records_of_json(value: Any, home: Home) -> tuple[Block, ...]:
    """The records of an object, or of a list of objects, as `json.loads` gives them."""
    return _Walk(home, repeat(None)).records(value)


def records_of_json_text(text: str, home: Home) -> tuple[Block, ...]:
    """The records of JSON or of JSON lines, whose pointers count the lines as a list's items."""
    values = list(_decoded(text, home))
    spans = (
        home.span(*match.span(0 if match[1] is None else 1))
        for match in _SCALAR.finditer(text)
        if not match[2]
    )
    return _Walk(home, spans).records(values[0] if len(values) == 1 else values)


def _decoded(text: str, home: Home) -> Iterator[Any]:
    """The JSON values that follow each other in a text."""
    count = end = 0
    while (start := _after_space(text, end)) < len(text):
        try:
            value, end = _DECODER.raw_decode(text, start)
        except RecursionError:
            raise home.too_deep() from None
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            raise home.error(f"invalid JSON ({cause}); mend it", f"line {error.lineno}") from None
        except ValueError:
            raise home.error("a number has too many digits; put it in quotes") from None
        count += 1
        home.check_size(rows=count)
        yield value


def _after_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


class _Walk:
    """Visits the values in the order of the text, which is also the order of `spans`."""

    def __init__(self, home: Home, spans: Iterator[Span | None]) -> None:
        self._home, self._spans = home, spans
        self._records: list[tuple[int, list[Field]]] = []
        self._values = 0

    def records(self, value: Any) -> tuple[Block, ...]:
        self._visit(value, self._start_record(0), (), (), 0)
        (_, own), *inner = self._records
        lift = 0 if own else 1  # a bare list, or an object that only wraps one, is no record
        return tuple(
            record_block(fields, self._home, level - lift)
            for level, fields in ([(0, own)] if own else []) + inner
        )

    def _start_record(self, level: int) -> list[Field]:
        self._home.check_size(rows=len(self._records))
        self._records.append((level, []))
        return self._records[-1][1]

    def _visit(
        self,
        value: Any,
        fields: list[Field],
        keys: tuple[str, ...],
        path: tuple[str, ...],
        level: int,
    ) -> None:
        if len(path) > MAX_DEPTH:
            raise self._home.too_deep()
        if (pairs := _pairs_of(value)) is not None:
            are_rows = _are_named_rows(pairs)
            for key, inner in pairs:
                if are_rows:
                    row = self._start_record(level + 1)
                    row.append(Field(("",), key, self._place((*path, key))))
                    self._visit(inner, row, (), (*path, key), level + 1)
                else:
                    self._visit(inner, fields, (*keys, key), (*path, key), level)
        elif isinstance(value, list | tuple):
            self._home.check_size(rows=len(value))
            for index, item in enumerate(value):
                if _pairs_of(item) is None:
                    self._visit(item, fields, keys, (*path, str(index)), level)
                else:
                    row = self._start_record(level + 1)
                    self._visit(item, row, (), (*path, str(index)), level + 1)
        else:
            self._values += 1
            self._home.check_size(values=self._values)
            fields.append(Field(keys, _scalar(value), self._place(path), next(self._spans)))

    def _place(self, path: tuple[str, ...]) -> Place:
        steps = (step.replace("~", "~0").replace("/", "~1") for step in path)
        return Place(self._home.name, pointer="".join(f"/{step}" for step in steps))


def _pairs_of(value: Any) -> _Pairs | None:
    if isinstance(value, Mapping):
        return _Pairs((str(key), inner) for key, inner in value.items())
    return value if isinstance(value, _Pairs) else None


def _are_named_rows(pairs: _Pairs) -> bool:
    """As in {"basic": {"price": 4}, "plus": {"price": 9}}: objects that have the same keys."""
    shapes = {frozenset(key for key, _ in _pairs_of(inner) or ()) for _, inner in pairs}
    return len(pairs) > 1 and len(shapes) == 1 and all(shapes)


def _scalar(value: Any) -> Value:
    """Python's own values, such as a date or a `Decimal`, are taken as they print."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, int):
        return value
    return str(value).encode(errors="replace").decode().strip() or None
