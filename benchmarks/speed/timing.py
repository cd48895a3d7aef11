"""Measuring in CPU time, which other work on the machine disturbs less than elapsed time."""

import gc
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar
from unittest import mock

Item = TypeVar("Item")
Work = Callable[[], object]


class Result(NamedTuple):
    """The seconds that the same work takes our way and the baseline's."""

    work: str
    baseline: str
    seconds: float
    baseline_seconds: float
    is_memory: bool = False  # the two figures are gigabytes

    def row(self) -> str:
        share = self.seconds / self.baseline_seconds
        show: Callable[[float], str]
        if self.is_memory:
            show, ratio = "{:.2f} GB".format, f"{share:.2f}× its memory"
        else:
            show = _duration
            ratio = f"{share:.2f}× its time" if share > 1 else f"{1 / share:#.3g}× faster"
        cells = (self.work, self.baseline, show(self.seconds), show(self.baseline_seconds), ratio)
        return f"| {' | '.join(cells)} |"


HEADER = "| Work | Baseline | Ours | Baseline's | Ratio |\n" + "|---" * 5 + "|"


def seconds(work: Work) -> float:
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def side_by_side(ours: Work, baseline: Work, rounds: int, calls: int = 1) -> tuple[float, float]:
    """The median seconds a call of each. They take turns, so a slow spell touches both."""
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(rounds):
        for work, record in zip((ours, baseline), times, strict=True):
            start = time.process_time()
            for _ in range(calls):
                work()
            record.append((time.process_time() - start) / calls)
    return statistics.median(times[0]), statistics.median(times[1])


def in_turns(*sides: Sequence[Work]) -> list[float]:
    """The seconds that each side's pieces of work take in all. The sides advance together."""
    pieces = [
        (number / len(side), index, work)
        for index, side in enumerate(sides)
        for number, work in enumerate(side)
    ]
    totals = [0.0] * len(sides)
    gc.collect()
    for _, index, work in sorted(pieces, key=lambda piece: piece[:2]):
        start = time.process_time()
        work()
        totals[index] += time.process_time() - start
    return totals


def spread(items: Sequence[Item], count: int | None) -> Sequence[Item]:
    """Evenly spaced items, since a file may be sorted by kind."""
    count = min(count or len(items), len(items))
    return [items[index * len(items) // count] for index in range(count)]


@contextmanager
def empty_cache() -> Iterator[None]:
    """Readers made inside start with no parse on disk."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, NNL_CACHE=folder):
        yield


def _duration(time: float) -> str:
    return f"{time:.2f} s" if time >= 1 else f"{1000 * time:.3g} ms"
