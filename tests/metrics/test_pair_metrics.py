import pytest
import torch

from nnl_allennlp.logic.gold_step import GoldStep
from nnl_allennlp.metrics.pair_metrics import PairMetrics

E, C, N = range(3)


def score(answers, golds, weights=None, metadata=None, proofs=None):
    metrics = PairMetrics()
    weight = None if weights is None else torch.tensor(weights)
    metrics(torch.eye(3)[answers], torch.tensor(golds), weight, metadata, proofs)
    result = metrics.get_metrics(reset=True)
    assert set(metrics.get_metrics(reset=True).values()) == {0}
    return result


def test_three_way_figures_leave_padding_out():
    result = score([E, E, C, N, C], [E, N, N, N, C], [1.0, 1.0, 1.0, 1.0, 0.0])
    f1 = (2 / 3 + 0 + 2 / 4) / 3
    expected = {"accuracy": 2 / 4, "two_way_accuracy": 3 / 4, "macro_f1": f1, "pairs": 4}
    assert result == pytest.approx(expected)


def test_tags_score_contradiction_as_neutral_on_two_way_rows_only():
    metadata = [
        {"two_way": True, "monotonicity": "downward"},
        {"two_way": True, "monotonicity": "downward"},
        {"two_way": False, "monotonicity": "upward"},
        {"section": "3 (NOMINAL) ANAPHORA"},
    ]
    result = score([C, N, C, E], [N, E, N, E], metadata=metadata)
    assert result["accuracy"] == 0.25
    assert (result["downward_accuracy"], result["upward_accuracy"]) == (0.5, 0.0)
    assert result["section_3_nominal_anaphora_accuracy"] == 1.0
    assert "non_monotone_accuracy" not in result


def test_aggregation_figures_are_summed_over_the_file_and_averaged_over_pairs():
    keys = ("forward_entailment", "independence")
    tags = {"gold_steps": [GoldStep((token,), key, key) for token, key in enumerate(keys)]}
    proofs = [
        [{"hypothesis_span": [0, 1], "state": "forward_entailment"}],
        [{"hypothesis_span": [0, 1], "state": "alternation"}],
        [],
    ]
    assert PairMetrics.needs_proofs([{}, tags]) and not PairMetrics.needs_proofs([{}])
    result = score([E] * 3, [N] * 3, metadata=[tags] * 3, proofs=proofs)
    figures = [result[f"aggregation_{name}"] for name in ("precision", "recall", "f1")]
    assert figures == pytest.approx([1 / 2, 1 / 6, 1 / 4])
    figures = [result[f"aggregation_{name}_per_pair"] for name in ("precision", "recall", "f1")]
    assert figures == pytest.approx([1 / 3, 1 / 6, 2 / 9])
    assert "aggregation_f1" not in score([E], [N], metadata=[tags])  # a model without proofs
