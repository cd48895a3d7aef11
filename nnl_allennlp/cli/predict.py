"""`nnl predict`: label a file of sentence pairs."""

from __future__ import annotations

import argparse
from pathlib import Path

from nnl_allennlp.cli.output import DELIMITERS, Output
from nnl_allennlp.cli.pair_files import BATCH_SIZE, predict_file
from nnl_allennlp.cli.pair_options import (
    add_pair_options,
    input_files,
)
from nnl_allennlp.cli.row_files import check_source
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.output import check_output

_NOT_WRITTEN = ("xlsx", "xls", "ods", "gz", "bz2", "xz", "zst", "zip")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", help="a model.tar.gz from `allennlp train`")
    parser.add_argument("file", help="JSON lines, a JSON array, CSV or TSV; - for standard input")
    parser.add_argument("-o", "--output", "--output-file", help="default: standard output")
    parser.add_argument(
        "--format",
        choices=("jsonl", *DELIMITERS),
        help="csv and tsv give the input table with the answers added "
        "(default: the output's extension, else jsonl)",
    )
    parser.add_argument("--batch-size", type=int, default=BATCH_SIZE, help="default: %(default)s")
    add_pair_options(parser)


def run(args: argparse.Namespace) -> int:
    """Returns 0 if any row was answered: the rows that were not say so themselves."""
    check_source(args.file, "check the path")
    path = None if args.output == "-" else args.output
    ending = Path(path or "").suffix.lower().lstrip(".")
    if ending in _NOT_WRITTEN:
        raise InputError(f"{path}: cannot write this format; end it in .jsonl, .csv or .tsv")
    if path is not None:
        check_output(path, input_files(args, args.file))
    output = Output(path, args.format or (ending if ending in DELIMITERS else "jsonl"))
    if args.batch_size < 1:
        raise InputError(f"the batch size is {args.batch_size}; use 1 or more")
    return predict_file(args, args.file, output, "predict", args.batch_size)
