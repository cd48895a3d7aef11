"""An order of joining, whose 49 modules another aggregator can gate."""

from __future__ import annotations

import torch

from nnl_allennlp.modules.aggregators.aggregator import Aggregator


class JoinOrder(Aggregator):
    """Joins at a series of nodes. On its own it has no gates, and no parameters.

    `gates` is (batch, nodes, 7, 7): at each node, a weight for joining relation u on the left
    with relation v on the right. Gated scores are divided by their sum.
    """

    def join(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        gates: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        """`forward`, with the gates given."""
        raise NotImplementedError

    def best_path(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        allowed: torch.Tensor,
        gates: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        """`decode`, with the gates given."""
        raise NotImplementedError

    def visit(
        self, context: torch.Tensor, mask: torch.Tensor, tree: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Each node's vector, (batch, nodes, dim), in the order visited, and the nodes' mask."""
        raise NotImplementedError

    def forward(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        context: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        return self.join(relations, mask, None, tree)
