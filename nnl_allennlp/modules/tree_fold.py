"""A whole tanh tree network as one autograd node.

Left to autograd, every level copies the table of nodes, and its gradient, and accumulates the
weights' gradients. Here both tables are written in place.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor
from torch.autograd.function import once_differentiable

from nnl_allennlp.modules.pair_layer import PairLayer
from nnl_allennlp.modules.tree_levels import TreeLevels


def tanh_roots(levels: TreeLevels, leaves: Tensor, layer: PairLayer) -> Tensor:
    """`levels.roots(leaves, lambda children, _: layer(children).tanh())`, but faster."""
    tensor = None if layer.tensor is None else layer.tensor.flatten(1)  # (left, right * output)
    return _Fold.apply(levels, leaves.flatten(0, 1), layer.linear.weight, layer.linear.bias, tensor)


class _Fold(torch.autograd.Function):
    @staticmethod
    def forward(  # type: ignore[override]
        ctx: Any, levels: TreeLevels, leaves: Tensor, matrix: Tensor, bias: Tensor, tensor: Any
    ) -> Tensor:
        dim = leaves.size(1)
        ctx.sizes = [len(leaves), *(len(merges) for _, merges in levels.steps)]
        nodes = leaves.new_empty(sum(ctx.sizes), dim)
        first, *blocks = nodes.split(ctx.sizes)
        first.copy_(leaves)
        ctx.levels, ctx.inputs = levels, []
        for (children, _), parents in zip(levels.steps, blocks, strict=True):
            pairs, maps = nodes.index_select(0, children).view(-1, 2 * dim), None
            torch.addmm(bias, pairs, matrix.t(), out=parents)
            if tensor is not None:
                maps = (pairs[:, :dim] @ tensor).view(-1, dim, dim)  # (nodes, right, output)
                parents.unsqueeze(1).baddbmm_(pairs[:, None, dim:], maps)
            parents.tanh_()
            ctx.inputs.append((children, pairs, maps))
        ctx.save_for_backward(nodes, matrix, tensor)
        return nodes.index_select(0, levels.root_rows)

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, root_grads: Tensor) -> tuple[Tensor | None, ...]:  # type: ignore[override]
        nodes, matrix, tensor = ctx.saved_tensors
        dim = nodes.size(1)
        grads = torch.zeros_like(nodes).index_add_(0, ctx.levels.root_rows, root_grads)
        matrix_grad = torch.zeros_like(matrix)
        tensor_grad = None if tensor is None else torch.zeros_like(tensor)
        leaf_grads, *blocks = grads.split(ctx.sizes)
        slopes = (1 - nodes.square()).split(ctx.sizes)[1:]
        steps = list(zip(ctx.inputs, blocks, slopes, strict=True))
        for (children, pairs, maps), grad, slope in reversed(steps):
            pair_grads = grad.mul_(slope) @ matrix
            matrix_grad.addmm_(grad.t(), pairs)
            if tensor_grad is not None:
                map_grads = (pairs[:, dim:, None] * grad[:, None]).flatten(1)
                tensor_grad.addmm_(pairs[:, :dim].t(), map_grads)
                pair_grads[:, :dim] += (tensor @ map_grads.t()).t()  # the faster way round
                pair_grads[:, None, dim:] += torch.bmm(grad[:, None], maps.transpose(1, 2))
            grads.index_add_(0, children, pair_grads.view(-1, dim))
        return None, leaf_grads, matrix_grad, grads[len(leaf_grads) :].sum(0), tensor_grad
