import pytest
import torch

from nnl_allennlp.metrics.confusion import ConfusionMetrics


def test_a_worked_case_leaves_out_padding_and_absent_classes():
    metrics = ConfusionMetrics(7)
    answers, gold = torch.tensor([0, 0, 1, 1, 5]), torch.tensor([0, 0, 0, 1, 6])
    metrics(torch.eye(7)[answers], gold, torch.tensor([1.0, 1, 1, 1, 0]))
    precision, recall = (1 + 1 / 2) / 2, (2 / 3 + 1) / 2
    assert metrics.get_metrics(reset=True) == pytest.approx(
        {
            "accuracy": 3 / 4,
            "macro_f1": (4 / 5 + 2 / 3) / 2,
            "harmonic_macro_f1": 2 * precision * recall / (precision + recall),
        }
    )
    assert set(metrics.get_metrics().values()) == {0}
