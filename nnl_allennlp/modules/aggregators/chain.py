"""Equation 7 along a sequence, in the sum and the max semiring.

The equation is linear in the state, so step j is a 7x7 matrix, and the matrices of all steps are
built at once. Time is linear in the number of steps.
"""

from __future__ import annotations

from typing import Any

import torch

from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.modules.tables import NUM_RELATIONS, equivalence, module_tables

Array = Any  # a tensor or a NumPy array

_SQUARE = (NUM_RELATIONS, NUM_RELATIONS)
LARGEST_GRADIENT = 1e15  # that of a relation with no mass can otherwise grow with every join
SMALLEST_SUM = 1e-20


def join_chain(
    relations: torch.Tensor, mask: torch.Tensor, gates: torch.Tensor | None = None
) -> torch.Tensor:
    """The last state, (batch, 7). With gates it is divided by its sum, since they shrink it."""
    return _MatrixChain.apply(relations, mask, gates)


@torch.no_grad()
def decode_chain(
    relations: torch.Tensor,
    mask: torch.Tensor,
    allowed: torch.Tensor,
    gates: torch.Tensor | None = None,
) -> torch.Tensor:
    """The relation at each step, (batch, steps), of the best path to an `allowed` last state."""
    scores, factors, _ = _module_terms(relations, mask, gates)
    weights = (scores * factors).log().unflatten(-1, _SQUARE)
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


def refuse_second_derivative() -> None:
    """For a backward pass written out in full, whose own gradient would be silently wrong."""
    if torch.is_grad_enabled():
        raise NotImplementedError("The aggregators have no second derivative (create_graph=True).")


def _module_terms(
    relations: torch.Tensor, mask: torch.Tensor, gates: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """p(v) and g(u, v), which broadcast to (batch, steps, 49), and ones at the gated steps.

    A masked step is an ungated equivalence, and the first state is the first relation itself.
    """
    relations = torch.where(mask.unsqueeze(-1), relations, equivalence(relations))
    scores = relations @ module_tables(relations).right
    if gates is None:
        return scores, scores.new_ones(()), scores.new_zeros(())
    gated = (mask.cumsum(1).mul_(mask) > 1).unsqueeze(-1).to(gates.dtype)
    return scores, torch.addcmul(1 - gated, gates.flatten(-2), gated), gated


class _MatrixChain(torch.autograd.Function):
    """The last state and its gradient, by the forward-backward algorithm.

    Autograd would spend more on recording such small steps than on their arithmetic. With gates,
    every state is divided by its sum, which keeps long chains from underflowing. In the passes
    the batch is the last axis, as the only one long enough to vectorise.
    """

    @staticmethod
    def forward(
        ctx: Any, relations: torch.Tensor, mask: torch.Tensor, gates: torch.Tensor | None
    ) -> torch.Tensor:
        batch, steps = mask.shape
        scores, factors, gated = _module_terms(relations, mask, gates)
        matrices = (scores * factors) @ module_tables(scores).transition
        matrices = matrices.view(batch, steps, *_SQUARE).permute(1, 2, 3, 0).contiguous()
        states = relations.new_zeros(steps + 1, NUM_RELATIONS, batch)
        sums = relations.new_ones(steps, batch)
        ctx.normalise = gates is not None
        _forward_pass(ctx.normalise, *arrays(matrices, states, sums))
        ctx.save_for_backward(matrices, states, sums, scores, factors, gated, mask)
        return states[-1].t().clone(memory_format=torch.contiguous_format)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        refuse_second_derivative()
        matrices, states, sums, scores, factors, gated, mask = ctx.saved_tensors
        gradients = torch.empty_like(states[1:])
        _backward_pass(ctx.normalise, *arrays(matrices, states, sums, gradient.t(), gradients))
        # Module (u, v) reads u in the state before its step, and adds to u joined with v.
        tables = module_tables(states)
        before, after = (x.permute(2, 0, 1).contiguous() for x in (states[:-1], gradients))
        modules = (before @ tables.left).mul_(after @ tables.output.t())
        by_relations = ((modules * factors) @ tables.right.t()).mul_(mask.unsqueeze(-1))
        if not ctx.normalise:
            return by_relations, None, None
        return by_relations, None, modules.mul_(scores).mul_(gated).view(*mask.shape, *_SQUARE)


def arrays(*tensors: torch.Tensor) -> list[Array]:
    """On a CPU, NumPy views: a call on arrays this small costs a fraction of torch's."""
    if tensors[0].device.type != "cpu" or tensors[0].dtype not in (torch.float32, torch.float64):
        return list(tensors)
    return [tensor.detach().numpy() for tensor in tensors]


def _forward_pass(normalise: bool, matrices: Array, states: Array, sums: Array) -> None:
    """Fills in the states, (steps + 1, 7, batch), and what each was divided by."""
    states[0, Relation.EQUIVALENCE] = 1
    for step, matrix in enumerate(matrices):
        state = (states[step, :, None] * matrix).sum(0)
        if normalise:
            sums[step] = total = state.sum(0) + SMALLEST_SUM
            state /= total
        states[step + 1] = state


def _backward_pass(
    normalise: bool, matrices: Array, states: Array, sums: Array, gradient: Array, gradients: Array
) -> None:
    """Fills in the gradient of each step's product, from that of the last state."""
    if normalise:  # only the last division matters: the result is the same whatever the others are
        gradient = gradient - (gradient * states[-1]).sum(0)
    for step in reversed(range(len(matrices))):
        if normalise:
            gradient = (gradient / sums[step]).clip(-LARGEST_GRADIENT, LARGEST_GRADIENT)
        gradients[step] = gradient
        gradient = (matrices[step] * gradient).sum(1)
