"""`nnl assess`: one verdict for each answer in a file."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nnl_allennlp.cli.gate import Gate, add_gate_option
from nnl_allennlp.cli.output import (
    Answers,
    Output,
    Rendering,
    add_output_options,
    read_output_options,
)
from nnl_allennlp.cli.pair_options import add_table_options, input_files
from nnl_allennlp.cli.reasoner_options import add_reasoner_options, add_workers_option
from nnl_allennlp.cli.row_files import Progress, answering, check_source, open_rows, with_gold
from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.assessments import COLUMNS, Assessed, assessment_cells, render_assessments
from nnl_allennlp.explain.tally import Tally
from nnl_allennlp.files.assessment_rows import NAMES, RequestFormat
from nnl_allennlp.files.requests import request_id
from nnl_allennlp.files.row import Row

if TYPE_CHECKING:
    from nnl_allennlp import Reasoner

# A row has many claims. On a CPU few rows keep the output coming; a GPU gains from more.
_ROWS_AT_ONCE, _ROWS_ON_A_GPU = 8, 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "For example: nnl assess answers.jsonl -o report.html --fail-on unsupported"
    parser.add_argument(
        "rows",
        metavar="ROWS",
        help="JSON, CSV or TSV with source, answer and perhaps question, id and label; "
        "Ragas's and DeepEval's names will do; - for standard input",
    )
    add_output_options(parser)
    add_gate_option(parser)
    add_reasoner_options(parser)
    add_workers_option(parser)
    add_table_options(parser, NAMES, "1=supported")


def run(args: argparse.Namespace) -> int:
    check_source(args.rows, "check the path")
    output = read_output_options(args, input_files(args, args.rows)) or Output(None, "jsonl")
    form = RequestFormat(dict(args.column), dict(args.label), args.encoding)
    rows, total = open_rows(form.rows, args.rows, "rows")
    progress = Progress(args.rows, total, "assess", "answers")
    tally, gate = Tally(), Gate(args.fail_on)

    def counted(answers: Answers) -> Answers:
        for row, assessment in with_gold(answers, partial(_gold_keys, form), args.rows):
            tally.add(assessment)
            gate.see(assessment)
            yield row, assessment

    size = _ROWS_AT_ONCE if args.cuda_device < 0 else _ROWS_ON_A_GPU
    rendering = Rendering(COLUMNS, assessment_cells, partial(_page, form, args.rows))
    with answering(args, output, partial(_assess_rows, form), rows, size) as answers:
        output.write(progress.watch(counted(answers)), rendering)
    print(*tally.sentences(), sep="\n", file=sys.stderr)
    return gate.status(progress.status)


def _assess_rows(form: RequestFormat, reasoner: Reasoner, rows: list[Row]) -> list[dict[str, Any]]:
    readable, failed = [], {}
    for index, row in enumerate(rows):
        try:
            readable.append(form.cells(row))
        except InputError as error:
            failed[index] = {**request_id(row), "error": str(error)}
    assessments = iter(reasoner.assess_all(readable))
    return [failed.get(index) or next(assessments) for index in range(len(rows))]


def _gold_keys(form: RequestFormat, row: Row) -> dict[str, Any]:
    label = form.request(row).label
    return {"gold_label": label} if label else {}


def _page(form: RequestFormat, source: str, answers: Answers) -> Iterator[str]:
    def assessed(row: Row, assessment: dict[str, Any]) -> Assessed:
        request = None if "error" in assessment else form.request(row)
        return Assessed(assessment, request, f"line {row.line}")

    name = "standard input" if source == "-" else Path(source).name
    return render_assessments((assessed(*answer) for answer in answers), f"Answers in {name}")
