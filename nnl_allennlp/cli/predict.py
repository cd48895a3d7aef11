"""`nnl predict`: label a file of sentence pairs."""

from __future__ import annotations

import argparse
import io
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from nnl_allennlp.cli.pair_options import (
    add_pair_options,
    count_rows,
    input_files,
    load_lexicon_option,
    open_predictor,
)
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.output import check_output, open_whole
from nnl_allennlp.files.row import Row
from nnl_allennlp.predictors.files import BATCH_SIZE, predict_file
from nnl_allennlp.predictors.tables import write_table

_DELIMITERS = {"csv": ",", "tsv": "\t"}
_ERRORS_SHOWN = 5

Answers = Iterable[tuple[Row, dict[str, Any]]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", help="a model.tar.gz from `allennlp train`")
    parser.add_argument("file", help="JSON lines, a JSON array, CSV or TSV; - for standard input")
    parser.add_argument("-o", "--output", "--output-file", help="default: standard output")
    parser.add_argument(
        "--format",
        choices=("jsonl", *_DELIMITERS),
        help="csv and tsv give the input table with the answers added "
        "(default: the output's extension, else jsonl)",
    )
    parser.add_argument("--batch-size", type=int, default=BATCH_SIZE, help="default: %(default)s")
    add_pair_options(parser)


def run(args: argparse.Namespace) -> int:
    """Returns 0 if any row was answered: the rows that were not say so themselves."""
    from tqdm import tqdm

    _check_paths(args.file, args.output, input_files(args, args.file))
    lexicon = load_lexicon_option(args)
    predictor = open_predictor(args)
    total = count_rows(predictor.format, args.file)
    answers = predict_file(predictor, args.file, args.batch_size, lexicon)
    first = next(answers)  # a file that cannot be read prints no header

    tally: Counter[str] = Counter()
    form = args.format or Path(args.output or "").suffix.lower().lstrip(".")
    with (
        _output(args.output, is_table=form in _DELIMITERS) as output,
        tqdm(chain([first], answers), "predicting", total, unit=" pairs") as progress,
    ):
        counted = _counted(progress, tally, args.file)
        if form in _DELIMITERS:
            write_table(counted, output, _DELIMITERS[form])
        else:
            output.writelines(json.dumps(answer) + "\n" for _, answer in counted)
    errors = f"{tally['errors']} error{'s' * (tally['errors'] != 1)}"
    print(f"{tally['predicted']} predicted, {errors}", file=sys.stderr)
    return 0 if tally["predicted"] else 1


def _check_paths(source: str, output: str | None, inputs: list[str]) -> None:
    """What can be refused before the wait for the model."""
    if not (source == "-" or "://" in source or "!" in source or os.path.exists(source)):
        raise InputError(f"{source}: no such file; check the path")
    if output in (None, "-"):
        return
    target = Path(str(output))
    if target.suffix.lower() in (".xlsx", ".xls", ".ods", ".gz", ".bz2", ".xz", ".zst", ".zip"):
        raise InputError(f"{output}: cannot write this format; end it in .jsonl, .csv or .tsv")
    check_output(target, inputs)


@contextmanager
def _output(path: str | None, is_table: bool) -> Iterator[TextIO]:
    if path is None or path == "-":
        if is_table and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
        yield sys.stdout
        return
    # Excel reads UTF-8 only after a byte-order mark.
    encoding = "utf-8-sig" if is_table else "utf-8"
    with open_whole(path, encoding) as file:
        yield file


def _counted(answers: Answers, tally: Counter[str], source: str) -> Answers:
    from tqdm import tqdm

    for row, answer in answers:
        tally["errors" if "error" in answer else "predicted"] += 1
        if "error" in answer and tally["errors"] <= _ERRORS_SHOWN:
            tqdm.write(f"{source}, line {row.line}: {answer['error']}", file=sys.stderr)
        yield row, answer
