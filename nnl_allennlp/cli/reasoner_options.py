"""The options of the commands that need no archive."""

from __future__ import annotations

import argparse
import gc
from typing import TYPE_CHECKING

from nnl_allennlp.cli.pair_options import add_common_options, load_lexicon_option
from nnl_allennlp.collector import collector_paused
from nnl_allennlp.judges.loading import DEFAULT_JUDGE

if TYPE_CHECKING:
    from nnl_allennlp.verifying.reasoner import Reasoner


def add_reasoner_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--judge",
        type=lambda name: None if name.lower() == "none" else name,
        default=DEFAULT_JUDGE,
        metavar="NAME",
        help="the NLI model that guesses what the rules leave open, by its Hugging Face name or "
        "its folder; `none` for the rules alone (default: %(default)s)",
    )
    add_common_options(parser)


@collector_paused()  # loading makes many objects, and no garbage
def open_reasoner(args: argparse.Namespace) -> Reasoner:
    lexicon = load_lexicon_option(args)

    from nnl_allennlp.verifying.reasoner import Reasoner

    reasoner = Reasoner(args.judge, lexicon, args.cuda_device)
    gc.freeze()  # or each collection would walk through all of spaCy and WordNet
    return reasoner
