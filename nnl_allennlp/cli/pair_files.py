"""Answers a file of pairs, for `nnl predict`, `nnl explain` and `nnl prove`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from nnl_allennlp.cli.output import Answers, Output, Rendering
from nnl_allennlp.cli.pair_options import load_lexicon_option, open_predictor
from nnl_allennlp.cli.row_files import Progress, open_rows, with_gold
from nnl_allennlp.cli.workers import batches
from nnl_allennlp.explain.cells import COLUMNS, answer_cells
from nnl_allennlp.explain.report import NOT_ENTAILMENT, Entry, render_report
from nnl_allennlp.files.pairs import Pair, PairFormat
from nnl_allennlp.files.row import Row

BATCH_SIZE = 256


def predict_file(
    args: argparse.Namespace, source: str, output: Output, verb: str, size: int = BATCH_SIZE
) -> int:
    """Answers with the archive that `args` names. Only one batch is in memory at a time."""
    lexicon, predictor = load_lexicon_option(args), open_predictor(args)
    rows, total = open_rows(predictor.format.rows, source, "pairs")
    answers = (
        answered
        for batch in batches(rows, size)
        for answered in zip(batch, predictor.predict_rows(batch, lexicon), strict=True)
    )
    progress = Progress(source, total, verb, "pairs")
    return write_pairs(answers, predictor.format, source, output, progress)


def write_pairs(
    answers: Answers, pair_format: PairFormat, source: str, output: Output, progress: Progress
) -> int:
    labelled = with_gold(answers, partial(_gold_keys, pair_format), source)
    output.write(progress.watch(labelled), pair_rendering(source))
    print(progress.summary(), file=sys.stderr)
    return progress.status


def pair_rendering(source: str = "") -> Rendering:
    """For a file's pairs, or with no `source` for a pair from the command line."""
    return Rendering(COLUMNS, answer_cells, partial(_page, source))


def _page(source: str, answers: Answers) -> Iterator[str]:
    entries = (
        Entry(answer, _gold(answer), source and f"line {row.line}") for row, answer in answers
    )
    yield render_report(entries, f"Proofs for {Path(source).name}" if source else "Proofs")


def _gold_keys(pair_format: PairFormat, row: Row) -> dict[str, Any]:
    """`two_way` says that the row's `neutral` means "not entailment"."""
    pair = pair_format.labelled_pair(row)
    if not isinstance(pair, Pair) or pair.label is None:
        return {}
    return {"gold_label": pair.label, **({"two_way": True} if pair.two_way else {})}


def _gold(answer: Mapping[str, Any]) -> str | None:
    gold = answer.get("gold_label")
    return NOT_ENTAILMENT if gold == "neutral" and answer.get("two_way") else gold
