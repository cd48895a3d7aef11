"""Aggregation up a binary tree (equation 13), a level at a time."""

from __future__ import annotations

import torch
from allennlp.common.checks import ConfigurationError

from nnl_allennlp.modules.aggregators.aggregator import Aggregator
from nnl_allennlp.modules.aggregators.chain import (
    best_modules,
    module_inputs,
)
from nnl_allennlp.modules.aggregators.gated_tree import join_gated_tree
from nnl_allennlp.modules.aggregators.order import JoinOrder
from nnl_allennlp.modules.tables import NUM_RELATIONS, module_tables
from nnl_allennlp.modules.tree_levels import TreeLevels


@Aggregator.register("tree")
class TreeAggregator(JoinOrder):
    """Joins the two children of each inner node. There is a gate for each, in post-order.

    The join is associative, so without gates every tree gives the sequential result. Under
    `memory`, an inner node's vector is the mean of its children's.
    """

    def needs_tree(self) -> bool:
        return True

    def join(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        gates: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        levels = TreeLevels(_required(tree), mask.size(1))
        if gates is None:
            return levels.roots(relations, _plain_join)
        return join_gated_tree(relations, gates, levels)

    def gated_mass(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        gates: torch.Tensor,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        tables, weights = module_tables(relations), gates.reshape(-1, NUM_RELATIONS**2)

        def compose(children: torch.Tensor, indexes: torch.Tensor) -> torch.Tensor:
            return (_modules(children) * weights[indexes]).mm(tables.output)

        levels = TreeLevels(_required(tree), mask.size(1))
        return levels.roots(relations, compose).sum(-1, keepdim=True)

    @torch.no_grad()
    def best_path(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        allowed: torch.Tensor,
        gates: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        tree = _required(tree).long()
        batch, merges = tree.shape[:2]
        pointers = tree.new_zeros(batch * merges, NUM_RELATIONS)
        log_gates = None if gates is None else gates.flatten(0, 1).log()

        def compose(children: torch.Tensor, indexes: torch.Tensor) -> torch.Tensor:
            modules = children[:, 0].unsqueeze(2) + children[:, 1].unsqueeze(1)
            if log_gates is not None:
                modules = modules + log_gates[indexes]
            best, pointers[indexes] = best_modules(modules)
            return best

        root = TreeLevels(tree, mask.size(1)).roots(relations.log(), compose)
        state = root.masked_fill(~allowed, -torch.inf).argmax(-1, keepdim=True)
        return _trace(state, pointers.view(batch, merges, NUM_RELATIONS), tree, mask)

    def visit(
        self, context: torch.Tensor, mask: torch.Tensor, tree: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        tokens = mask.size(1)
        levels = TreeLevels(_required(tree), tokens)
        # A mean of means is a weighted sum of leaves, and the weights need no gradient.
        identity = torch.eye(tokens, device=context.device, dtype=context.dtype)
        shares = levels.nodes(identity.expand(len(mask), -1, -1), lambda pair, _: pair.mean(1))
        nodes = torch.cat([context, shares[:, tokens:] @ context], dim=1)
        order = levels.post_order()
        visited = order.unsqueeze(1) <= order[:, tokens:].unsqueeze(2)
        return nodes, visited & levels.node_mask().unsqueeze(1)


def _plain_join(children: torch.Tensor, nodes: torch.Tensor) -> torch.Tensor:
    return _modules(children).mm(module_tables(children).output)


def _modules(children: torch.Tensor) -> torch.Tensor:
    """(nodes, 2, 7) children to the (nodes, 49) products of their scores."""
    tables = module_tables(children)
    return children[:, 0].mm(tables.left) * children[:, 1].mm(tables.right)


def _trace(
    root: torch.Tensor, pointers: torch.Tensor, tree: torch.Tensor, mask: torch.Tensor
) -> torch.Tensor:
    """Follow the best modules down from the root's relation to the leaves'."""
    tokens, merges = mask.size(1), tree.size(1)
    leaves = mask.sum(1, keepdim=True)
    spare = tokens + merges  # padding rows write here
    children = tree[:, :, :2].masked_fill(tree[:, :, 2:3] == 0, spare)
    states = root.repeat(1, spare + 1)
    for merge in reversed(range(merges)):
        module = pointers[:, merge].gather(1, states.gather(1, leaves + merge))
        states.scatter_(1, children[:, merge], torch.cat(module_inputs(module), dim=1))
    return states[:, :tokens] * mask


def _required(tree: torch.Tensor | None) -> torch.Tensor:
    if tree is None:
        raise ConfigurationError(
            'The tree aggregator got no trees. Set the reader\'s `trees` to "dependency" or "file".'
        )
    return tree
