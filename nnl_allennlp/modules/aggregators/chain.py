"""Equation 7 along a sequence, in the sum and the max semiring.

The equation is linear in the state, so step j is a 7x7 matrix, and the matrices of all steps are
built at once. Time is linear in the number of steps.
"""

from __future__ import annotations

from typing import Any

import torch

from nnl_allennlp.modules.tables import NUM_RELATIONS, equivalence, join_table

_LARGEST_GRADIENT = 1e30


def join_chain(
    relations: torch.Tensor, mask: torch.Tensor, gates: torch.Tensor | None = None
) -> torch.Tensor:
    """The last state, (batch, 7). With gates it is divided by its sum, since they shrink it."""
    table = join_table(relations)
    weights = _module_weights(relations, mask, gates)
    if gates is None:
        matrices = weights.squeeze(-2) @ table.transpose(0, 1).flatten(1)
    else:
        # Module (u, v) adds to the matrix at row u, column join(u, v).
        matrices = weights.flatten(-2) @ torch.block_diag(*table)
    state = _MatrixChain.apply(matrices.unflatten(-1, table.shape[1:]), gates is not None)
    return state if gates is None else normalise(state)


@torch.no_grad()
def decode_chain(
    relations: torch.Tensor,
    mask: torch.Tensor,
    allowed: torch.Tensor,
    gates: torch.Tensor | None = None,
) -> torch.Tensor:
    """The relation at each step, (batch, steps), of the best path to an `allowed` last state."""
    weights = _module_weights(relations, mask, gates).log()
    best = equivalence(relations).log().expand(len(relations), -1)
    pointers = []
    for step in weights:
        best, pointer = best_modules(best.unsqueeze(-1) + step)
        pointers.append(pointer)
    state = best.masked_fill(~allowed, -torch.inf).argmax(-1, keepdim=True)
    path = torch.zeros_like(mask, dtype=torch.long)
    for index in reversed(range(len(pointers))):
        state, path[:, index : index + 1] = module_inputs(pointers[index].gather(-1, state))
    return path


def best_modules(log_scores: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """(..., 7, 7) module scores to the score and the index of the best module for each output."""
    outputs = join_table(log_scores).flatten(0, 1).log()  # (49, 7): zero or minus infinity
    scores, modules = (log_scores.flatten(-2).unsqueeze(-1) + outputs).max(-2)
    return scores, modules


def module_inputs(modules: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The left and the right relation of each of `best_modules`' indexes."""
    return modules.div(NUM_RELATIONS, rounding_mode="floor"), modules % NUM_RELATIONS


def normalise(state: torch.Tensor) -> torch.Tensor:
    return state / state.sum(-1, keepdim=True).clamp(min=torch.finfo(state.dtype).tiny)


def _module_weights(
    relations: torch.Tensor, mask: torch.Tensor, gates: torch.Tensor | None
) -> torch.Tensor:
    """p(v) g(u, v), as (steps, batch, 7 or 1, 7). A masked step is an ungated equivalence."""
    weights = torch.where(mask.unsqueeze(-1), relations, equivalence(relations)).unsqueeze(-2)
    if gates is not None:
        gated = mask & (mask.cumsum(1) > 1)  # the first state is the first relation itself
        weights = weights * gates.masked_fill(~gated[..., None, None], 1)
    return weights.transpose(0, 1)


class _MatrixChain(torch.autograd.Function):
    """Equivalence times (steps, batch, 7, 7) matrices, by the forward-backward algorithm.

    Autograd would spend several times the arithmetic on recording such small steps. Rescaling
    keeps long chains from underflowing; its factors count as constants, which is exact for a
    caller that normalises the result.
    """

    @staticmethod
    def forward(ctx: Any, matrices: torch.Tensor, rescale: bool) -> torch.Tensor:
        steps, batch = matrices.shape[:2]
        state = equivalence(matrices).repeat(batch, 1, 1)
        states, scales = [state], [state.new_ones(batch, 1, 1)]
        tiny = torch.finfo(state.dtype).tiny
        for matrix in matrices.unbind():
            state = torch.bmm(state, matrix)
            if rescale:
                scales.append(state.sum(-1, keepdim=True).clamp_(min=tiny))
                state.div_(scales[-1])
            states.append(state)
        ctx.save_for_backward(matrices, torch.stack(states)[:steps], torch.stack(scales)[1:])
        return state.squeeze(1).clone()

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor | None, None]:
        matrices, states, scales = ctx.saved_tensors
        if not len(matrices):
            return None, None
        gradient = gradient.unsqueeze(1)
        gradients = []
        factors = list(scales.unbind())
        for transposed in reversed(matrices.transpose(-1, -2).unbind()):
            if factors:
                # The gradient of a state that holds no mass can grow without bound.
                gradient = (gradient / factors.pop()).clamp_(-_LARGEST_GRADIENT, _LARGEST_GRADIENT)
            gradients.append(gradient)
            gradient = torch.bmm(gradient, transposed)
        return states.transpose(-1, -2) * torch.stack(gradients[::-1]), None
