"""The tables and the plot, from the cells that have finished."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from benchmarks.bowman.cells import CELLS, LAYERS
from benchmarks.bowman.corpora import SIZES, TRAINING_SIZES

Results = Mapping[str, Mapping[str, Any]]

MISSING = "not measured"
NAMES = {"sum": "Sum", "nn": "TreeRNN", "ntn": "TreeRNTN"}
# Accuracy, and the harmonic macro-F1. The poster's SICK figure is on the test set.
PAPER = {
    "join_nn": "94.0 (87.0)",
    "join_ntn": "99.6 (95.5)",
    "quantifiers_sum": "93.9 (95.0)",
    "quantifiers_nn": "99.2 (99.3)",
    "quantifiers_ntn": "99.7 (99.5)",
    "sick_ntn": "77",
}


def summary_table(results: Results) -> str:
    rows = []
    for cell in CELLS:
        if cell.startswith("propositional"):
            continue
        figures = [MISSING, "", ""]
        if cell in results:
            scores = results[cell]["scores"]
            test = scores.get("test") or scores["trial"]
            figures = [
                f"{100 * test['accuracy']:.1f} ({100 * test['harmonic_macro_f1']:.1f})",
                f"{100 * test['macro_f1']:.1f}",
                _seconds(results[cell]),
            ]
        rows.append([f"`{cell}`", PAPER.get(cell, ""), *figures])
    return _table(["Cell", "Paper", "Accuracy (harmonic F1)", "Mean F1", "CPU seconds"], rows)


def size_table(results: Results) -> str:
    rows = []
    for layer in LAYERS["propositional"]:
        result = results.get(f"propositional_{layer}")
        figures = [MISSING, *[""] * len(SIZES)]
        if result:
            figures = [*(f"{accuracy:.1f}" for accuracy in _by_size(result)), _seconds(result)]
        rows.append([NAMES[layer], *figures])
    return _table(["Size", *map(str, SIZES), "CPU seconds"], rows)


def counts_table(counts: Mapping[str, int]) -> str:
    return _table(["Check", "Rows"], ([name, f"{count:,}"] for name, count in counts.items()))


def plot_sizes(results: Results, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.axvspan(0.5, TRAINING_SIZES[-1] + 0.5, color="0.93", label="sizes seen in training")
    for layer, marker in zip(LAYERS["propositional"], "^so", strict=True):
        if result := results.get(f"propositional_{layer}"):
            axes.plot(SIZES[1:], _by_size(result)[1:], marker=marker, label=NAMES[layer])
    axes.set(xlabel="connectives in the longer formula", ylabel="test accuracy (%)")
    axes.set(xticks=SIZES[1:], xlim=(0.5, SIZES[-1] + 0.5), ylim=(20, 102))
    axes.grid(axis="y", color="0.85")
    axes.legend(loc="lower left", ncol=4, fontsize="small")
    figure.savefig(path, dpi=110)


def _by_size(result: Mapping[str, Any]) -> list[float]:
    return [100 * result["scores"][f"test_{size}"]["accuracy"] for size in SIZES]


def _seconds(result: Mapping[str, Any]) -> str:
    return "resumed" if result["cpu_seconds"] is None else str(result["cpu_seconds"])


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
