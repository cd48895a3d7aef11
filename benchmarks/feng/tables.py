"""Tables 4 and 5 in Markdown: each cell is our figure, then the paper's in brackets."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.feng.runs import RUNS, Run

# Heading, test set, metric, and the corpus trained on.
_COLUMNS = (
    ("Fragments", "fragments", "two_way_accuracy", "snli"),
    ("HELP", "help", "two_way_accuracy", "snli"),
    ("MED", "med", "two_way_accuracy", "snli"),
    ("2-hop", "two_hop", "accuracy", "snli"),
    ("HELP up (dev)", "help_dev", "two_way_accuracy", "help"),
    ("HELP down (test)", "help_down", "two_way_accuracy", "help"),
    ("SNLI dev", "snli_dev", "accuracy", "snli"),
)
_PAPER_TABLE_4 = {
    "esim": (66.18, 55.27, 51.78, 45.13, 95.25, 21.49, None),
    "bert": (50.58, 51.40, 45.88, 49.33, 98.63, 13.71, None),
    "nnl_paper": (66.03, 58.23, 52.47, 60.14, 91.20, 63.08, None),
    "nnl_sequential": (66.03, 58.23, 52.47, 60.14, 91.20, 63.08, None),
    "nnl_paper_tree": (66.47, 63.95, 47.57, 59.97, 90.62, 70.80, None),
    "nnl_tree": (66.47, 63.95, 47.57, 59.97, 90.62, 70.80, None),
    "prover": (None,) * 7,
}
_PAPER_TABLE_5 = {
    "nnl_paper": (0.54, 0.49, 0.51),
    "nnl_no_memory": (0.49, 0.46, 0.47),
    "nnl_no_constraints": (0.12, 0.15, 0.13),
    **dict.fromkeys(
        ("baseline", "nnl_paper_tree", "nnl_sequential", "nnl_wordnet", "nnl_tree", "prover"),
        (None,) * 3,
    ),
}
_MISSING = "not measured"


def report(output: Path) -> str:
    return "\n\n".join([_table_4(output), _table_5(output), _training(output)])


def _table_4(output: Path) -> str:
    rows = [
        [f"`{config}`"]
        + [
            _cell(_run(config, corpus).result(output, test).get(metric), theirs, scale=100)
            for (_, test, metric, corpus), theirs in zip(_COLUMNS, paper, strict=True)
        ]
        for config, paper in _PAPER_TABLE_4.items()
    ]
    title = "Table 4: accuracy in percent, ours (the paper's)."
    return _markdown(title, ["Model", *(column[0] for column in _COLUMNS)], rows)


def _table_5(output: Path) -> str:
    title = "Table 5: aggregation on the 2-hop set, pair by pair, ours (the paper's)."
    rows, neutral = [], ""
    for config, paper in _PAPER_TABLE_5.items():
        for run in _run(config, "snli").at_saved_seeds(output):
            result = run.result(output, "two_hop")
            ours = [result.get(f"aggregation_{x}_per_pair") for x in ("precision", "recall", "f1")]
            pooled = _cell(result.get("aggregation_f1"), None)
            labels = [_cell(result.get(name), None, scale=100) for name in ("accuracy", "macro_f1")]
            rows.append([f"`{run.name}`", *map(_cell, ours, paper), pooled, *labels])
            if "neutral" in result:
                neutral = f" Always answering neutral has accuracy {100 * result['neutral']:.2f}."
    headings = ["Run", "Precision", "Recall", "F1", "Pooled F1", "Label accuracy", "Label macro-F1"]
    return _markdown(title + neutral, headings, rows)


def _training(output: Path) -> str:
    rows = [
        [f"`{run.name}`", *(str(result[key]) for key in ("pairs", "epochs", "best_epoch", "seed"))]
        for usual in RUNS
        for run in usual.at_saved_seeds(output)
        if (result := run.result(output, "training"))
    ]
    return _markdown("Training.", ["Run", "Pairs", "Epochs", "Epoch kept", "Seed"], rows)


def _run(config: str, corpus: str) -> Run:
    return Run(config, "sick" if config == "prover" else corpus)  # one archive fills its row


def _cell(ours: float | None, paper: float | None, scale: int = 1) -> str:
    text = _MISSING if ours is None else f"{scale * ours:.2f}"
    return text if paper is None else f"{text} ({paper:.2f})"


def _markdown(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows)]
    return "\n".join([title, "", *lines])
