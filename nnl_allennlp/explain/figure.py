"""Figure 3 of Feng et al. (2020) for one prediction: attention, local relations and the path."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.alignment import align
from nnl_allennlp.explain.outcomes import certainty
from nnl_allennlp.explain.steps import StepView, marked_tokens, read_steps, relation_name
from nnl_allennlp.logic.projectivity import ARROWS
from nnl_allennlp.logic.relations import RELATIONS, Relation

FORMATS = (".png", ".svg")

_CELL = 0.34  # inches
_MAX_CELLS = 60  # along one side; past that they shrink
_LONGEST_LABEL = 36
_INK, _ACCENT = "#1c2430", "#d9480f"
_SHADES = LinearSegmentedColormap.from_list("shades", ["white", "#6baed6", "#08306b"])


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"{path}: a figure is PNG or SVG; end its name in {' or '.join(FORMATS)}")


def save_figure(prediction: Mapping[str, Any], path: str | Path) -> None:
    check_format(Path(path))
    with matplotlib.rc_context({"svg.fonttype": "none"}):  # text stays text
        draw_figure(prediction).savefig(path, dpi=150, bbox_inches="tight", pad_inches=0.2)


def draw_figure(prediction: Mapping[str, Any]) -> Figure:
    """Three panels. A model with no attention shows the alignment that its proof implies."""
    if prediction.get("proof") is None:
        cause = prediction.get("error", "this model gives no proof; use `nnl` or `nnl_prover`")
        raise InputError(f"there is no figure to draw: {cause}")
    steps = read_steps(prediction)
    premise, hypothesis = (_token_labels(prediction, side) for side in ("premise", "hypothesis"))
    names = [f"{step.number}. {step.edit} {step.arrow}" for step in steps]
    attention = prediction.get("attention")
    weights = _alignment(prediction, steps) if attention is None else np.array(attention)

    scale = min(1, _MAX_CELLS / max(len(premise), len(hypothesis), len(steps)))
    cell, rows = _CELL * scale, max(len(steps), 1)
    gap = 0.4 + 0.085 * scale * min(max(map(len, names), default=0), _LONGEST_LABEL)
    left_width, side_width = cell * len(premise), _CELL * len(RELATIONS)
    width, height = left_width + gap + 2 * side_width + 0.35, cell * max(len(hypothesis), rows)
    figure = Figure(figsize=(width, height))

    def panel(x: float, across: float, down: int) -> Axes:
        tall = cell * down / height
        return figure.add_axes((x / width, 1 - tall, across / width, tall))

    first = panel(0, left_width, len(hypothesis))
    second = panel(left_width + gap, side_width, rows)
    third = panel(width - side_width, side_width, rows)
    relations = [relation_name(relation) for relation in RELATIONS]
    _grid(first, "Alignment" if attention is None else "Attention", weights, premise, hypothesis)
    if attention is None:
        _outline_edits(first, [step for step in steps if not step.is_whole], scale)
    first.tick_params(labelsize=10 * scale)
    first.set(xlabel="premise", ylabel="hypothesis")
    _grid(second, "Local relations", _local(prediction, steps), relations, names or ["no edits"])
    second.tick_params(axis="y", labelsize=10 * scale)
    for row, step in enumerate(steps):
        _box(second, (step.relation - 0.5, row - 0.5), (1, 1), scale)
    _grid(third, "Aggregation path", np.zeros((rows, len(RELATIONS))), relations, [""] * rows)
    _path(third, steps, scale)

    share = prediction.get("label_probs", {}).get(prediction["label"])
    label = ", ".join(filter(None, (prediction["label"], certainty(prediction))))
    caption = {
        "Premise": " ".join(prediction["premise_tokens"]),
        "Hypothesis": " ".join(prediction["hypothesis_tokens"]),
        "Label": label + ("" if share is None else f" ({share:.2f})"),
    }
    for line, (name, text) in enumerate(caption.items()):
        y = 1 + (1.05 - 0.24 * line) / height
        figure.text(-0.12 / width, y, name, ha="right", size=11, color="#5d6877")
        figure.text(0, y, _literal(text, int(11 * width)), size=11, color=_INK)
    return figure


def _token_labels(prediction: Mapping[str, Any], side: str) -> list[str]:
    return [f"{t} {ARROWS.get(mark, '')}".strip() for t, mark in marked_tokens(prediction, side)]


def _alignment(prediction: Mapping[str, Any], steps: Sequence[StepView]) -> np.ndarray:
    """Hypothesis by premise: pale for a token that is kept or only moved, darker for an edit."""
    weights = np.zeros((len(prediction["hypothesis_tokens"]), len(prediction["premise_tokens"])))
    row = column = 0
    for above, below in align(prediction, steps):
        same = np.array([[a.text.lower() == b.text.lower() for a in above] for b in below])
        is_reordered = same.size > 1 and same.any()
        weights[row : row + len(below), column : column + len(above)] = 0.2 * (
            same if is_reordered else 1
        )
        row, column = row + len(below), column + len(above)
    for step in steps:
        if step.relation is not Relation.EQUIVALENCE and not step.is_whole:
            weights[slice(*step.hypothesis_span), slice(*step.premise_span)] = 0.5
    return weights


def _outline_edits(axes: Axes, steps: Sequence[StepView], scale: float) -> None:
    """A numbered box for each step. That of an insertion or a deletion is a line."""
    for step in steps:
        (left, right), (top, bottom) = step.premise_span, step.hypothesis_span
        corner, size = (left - 0.5, top - 0.5), (right - left, bottom - top)
        _box(axes, corner, size, scale)
        x, y = (right, top) if step.holds_others else ((left + right) / 2, (top + bottom) / 2)
        badge = {"boxstyle": "circle,pad=0.15", "fc": "white", "ec": _ACCENT, "lw": scale}
        axes.text(
            x - 0.5,
            y - 0.5,
            str(step.number),
            size=8 * scale,
            ha="center",
            va="center",
            bbox=badge,
            zorder=4,
        )


def _box(axes: Axes, corner: tuple[float, float], size: tuple[int, int], scale: float) -> None:
    axes.add_patch(
        Rectangle(corner, *size, fill=False, ec=_ACCENT, lw=1.8 * scale, clip_on=False, zorder=3)
    )


def _local(prediction: Mapping[str, Any], steps: Sequence[StepView]) -> np.ndarray:
    if prediction.get("local_relations"):
        return np.array(prediction["local_relations"])
    known = np.zeros((max(len(steps), 1), len(RELATIONS)))
    for row, step in enumerate(steps):
        known[row, step.relation] = step.probability
    return known


def _grid(
    axes: Axes, title: str, values: np.ndarray, across: Sequence[str], down: Sequence[str]
) -> None:
    edges = (np.arange(size + 1) - 0.5 for size in reversed(values.shape))
    lines = "#e1e6ec" if max(values.shape) <= _MAX_CELLS else "none"
    axes.pcolormesh(*edges, values, cmap=_SHADES, vmin=0, vmax=1, ec=lines, lw=0.5)
    axes.set(xlim=(-0.5, len(across) - 0.5), ylim=(len(down) - 0.5, -0.5))
    axes.set_title(title, size=11, color=_INK)
    slanted: dict[str, Any] = {"rotation": 55, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(range(len(across)), [_literal(label) for label in across], **slanted)
    axes.set_yticks(range(len(down)), [_literal(label) for label in down])
    axes.tick_params(length=0, labelcolor=_INK)
    for spine in axes.spines.values():
        spine.set_color("#9aa4b2")


def _path(axes: Axes, steps: Sequence[StepView], scale: float) -> None:
    rows, states = range(len(steps)), [step.state for step in steps]
    axes.plot([Relation.EQUIVALENCE, *states], [-0.5, *rows], color=_INK, lw=1.5)
    axes.plot(states, rows, "o", color=_INK, ms=8 * scale, label="state")
    projected = [step.projected for step in steps]
    axes.plot(projected, rows, "o", mfc="none", mec=_ACCENT, ms=15 * scale, label="projected")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, borderaxespad=0.2)


def _literal(label: str, longest: int = _LONGEST_LABEL) -> str:
    """Short enough to fit, and never read as mathematics."""
    if len(label) > longest:
        label = f"{label[: longest - 4]}…{label[-2:]}"
    return label.replace("$", r"\$")
