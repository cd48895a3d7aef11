"""Equation 7 along a sequence, in the sum and the max semiring.

The equation is linear in the state, so step j is a 7x7 matrix, and the matrices of all steps are
built at once. Time is linear in the number of steps.
"""

from __future__ import annotations

from typing import Any

import torch

from nnl_allennlp.modules.tables import NUM_RELATIONS, equivalence, module_tables

Array = Any  # a tensor or a NumPy array

_SQUARE = (NUM_RELATIONS, NUM_RELATIONS)
_LARGEST_GRADIENT = 1e15
_SMALLEST_SUM = 1e-20


def join_chain(
    relations: torch.Tensor, mask: torch.Tensor, gates: torch.Tensor | None = None
) -> torch.Tensor:
    """The last state, (batch, 7). With gates it is divided by its sum, since they shrink it."""
    matrices = _module_weights(relations, mask, gates) @ module_tables(relations).transition
    return _MatrixChain.apply(matrices, gates is not None)


@torch.no_grad()
def decode_chain(
    relations: torch.Tensor,
    mask: torch.Tensor,
    allowed: torch.Tensor,
    gates: torch.Tensor | None = None,
) -> torch.Tensor:
    """The relation at each step, (batch, steps), of the best path to an `allowed` last state."""
    weights = _module_weights(relations, mask, gates).log().unflatten(-1, _SQUARE)
    best = equivalence(relations).log().expand(len(relations), -1)
    pointers = []
    for step in weights.unbind(1):
        best, pointer = best_modules(best.unsqueeze(-1) + step)
        pointers.append(pointer)
    state = best.masked_fill(~allowed, -torch.inf).argmax(-1, keepdim=True)
    path = torch.zeros_like(mask, dtype=torch.long)
    for index in reversed(range(len(pointers))):
        state, path[:, index : index + 1] = module_inputs(pointers[index].gather(-1, state))
    return path


def best_modules(log_scores: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """(..., 7, 7) module scores to the score and the index of the best module for each output."""
    outputs = module_tables(log_scores).output.log()  # (49, 7): zero or minus infinity
    scores, modules = (log_scores.flatten(-2).unsqueeze(-1) + outputs).max(-2)
    return scores, modules


def module_inputs(modules: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The left and the right relation of each of `best_modules`' indexes."""
    return modules.div(NUM_RELATIONS, rounding_mode="floor"), modules % NUM_RELATIONS


def _module_weights(
    relations: torch.Tensor, mask: torch.Tensor, gates: torch.Tensor | None
) -> torch.Tensor:
    """p(v) g(u, v), as (batch, steps, 49). A masked step is an ungated equivalence."""
    relations = torch.where(mask.unsqueeze(-1), relations, equivalence(relations))
    weights = relations @ module_tables(relations).right
    if gates is None:
        return weights
    gated = mask.cumsum(1) * mask > 1  # the first state is the first relation itself
    gated = gated.unsqueeze(-1).to(gates.dtype)
    return weights * torch.addcmul(1 - gated, gates.flatten(-2), gated)


class _MatrixChain(torch.autograd.Function):
    """Equivalence times (batch, steps, 49) flat matrices, by the forward-backward algorithm.

    Autograd would spend more on recording such small steps than on their arithmetic. With
    `normalise`, every state is divided by its sum, which keeps long chains from underflowing.
    """

    @staticmethod
    def forward(ctx: Any, matrices: torch.Tensor, normalise: bool) -> torch.Tensor:
        batch, steps, _ = matrices.shape
        matrices = matrices.view(batch, steps, *_SQUARE)
        states = equivalence(matrices).repeat(batch, steps + 1, 1)
        sums = matrices.new_ones(batch, steps, 1)
        _forward_pass(*_arrays(matrices, states, sums), normalise)
        ctx.save_for_backward(matrices, states, sums)
        ctx.normalise = normalise
        return states[:, -1].clone()

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        matrices, states, sums = ctx.saved_tensors
        gradients = torch.empty_like(states[:, 1:])
        _backward_pass(*_arrays(matrices, states, sums, gradient, gradients), ctx.normalise)
        tables = module_tables(states)
        return (states[:, :-1] @ tables.left) * (gradients @ tables.right), None


def _arrays(*tensors: torch.Tensor) -> list[Array]:
    """On a CPU, NumPy views: a call on arrays this small costs a fraction of torch's."""
    if tensors[0].is_cuda or tensors[0].dtype not in (torch.float32, torch.float64):
        return list(tensors)
    return [tensor.detach().numpy() for tensor in tensors]


def _forward_pass(matrices: Array, states: Array, sums: Array, normalise: bool) -> None:
    """Fills in each state after the first, and what it was divided by."""
    state = states[:, :1]
    for step in range(matrices.shape[1]):
        state = state @ matrices[:, step]
        if normalise:
            sums[:, step] = total = state.sum(-1) + _SMALLEST_SUM
            state /= total[:, None]
        states[:, step + 1] = state[:, 0]


def _backward_pass(
    matrices: Array, states: Array, sums: Array, gradient: Array, gradients: Array, normalise: bool
) -> None:
    """Fills in the gradient of each step's product, from that of the last state."""
    if normalise:  # only the last division matters: the result is the same whatever the others are
        gradient = gradient - (gradient * states[:, -1]).sum(-1)[:, None]
    for step in reversed(range(matrices.shape[1])):
        if normalise:  # the gradient of a state that holds no mass can grow without bound
            gradient = (gradient / sums[:, step]).clip(-_LARGEST_GRADIENT, _LARGEST_GRADIENT)
        gradients[:, step] = gradient
        gradient = (matrices[:, step] @ gradient[:, :, None])[:, :, 0]
