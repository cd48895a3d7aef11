import random

import pytest
import torch
from allennlp.common import Params
from allennlp.modules import Seq2VecEncoder

from nnl_allennlp.language.parsing.trees import BinaryTree
from nnl_allennlp.modules.comparison import Comparison
from nnl_allennlp.modules.composition import NtnComposition
from nnl_allennlp.modules.tree_encoder import TreeEncoder


def encoder_of(kind):
    torch.manual_seed(0)
    encoder = Seq2VecEncoder.from_params(
        Params({"type": "nnl_tree", "composition": {"type": kind, "dim": 4}})
    )
    assert isinstance(encoder, TreeEncoder)
    for parameter in encoder.parameters():
        torch.nn.init.normal_(parameter, std=0.5)
    return encoder.double()


def poster_layer(layer, left, right):
    result = layer.linear.weight @ torch.cat([left, right]) + layer.linear.bias
    if layer.tensor is not None:
        result = result + torch.stack([left @ piece @ right for piece in layer.tensor.unbind(2)])
    return result


def recurse(composition, node, words):
    if isinstance(node, int):
        return words[node]
    left, right = (recurse(composition, child, words) for child in node)
    if not hasattr(composition, "layer"):
        return left + right
    return poster_layer(composition.layer, left, right).tanh()


@pytest.mark.parametrize("kind", ["sum", "nn", "ntn"])
def test_values_and_gradients_are_those_of_the_poster(kind):
    encoder, rng = encoder_of(kind), random.Random(0)
    trees = [BinaryTree.from_gaps([rng.random() for _ in range(gaps)]) for gaps in (8, 0, 3, 8)]
    table = torch.tensor([t.table() + [(0,) * 5] * (9 - t.leaves) for t in trees])
    words = torch.randn(4, 9, 4, dtype=torch.double, requires_grad=True)
    ours = encoder(words, tree=table)
    literal = torch.stack(
        [recurse(encoder.composition, t.nested(), w) for t, w in zip(trees, words, strict=True)]
    )
    torch.testing.assert_close(ours, literal)
    inputs, direction = [words, *encoder.parameters()], torch.randn_like(ours)
    torch.testing.assert_close(
        *(torch.autograd.grad(y, inputs, direction) for y in (ours, literal))
    )


def test_another_activation_is_honoured():
    composition, words = NtnComposition(4, torch.nn.ReLU()), torch.randn(5, 2, 4)
    torch.testing.assert_close(TreeEncoder(composition)(words), composition.layer(words).relu())


def test_without_a_tree_the_unmasked_tokens_compose_from_the_left():
    encoder, words = encoder_of("ntn"), torch.randn(3, 4, 4, dtype=torch.double)
    mask = torch.arange(4) < torch.tensor([[4], [1], [3]])
    trees = [[[[0, 1], 2], 3], 0, [[0, 1], 2]]
    expected = [recurse(encoder.composition, t, w) for t, w in zip(trees, words, strict=True)]
    torch.testing.assert_close(encoder(words, mask), torch.stack(expected))


@pytest.mark.parametrize("kind", ["nn", "ntn"])
def test_comparison_is_a_leaky_relu_of_the_same_layer(kind):
    torch.manual_seed(0)
    comparison, pair = Comparison.by_name(kind)(4), torch.randn(2, 4)
    before = poster_layer(comparison.layer, *pair)
    assert before.shape == (75,) and (comparison.layer.tensor is not None) == (kind == "ntn")
    torch.testing.assert_close(comparison(pair[None])[0], torch.maximum(before, 0.01 * before))
