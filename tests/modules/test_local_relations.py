import pytest
import torch
from allennlp.common.checks import ConfigurationError
from torch.testing import assert_close

from nnl_allennlp.modules.local_relations import BilinearRelations, Constraints


@pytest.fixture
def vectors():
    torch.manual_seed(0)
    return torch.randn(2, 3, 5), torch.randn(2, 3, 5), torch.ones(2, 3).bool()


def test_without_constraints_it_is_equation_2(vectors):
    premise, hypothesis, _ = vectors
    layer = BilinearRelations(5, Constraints(False, False, False))
    expected = torch.einsum("bsi,kij,bsj->bsk", premise, layer._matrices, hypothesis).softmax(-1)
    assert_close(layer(*vectors), expected)


@pytest.mark.parametrize("collapse", [True, False])
@pytest.mark.parametrize("symmetric", [True, False])
def test_each_constraint_holds_only_when_it_is_on(vectors, symmetric, collapse):
    premise, hypothesis, _ = vectors
    layer = BilinearRelations(5, Constraints(symmetric, True, collapse), entailment_bias=1)
    reverse = layer.logits(premise, hypothesis)[..., 2]
    swapped_forward = layer.logits(hypothesis, premise)[..., 1]
    assert torch.allclose(reverse, swapped_forward, atol=1e-5) == symmetric
    suppressed = (layer(*vectors) == 0).flatten(0, 1).all(0)
    assert suppressed.tolist() == [False, False, False, collapse, False, collapse, False]


def test_a_step_that_is_not_scored_is_an_equivalence(vectors):
    premise, hypothesis, everywhere = vectors
    layer, scored = BilinearRelations(5, Constraints()), torch.tensor([[1, 0, 1], [0, 0, 1]]).bool()
    local = layer(premise, hypothesis, scored)
    assert local[~scored].tolist() == [[1, 0, 0, 0, 0, 0, 0]] * 3
    assert_close(local[scored], layer(premise, hypothesis, everywhere)[scored])


def test_the_bias_favours_the_two_entailments():
    layer = BilinearRelations(5, Constraints(collapse=False), entailment_bias=3)
    assert layer.logits(torch.zeros(5), torch.zeros(5)).tolist() == [0, 3, 3, 0, 0, 0, 0]


def test_under_strict_equivalence_only_a_step_that_is_not_scored_is_an_equivalence(vectors):
    scored = torch.tensor([[1, 0, 1], [0, 0, 1]]).bool()
    local = BilinearRelations(5, Constraints(strict_equivalence=True))(*vectors[:2], scored)
    assert torch.equal(local[..., 0], (~scored).float())
    with pytest.raises(ConfigurationError, match="no token equivalent"):
        Constraints(equivalence=False, strict_equivalence=True)


def test_one_matrix_trains_as_the_mean_of_three_heads_does(vectors):
    premise, hypothesis, _ = vectors
    torch.manual_seed(1)
    layer = BilinearRelations(5, Constraints(False, False, False), learn_bias=False, heads=3)
    torch.manual_seed(1)
    heads = (torch.randn(3, 7, 5, 5) / 5).requires_grad_()
    optimizer = torch.optim.Adam([heads, *layer.parameters()], lr=0.01)
    for _ in range(3):
        expected = torch.einsum("bsi,hkij,bsj->hbsk", premise, heads, hypothesis).mean(0)
        found = layer.logits(premise, hypothesis)
        assert_close(found, expected)
        optimizer.zero_grad()
        (found.square().sum() + expected.square().sum()).backward()
        optimizer.step()
