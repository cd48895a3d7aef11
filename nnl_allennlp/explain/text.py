"""A prediction as text for a terminal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from nnl_allennlp.explain.account import beyond_parts
from nnl_allennlp.explain.faults import faults_of
from nnl_allennlp.explain.lines import evidence_lines, field, fields, note_lines, printable
from nnl_allennlp.explain.steps import (
    StepView,
    conclusion,
    marked_tokens,
    ranked_labels,
    read_steps,
    relation_name,
    text_of,
)
from nnl_allennlp.explain.tree import bracketed
from nnl_allennlp.logic.answer import LIKELY, PROVED, UNPROVED
from nnl_allennlp.logic.projectivity import ARROWS

_HEADINGS = ("Edit", "Relation", "Polarity", "Projected", "State")
_WIDEST_EDIT = 28  # a longer one gets a line to itself
_STATUS = {
    PROVED: "Every step is sure.",
    LIKELY: "It rests on a guess.",
    UNPROVED: "Nothing was shown either way.",
}
_ASCII = str.maketrans("↑↓→“”≡⊏⊐‿…›÷×−", '+->""=<>v~>/*-')


def render_text(prediction: Mapping[str, Any], width: int = 100) -> str:
    """Both sentences with their polarity, each step with a plain sentence, and the label."""
    if "error" in prediction:
        return printable([f"Error: {prediction['error']}"])
    shares = ", ".join(f"{label} {share:.2f}" for label, share in ranked_labels(prediction))
    return printable(_lines(prediction, width) + field("Probability", shares, width))


def fit_encoding(text: str, encoding: str) -> str:
    """The text as it is, or with ASCII symbols where a terminal cannot show ours."""
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        plain = text.translate(_ASCII)
        return plain.encode(encoding, "replace").decode(encoding)
    return text


def _lines(prediction: Mapping[str, Any], width: int) -> list[str]:
    steps = read_steps(prediction)
    if prediction.get("parts"):
        lines = field("Hypothesis", text_of(prediction, "hypothesis"), width)
        for number, part in enumerate(prediction["parts"], 1):
            lines += ["", f"Part {number}", *(f"  {x}".rstrip() for x in _lines(part, width - 2))]
        lines.append("")
        prediction = beyond_parts(prediction)
    else:
        lines = evidence_lines(prediction, width) + _proof(prediction, steps, width)
    lines += field("Label", f"{prediction['label']}. {conclusion(prediction, steps)}", width)
    if status := prediction.get("status"):
        lines += field("Status", f"{status}. {_STATUS[status]}", width)
    lines += fields("Flagged", map(str, faults_of(prediction)), width)
    return lines + note_lines(prediction, width)


def _proof(prediction: Mapping[str, Any], steps: Sequence[StepView], width: int) -> list[str]:
    lines = []
    # After lemmas, the steps start from the last of them, which has just been shown.
    for side in ("hypothesis",) if prediction.get("lemmas") else ("premise", "hypothesis"):
        words = (token + ARROWS.get(mark, "") for token, mark in marked_tokens(prediction, side))
        lines += field(side.capitalize(), " ".join(words), width)
    if steps:
        lines += ["", *_table(steps, width)]
    lines.append("")
    if steps and prediction.get("tree") is not None:
        lines += field("Tree", bracketed(prediction["tree"], steps), width)
    return lines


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
            lines += field(number, step.edit, width, len(margin))
            number = margin
        lines.append(line(number, cells))
        lines += [f"{margin}  {text}" for text in _remarks(step, width - len(margin) - 2)]
    return lines


def _remarks(step: StepView, width: int) -> list[str]:
    named = {
        "Doubt:": step.caveat,
        "Asked:": step.question,
        "Gives:": step.result,
    }
    basis = f"{step.basis}; licence: {step.licence}" if step.licence else step.basis
    lines = field("", f"{step.sentence} [{basis}]", width, 0)
    return lines + [line for name, text in named.items() for line in field(name, text, width, 7)]
