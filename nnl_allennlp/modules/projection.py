"""Soft projection (equation 6), in the sum and the max semiring."""

from __future__ import annotations

import torch

from nnl_allennlp.modules.tables import projection_table


def project(local: torch.Tensor, signatures: torch.Tensor) -> torch.Tensor:
    """Move each relation's mass to the relation that its context projects it to.

    `local` is (batch, steps, 7) and `signatures` (batch, steps), indexes into `SIGNATURES`.
    """
    return (local.unsqueeze(-1) * projection_table(local)[signatures]).sum(-2)


def project_best(
    local: torch.Tensor, signatures: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """For each projected relation, the score and the index of its best local relation.

    Both are (batch, steps, 7). A relation that nothing projects to scores zero.
    """
    projects_to = projection_table(local)[signatures].bool()
    scores, sources = local.unsqueeze(-1).masked_fill(~projects_to, -1).max(-2)
    return scores.clamp(min=0), sources
