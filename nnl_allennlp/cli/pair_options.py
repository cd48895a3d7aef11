"""The options of the commands that run an archive on sentence pairs."""

from __future__ import annotations

import argparse
import gc
from typing import TYPE_CHECKING

from nnl_allennlp.files.layouts import ROLES
from nnl_allennlp.files.lexicon import read_lexicon
from nnl_allennlp.files.pairs import PairFormat
from nnl_allennlp.predictors.loading import load_predictor

if TYPE_CHECKING:
    from nnl_allennlp.predictors.pairs import PairPredictor


def add_pair_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lexicon", metavar="FILE", help="a TSV of term, relation, term")
    parser.add_argument(
        "--column",
        action="append",
        type=_assignment,
        default=[],
        metavar="ROLE=NAME",
        help=f"the file's own name for one of {', '.join(ROLES)}; may be repeated",
    )
    parser.add_argument(
        "--label",
        action="append",
        type=_assignment,
        default=[],
        metavar="VALUE=LABEL",
        help="the meaning of one of the file's labels, such as 0=entailment; may be repeated",
    )
    parser.add_argument("--cuda-device", type=int, default=-1, help="default: the CPU")
    parser.add_argument("--overrides", default="", help="JSON that changes the archive's config")


def open_predictor(args: argparse.Namespace) -> PairPredictor:
    columns, label_map = dict(args.column), dict(args.label)
    PairFormat(None, columns, label_map)  # refuses a misspelt option before the wait for the model
    predictor = load_predictor(args.archive, args.cuda_device, args.overrides)
    predictor.format = predictor.format.extended(columns, label_map)
    gc.freeze()  # or each collection would walk through all of torch, spaCy and WordNet
    return predictor


def read_lexicon_option(args: argparse.Namespace) -> list[list[str]] | None:
    return read_lexicon(args.lexicon) if args.lexicon else None


def _assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} has no =")
    return key.strip(), value
