"""The whole process of `nnl prove` on one pair, against that of `nnl polarity` on one sentence."""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.speed.timing import Result

_PAIR = ("No animals sleep.", "No cats sleep.")
GIGABYTE = 1e9 if sys.platform == "darwin" else 1e9 / 1024  # in the unit of `ru_maxrss`


class Usage(NamedTuple):
    seconds: float
    gigabytes: float  # the peak resident memory of the largest process


def usage_of(process: subprocess.Popen) -> Usage:
    """Waits for a process, which must succeed."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / GIGABYTE)


def measure(rounds: int = 3) -> Iterator[Result]:
    runs = [
        (*_nnl("prove", "--judge", "none", *_PAIR), *_nnl("polarity", _PAIR[0]))
        for _ in range(rounds)
    ]
    time, memory, its_time, its_memory = map(statistics.median, zip(*runs, strict=True))
    work, baseline = "`nnl prove --judge none`, one pair", "`nnl polarity`, one sentence"
    yield Result(work, baseline, time, its_time, 1 / 1.5)
    yield Result(work, baseline, memory, its_memory, 1 / 1.5, is_memory=True)


def _nnl(*arguments: str) -> Usage:
    command = [sys.executable, "-m", "nnl_allennlp.cli", *arguments]
    environment = {**os.environ, "NNL_CACHE": "off"}
    return usage_of(subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment))
