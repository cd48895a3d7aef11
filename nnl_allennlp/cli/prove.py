"""`nnl prove`: the proof of one pair, or answers for a file of pairs, with no archive."""

from __future__ import annotations

import argparse
import gc
import os
from functools import partial
from typing import TYPE_CHECKING, Any

from nnl_allennlp.cli.output import Output, add_output_options, read_output_options, show
from nnl_allennlp.cli.pair_files import pair_rendering, write_pairs
from nnl_allennlp.cli.pair_options import add_table_options, input_files
from nnl_allennlp.cli.reasoner_options import (
    add_reasoner_options,
    add_workers_option,
    read_settings,
)
from nnl_allennlp.cli.row_files import Progress, answering, check_source, open_rows
from nnl_allennlp.collector import collector_paused
from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.text import render_text
from nnl_allennlp.files.cells import structure_in
from nnl_allennlp.files.layouts import ROLES
from nnl_allennlp.files.pairs import PairFormat
from nnl_allennlp.files.row import Row
from nnl_allennlp.language.text.cleaning import clean_sentence

if TYPE_CHECKING:
    from nnl_allennlp import Reasoner

_ROWS_AT_ONCE = 64  # few, so that the progress bar moves when a judge is asked


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s (PREMISE HYPOTHESIS | FILE) [-o OUT] [options]"
    parser.epilog = 'For example: nnl prove "No animals sleep." "No cats sleep."'
    parser.add_argument(
        "first",
        metavar="PREMISE | FILE",
        help="a text or a JSON object; or pairs as JSON, CSV or TSV, with - for standard input",
    )
    parser.add_argument("hypothesis", metavar="HYPOTHESIS", nargs="?", help="a sentence")
    add_output_options(parser)
    add_reasoner_options(parser)
    add_workers_option(parser)
    add_table_options(parser, ROLES, "0=entailment")


def run(args: argparse.Namespace) -> int:
    return _prove_file(args) if args.hypothesis is None else _prove_pair(args)


@collector_paused()  # spaCy loads on first use, and one pair leaves little to collect
def _prove_pair(args: argparse.Namespace) -> int:
    output = read_output_options(args, input_files(args))
    pair = {"premise": args.first, "hypothesis": args.hypothesis}
    for role, text in pair.items():
        clean_sentence(text, role)
        if os.path.isfile(text):
            raise InputError(
                f"the {role} {text!r} is the name of a file; give the text itself, check one file "
                "against another with `nnl verify`, or name a file to write with -o"
            )
    answer = read_settings(args).open().prove(structure_in(args.first), args.hypothesis)
    gc.freeze()  # or Python would walk through spaCy on its way out
    if output is None or output.path:
        show(render_text, answer)
    if output:
        output.write([(Row(1, pair), answer)], pair_rendering())
    return 0


def _prove_file(args: argparse.Namespace) -> int:
    check_source(args.first, "give a file, or a premise and a hypothesis")
    output = read_output_options(args, input_files(args, args.first)) or Output(None, "jsonl")
    columns, label_map = dict(args.column), dict(args.label)
    form = PairFormat(None, columns, label_map, args.encoding, several_premises=True, records=True)
    rows, total = open_rows(form.rows, args.first, "pairs")
    with answering(args, output, partial(_prove_rows, form), rows, _ROWS_AT_ONCE) as answers:
        progress = Progress(args.first, total, "answer", "pairs")
        return write_pairs(answers, form, args.first, output, progress)


def _prove_rows(form: PairFormat, reasoner: Reasoner, rows: list[Row]) -> list[dict[str, Any]]:
    reasoner.format = form
    return reasoner.predict_rows(rows)
