"""Equation 13 with gates, and its gradient, a level at a time."""

from __future__ import annotations

from typing import Any

import torch

from nnl_allennlp.modules.aggregators.chain import (
    LARGEST_GRADIENT,
    SMALLEST_SUM,
    arrays,
    refuse_second_derivative,
)
from nnl_allennlp.modules.tables import NUM_RELATIONS, module_tables
from nnl_allennlp.modules.tree_levels import TreeLevels


def join_gated_tree(
    relations: torch.Tensor, gates: torch.Tensor, levels: TreeLevels
) -> torch.Tensor:
    """(batch, tokens, 7) leaves and (batch, merges, 7, 7) gates to the root, which sums to one."""
    nodes = _Nodes.apply(relations.flatten(0, 1), gates.reshape(-1, NUM_RELATIONS**2), levels.steps)
    root = nodes.index_select(0, levels.root_rows)
    return root / (root.sum(-1, keepdim=True) + SMALLEST_SUM)


class _Nodes(torch.autograd.Function):
    """The states of the leaves, then of each level. Autograd would cost more than the arithmetic.

    Each state is divided by its sum against underflow. That sum counts as a constant, which is
    exact because only the root is used, and it is normalised.
    """

    @staticmethod
    def forward(ctx: Any, leaves: torch.Tensor, gates: torch.Tensor, schedule: Any) -> torch.Tensor:
        nodes = torch.cat([leaves, leaves.new_zeros(len(gates), NUM_RELATIONS)])
        states, weights, lefts, rights, outputs, _ = arrays(nodes, gates, *module_tables(leaves))
        ctx.levels, rows = [], slice(0, len(leaves))
        for level in schedule:
            children, merges = arrays(nodes, *level)[1:]
            children, rows = children.reshape(-1, 2), slice(rows.stop, rows.stop + len(merges))
            left, right = states[children[:, 0]] @ lefts, states[children[:, 1]] @ rights
            gate = weights[merges]
            state = (left * right * gate) @ outputs
            total = state.sum(1)[:, None] + SMALLEST_SUM
            states[rows] = state / total
            ctx.levels.append((rows, children, merges, left, right, gate, total))
        ctx.leaves = len(leaves)
        return nodes

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, None]:
        refuse_second_derivative()
        by_nodes = gradient.clone()
        by_gates = gradient.new_zeros(len(gradient) - ctx.leaves, NUM_RELATIONS**2)
        states, weights, lefts, rights, outputs, _ = arrays(
            by_nodes, by_gates, *module_tables(gradient)
        )
        for rows, children, merges, left, right, gate, total in reversed(ctx.levels):
            state = states[rows] / total
            modules = state.clip(-LARGEST_GRADIENT, LARGEST_GRADIENT) @ outputs.T
            weights[merges] = modules * left * right
            modules = modules * gate
            states[children[:, 0]] = (modules * right) @ lefts.T  # a node has only one parent
            states[children[:, 1]] = (modules * left) @ rights.T
        return by_nodes[: ctx.leaves], by_gates, None
