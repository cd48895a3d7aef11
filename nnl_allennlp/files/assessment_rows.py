"""From rows to requests for an assessment, under our names, Ragas's or DeepEval's."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.cells import structure_in
from nnl_allennlp.files.formats import read_rows
from nnl_allennlp.files.json_rows import NOT_UNICODE, json_type
from nnl_allennlp.files.layouts import plain_name
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import NAME_THE_ENCODING, PathLike
from nnl_allennlp.logic.proof import Span

# Ours, then Ragas's, DeepEval's, and those of Ragas before 0.2. The first that is filled counts.
NAMES = {
    "source": ("source", "retrieved_contexts", "retrieval_context", "contexts"),
    "answer": ("answer", "response", "actual_output"),
    "question": ("question", "user_input", "input"),
    "id": ("id",),
    "label": ("label", "gold_label"),
    "spans": ("spans",),
}
SUPPORTED, UNSUPPORTED = "supported", "unsupported"
_LABELS = {
    **dict.fromkeys(("supported", "entailment", "faithful", "noclaims"), SUPPORTED),
    **dict.fromkeys(("unsupported", "contradicted", "hallucinated", "unfaithful"), UNSUPPORTED),
    **dict.fromkeys(("notentailment", "contradiction", "neutral"), UNSUPPORTED),
}
_WANTED = "source and answer, or Ragas's or DeepEval's names for them; for others, use --column"

Source = str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]


@dataclass(frozen=True, slots=True)
class Request:
    """An answer to check. `label` and `spans` are read on demand, since no check needs them."""

    source: Source
    answer: str
    question: str | None = None
    id: Any = None
    given_label: object = None
    given_spans: object = None

    @property
    def label(self) -> str | None:
        """`supported`, `unsupported`, or None if the row has no label."""
        if self.given_label is None:
            return None
        if (label := _LABELS.get(plain_name(str(self.given_label)))) is None:
            raise InputError(
                f"{repr(self.given_label)[:60]} is not a label; use supported or unsupported "
                "(in `nnl`, say what yours mean with --label VALUE=LABEL)"
            )
        return label

    @property
    def spans(self) -> tuple[Span, ...] | None:
        """The stretches of the answer that are marked as unsupported, or None if nobody looked."""
        if self.given_spans is None:
            return None
        if not isinstance(self.given_spans, (list, tuple)):
            raise InputError("the spans are not a list; write them like [[0, 12], [40, 45]]")
        return tuple(_span(item, len(self.answer)) for item in self.given_spans)


def read_request(cells: object) -> Request:
    """The request in one row. Its source is taken as it stands, and never opened or fetched.

    {"user_input": "When?", "retrieved_contexts": ["We open at 9."], "response": "At 9."}
    """
    if not isinstance(cells, Mapping):
        raise InputError(
            f"expected a JSON object with a source and an answer, not {json_type(cells)}"
        )
    values = {role: _value(cells, role) for role in NAMES}
    for role in ("source", "answer"):
        if values[role] is None:
            state = "empty; fill it in" if _keys(cells, role) else "missing; add it"
            raise InputError(f"the key {(_keys(cells, role) or [role])[0]!r} is {state}")
    return Request(
        _source(values["source"]),
        _text(values["answer"], "answer"),
        None if values["question"] is None else _text(values["question"], "question"),
        values["id"],
        values["label"],
        values["spans"],
    )


class RequestFormat:
    """How to read files of requests, with the user's own column names and labels."""

    def __init__(
        self,
        columns: Mapping[str, str] | None = None,
        label_map: Mapping[str, str] | None = None,
        encoding: str | None = None,
    ) -> None:
        self._columns = dict(columns or {})
        self._labels = {plain_name(value): label for value, label in (label_map or {}).items()}
        self._encoding = encoding
        for role in self._columns.keys() - NAMES.keys():
            raise InputError(f"{role!r} is not a role of a column; use one of {', '.join(NAMES)}")
        for label in self._labels.values():
            if plain_name(label) not in _LABELS:
                raise InputError(f"{label!r} is not a label; use supported or unsupported")

    def rows(self, path: PathLike) -> Iterator[Row]:
        return read_rows(path, self._is_header, _WANTED, self._encoding)

    def cells(self, row: Row) -> dict[str, Any]:
        """The row as `read_request` takes it. A table holds a list or an object as its JSON."""
        if row.problem:
            raise InputError(row.problem)
        cells = {
            role: _value(row.cells, role, self._columns.get(role))
            for role in NAMES
            if _keys(row.header or row.cells, role, self._columns.get(role))
        }
        for role in cells.keys() & {"source", "spans"} if row.header else ():
            cells[role] = structure_in(cells[role])
        if label := self._labels.get(plain_name(str(cells.get("label")))):
            cells["label"] = label
        return cells

    def request(self, row: Row) -> Request:
        return read_request(self.cells(row))

    def _is_header(self, names: Sequence[str]) -> bool:
        return all(_keys(names, role, self._columns.get(role)) for role in ("source", "answer"))


def _keys(keys: Iterable[Any], role: str, own: str | None = None) -> list[Any]:
    """Those of a row's keys that name the role, the most fitting first."""
    spelt = [(plain_name(str(key)), key) for key in keys]
    found = [
        [key for plain, key in spelt if plain == plain_name(name)]
        for name in ((own,) if own else NAMES[role])
    ]
    for first, second, *_ in (same for same in found if len(same) > 1):
        raise InputError(f"the columns {first!r} and {second!r} have the same name; remove one")
    return [same[0] for same in found if same]


def _value(cells: Mapping[Any, Any], role: str, own: str | None = None) -> Any:
    """pandas and Ray give a list as an array, and a missing value as NaN."""
    for key in _keys(cells, role, own):
        value = cells[key].tolist() if hasattr(cells[key], "tolist") else cells[key]
        is_blank = isinstance(value, str) and not value.strip()
        if not (value is None or is_blank or (isinstance(value, float) and math.isnan(value))):
            return value
    return None


def _source(value: Any) -> Source:
    items = value if isinstance(value, (list, tuple)) else [value]
    if not items:
        raise InputError("the source is an empty list; give the text that the answer rests on")
    for item in items:
        if isinstance(item, str):
            _text(item, "source")
        elif not isinstance(item, Mapping):
            raise InputError(
                f"the source {'is' if item is value else 'holds'} {json_type(item)}; give text, "
                "a JSON object, or a list of either. A file that a row names is never opened"
            )
    return value  # type: ignore[no-any-return]


def _text(value: object, role: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"the {role} is {json_type(value)}, not a string; give it as text")
    if NOT_UNICODE.search(value):
        raise InputError(f"the {role} is not valid Unicode; {NAME_THE_ENCODING}")
    return value


def _span(item: Any, length: int) -> Span:
    ends: Any = [item.get("start"), item.get("end")] if isinstance(item, Mapping) else item
    is_pair = isinstance(ends, (list, tuple)) and [type(end) for end in ends] == [int, int]
    if not (is_pair and 0 <= ends[0] <= ends[1] <= length):
        raise InputError(
            f"the span {repr(item)[:60]} is no [start, end] within the answer's {length} characters"
        )
    return ends[0], ends[1]
