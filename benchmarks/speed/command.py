"""Whole processes of `nnl`: starting up, several workers, and a request to the service."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from benchmarks.speed.timing import Result, spread

NNL = (sys.executable, "-m", "nnl_allennlp.cli")
GIGABYTE = 1e9 if sys.platform == "darwin" else 1e9 / 1024  # in the unit of `ru_maxrss`

_PAIR = ("No animals sleep.", "No cats sleep.")
# They share no sentence, so the second request finds nothing remembered from the first.
_FIRST = {"source": "The pool opens at 7 a.m.", "answer": "You can swim early in the morning."}
_SECOND = {
    "source": "Members may borrow books for 21 days. The library does not lend laptops.",
    "answer": "A book can be kept for three weeks. Laptops are available to take home.",
}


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


def run_nnl(*arguments: object) -> Usage:
    command = [*NNL, *map(str, arguments)]
    return usage_of(subprocess.Popen(command, stdout=subprocess.DEVNULL))


def measure_start(rounds: int = 3) -> Iterator[Result]:
    runs = [
        (*run_nnl("prove", "--judge", "none", *_PAIR), *run_nnl("polarity", _PAIR[0]))
        for _ in range(rounds)
    ]
    cpu_time, memory, its_time, its_memory = map(statistics.median, zip(*runs, strict=True))
    work, baseline = "`nnl prove --judge none`, one pair", "`nnl polarity`, one sentence"
    yield Result(work, baseline, cpu_time, its_time)
    yield Result(work, baseline, memory, its_memory, is_memory=True)


def measure_workers(data: Path, sample: int | None, judge: str, scratch: Path) -> Iterator[Result]:
    """In elapsed time, with start-up, so it needs two idle cores. The outputs must be the same."""
    lines = spread(data.read_bytes().splitlines(keepends=True), sample)
    (rows := scratch / "rows.jsonl").write_bytes(b"".join(lines))
    one, two = scratch / "1.jsonl", scratch / "2.jsonl"
    times = [
        _elapsed("assess", rows, "--judge", judge, "--workers", output.stem, "-o", output)
        for output in (two, one)
    ]
    if one.read_bytes() != two.read_bytes():
        raise RuntimeError("two workers did not write what one did")
    work = f"`nnl assess --workers 2`, {len(lines):,} answers of {data.stem}"
    yield Result(work, "one worker", times[0], times[1])


def measure_service(judge: str, scratch: Path) -> Iterator[Result]:
    """In elapsed time."""
    for name, text in _SECOND.items():
        (scratch / f"{name}.txt").write_text(text)
    alone = _elapsed("verify", scratch / "source.txt", scratch / "answer.txt", "--judge", judge)
    command = [*NNL, "serve", "--port", "0", "--judge", judge]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            ready = next(line for line in server.stderr or () if line.startswith("Serving on"))
            _, second = (_request(ready.split()[2], row) for row in (_FIRST, _SECOND))
        finally:
            server.terminate()
    yield Result("A second request to `nnl serve`", "`nnl verify` on the same pair", second, alone)


def _elapsed(*arguments: object) -> float:
    start = time.perf_counter()
    run_nnl(*arguments)
    return time.perf_counter() - start


def _request(address: str, row: dict[str, str]) -> float:
    start, connection = time.perf_counter(), HTTPConnection(urlsplit(address).netloc)
    connection.request("POST", "/assess", json.dumps(row))
    if "verdict" not in (reply := json.load(connection.getresponse())):
        raise RuntimeError(f"the service gave no verdict: {reply}")
    return time.perf_counter() - start
