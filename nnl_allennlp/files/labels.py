"""From a file's label to one of ours."""

from __future__ import annotations

import json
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
_SUGGESTED = {"0": "entailment", "1": "neutral", "2": "contradiction", "-1": SKIP}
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
            raise InputError(self._about_a_number(key[:20]))
        raise InputError(
            f"{repr(value)[:60]} is not a label; use {', '.join(LABELS)} or {SKIP}, "
            "or set `label_map` (in `nnl`, --label VALUE=LABEL)"
        )

    def _about_a_number(self, key: str) -> str:
        if key in _SUGGESTED and not any(map(_WHOLE_NUMBER.fullmatch, self._labels)):
            return (
                f"the integer label {key} is ambiguous, as corpora number their labels "
                f"differently; for Hugging Face's SNLI and MultiNLI, set {_setting(_SUGGESTED)}"
            )
        return (
            f"the integer label {key} has no meaning yet; give it a label or, to skip its rows, "
            f"add to {_setting({key: SKIP})}"
        )


def _setting(label_map: Mapping[str, str]) -> str:
    # With an equals sign, or -1 would be taken for an option.
    options = " ".join(f"--label={value}={label}" for value, label in label_map.items())
    return f"`label_map`: {json.dumps(label_map)} (in `nnl`, {options})"


def _key(value: object) -> str:
    key = plain_name(str(value))
    number = _WHOLE_NUMBER.fullmatch(key)  # a spreadsheet may write 1 as 1.0
    return number[1] if number else key
