from pathlib import Path

import pytest
import torch
from allennlp.common import Params
from allennlp.training.metric_tracker import MetricTracker

from nnl_allennlp.metrics.pair_metrics import PairMetrics

E, C, N = range(3)
CONFIGS = sorted((Path(__file__).parents[2] / "training_configs").glob("*.jsonnet"))


@pytest.mark.parametrize(
    "config",
    [path for path in CONFIGS if not path.name.startswith(("bowman", "scorer"))],
    ids=lambda path: path.stem,
)
def test_on_two_way_labels_the_epoch_with_more_right_answers_is_kept(config):
    tracker = MetricTracker(Params.from_file(config)["trainer"]["validation_metric"])
    gold = [E, E, N, N]
    for answers in ([E, E, N, E], [E, E, C, C]):
        metrics = PairMetrics()
        metrics(torch.eye(3)[answers], torch.tensor(gold), metadata=[{"two_way": True}] * 4)
        tracker.add_metrics(metrics.get_metrics(reset=True))
    assert tracker.best_epoch == 1
