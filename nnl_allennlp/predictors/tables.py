"""Writes the input table again with the answers beside it, safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import json
import re
import tempfile
from collections.abc import Collection, Iterable, Mapping
from itertools import count
from typing import Any, TextIO

from nnl_allennlp.explain.cells import COLUMNS, answer_cells
from nnl_allennlp.files.row import Row
from nnl_allennlp.logic.relations import Relation

ADDED_COLUMNS = ("predicted_label", "probability", "proof", "error", *COLUMNS)

# Also after a semicolon, tab or line break, where a spreadsheet with other settings starts a cell.
_FORMULA = re.compile(r'(?:^(?=[\s"]*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?="*[=+\-@]))')
_NUMBER = re.compile(r"-\d+([.,]\d+)?")


def write_table(
    answers: Iterable[tuple[Row, Mapping[str, Any]]], output: TextIO, delimiter: str = ","
) -> None:
    """Rows wait in a temporary file, since the last JSON object may still add a column."""
    columns: dict[Any, str] = {}  # by position for a table, by key for JSON
    with tempfile.TemporaryFile("w+", encoding="ascii") as waiting:
        try:
            for row, answer in answers:
                columns.update(enumerate(row.header) if row.header else ((k, k) for k in row.cells))
                cells = _table_cells(row) if row.header else map(row.cells.get, columns)
                print(json.dumps([list(cells), _added_cells(row, answer)]), file=waiting)
        finally:  # an interrupted run keeps what it has
            waiting.seek(0)
            writer = csv.writer(output, delimiter=delimiter)
            names = list(columns.values())
            names += [_unused(name, names) for name in ADDED_COLUMNS]
            writer.writerow(map(as_text, names))
            for cells, added in map(json.loads, waiting):
                writer.writerow(map(as_text, cells + [None] * (len(columns) - len(cells)) + added))


def as_text(value: object) -> str:
    """A cell with an apostrophe before whatever a spreadsheet would take for a formula."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub("'", text.replace("\0", ""))


def proof_summary(prediction: Mapping[str, Any]) -> str:
    """The steps on one line, without those that leave the words as they are."""
    parts = []
    for step in prediction.get("proof") or ():
        before, after = (
            " ".join(prediction[f"{side}_tokens"][slice(*step[f"{side}_span"])])
            for side in ("premise", "hypothesis")
        )
        if step.get("rewrite"):  # its spans take in everything
            before, after = "…", step["sentence"]
        if before.lower() == after.lower() and step["relation"] == Relation.EQUIVALENCE.key:
            continue
        symbol = Relation.parse(step["relation"]).symbol
        parts.append(
            f"[{before}] {symbol} [{after}] ({step['source']}, {step['polarity']}) "
            f"⇒ {step['state']}"
        )
    return "; ".join(parts) or ("no edits" if "proof" in prediction else "")


def _table_cells(row: Row) -> list[str]:
    """A row with too many cells keeps the surplus in its last column."""
    last = len(row.header) - 1
    return [*row.values[:last], ",".join(filter(None, row.values[last:]))]


def _added_cells(row: Row, answer: Mapping[str, Any]) -> list[Any]:
    if "error" in answer:
        return [None, None, None, f"line {row.line}: {answer['error']}", *[None] * len(COLUMNS)]
    label = answer["label"]
    probability = f"{answer['label_probs'][label]:.4f}"
    return [label, probability, proof_summary(answer), None, *answer_cells(answer)]


def _unused(name: str, taken: Collection[str]) -> str:
    candidates = (name if number == 1 else f"{name}_{number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
