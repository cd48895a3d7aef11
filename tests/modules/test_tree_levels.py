import random

import pytest
import torch
from allennlp.data import Batch, Instance

from nnl_allennlp.dataset_readers.tree_field import tree_field
from nnl_allennlp.language.parsing.trees import BinaryTree
from nnl_allennlp.modules.tree_levels import TreeLevels


def random_trees(sizes):
    rng = random.Random(0)
    trees = [BinaryTree.from_gaps([rng.random() for _ in range(size - 1)]) for size in sizes]
    batch = Batch([Instance({"tree": tree_field(tree)}) for tree in trees])
    return trees, batch.as_tensor_dict()["tree"]


def lopsided(children, _):
    return 2 * children[:, 0] + 3 * children[:, 1] + 1


@pytest.mark.parametrize("sizes", [[1], [1, 1], [5, 1, 9, 2], [12] * 6])
@pytest.mark.parametrize("share", [False, True])
def test_every_node_has_the_value_and_position_of_a_recursive_walk(sizes, share):
    trees, table = random_trees(sizes)
    tokens = max(sizes) + 1
    leaves = torch.randint(3, (len(sizes), tokens), generator=torch.Generator().manual_seed(0))
    levels = TreeLevels(table, tokens, leaves if share else None)
    nodes, order, mask = levels.nodes(leaves, lopsided), levels.post_order(), levels.node_mask()

    def walk(node, values, visited):
        if isinstance(node, int):
            visited.append(values[node])
        else:
            visited.append(
                2 * walk(node[0], values, visited) + 3 * walk(node[1], values, visited) + 1
            )
        return visited[-1]

    for row, tree in enumerate(trees):
        visited = []
        root = walk(tree.nested(), leaves[row].tolist(), visited)
        assert levels.roots(leaves, lopsided)[row] == nodes[row, levels.root_slots[row]] == root
        assert sorted(order[row, mask[row]].tolist()) == list(range(len(visited)))
        assert nodes[row, order[row].argsort()[: len(visited)]].tolist() == visited
        assert BinaryTree.from_table(table[row].tolist()) == tree


def test_compose_is_told_which_merges_it_works_on():
    _, table = random_trees([4, 7, 2])
    spans = (table[:, :, 4] - table[:, :, 3]).flatten()

    def count(children, merges):
        assert children.sum(1).tolist() == spans[merges].tolist()
        return children.sum(1)

    assert TreeLevels(table, 7).roots(torch.ones(3, 7), count).tolist() == [4, 7, 2]


def test_equal_subtrees_are_composed_once():
    table = tree_field(BinaryTree.from_gaps([0, 1, 0])).tensor.expand(5, -1, -1)
    ids, sizes = torch.tensor([[1, 2, 1, 2]] * 5), []
    TreeLevels(table, 4, ids).roots(ids, lambda pairs, _: sizes.append(len(pairs)) or pairs.sum(1))
    assert sizes == [1, 1]


def test_a_tree_deeper_than_the_stack_has_gradients():
    table = tree_field(BinaryTree.from_gaps([0] * 1499)).tensor[None]
    leaves = torch.ones(1, 1500, requires_grad=True)
    TreeLevels(table, 1500).roots(leaves, lambda children, _: children.sum(1)).sum().backward()
    assert leaves.grad.eq(1).all()


def test_a_tree_over_more_tokens_than_the_sentence_is_refused():
    with pytest.raises(ValueError, match="5 leaves, but there are 4 tokens"):
        TreeLevels(random_trees([5])[1], 4)
