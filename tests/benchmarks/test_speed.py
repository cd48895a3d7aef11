import pytest
import torch

from benchmarks.speed import aggregation
from benchmarks.speed.timing import Result
from nnl_allennlp.modules.aggregators import SequentialAggregator


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(aggregation, "CHAIN_LENGTHS", (4,))
    monkeypatch.setattr(aggregation, "TREE_LENGTH", 4)


def test_each_baseline_computes_what_we_do():
    results = list(aggregation.measure(rounds=1))
    assert [result.target for result in results] == [15, 20, 20]


def test_a_wrong_answer_is_not_timed(monkeypatch):
    join = SequentialAggregator.join
    monkeypatch.setattr(SequentialAggregator, "join", lambda *args: torch.sqrt(join(*args)))
    with pytest.raises(AssertionError, match="not close"):
        next(aggregation.measure(rounds=1))


def test_rows_state_a_speed_up_or_the_distance_from_a_floor():
    faster = Result("a", "b", seconds=0.5, baseline_seconds=6, target=10)
    assert faster.row() == "| a | b | 500 ms | 6.00 s | 12.0× faster | 10× | yes |"
    slower = Result("a", "b", seconds=4, baseline_seconds=2, target=1 / 1.5)
    assert slower.row().endswith("| 2.00× its time | at most 1.5× | no |")
