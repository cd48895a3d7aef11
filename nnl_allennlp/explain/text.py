"""A prediction as text for a terminal."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from nnl_allennlp.explain.steps import (
    StepView,
    conclusion,
    marked_tokens,
    ranked_labels,
    read_steps,
    relation_name,
)
from nnl_allennlp.explain.tree import bracketed
from nnl_allennlp.logic.projectivity import ARROWS

_HEADINGS = ("Edit", "Relation", "Polarity", "Projected", "State")
_WIDEST_EDIT = 28  # a longer one gets a line to itself
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_ASCII = {"↑": "+", "↓": "-", "→": ">", "“": '"', "”": '"', "≡": "=", "⊏": "<", "⊐": ">", "‿": "v"}


def render_text(prediction: Mapping[str, Any], width: int = 100) -> str:
    """Both sentences with their polarity, each step with a plain sentence, and the label."""
    if "error" in prediction:
        return _CONTROL.sub("?", f"Error: {prediction['error']}")
    steps = read_steps(prediction)
    lines = []
    for side in ("premise", "hypothesis"):
        words = (token + ARROWS.get(mark, "") for token, mark in marked_tokens(prediction, side))
        lines += _wrap(f"{side.capitalize():<12}", " ".join(words), width)
    if steps:
        lines += ["", *_table(steps, width)]
    lines.append("")
    if steps and prediction.get("tree") is not None:
        lines += _wrap(f"{'Tree':<12}", bracketed(prediction["tree"], steps), width)
    lines += _wrap(
        f"{'Label':<12}", f"{prediction['label']}. {conclusion(prediction, steps)}", width
    )
    shares = ", ".join(f"{label} {share:.2f}" for label, share in ranked_labels(prediction))
    lines += _wrap(f"{'Probability':<12}", shares, width)
    return _CONTROL.sub("?", "\n".join(lines))


def fit_encoding(text: str, encoding: str) -> str:
    """The text as it is, or with ASCII symbols where a terminal cannot show ours."""
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        plain = text.translate({ord(symbol): stand_in for symbol, stand_in in _ASCII.items()})
        return plain.encode(encoding, "replace").decode(encoding)
    return text


def _table(steps: Sequence[StepView], width: int) -> list[str]:
    rows = [
        (s.edit, relation_name(s.relation), s.context, *map(relation_name, (s.projected, s.state)))
        for s in steps
    ]
    fitting = [("" if len(edit) > _WIDEST_EDIT else edit, *rest) for edit, *rest in rows]
    widths = [max(map(len, column)) for column in zip(_HEADINGS, *fitting, strict=True)]
    margin = " " * (len(str(len(steps))) + 2)

    def line(start: str, cells: Sequence[str]) -> str:
        return (start + "  ".join(map(str.ljust, cells, widths))).rstrip()

    lines = [line(margin, _HEADINGS)]
    for step, cells in zip(steps, fitting, strict=True):
        number = f"{step.number}.".ljust(len(margin))
        if cells[0] != step.edit:
            lines += _wrap(number, step.edit, width)
            number = margin
        lines.append(line(number, cells))
        lines += _wrap(margin + "  ", f"{step.sentence} [{step.basis}]", width)
    return lines


def _wrap(start: str, text: str, width: int) -> list[str]:
    return textwrap.wrap(
        text, max(width, 40), initial_indent=start, subsequent_indent=" " * len(start)
    )
