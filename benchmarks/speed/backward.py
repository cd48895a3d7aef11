"""Each backward pass that is written out by hand, against plain batched torch and autograd."""

from collections.abc import Iterator

import torch
from torch import Tensor

from benchmarks.speed import aggregation
from benchmarks.speed.aggregation import compare, random_inputs, random_trees, tree_table
from benchmarks.speed.timing import Result
from nnl_allennlp.modules.aggregators.chain import join_chain
from nnl_allennlp.modules.aggregators.gated_tree import join_gated_tree
from nnl_allennlp.modules.composition import Composition, NnComposition, NtnComposition
from nnl_allennlp.modules.tables import equivalence, module_tables
from nnl_allennlp.modules.tree_levels import TreeLevels

_BASELINE = "plain batched torch"


def measure(rounds: int = 25) -> Iterator[Result]:
    torch.manual_seed(0)
    for length in aggregation.CHAIN_LENGTHS:
        yield _chain(length, rounds)
    length = aggregation.TREE_LENGTH
    levels = TreeLevels(tree_table(random_trees()), length)
    yield _gated_tree(levels, length, rounds)
    for name, kind in (("TreeRNN", NnComposition), ("TreeRNTN", NtnComposition)):
        yield _tree_network(name, kind(aggregation.RNTN_DIM), levels, rounds)


def _chain(length: int, rounds: int) -> Result:
    relations, gates, mask = random_inputs(length, joins=length)
    mask[::2, length // 2 :] = False

    def plain() -> Tensor:
        scores = relations.where(mask.unsqueeze(-1), equivalence(relations))
        is_gated = mask & (mask.cumsum(1) > 1)
        weights = scores.unsqueeze(2) * gates.masked_fill(~is_gated[..., None, None], 1)
        steps = (weights.flatten(2) @ module_tables(gates).transition).unflatten(-1, (7, 7))
        state = equivalence(relations).expand(len(mask), 1, -1)
        for step in steps.unbind(1):
            state = _rescaled(state.bmm(step))
        return _normalised(state[:, 0])

    times = compare(lambda: join_chain(relations, mask, gates), plain, [relations, gates], rounds)
    return Result(f"`memory` aggregation, {length} tokens", _BASELINE, *times)


def _gated_tree(levels: TreeLevels, length: int, rounds: int) -> Result:
    relations, gates, _ = random_inputs(length, joins=length - 1)
    tables = module_tables(gates)

    def plain() -> Tensor:
        flat = gates.view(-1, 49)

        def join(children: Tensor, merges: Tensor) -> Tensor:
            left, right = children.unbind(1)
            modules = left.mm(tables.left) * right.mm(tables.right) * flat.index_select(0, merges)
            return _rescaled(modules.mm(tables.output))

        return _normalised(levels.roots(relations, join))

    times = compare(
        lambda: join_gated_tree(relations, gates, levels), plain, [relations, gates], rounds
    )
    return Result(f"Tree aggregation, {length} tokens", _BASELINE, *times)


def _tree_network(name: str, composition: Composition, levels: TreeLevels, rounds: int) -> Result:
    length, dim = aggregation.TREE_LENGTH, composition.dim
    words = torch.randn(aggregation.BATCH, length, dim, requires_grad=True)
    times = compare(
        lambda: composition.roots(levels, words),
        lambda: Composition.roots(composition, levels, words),
        [words, *composition.parameters()],
        rounds,
    )
    return Result(f"{name}, {length} tokens, {dim}d", _BASELINE, *times)


def _rescaled(state: Tensor) -> Tensor:
    """Against underflow. The sum needs no gradient, since the last state is normalised."""
    return state / state.detach().sum(-1, keepdim=True)


def _normalised(state: Tensor) -> Tensor:
    return state / state.sum(-1, keepdim=True)
