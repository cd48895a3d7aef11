"""Equation 7 along a sequence, in the sum and the max semiring.

The equation is linear in the state, so step j is a 7x7 matrix of module weights, and those of all
steps are built at once. Time is linear in the number of steps.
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
    if gates is not None:
        return _MatrixChain.apply(relations, mask, gates)
    same, tables = equivalence(relations), module_tables(relations)
    scores = torch.where(mask.unsqueeze(-1), relations, same)
    return _last_state(scores @ (tables.right @ tables.transition))


def chain_mass(relations: torch.Tensor, mask: torch.Tensor, gates: torch.Tensor) -> torch.Tensor:
    """(batch, 1): the sum of the last state under gates, if no state is divided by its sum."""
    same, tables = equivalence(relations), module_tables(relations)
    scores = torch.where(mask.unsqueeze(-1), relations, same)
    gated = mask & (mask.cumsum(1) > 1)  # the first state is the first relation itself
    modules = (scores @ tables.right) * gates.flatten(-2).masked_fill(~gated.unsqueeze(-1), 1)
    return _last_state(modules @ tables.transition).sum(-1, keepdim=True)


def _last_state(transitions: torch.Tensor) -> torch.Tensor:
    """(batch, steps, 49) flat matrices to the (batch, 7) state that they take equivalence to."""
    state = equivalence(transitions).repeat(len(transitions), 1, 1)
    for step in transitions.unflatten(-1, _SQUARE).unbind(1):
        state = state.bmm(step)
    return state.squeeze(1)


@torch.no_grad()
def decode_chain(
    relations: torch.Tensor,
    mask: torch.Tensor,
    allowed: torch.Tensor,
    gates: torch.Tensor | None = None,
) -> torch.Tensor:
    """The relation at each step, (batch, steps), of the best path to an `allowed` last state."""
    scores, factors, *_ = _module_terms(relations, mask, gates)
    weights = (scores.unsqueeze(1) * factors).log().permute(3, 0, 1, 2)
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
) -> tuple[torch.Tensor, torch.Tensor, Array, Array]:
    """p(v), g(u, v), and where each of the two is a constant. The batch is the last axis.

    The shapes are (steps, 7, batch), (steps, 7, 7, batch) and twice (steps, batch). A masked step
    is an ungated equivalence, and the first state is the first relation itself.
    """
    batch, steps = mask.shape
    scores = relations.new_empty(steps, NUM_RELATIONS, batch).copy_(relations.permute(1, 2, 0))
    factors = relations.new_empty(steps, *_SQUARE, batch)
    if gates is not None:
        factors.copy_(gates.permute(1, 2, 3, 0))
    p, g, same, live = arrays(scores, factors, equivalence(relations), mask)
    masked = ~live.T
    ungated = masked | (live.T.cumsum(0) <= (steps if gates is None else 1))
    p.swapaxes(1, 2)[masked] = same
    g.swapaxes(1, 3)[ungated] = 1
    return scores, factors, masked, ungated


class _MatrixChain(torch.autograd.Function):
    """The last state under gates and its gradient, by the forward-backward algorithm.

    Autograd would spend more on recording such small steps than on their arithmetic. Every state
    is divided by its sum, which keeps long chains from underflowing. The batch is the last axis,
    as the only one long enough to vectorise.
    """

    @staticmethod
    def forward(
        ctx: Any, relations: torch.Tensor, mask: torch.Tensor, gates: torch.Tensor
    ) -> torch.Tensor:
        batch, steps = mask.shape
        scores, factors, ctx.masked, ctx.ungated = _module_terms(relations, mask, gates)
        history = relations.new_zeros(steps + 1, NUM_RELATIONS, batch)
        p, g, states, outputs = arrays(scores, factors, history, module_tables(scores).output)
        weights, sums = g * p[:, None], []
        states[0, Relation.EQUIVALENCE] = 1
        for step, weight in enumerate(weights):
            state = outputs.T @ (states[step, :, None] * weight).reshape(len(outputs), batch)
            sums.append(state.sum(0) + SMALLEST_SUM)
            states[step + 1] = state / sums[-1]
        ctx.terms = p, g, weights, states, sums, outputs
        return history[-1].t().clone(memory_format=torch.contiguous_format)

    @staticmethod
    def backward(ctx: Any, by_result: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        refuse_second_derivative()
        p, g, weights, states, sums, outputs = ctx.terms
        by_gates = by_result.new_empty(g.shape)
        modules, gradient = arrays(by_gates, by_result)
        # Only the last division matters: the others leave the result as it is.
        gradient = gradient.T - (gradient.T * states[-1]).sum(0)
        for step in reversed(range(len(weights))):
            gradient = (gradient / sums[step]).clip(-LARGEST_GRADIENT, LARGEST_GRADIENT)
            modules[step] = after = (outputs @ gradient).reshape(g.shape[1:])
            gradient = (weights[step] * after).sum(1)
        modules *= states[:-1, :, None]  # module (u, v) reads u in the state before its step
        by_scores = (modules * g).sum(1)
        by_scores.swapaxes(1, 2)[ctx.masked] = 0
        by_relations = torch.as_tensor(by_scores).permute(2, 0, 1)
        modules *= p[:, None]
        modules.swapaxes(1, 3)[ctx.ungated] = 0
        return by_relations, None, by_gates.permute(3, 0, 1, 2)


def arrays(*tensors: torch.Tensor) -> list[Array]:
    """On a CPU, NumPy views: a call on arrays this small costs a fraction of torch's."""
    if tensors[0].device.type != "cpu" or tensors[0].dtype not in (torch.float32, torch.float64):
        return list(tensors)
    return [tensor.detach().numpy() for tensor in tensors]
