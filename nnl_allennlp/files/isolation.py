"""Work on a batch of rows such that a failure in one costs only that one."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from nnl_allennlp.errors import InputError, NnlError

Item = TypeVar("Item")
Result = TypeVar("Result")


def isolated(
    work: Callable[[list[Item]], Sequence[Result]], items: Sequence[Item]
) -> list[Result | InputError]:
    """The result of `work` for each item, or an error in its place, whatever was raised.

    A batch that fails is tried again in halves. Our other errors, such as a missing resource, are
    no row's fault, and are raised; so is a bug, when NNL_DEBUG is set.
    """
    try:
        return list(work(list(items))) if items else []
    except InputError as error:
        failure = InputError(str(error))  # without the traceback, which holds the whole batch
    except NnlError:
        raise
    except Exception as error:
        if os.environ.get("NNL_DEBUG"):
            raise
        failure = InputError(
            f"this row failed with {type(error).__name__}: {str(error)[:200]}; "
            "reword it, or set NNL_DEBUG=1 to see the traceback"
        )
    if len(items) == 1:
        return [failure]
    half = len(items) // 2
    return [*isolated(work, items[:half]), *isolated(work, items[half:])]
