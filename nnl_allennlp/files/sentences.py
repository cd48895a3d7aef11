"""From a row's cells to sentences that the parser can take."""

from __future__ import annotations

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.cells import structure_in
from nnl_allennlp.files.json_rows import json_type
from nnl_allennlp.language.text import cleaning


def read_sentence(cell: object, role: str) -> str:
    """A cell's sentence, cleaned, or an error that names its `role`."""
    return cleaning.clean_sentence(_text(cell, role), role)


def read_premise(
    premise: object = None, premises: object = None
) -> tuple[str, tuple[str, ...] | None, str | None]:
    """A row's cells as the `premise`, `premises` and `source` of a `Pair`.

    A blank item of a list stays, as "", so that the others keep their indexes. Where a row has
    both cells and they differ, `premise` counts.
    """
    premises = structure_in(premises)
    is_list = isinstance(premises, (list, tuple))
    if premises is not None and (not premise or is_list and premise == _joined(premises)):
        premise = premises
    if not isinstance(premise, (list, tuple)):
        text = read_sentence(premise, "premise")
        return text, None, None if text == premise else str(premise)
    cells = {f"premise at index {index}": cell for index, cell in enumerate(premise)}
    items = tuple(cleaning.clean_text(_text(cell, role), role) for role, cell in cells.items())
    if not any(items):
        raise InputError("the list of premises is empty; give a sentence")
    return _joined(items), items, None


def _text(cell: object, role: str) -> str:
    if not isinstance(cell, str):
        raise InputError(f"the {role} is {json_type(cell)}, not a string; give it as text")
    return cell


def _joined(premises: object) -> str:
    return " ".join(map(str, filter(None, premises)))  # type: ignore[call-overload]
