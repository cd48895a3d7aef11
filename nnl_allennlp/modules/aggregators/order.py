"""An order of joining, whose 49 modules another aggregator can gate."""

from __future__ import annotations

import torch

from nnl_allennlp.modules.aggregators.aggregator import Aggregator
from nnl_allennlp.modules.probabilities import refuse_negative


class JoinOrder(Aggregator):
    """An aggregator that makes a series of joins. On its own it has no gates.

    `gates` is (batch, joins, 7, 7): at each join, a weight for the module of u on the left
    and v on the right. Gated scores are divided by their sum.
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

    def gated_mass(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        gates: torch.Tensor,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        """(batch, 1): the sum that `join` divides the gated scores by. It may underflow to zero."""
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
        """A vector for each node, and which nodes have been visited by the time of each join.

        The shapes are (batch, nodes, dim) and (batch, joins, nodes). The joins are the last nodes.
        """
        raise NotImplementedError

    def forward(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        context: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        refuse_negative(relations, "the aggregator's relations", mask)
        return self.join(relations, mask, None, tree)
