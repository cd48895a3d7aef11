"""From a row's cells to sentences that the parser can take."""

from __future__ import annotations

import ast
import json
import re
from contextlib import suppress

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.json_rows import NOT_A_CHARACTER, json_type
from nnl_allennlp.files.text import NAME_THE_ENCODING
from nnl_allennlp.language.parsing.parser import normalise

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f]")
_SURROGATE = re.compile(f"[\ud800-\udfff{NOT_A_CHARACTER}]")
_LIST = re.compile(r"""\s*\[\s*(["'].*)?\]\s*""", re.DOTALL)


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
    if isinstance(premises, str) and _LIST.fullmatch(premises):
        premises = _list_in_a_cell(premises)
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
        if _SURROGATE.search(value):
            raise InputError(f"the {role} is not valid Unicode; {NAME_THE_ENCODING}")
        value = _INVISIBLE.sub("", value)
    return normalise(value)


def _joined(premises: object) -> str:
    return " ".join(map(str, filter(None, premises)))  # type: ignore[call-overload]


def _list_in_a_cell(cell: str) -> object:
    """A table holds a list as JSON or, if pandas wrote it, as Python. Any other cell is text."""
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(cell.strip())
    return cell
