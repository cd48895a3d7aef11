"""Dispatch `nnl COMMAND` to `cli/<command>.py`, importing only the command that was asked for.

Each command module has `add_arguments(parser)` and `run(args) -> int`.
"""

import argparse
import importlib
import os
import signal
import sys
from collections.abc import Sequence

from nnl_allennlp import __version__
from nnl_allennlp.cli.start_up import do_without_torch
from nnl_allennlp.errors import NnlError
from nnl_allennlp.requirements import missing_package_message

COMMANDS = {
    "prove": "decide whether a premise entails a hypothesis, and show why",
    "verify": "check each sentence of one text against another, with evidence",
    "assess": "give one verdict for each answer in a file, with the words that are wrong",
    "serve": "answer requests over HTTP, and show a page to try",
    "setup": "get the spaCy pipeline and WordNet; register the plugin",
    "config": "list the training configs, or copy one out",
    "polarity": "mark the polarity of each word of a sentence",
    "predict": "label a file of sentence pairs with a trained archive",
    "explain": "show an archive's proof in the terminal, as a figure or as a report",
    "check": "replay the proofs in a predictions file",
    "generate": "write a labelled synthetic corpus",
}


def build_parser(command: str | None = None) -> argparse.ArgumentParser:
    """The parser of `nnl`, with the arguments of `command` alone filled in."""
    parser = argparse.ArgumentParser(
        prog="nnl",
        description="Natural logic inference with proofs.",
        epilog="Train and evaluate with `allennlp train` and `allennlp evaluate`. "
        "Set NNL_DEBUG=1 to see the traceback of an error.",
    )
    parser.add_argument("--version", action="version", version=f"nnl {__version__}")
    subparsers = parser.add_subparsers(dest="_command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name == command:
            module = importlib.import_module(f"nnl_allennlp.cli.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(_run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    if argv is None:  # so that `kill` and a scheduler's time limit leave no draft behind
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        args = build_parser(arguments[0] if arguments else None).parse_args(arguments)
        if argv is None and _needs_no_torch(args):
            do_without_torch()
        status: int = args._run(args)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("nnl: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader, `head` say, has left. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        message = _user_message(error)
        if message is None or os.environ.get("NNL_DEBUG"):
            raise
        print(f"nnl: error: {message}", file=sys.stderr)
        return 2


def _needs_no_torch(args: argparse.Namespace) -> bool:
    if args._command == "polarity":
        return args.pipeline in ("en_core_web_sm", "en_core_web_md", "en_core_web_lg")
    return args._command in ("prove", "verify", "assess", "serve") and args.judge is None


def _user_message(error: Exception) -> str | None:
    """What to tell the user about an error that they can mend. None for a bug."""
    if isinstance(error, NnlError):
        return str(error)
    if isinstance(error, ModuleNotFoundError):
        return missing_package_message(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    if isinstance(error, UnicodeError):
        return f"{error}. Use UTF-8 text, and set PYTHONUTF8=1 if the terminal's encoding differs."
    checks = sys.modules.get("allennlp.common.checks")
    if checks is not None and isinstance(error, checks.ConfigurationError):
        return str(error)
    return None
