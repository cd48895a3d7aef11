"""Holding Python's cycle collector back while a batch is in hand."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch's many small objects would set off passes over all of spaCy, WordNet and torch.

    Whatever cycles it leaves are collected afterwards.
    """
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
