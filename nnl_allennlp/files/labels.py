"""From a file's label to one of ours."""

from __future__ import annotations

import re
from collections.abc import Mapping

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.layouts import plain_name
from nnl_allennlp.logic.relations import LABELS

SKIP = "-"
NOT_ENTAILMENT = "not_entailment"

_TARGETS = (*LABELS, NOT_ENTAILMENT, SKIP)
_USUAL = {plain_name(label): label for label in _TARGETS} | {
    "entails": "entailment",
    "nonentailment": NOT_ENTAILMENT,
    "–": SKIP,
    "—": SKIP,
}
_WHOLE_NUMBER = re.compile(r"([+-]?\d+)(?:[.,]0*)?")


class LabelMap:
    """The usual spellings of the labels, under the user's own `label_map`."""

    def __init__(self, label_map: Mapping[str, str] | None = None) -> None:
        self._labels = dict(_USUAL)
        for spelling, target in (label_map or {}).items():
            if _key(target) not in _USUAL:
                raise InputError(
                    f"`label_map` maps {spelling!r} to {target!r}; use one of {', '.join(_TARGETS)}"
                )
            self._labels[_key(spelling)] = _USUAL[_key(target)]

    def __call__(self, value: object) -> str | None:
        """A label, `NOT_ENTAILMENT`, `SKIP`, or None for an empty cell."""
        if isinstance(value, str) and value in self._labels:
            return self._labels[value]
        key = _key(value)
        if value is None or not key:
            return None
        if key in self._labels:
            return self._labels[key]
        if _WHOLE_NUMBER.fullmatch(key):
            raise InputError(
                f"the integer label {key[:20]} is ambiguous, as corpora number their labels "
                'differently; set `label_map`, such as {"0": "entailment", "1": "neutral", '
                '"2": "contradiction"}'
            )
        raise InputError(
            f"{repr(value)[:60]} is not a label; use {', '.join(LABELS)} or {SKIP}, "
            "or set `label_map`"
        )


def _key(value: object) -> str:
    key = plain_name(str(value))
    number = _WHOLE_NUMBER.fullmatch(key)  # a spreadsheet may write 1 as 1.0
    return number[1] if number else key
