"""Batched aggregation and composition against literal loops and recursion, forward and backward.

The baselines unbind their inputs once, since indexing at every step would slow their backward
pass further. Nothing is timed until values and gradients agree.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import product

import torch
from torch import Tensor

from benchmarks.speed.timing import Result, side_by_side
from nnl_allennlp.language.parsing.trees import BinaryTree
from nnl_allennlp.logic.relations import JOIN
from nnl_allennlp.modules.aggregators import SequentialAggregator, TreeAggregator
from nnl_allennlp.modules.composition import NtnComposition
from nnl_allennlp.modules.tree_encoder import TreeEncoder

BATCH = 32
CHAIN_LENGTHS = (10, 32, 128)
TREE_LENGTH = 20
RNTN_DIM = 25


def measure(rounds: int = 9) -> Iterator[Result]:
    torch.manual_seed(0)
    for length in CHAIN_LENGTHS:
        yield _chain(length, rounds)
    trees = random_trees()
    yield _tree_aggregation(trees, rounds)
    yield _tree_rntn(trees, rounds)


def _chain(length: int, rounds: int) -> Result:
    relations, gates, mask = random_inputs(length, joins=length)

    def loop() -> Tensor:
        steps, step_gates = relations.unbind(1), gates.flatten(2).unbind(1)
        state = steps[0]
        for step, gate in zip(steps[1:], step_gates[1:], strict=True):
            left, right, weights = state.unbind(1), step.unbind(1), gate.unbind(1)
            sums = [torch.zeros(BATCH)] * 7
            for u, v in product(range(7), repeat=2):
                sums[JOIN[u][v]] = sums[JOIN[u][v]] + left[u] * right[v] * weights[7 * u + v]
            state = torch.stack(sums, dim=1)
            state = state / state.sum(1, keepdim=True)
        return state

    aggregator = SequentialAggregator()
    times = compare(
        lambda: aggregator.join(relations, mask, gates), loop, [relations, gates], rounds
    )
    work = f"`memory` aggregation, {length} tokens"
    return Result(work, "a loop over steps and relations", *times)


def _tree_aggregation(trees: Sequence[BinaryTree], rounds: int) -> Result:
    relations, gates, mask = random_inputs(TREE_LENGTH, joins=TREE_LENGTH - 1)
    outputs = torch.eye(7)[torch.tensor(JOIN).flatten()]  # (49, 7)

    def example(tree: BinaryTree, leaves: Tensor, own_gates: Tensor) -> Tensor:
        weights = own_gates.unbind()

        def join(left: Tensor, right: Tensor, merge: int) -> Tensor:
            state = (torch.outer(left, right) * weights[merge]).flatten() @ outputs
            return state / state.sum()

        return _recurse(tree, leaves, join)

    aggregator, table = TreeAggregator(), tree_table(trees)
    times = compare(
        lambda: aggregator.join(relations, mask, gates, table),
        lambda: torch.stack(list(map(example, trees, relations, gates))),
        [relations, gates],
        rounds,
    )
    work = f"Tree aggregation, {TREE_LENGTH} tokens"
    return Result(work, "recursion over each example", *times)


def _tree_rntn(trees: Sequence[BinaryTree], rounds: int) -> Result:
    encoder, table = TreeEncoder(NtnComposition(RNTN_DIM)), tree_table(trees)
    words = torch.randn(BATCH, TREE_LENGTH, RNTN_DIM, requires_grad=True)

    def example(tree: BinaryTree, leaves: Tensor) -> Tensor:
        return _recurse(
            tree,
            leaves.unsqueeze(1),
            lambda left, right, _: encoder.composition(torch.stack([left, right], dim=1)),
        )

    times = compare(
        lambda: encoder(words, tree=table),
        lambda: torch.cat(list(map(example, trees, words))),
        [words, *encoder.parameters()],
        rounds,
    )
    work = f"TreeRNTN, {TREE_LENGTH} tokens, {RNTN_DIM}d"
    return Result(work, "recursion over each example", *times)


def _recurse(
    tree: BinaryTree, leaves: Tensor, compose: Callable[[Tensor, Tensor, int], Tensor]
) -> Tensor:
    values = leaves.unbind()

    def value(node: int) -> Tensor:
        if node < tree.leaves:
            return values[node]
        left, right = tree.merges[node - tree.leaves]
        return compose(value(left), value(right), node - tree.leaves)

    return value(2 * tree.leaves - 2)


def random_inputs(length: int, joins: int) -> tuple[Tensor, Tensor, Tensor]:
    # Mostly equivalence, as in a real pair. Uniform steps would all join to independence.
    logits = torch.randn(BATCH, length, 7) + 6 * torch.eye(7)[0]
    gates = torch.randn(BATCH, joins, 7, 7).sigmoid()
    mask = torch.ones(BATCH, length, dtype=torch.bool)
    return logits.softmax(-1).requires_grad_(), gates.requires_grad_(), mask


def random_trees() -> list[BinaryTree]:
    draw = random.Random(0).random
    return [BinaryTree.from_gaps([draw() for _ in range(TREE_LENGTH - 1)]) for _ in range(BATCH)]


def tree_table(trees: Sequence[BinaryTree]) -> Tensor:
    return torch.tensor([tree.table() for tree in trees])


def compare(
    ours: Callable[[], Tensor], baseline: Callable[[], Tensor], inputs: list[Tensor], rounds: int
) -> tuple[float, float]:
    direction = torch.randn_like(ours())

    def both_passes(forward: Callable[[], Tensor]) -> list[Tensor]:
        output = forward()
        return [output, *torch.autograd.grad(output, inputs, direction)]

    torch.testing.assert_close(both_passes(ours), both_passes(baseline), rtol=1e-2, atol=1e-3)
    return side_by_side(lambda: both_passes(ours), lambda: both_passes(baseline), rounds, calls=3)
