"""The options of the commands that answer sentence pairs."""

from __future__ import annotations

import argparse
import gc
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.layouts import ROLES
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.pairs import PairFormat
from nnl_allennlp.files.text import read_text
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.predictors.loading import load_predictor

if TYPE_CHECKING:
    from nnl_allennlp.predictors.pairs import PairPredictor

_IN_A_TRAINING_FOLDER = ("model.tar.gz", "config.json", "weights.th", "best.th")


def add_pair_options(parser: argparse.ArgumentParser) -> None:
    add_common_options(parser)
    add_table_options(parser, ROLES, "0=entailment")
    parser.add_argument("--overrides", default="", help="JSON that changes the archive's config")


def add_common_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lexicon", metavar="FILE", help="a TSV of term, relation, term")
    parser.add_argument("--cuda-device", type=int, default=-1, help="default: the CPU")
    add_encoding_option(parser)


def add_table_options(parser: argparse.ArgumentParser, roles: Iterable[str], label: str) -> None:
    parser.add_argument(
        "--column",
        action="append",
        type=_assignment,
        default=[],
        metavar="ROLE=NAME",
        help=f"the file's own name for one of {', '.join(roles)}; may be repeated",
    )
    parser.add_argument(
        "--label",
        action="append",
        type=_assignment,
        default=[],
        metavar="VALUE=LABEL",
        help=f"the meaning of one of the file's labels, such as {label}; may be repeated",
    )


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="the input's, such as mac_roman, cp1250 or shift_jis "
        "(default: Unicode, else Windows-1252 with a warning)",
    )


def open_predictor(args: argparse.Namespace) -> PairPredictor:
    columns, label_map = dict(args.column), dict(args.label)
    PairFormat(None, columns, label_map, args.encoding)  # refuses a bad option before the wait
    predictor = load_predictor(args.archive, args.cuda_device, args.overrides)
    predictor.format = predictor.format.extended(columns, label_map, encoding=args.encoding)
    gc.freeze()  # or each collection would walk through all of torch, spaCy and WordNet
    return predictor


def load_lexicon_option(args: argparse.Namespace) -> TermLexicon | None:
    return load_lexicon(args.lexicon, _lexicon_encoding(args)) if args.lexicon else None


def input_files(args: argparse.Namespace, *sources: str) -> list[str]:
    """`sources` and the files that the options name, for `check_output`."""
    files = [*sources, args.lexicon, getattr(args, "scorer", None)]
    if archive := getattr(args, "archive", None):
        files += [archive, *(os.path.join(archive, name) for name in _IN_A_TRAINING_FOLDER)]
    return list(filter(None, files))


def _lexicon_encoding(args: argparse.Namespace) -> str | None:
    """`--encoding` may be meant for the pairs alone, so a lexicon in UTF-8 is read as that."""
    if args.encoding and os.path.isfile(args.lexicon):
        with suppress(InputError):
            read_text(args.lexicon, "utf-8")
            return None
    return args.encoding


def _assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} has no =")
    return key.strip(), value
