"""The interface that every aggregator has."""

from __future__ import annotations

import torch
from allennlp.common import Registrable

from nnl_allennlp.modules.aggregators.chain import decode_chain
from nnl_allennlp.modules.projection import project_best
from nnl_allennlp.modules.tables import NUM_RELATIONS


class Aggregator(torch.nn.Module, Registrable):
    """Joins a score for each relation at each step into a score for each relation overall.

    A subclass needs only `forward`. It should give no score to a relation that no choice of
    steps joins to, since such an answer has no proof. Shapes, for all methods:

        relations  (batch, steps, 7)    non-negative scores of the projected relations
        mask       (batch, steps)       false at padding
        context    (batch, steps, dim)  a vector for each step, where `get_context_dim` asks for it
        tree       the readers' `tree` field, where `needs_tree` asks for it
    """

    default_implementation = "sequential"

    def get_input_dim(self) -> int:
        return NUM_RELATIONS

    def get_output_dim(self) -> int:
        return NUM_RELATIONS

    def get_context_dim(self) -> int | None:
        """The size of a `context` vector, or None if the context is not used."""
        return None

    def needs_tree(self) -> bool:
        return False

    def forward(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        context: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        """(batch, 7) non-negative scores of the relation between the sentences."""
        raise NotImplementedError

    def decode(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        allowed: torch.Tensor,
        context: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        """(batch, steps): the best relations whose join is among `allowed`, (batch, 7) booleans.

        Each row needs an allowed relation that `forward` scores above zero. The join is
        associative, so this default serves any order of joining that has no gates.
        """
        return decode_chain(relations, mask, allowed)


@torch.no_grad()
def best_local_relations(
    aggregator: Aggregator,
    local: torch.Tensor,
    signatures: torch.Tensor,
    mask: torch.Tensor,
    allowed: torch.Tensor,
    context: torch.Tensor | None = None,
    tree: torch.Tensor | None = None,
) -> torch.Tensor:
    """(batch, steps): the best relations, before projection, that prove one of `allowed`."""
    projected, sources = project_best(local, signatures)
    path = aggregator.decode(projected, mask, allowed, context, tree)
    return sources.gather(-1, path.unsqueeze(-1)).squeeze(-1)
