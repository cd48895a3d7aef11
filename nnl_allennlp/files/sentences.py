"""From a row's cells to sentences that the parser can take."""

from __future__ import annotations

import re

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.cells import structure_in
from nnl_allennlp.files.json_rows import NOT_UNICODE, json_type
from nnl_allennlp.files.text import NAME_THE_ENCODING
from nnl_allennlp.language.parsing.parser import normalise

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f]")


def clean_sentence(value: object, role: str) -> str:
    """The sentence as the parser should see it, or an error that names its `role`."""
    if not (text := _cleaned(value, role)):
        raise InputError(f"the {role} is empty; give a sentence")
    return text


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
        text = clean_sentence(premise, "premise")
        return text, None, None if text == premise else str(premise)
    items = tuple(_cleaned(item, f"premise at index {i}") for i, item in enumerate(premise))
    if not any(items):
        raise InputError("the list of premises is empty; give a sentence")
    return _joined(items), items, None


def _cleaned(value: object, role: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"the {role} is {json_type(value)}, not a string; give it as text")
    if not (value.isascii() and value.isprintable()):
        if NOT_UNICODE.search(value):
            raise InputError(f"the {role} is not valid Unicode; {NAME_THE_ENCODING}")
        value = _INVISIBLE.sub("", value)
    return normalise(value)


def _joined(premises: object) -> str:
    return " ".join(map(str, filter(None, premises)))  # type: ignore[call-overload]
