"""Laws that every aggregator obeys, against literal transcriptions of equations 7 to 13."""

import itertools
import random

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from torch.nn.utils.rnn import pad_sequence
from torch.testing import assert_close

from nnl_allennlp.language.parsing.trees import BinaryTree
from nnl_allennlp.logic.projectivity import SIGNATURES
from nnl_allennlp.logic.relations import JOIN, LABELS, RELATIONS, Relation
from nnl_allennlp.modules.aggregators import (
    Aggregator,
    MemoryAggregator,
    SequentialAggregator,
    TreeAggregator,
    best_local_relations,
    chain,
    gated_tree,
)
from nnl_allennlp.modules.labels import relations_of

DIM = 4
KINDS = ["sequential", "tree", "memory-sequential", "memory-tree"]


def make(kind, **keys):
    config = {"type": kind}
    if kind.startswith("memory"):
        config = {"type": "memory", "context_dim": DIM, "order": kind.removeprefix("memory-")}
    aggregator = Aggregator.from_params(Params(config | keys)).double()
    for parameter in aggregator.parameters():
        torch.nn.init.normal_(parameter)  # gates that differ widely
    return aggregator


class Inputs:
    """A padded batch with random bracketings. The padding holds noise."""

    def __init__(self, lengths, seed=0):
        torch.manual_seed(seed)
        draw = random.Random(seed).random
        shape = len(lengths), max(lengths)
        self.lengths = lengths
        self.relations = torch.randn(*shape, 7).double().softmax(-1).requires_grad_()
        self.context = torch.randn(*shape, DIM).double().requires_grad_()
        self.mask = torch.arange(shape[1]) < torch.tensor(lengths)[:, None]
        self.trees = [BinaryTree.from_gaps([draw() for _ in range(n - 1)]) for n in lengths]
        self.tree = table(self.trees)


def table(trees):
    rows = [torch.tensor(tree.table(), dtype=torch.int32).view(-1, 5) for tree in trees]
    return pad_sequence(rows, batch_first=True)


def modules(left, right, gate):
    """Equations 7 and 13, term by term."""
    state = [0] * 7
    for u, v in itertools.product(range(7), repeat=2):
        state[JOIN[u][v]] = state[JOIN[u][v]] + left[u] * right[v] * gate[u][v]
    return torch.stack(state)


def gate_after(aggregator, visited):
    """Equations 8 to 12, for the last of the vectors visited."""
    if not isinstance(aggregator, MemoryAggregator):
        return torch.ones(7, 7)
    query = aggregator._query(visited[-1])
    alphas = torch.stack([query @ aggregator._key(vector) for vector in visited]).softmax(0)
    value = aggregator._value or aggregator._key
    response = sum(a * value(v).tanh() for a, v in zip(alphas, visited, strict=True))
    return aggregator._gate(response).sigmoid().view(7, 7)


def literal(aggregator, relations, context, tree):
    """The unnormalised last state of one unpadded example."""
    if not aggregator.needs_tree():
        state = relations[0]
        for step in range(1, len(relations)):
            state = modules(state, relations[step], gate_after(aggregator, context[: step + 1]))
        return state
    visited = []

    def walk(node):
        if isinstance(node, int):
            visited.append(context[node])
            return relations[node], context[node]
        (left, left_vector), (right, right_vector) = walk(node[0]), walk(node[1])
        visited.append((left_vector + right_vector) / 2)
        return modules(left, right, gate_after(aggregator, visited)), visited[-1]

    return walk(tree.nested())[0]


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("kind", KINDS)
def test_values_and_gradients_match_the_equations(kind, seed):
    x = Inputs([7, 1, 4, 2], seed)
    aggregator = make(kind)
    expected = torch.stack(
        [
            literal(aggregator, x.relations[row, :n], x.context[row, :n], x.trees[row])
            for row, n in enumerate(x.lengths)
        ]
    )
    inputs = [x.relations]
    if kind.startswith("memory"):
        expected = expected / expected.sum(1, keepdim=True)
        inputs += [x.context, *aggregator.parameters()]
    actual = aggregator(x.relations, x.mask, x.context, x.tree)
    assert_close(actual, expected)
    direction = torch.randn_like(actual)
    assert_close(*(torch.autograd.grad(y, inputs, direction) for y in (actual, expected)))


@pytest.mark.parametrize("kind", ["memory-sequential", "memory-tree"])
def test_the_authors_memory_gives_the_state_of_the_equations_undivided(kind):
    x = Inputs([5, 1, 4, 2])
    aggregator = make(kind, activation="tanh", share_key_and_value=True, normalize=False)
    expected = torch.stack(
        [
            literal(aggregator, x.relations[row, :n], x.context[row, :n], x.trees[row])
            for row, n in enumerate(x.lengths)
        ]
    )
    actual = aggregator(x.relations, x.mask, x.context, x.tree)
    assert_close(actual, expected)
    assert actual[0].sum() < 0.9
    inputs, direction = [x.relations, x.context, *aggregator.parameters()], torch.randn_like(actual)
    assert_close(*(torch.autograd.grad(y, inputs, direction) for y in (actual, expected)))


def test_without_gates_every_tree_gives_the_sequential_result():
    x = Inputs([*range(1, 13)] * 3)
    expected = SequentialAggregator()(x.relations, x.mask)
    assert_close(TreeAggregator()(x.relations, x.mask, tree=x.tree), expected)


@pytest.mark.parametrize("kind", KINDS)
def test_decoding_finds_the_best_path_by_enumeration(kind):
    x = Inputs([3, 1, 2, 3, 3, 3])
    aggregator = make(kind)
    signatures = torch.tensor([[0, 4, 2], [0, 0, 0], [5, 0, 0], [1, 8, 6], [0, 5, 2], [3, 7, 1]])
    labels = torch.tensor([1, 1, 0, 2, 1, 0])
    found = best_local_relations(
        aggregator, x.relations, signatures, x.mask, relations_of(labels), x.context, x.tree
    )
    for row, n in enumerate(x.lengths):
        tree = x.trees[row] if aggregator.needs_tree() else BinaryTree.from_gaps(range(n - 1))
        gates = torch.ones(n, 7, 7)
        if kind.startswith("memory"):
            gates = aggregator.gates(x.context, x.mask, x.tree)[row]
            gates = gates if aggregator.needs_tree() else gates[1:]
        gates, local, scores = gates.tolist(), x.relations[row].tolist(), {}
        for path in itertools.product(RELATIONS, repeat=n):
            nodes = [SIGNATURES[signatures[row, j]].project(r) for j, r in enumerate(path)]
            score = 1.0
            for step, relation in enumerate(path):
                score *= local[step][relation]
            for gate, (left, right) in zip(gates, tree.merges, strict=False):
                score *= gate[nodes[left]][nodes[right]]
                nodes.append(JOIN[nodes[left]][nodes[right]])
            if nodes[-1].label == LABELS[labels[row]]:
                scores[path] = score
        assert tuple(found[row, :n].tolist()) == max(scores, key=scores.get)


@pytest.mark.parametrize("order", [SequentialAggregator(), TreeAggregator()])
@pytest.mark.parametrize("gated", [True, False])
def test_an_ungated_equivalence_leaves_the_state_as_it_is(order, gated):
    x = Inputs([6] * 6)
    aggregator = MemoryAggregator(x.context.size(-1), order=order, gate_equivalence=gated)
    aggregator.to(x.context.dtype)
    change = x.relations.detach()[range(6), range(6)]
    relations = torch.eye(7, dtype=change.dtype)[Relation.EQUIVALENCE].repeat(6, 6, 1)
    relations[range(6), range(6)] = change  # one step of each row is no equivalence
    scores = aggregator(relations, x.mask, x.context, x.tree)
    assert torch.allclose(scores, change, atol=1e-5) != gated
    gates = aggregator.gates(x.context, x.mask, x.tree)
    assert gates[..., 1:, 1:].flatten(-2).std(-1).min() > 0  # the other modules keep their own


def test_an_independence_bias_lets_two_unsure_steps_agree():
    relations = torch.tensor([[[0, 0.4, 0.6, 0, 0, 0, 0]] * 2])
    inputs = relations, torch.ones(1, 2).bool(), torch.zeros(1, 2, 4)
    plain, biased = (MemoryAggregator(4, gate_bias=3, independence_bias=b) for b in (0, -8))
    assert plain(*inputs).argmax() == Relation.INDEPENDENCE
    assert biased(*inputs).argmax() == Relation.REVERSE_ENTAILMENT


def test_the_memory_does_not_look_ahead():
    x = Inputs([6])
    aggregator = make("memory-sequential")
    changed = x.context.detach().clone()
    changed[:, 4:] += 1
    before, after = (aggregator.gates(context, x.mask) for context in (x.context, changed))
    assert_close(before[:, :4], after[:, :4])
    assert not torch.allclose(before[:, 4], after[:, 4])


@pytest.mark.parametrize("kind", ["sequential", "memory-sequential"])
def test_masked_steps_are_skipped_wherever_they_are(kind):
    x = Inputs([5])
    aggregator, keep = make(kind), torch.tensor([False, True, False, True, True])
    expected = aggregator(x.relations[:, keep], x.mask[:, keep], x.context[:, keep])
    assert_close(aggregator(x.relations, keep[None], x.context), expected)


@pytest.mark.parametrize("order", [SequentialAggregator(), TreeAggregator()])
def test_a_long_input_with_small_gates_neither_underflows_nor_recurses(order):
    length = 1200
    relations = torch.eye(7)[[0] * (length - 1) + [Relation.ALTERNATION]][None].requires_grad_()
    gates = torch.ones(1, length - order.needs_tree(), 7, 7)
    gates[:, :, Relation.EQUIVALENCE] = 1e-4  # the only state with any mass is all but shut
    gates.requires_grad_()
    mask, tree = torch.ones(1, length).bool(), table([BinaryTree.from_gaps(range(length - 1))])
    scores = order.join(relations, mask, gates, tree)
    assert_close(scores, relations[:, -1])
    gradients = torch.autograd.grad(scores[0, Relation.ALTERNATION], [relations, gates])
    assert all(gradient.isfinite().all() for gradient in gradients)
    path = order.best_path(relations, mask, relations_of(torch.tensor([1])), gates, tree)
    assert torch.equal(path, relations.argmax(-1))


@pytest.mark.parametrize("kind", ["memory-sequential", "memory-tree"])
def test_the_passes_that_a_gpu_takes_agree_with_numpys(kind, monkeypatch):
    x, aggregator = Inputs([5, 1, 3]), make(kind)

    def both_passes():
        scores = aggregator(x.relations, x.mask, x.context, x.tree)
        return scores, *torch.autograd.grad(scores[:, 1].sum(), [x.relations, x.context])

    expected = both_passes()
    for module in (chain, gated_tree):
        monkeypatch.setattr(module, "arrays", lambda *tensors: tensors)
    assert_close(both_passes(), expected)


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_of_single_steps_is_returned_as_it_is(kind):
    x = Inputs([1, 1])
    aggregator, allowed = make(kind), torch.ones(2, 7).bool()
    assert_close(aggregator(x.relations, x.mask, x.context, x.tree), x.relations[:, 0])
    path = aggregator.decode(x.relations, x.mask, allowed, x.context, x.tree)
    assert torch.equal(path, x.relations.argmax(-1))


def test_no_steps_join_to_equivalence():
    scores = SequentialAggregator()(torch.zeros(2, 0, 7), torch.zeros(2, 0).bool())
    assert scores.tolist() == [[1, 0, 0, 0, 0, 0, 0]] * 2


def test_missing_inputs_and_bad_settings_are_explained():
    x = Inputs([2])
    with pytest.raises(ConfigurationError, match="reader's `trees`"):
        TreeAggregator()(x.relations, x.mask)
    with pytest.raises(ConfigurationError, match="context vector"):
        MemoryAggregator(DIM)(x.relations, x.mask)
    with pytest.raises(ConfigurationError, match="sequential or tree"):
        MemoryAggregator(DIM, order=MemoryAggregator(DIM))
    with pytest.raises(ConfigurationError, match=f"context_dim is 9.*Set context_dim to {DIM}"):
        MemoryAggregator(9)(x.relations, x.mask, x.context)


@pytest.mark.parametrize("kind", KINDS)
def test_logits_are_refused_except_at_padding(kind):
    x, aggregator = Inputs([3, 1]), make(kind)
    with pytest.raises(ConfigurationError, match="probabilities and not logits"):
        aggregator(x.relations.log(), x.mask, x.context, x.tree)
    padded = x.relations.masked_fill(~x.mask.unsqueeze(-1), -1)
    assert_close(*(aggregator(r, x.mask, x.context, x.tree) for r in (padded, x.relations)))
