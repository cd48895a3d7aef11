"""Answers a file of pairs, for `nnl predict`, `nnl explain` and `nnl prove`."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nnl_allennlp.cli.output import Answers, Output
from nnl_allennlp.cli.pair_options import count_rows
from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.report import NOT_ENTAILMENT, Entry, render_report
from nnl_allennlp.files.row import Row
from nnl_allennlp.predictors.files import BATCH_SIZE, predict_file

if TYPE_CHECKING:
    from nnl_allennlp.predictors.pairs import PairPredictor
    from nnl_allennlp.verifying.reasoner import Reasoner

_ERRORS_SHOWN = 5


def check_source(source: str, remedy: str) -> None:
    """Refuses a missing file before the wait for a model."""
    local = os.path.expanduser(source)
    paths = (local, local.partition("!")[0])  # the second is a zip file with a member named
    if not (source == "-" or "://" in source or any(map(os.path.exists, paths))):
        raise InputError(f"{source}: no such file; {remedy}")


def answer_file(
    predictor: PairPredictor | Reasoner,
    source: str,
    output: Output,
    verb: str,
    batch_size: int = BATCH_SIZE,
    lexicon: Any = None,
) -> int:
    """Returns 0 if any row was answered: the rows that were not say so themselves."""
    from tqdm import tqdm

    total = count_rows(predictor.format, source)
    tally: Counter[str] = Counter()

    def counted(answers: Answers) -> Iterator[tuple[Row, Mapping[str, Any]]]:
        for row, answer in answers:
            tally["errors" if "error" in answer else "answered"] += 1
            if "error" in answer and tally["errors"] <= _ERRORS_SHOWN:
                tqdm.write(f"{source}, line {row.line}: {answer['error']}", file=sys.stderr)
            yield row, answer

    answers = predict_file(predictor, source, batch_size, lexicon)
    with tqdm(answers, f"{verb}ing", total, unit=" pairs") as progress:
        rest = counted(progress)
        first = next(rest)  # a file that cannot be read prints no header
        output.write(chain([first], rest), partial(pairs_page, source=source))
    errors = f"{tally['errors']} error{'s' * (tally['errors'] != 1)}"
    print(f"{tally['answered']} {verb}ed, {errors}", file=sys.stderr)
    return 0 if tally["answered"] else 1


def pairs_page(answers: Answers, source: str = "") -> str:
    """The report on a file's pairs, or with no `source` on a pair from the command line."""
    entries = (
        Entry(answer, _gold(answer), source and f"line {row.line}") for row, answer in answers
    )
    return render_report(entries, f"Proofs for {Path(source).name}" if source else "Proofs")


def _gold(answer: Any) -> str | None:
    gold = answer.get("gold_label")
    return NOT_ENTAILMENT if gold == "neutral" and answer.get("two_way") else gold
