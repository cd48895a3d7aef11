"""Holding Python's cycle collector back while a batch is in hand."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Between one thread's look at the collector and its pause, another's pause must not end.
_SWITCH = threading.Lock()


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch's many small objects would set off passes over all of spaCy, WordNet and torch.

    Whatever cycles it leaves are collected afterwards.
    """
    with _SWITCH:
        was_running = gc.isenabled()
        gc.disable()
    try:
        yield
    finally:
        if was_running:
            with _SWITCH:
                gc.enable()
