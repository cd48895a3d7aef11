"""`nnl prove`: the proof of one pair, or answers for a file of pairs, with no archive."""

from __future__ import annotations

import argparse
import gc
import os

from nnl_allennlp.cli.output import Output, add_output_options, read_output_options, show
from nnl_allennlp.cli.pair_files import answer_file, check_source, pairs_page
from nnl_allennlp.cli.pair_options import add_table_options, input_files
from nnl_allennlp.cli.reasoner_options import add_reasoner_options, open_reasoner
from nnl_allennlp.collector import collector_paused
from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.text import render_text
from nnl_allennlp.files.pairs import PairFormat
from nnl_allennlp.files.row import Row
from nnl_allennlp.language.text.cleaning import clean_sentence

_ROWS_AT_ONCE = 64  # few, so that the progress bar moves when a judge is asked


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s (PREMISE HYPOTHESIS | FILE) [-o OUT] [options]"
    parser.epilog = 'For example: nnl prove "No animals sleep." "No cats sleep."'
    parser.add_argument(
        "first",
        metavar="PREMISE | FILE",
        help="a sentence or a passage; or pairs as JSON, CSV or TSV, with - for standard input",
    )
    parser.add_argument("hypothesis", metavar="HYPOTHESIS", nargs="?", help="a sentence")
    add_output_options(parser)
    add_reasoner_options(parser)
    add_table_options(parser)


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
    answer = open_reasoner(args).prove(**pair)
    gc.freeze()  # or Python would walk through spaCy on its way out
    if output is None or output.path:
        show(render_text, answer)
    if output:
        output.write([(Row(1, pair), answer)], pairs_page)
    return 0


def _prove_file(args: argparse.Namespace) -> int:
    check_source(args.first, "give a file, or a premise and a hypothesis")
    output = read_output_options(args, input_files(args, args.first)) or Output(None, "jsonl")
    columns, label_map = dict(args.column), dict(args.label)
    pair_format = PairFormat(None, columns, label_map, args.encoding, several_premises=True)
    reasoner = open_reasoner(args)
    reasoner.format = pair_format
    return answer_file(reasoner, args.first, output, "answer", _ROWS_AT_ONCE)
