import subprocess
import sys

import pytest
import torch

from benchmarks.speed import aggregation, backward, command
from benchmarks.speed.timing import Result, in_turns
from nnl_allennlp.modules.aggregators import SequentialAggregator


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(aggregation, "CHAIN_LENGTHS", (4,))
    monkeypatch.setattr(aggregation, "TREE_LENGTH", 4)


@pytest.mark.parametrize(
    "part, owner, name",
    [(aggregation, SequentialAggregator, "join"), (backward, backward, "join_chain")],
)
def test_only_a_baseline_that_agrees_with_us_is_timed(part, owner, name, monkeypatch):
    assert min(result.baseline_seconds for result in part.measure(rounds=1)) > 0
    join = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: torch.sqrt(join(*args)))
    with pytest.raises(AssertionError, match="not close"):
        next(part.measure(rounds=1))


def test_a_command_that_fails_is_not_timed():
    with pytest.raises(subprocess.CalledProcessError, match="status 3"):
        command.usage_of(subprocess.Popen([sys.executable, "-c", "raise SystemExit(3)"]))


def test_rows_state_a_speed_up_or_a_share_of_the_baseline():
    assert Result("a", "b", 0.5, 6).row() == "| a | b | 500 ms | 6.00 s | 12.0× faster |"
    assert Result("a", "b", 4, 2).row().endswith("| 2.00× its time |")
    larger = Result("a", "b", 0.6, 0.5, is_memory=True)
    assert larger.row().endswith("| 0.60 GB | 0.50 GB | 1.20× its memory |")


def test_sides_with_more_and_fewer_pieces_advance_together():
    done = []
    sides = [[lambda name=name: done.append(name) for name in side] for side in ("ab", "wxyz")]
    assert len(in_turns(*sides)) == 2
    assert "".join(done) == "awxbyz"
