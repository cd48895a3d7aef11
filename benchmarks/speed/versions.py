"""The rules of this checkout against those of another, on the same pairs, in turns."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.timing import Result
from nnl_allennlp.files.pairs import read_pairs

_BATCH = 256
_WARM_UP = [{"premise": "No animals eat 2 kg.", "hypothesis": "No cats eat 2000 grams."}]
# It uses only public names, and prints the CPU seconds of each batch that it is sent.
_PROVER = """
import json, sys, time
from nnl_allennlp import Reasoner
reasoner = Reasoner(judge=None)
for line in sys.stdin:
    rows, start = json.loads(line), time.process_time()
    assert all("proof" in answer for answer in reasoner.prove_all(rows))
    print(time.process_time() - start, flush=True)
"""


def measure(earlier: Path, data: Path) -> Iterator[Result]:
    rows = [{"premise": pair.premise, "hypothesis": pair.hypothesis} for pair in read_pairs(data)]
    batches = [_WARM_UP, *(rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH))]
    with _prover(Path(__file__).parents[2]) as ours, _prover(earlier) as theirs:
        _, *times = ((_seconds(ours, batch), _seconds(theirs, batch)) for batch in batches)
    now, before = map(sum, zip(*times, strict=True))
    work = f"`Reasoner(judge=None)`, {len(rows):,} pairs of {data.parent.name}/{data.name}"
    yield Result(work, "the earlier version", now, before)


def _prover(checkout: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-c", _PROVER],
        cwd=checkout,  # which `-c` puts first on the path
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _seconds(prover: subprocess.Popen[str], rows: list[dict[str, str]]) -> float:
    assert prover.stdin and prover.stdout
    print(json.dumps(rows), file=prover.stdin, flush=True)
    return float(prover.stdout.readline())
