"""The sets to score, each as rows with `premise` or `premises`, `hypothesis`, `label` and `tag`."""

from __future__ import annotations

import csv
import json
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from nnl_allennlp.files.fracas_rows import fracas_rows
from nnl_allennlp.files.labels import NOT_ENTAILMENT
from nnl_allennlp.files.pairs import read_pairs
from nnl_allennlp.files.text import read_lines

Rows = list[dict[str, Any]]

EVERYDAY = ("mnli", "rte", "scitail", "fever_symmetric", "vitaminc", "paws", "numbers_news")
DOCUMENTS = ("qags", "summedits", "wice")
BALANCED = (*DOCUMENTS, "fool_me_twice", "ragtruth_qa", "ragtruth_summary", "ragtruth_records")
IGNORES_POLARITY = "numbers_stress"
SHUFFLED = "mnli_shuffled"

_FRACAS_LABELS = {"yes": "entailment", "no": "contradiction", "unknown": "neutral"}


def suite_sets(folder: Path) -> dict[str, Callable[[], Rows]]:
    return {path.stem: partial(_rows, path) for path in sorted(folder.glob("*.jsonl"))}


def further_sets(data: Path, cases: Path) -> dict[str, Callable[[], Rows]]:
    """The sets beside the suite whose files are there."""
    fragments = "fragments/monotonicity_{}_dev.jsonl"
    readers: dict[str, tuple[Path, Callable[[Path], Rows]]] = {
        SHUFFLED: (data / "suite/mnli.jsonl", _shuffled),
        "med": (data / "med/dev.tsv", _pairs),
        "help": (data / "help/downward.tsv", _pairs),
        "fragments_simple": (data / fragments.format("simple"), _without_contradictions),
        "fragments_hard": (data / fragments.format("hard"), _without_contradictions),
        "sick": (data / "sick/SICK_trial.txt", _pairs),
        "fracas_single": (data / "fracas/fracas.xml", partial(_fracas, several=False)),
        "fracas_several": (data / "fracas/fracas.xml", partial(_fracas, several=True)),
        "case_pairs": (cases / "pairs.tsv", _table),
        "case_passages": (cases / "passages.jsonl", _rows),
    }
    return {name: partial(read, path) for name, (path, read) in readers.items() if path.exists()}


def _rows(path: Path) -> Rows:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def _shuffled(path: Path) -> Rows:
    """Each premise with the hypothesis of another, so that the two are unrelated."""
    rows = list({row["premise"]: row for row in _rows(path)}.values())
    random.Random(0).shuffle(rows)
    return [
        {"premise": row["premise"], "hypothesis": other["hypothesis"], "label": "neutral"}
        for row, other in zip(rows, [*rows[1:], rows[0]], strict=True)
    ]


def _table(path: Path) -> Rows:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _pairs(path: Path) -> Rows:
    return [
        {
            "premise": pair.premise,
            "hypothesis": pair.hypothesis,
            "label": NOT_ENTAILMENT if pair.two_way and pair.label != "entailment" else pair.label,
            "tag": pair.monotonicity or "",
        }
        for pair in read_pairs(path)
    ]


def _without_contradictions(path: Path) -> Rows:
    return [row for row in _pairs(path) if row["label"] != "contradiction"]


def _fracas(path: Path, several: bool) -> Rows:
    rows = []
    for _, cells, *_ in fracas_rows(read_lines(path), str(path)):
        label = _FRACAS_LABELS.get(cells["fracas_answer"])
        if label and (cells["premise_count"] > 1) == several:
            key = "premises" if several and "premises" in cells else "premise"
            row = {key: cells[key], "hypothesis": cells["hypothesis"]}
            rows.append({**row, "label": label, "tag": cells["section"]})
    return rows
