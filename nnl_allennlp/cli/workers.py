"""Shares batches among processes, each with a `Reasoner` of its own, and keeps their order.

Each worker has a pipe of its own, so either end learns at once that the other has died.
`ProcessPoolExecutor` can hang on a dead worker before Python 3.11.5, and outlives a killed parent.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from itertools import islice
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from nnl_allennlp.cli.reasoner_options import Settings
from nnl_allennlp.cli.start_up import do_without_torch
from nnl_allennlp.errors import NnlError

if TYPE_CHECKING:
    from nnl_allennlp import Reasoner

Item = TypeVar("Item")
Task = Callable[["Reasoner", list[Item]], Iterable[Any]]  # gives a result for each item

_BATCHES_AHEAD = 4  # a worker's share: a slow batch idles no other worker, and memory has a bound
_DIED = "a worker died, most likely for lack of memory; try again with fewer --workers"


class OneWorker:
    """This process. The models load with the first batch, so a bad file is refused before."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def reasoner(self) -> Reasoner:
        return self._settings.open()

    def map(self, task: Task[Item], items: Iterable[Item], size: int) -> Iterator[tuple[Item, Any]]:
        """Each item with its result. `task` gets `size` items at a time."""
        for batch in batches(items, size):
            yield from zip(batch, self.run(task, batch), strict=True)

    def run(self, task: Task[Item], batch: list[Item]) -> list[Any]:
        """The results depend on the batch alone, and not on which worker had the ones before."""
        self.reasoner.forget_verdicts()
        return list(task(self.reasoner, batch))


class Workers:
    """Other processes. They get the batches that `OneWorker` would, so the results are the same."""

    def __init__(self, pipes: list[Connection], threads: ThreadPoolExecutor) -> None:
        self._threads, self._most_pending = threads, len(pipes) * _BATCHES_AHEAD
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        for pipe in pipes:
            self._idle.put(pipe)

    def map(self, task: Task[Item], items: Iterable[Item], size: int) -> Iterator[tuple[Item, Any]]:
        pending: deque[tuple[list[Item], Future[list[Any]]]] = deque()
        remaining = batches(items, size)
        while True:
            for batch in islice(remaining, self._most_pending - len(pending)):
                pending.append((batch, self._threads.submit(self._ask, task, batch)))
            if not pending:
                return
            batch, results = pending.popleft()
            yield from zip(batch, results.result(), strict=True)

    def _ask(self, task: Task[Item], batch: list[Item]) -> list[Any]:
        pipe = self._idle.get()
        try:
            pipe.send((task, batch))
            reply: list[Any] | Exception = pipe.recv()
        except (EOFError, OSError):
            raise NnlError(_DIED) from None
        finally:
            self._idle.put(pipe)
        if isinstance(reply, Exception):
            raise reply
        return reply


@contextmanager
def open_workers(settings: Settings, count: int) -> Iterator[OneWorker | Workers]:
    """However the block ends, no worker stays behind."""
    if count == 1:
        yield OneWorker(settings)
        return
    with ThreadPoolExecutor(count) as threads, ExitStack() as stack:
        yield Workers(
            [stack.enter_context(_worker(settings, count)) for _ in range(count)], threads
        )


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


@contextmanager
def _worker(settings: Settings, count: int) -> Iterator[Connection]:
    context = multiprocessing.get_context("spawn")  # neither CUDA nor SQLite survives a fork
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(theirs, settings, count), daemon=True)
    with theirs:
        process.start()
    try:
        yield ours
    finally:
        process.kill()
        process.join()


def _work(pipe: Connection, settings: Settings, count: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports an interruption
    os.environ.setdefault("OMP_NUM_THREADS", str(max(1, (os.cpu_count() or 1) // count)))
    if settings.judge is None:
        do_without_torch()
    worker = OneWorker(settings)
    with suppress(EOFError, ConnectionError):  # the parent was killed
        while True:
            pipe.send(_reply(worker, *pipe.recv()))


def _reply(worker: OneWorker, task: Task[Item], batch: list[Item]) -> list[Any] | Exception:
    try:
        return worker.run(task, batch)
    except (NnlError, OSError, ModuleNotFoundError) as error:
        return error
    except Exception:
        return RuntimeError(f"a worker failed:\n{traceback.format_exc()}")
