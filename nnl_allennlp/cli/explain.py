"""`nnl explain`: one pair's proof in the terminal, or a file's proofs as an HTML report."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from nnl_allennlp.cli.output import Output, show
from nnl_allennlp.cli.pair_files import pair_rendering, predict_file
from nnl_allennlp.cli.pair_options import (
    add_pair_options,
    input_files,
    load_lexicon_option,
    open_predictor,
)
from nnl_allennlp.cli.row_files import check_source
from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.text import render_text
from nnl_allennlp.files.output import check_output, replacing
from nnl_allennlp.files.row import Row
from nnl_allennlp.language.text.cleaning import clean_sentence

_DEFAULT_REPORT = Path("report.html")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s ARCHIVE (PREMISE HYPOTHESIS | FILE) [options]"
    add = parser.add_argument
    add("archive", metavar="ARCHIVE", help="a model.tar.gz from `allennlp train`")
    add("first", metavar="PREMISE | FILE", help="a sentence, or any file that `nnl predict` takes")
    add("hypothesis", metavar="HYPOTHESIS", nargs="?", help="a sentence")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help=f"the HTML report to write (default for a file: {_DEFAULT_REPORT})",
    )
    add("--figure", type=Path, metavar="FILE", help="draw one pair's proof, as .png or .svg")
    add_pair_options(parser)


def run(args: argparse.Namespace) -> int:
    sources = [args.first] if args.hypothesis is None else []
    report = args.output or (_DEFAULT_REPORT if sources else None)
    for path in filter(None, (report, args.figure)):
        check_output(path, input_files(args, *sources))
    if args.output and args.output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{args.output}: a report ends in .html; for PNG or SVG use --figure")
    return _explain_file(args) if args.hypothesis is None else _explain_pair(args)


def _explain_pair(args: argparse.Namespace) -> int:
    premise = clean_sentence(args.first, "premise")
    hypothesis = clean_sentence(args.hypothesis, "hypothesis")
    if args.figure:
        from nnl_allennlp.explain import figure

        figure.check_format(args.figure)
    lexicon = load_lexicon_option(args)
    keys = {"lexicon": lexicon} if lexicon else {}
    prediction = open_predictor(args).predict(premise, hypothesis, **keys)
    show(render_text, prediction)
    if args.output:
        Output(str(args.output), "html").write([(Row(1, {}), prediction)], pair_rendering())
    if args.figure:
        with replacing(args.figure) as draft:
            figure.save_figure(prediction, draft)
        print(f"Wrote {args.figure}", file=sys.stderr)
    return 0


def _explain_file(args: argparse.Namespace) -> int:
    check_source(args.first, "give a file, or a premise and a hypothesis")
    if args.figure:
        raise InputError("--figure draws one pair; give a premise and a hypothesis, not a file")
    output = Output(str(args.output or _DEFAULT_REPORT), "html")
    return predict_file(args, args.first, output, "explain")
