"""The options of the commands that need no archive."""

from __future__ import annotations

import argparse
import gc
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nnl_allennlp.cli.pair_options import add_common_options, load_lexicon_option
from nnl_allennlp.collector import collector_paused
from nnl_allennlp.judges.loading import DEFAULT_JUDGE
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon

if TYPE_CHECKING:
    from nnl_allennlp import Reasoner


@dataclass(frozen=True, slots=True)
class Settings:
    """What a process needs to make the `Reasoner` that the options ask for."""

    judge: str | None
    lexicon: TermLexicon | None = None
    cuda_device: int = -1
    scorer: str | None = None

    @collector_paused()  # loading makes many objects, and no garbage
    def open(self) -> Reasoner:
        from nnl_allennlp import Reasoner

        reasoner = Reasoner(self.judge, self.lexicon, self.cuda_device, self.scorer)
        gc.freeze()  # or each collection would walk through all of spaCy and WordNet
        return reasoner


def add_reasoner_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--judge",
        type=lambda name: None if name.lower() == "none" else name,
        default=DEFAULT_JUDGE,
        metavar="NAME",
        help="the NLI model that is asked what the rules leave open: `small`, a Hugging Face name "
        "or a folder; `none` for the rules alone (default: %(default)s)",
    )
    parser.add_argument(
        "--scorer", metavar="FILE", help="weights or an archive that you fitted on your own rows"
    )
    add_common_options(parser)


def add_workers_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--workers",
        type=positive,
        default=1,
        metavar="N",
        help="processes that share the work, each with its own models (default: 1)",
    )


def read_settings(args: argparse.Namespace) -> Settings:
    return Settings(args.judge, load_lexicon_option(args), args.cuda_device, args.scorer)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)
