"""`nnl explain`: one pair's proof in the terminal, or a file's proofs as an HTML report."""

from __future__ import annotations

import argparse
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from nnl_allennlp.cli.pair_options import (
    add_pair_options,
    count_rows,
    input_files,
    load_lexicon_option,
    open_predictor,
)
from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.report import NOT_ENTAILMENT, Entry, render_report
from nnl_allennlp.explain.text import fit_encoding, render_text
from nnl_allennlp.files.output import check_output, replacing, write_whole
from nnl_allennlp.files.pairs import clean_sentence
from nnl_allennlp.predictors.files import predict_file

_DEFAULT_REPORT = Path("report.html")
_WIDEST_TEXT = 100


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
    width = min(shutil.get_terminal_size((_WIDEST_TEXT, 0)).columns, _WIDEST_TEXT)
    print(fit_encoding(render_text(prediction, width), sys.stdout.encoding or "utf-8"))
    if args.output:
        _save(render_report([Entry(prediction)]), args.output)
    if args.figure:
        with replacing(args.figure) as draft:
            figure.save_figure(prediction, draft)
        print(f"Wrote {args.figure}", file=sys.stderr)
    return 0


def _explain_file(args: argparse.Namespace) -> int:
    """Returns 0 if any row was answered. The others are in the report, with their errors."""
    from tqdm import tqdm

    source = args.first
    if not (source == "-" or "://" in source or os.path.exists(source.partition("!")[0])):
        raise InputError(f"{source}: no such file; give a file, or a premise and a hypothesis")
    if args.figure:
        raise InputError("--figure draws one pair; give a premise and a hypothesis, not a file")
    lexicon = load_lexicon_option(args)
    predictor = open_predictor(args)
    total = count_rows(predictor.format, source)
    tally: Counter[str] = Counter()

    def entries() -> Iterator[Entry]:
        answers = predict_file(predictor, source, lexicon=lexicon)
        for row, answer in tqdm(answers, "explaining", total, unit=" pairs"):
            tally["errors" if "error" in answer else "explained"] += 1
            gold = answer.get("gold_label")
            if gold == "neutral" and answer.get("two_way"):
                gold = NOT_ENTAILMENT
            yield Entry(answer, gold, f"line {row.line}")

    _save(
        render_report(entries(), f"Proofs for {Path(source).name}"), args.output or _DEFAULT_REPORT
    )
    errors = f"{tally['errors']} error{'s' * (tally['errors'] != 1)}"
    print(f"{tally['explained']} explained, {errors}", file=sys.stderr)
    return 0 if tally["explained"] else 1


def _save(report: str, path: Path) -> None:
    write_whole(path, report)
    print(f"Wrote {path}", file=sys.stderr)
