"""Make the `allennlp` command print this package's user errors as `nnl` does: with no traceback."""

import ast
import os
import re
import sys
from pathlib import Path
from types import TracebackType
from typing import Any

from allennlp.common import logging as allennlp_logging
from allennlp.data.data_loaders import WorkerError

from nnl_allennlp.errors import NnlError

# A loader's worker sends only the `repr` of its error, and the traceback as text.
_FROM_WORKER = re.compile(r"worker raised (?:Input|MissingResource|Nnl)Error\((['\"].*)\)$", re.M)


def shorten() -> None:
    """Has no effect in any other program, on any other error, or when NNL_DEBUG is set."""
    program = Path(sys.argv[0] if sys.argv else "")
    is_allennlp = program.stem == "allennlp" or program.match("allennlp/__main__.py")
    if not is_allennlp or os.environ.get("NNL_DEBUG"):
        return
    prepare_logging = allennlp_logging.prepare_global_logging

    def prepare_logging_and_keep_hook(*args: Any, **kwargs: Any) -> None:
        prepare_logging(*args, **kwargs)  # which sets a hook of its own when training starts
        _wrap_hook()

    allennlp_logging.prepare_global_logging = prepare_logging_and_keep_hook
    _wrap_hook()


def _wrap_hook() -> None:
    previous = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if message := _user_message(error):
            print(f"\nallennlp: error: {message}", file=sys.stderr)
        else:
            previous(kind, error, trace)

    sys.excepthook = hook


def _user_message(error: BaseException) -> str | None:
    if isinstance(error, WorkerError) and (match := _FROM_WORKER.match(str(error))):
        return ast.literal_eval(match[1])
    return str(error) if isinstance(error, NnlError) else None
