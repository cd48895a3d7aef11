import math

import pytest
import torch

from nnl_allennlp.modules.labels import group_by_max, group_by_sum, label_loss

PROBS = torch.tensor([[0.5, 0.3, 0.2]] * 2)


def test_grouping():
    scores = torch.tensor([[1.0, 2, 4, 8, 16, 32, 64]])
    assert group_by_max(scores).tolist() == [[2, 16, 64]]
    assert group_by_sum(scores).tolist() == [[3, 24, 100]]


@pytest.mark.parametrize(
    ("label", "two_way", "mass"), [(2, False, 0.2), (2, True, 0.5), (0, True, 0.5), (1, False, 0.3)]
)
def test_neutral_means_not_entailment_only_in_a_two_way_row(label, two_way, mass):
    loss = label_loss(PROBS, torch.tensor([label] * 2), torch.tensor([two_way] * 2))
    assert loss.item() == pytest.approx(-math.log(mass))


def test_weightless_rows_do_not_count():
    labels = torch.tensor([0, 1])
    assert label_loss(PROBS, labels, weight=torch.tensor([1.0, 0])) == pytest.approx(math.log(2))
    assert label_loss(PROBS, labels, weight=torch.zeros(2)) == 0


def test_an_impossible_label_leaves_the_loss_and_its_gradient_finite():
    probs = torch.tensor([[1.0, 0, 0]], requires_grad=True)
    loss = label_loss(probs, torch.tensor([1]))
    loss.backward()
    assert 10 < loss < math.inf
    assert probs.grad.isfinite().all()
