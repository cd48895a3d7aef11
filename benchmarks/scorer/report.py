"""The table and the calibration curve, from each method's outcomes on each set."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean

from matplotlib.figure import Figure

from benchmarks.scorer.corpus import UNRELATED
from benchmarks.scorer.outcomes import Outcome, accuracy, calibration, calibration_error, passed
from benchmarks.suite.sets import BALANCED, DOCUMENTS, EVERYDAY

BySet = Mapping[str, Sequence[Outcome]]


def table(methods: Mapping[str, BySet]) -> str:
    """The counts of passed rows are those of the first method."""
    first = next(iter(methods.values()))
    header = ["Set", "Rows", *methods, "Entailed rows passed", "Other rows passed"]
    rows = [header, ["---"] * len(header)]
    for name, own in first.items():
        cells = [_cell(by_set, [name]) for by_set in methods.values()]
        rows.append([name, f"{len(own):,}", *cells, passed(own, True), passed(own, False)])
    rows += ([title, "", *cells, "", ""] for title, cells in _summaries([*methods.values()]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def draw_calibration(methods: Mapping[str, BySet], path: Path) -> None:
    figure = Figure(figsize=(4.5, 4.5), layout="tight")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="lightgrey")
    for method, by_set in methods.items():
        if outcomes := _everyday(by_set):
            _, given, entailed = zip(*calibration(outcomes), strict=True)
            axes.plot(given, entailed, marker="o", label=method)
    axes.set(xlabel="Probability of entailment", ylabel="Share of pairs that are entailed")
    axes.legend()
    figure.savefig(path)


def _summaries(methods: Sequence[BySet]) -> Iterator[tuple[str, list[str]]]:
    yield "Everyday sets, mean", [_cell(by_set, EVERYDAY) for by_set in methods]
    pooled = map(_everyday, methods)
    yield "Their calibration error", [f"{calibration_error(p):.1f}" if p else "" for p in pooled]
    yield f"{', '.join(DOCUMENTS)}, mean", [_cell(by_set, DOCUMENTS) for by_set in methods]
    clashes = ([o.label == "contradiction" for o in each.get(UNRELATED, ())] for each in methods)
    yield (
        "Unrelated, called a contradiction",
        [f"{100 * mean(c):.1f}" if c else "" for c in clashes],
    )


def _cell(by_set: BySet, names: Sequence[str]) -> str:
    if not all(name in by_set for name in names):
        return ""
    return f"{mean(accuracy(by_set[name], name in BALANCED) for name in names):.1f}"


def _everyday(by_set: BySet) -> list[Outcome]:
    return [outcome for name in EVERYDAY for outcome in by_set.get(name, ())]
