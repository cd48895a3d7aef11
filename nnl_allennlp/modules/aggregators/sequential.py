"""Aggregation from left to right (equation 7)."""

from __future__ import annotations

import torch

from nnl_allennlp.modules.aggregators.aggregator import Aggregator
from nnl_allennlp.modules.aggregators.chain import chain_mass, decode_chain, join_chain
from nnl_allennlp.modules.aggregators.order import JoinOrder


@Aggregator.register("sequential")
class SequentialAggregator(JoinOrder):
    """Joins each step to the state so far. There is a gate a step; the first goes unused."""

    def join(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        gates: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        return join_chain(relations, mask, gates)

    def gated_mass(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        gates: torch.Tensor,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        return chain_mass(relations, mask, gates)

    def best_path(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        allowed: torch.Tensor,
        gates: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        return decode_chain(relations, mask, allowed, gates)

    def visit(
        self, context: torch.Tensor, mask: torch.Tensor, tree: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        steps = torch.arange(mask.size(1), device=mask.device)
        return context, mask.unsqueeze(1) & (steps <= steps.unsqueeze(1))
