"""The optional keys of a prediction request."""

from __future__ import annotations

from typing import Any

from nnl_allennlp.dataset_readers.files.row import Row
from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.relations import Relation


def request_id(row: Row) -> dict[str, Any]:
    """The `id` of a row that has an error, as far as it can be found."""
    for wanted in ("id", "pairid"):
        for name, value in row.cells.items():
            if str(name).strip().lower().replace("_", "") == wanted and value is not None:
                return {"id": value.strip() if row.header else value}
    return {}


def request_lexicon(row: Row) -> list[list[str]] | None:
    """The row's own lexicon entries. A path is refused: a request must not open files."""
    entries = None if row.header else row.cells.get("lexicon")
    if entries is None:
        return None
    if not isinstance(entries, (list, tuple)) or not all(map(_is_entry, entries)):
        raise InputError(
            "the lexicon is not a list of [term, relation, term]; write it like "
            '[["statin", "forward_entailment", "drug"]]'
        )
    try:
        for _, relation, _ in entries:
            Relation.parse(relation)
    except ValueError as error:
        raise InputError(f"in the lexicon, {error}") from None
    return entries  # type: ignore[return-value]


def _is_entry(entry: object) -> bool:
    return (
        isinstance(entry, (list, tuple))
        and len(entry) == 3
        and all(isinstance(cell, str) and cell.strip() for cell in entry)
    )
