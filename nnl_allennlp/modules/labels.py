"""From seven relations to three labels, and the loss on them."""

from __future__ import annotations

import torch

from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.modules.tables import label_table

_ENTAILMENT = LABELS.index("entailment")
_NEUTRAL = LABELS.index("neutral")
_FLOOR = 1e-30  # keeps the loss finite where the constraints rule the gold label out


def group_by_max(scores: torch.Tensor) -> torch.Tensor:
    """(..., 7) to (..., 3): a label scores as its best relation (the paper's hard EM)."""
    return (scores.unsqueeze(-1) * label_table(scores)).max(-2).values


def group_by_sum(scores: torch.Tensor) -> torch.Tensor:
    """(..., 7) to (..., 3): a label's marginal score."""
    return scores @ label_table(scores)


def relations_of(labels: torch.Tensor) -> torch.Tensor:
    """(batch,) label indexes to (batch, 7): true for the relations that give the label."""
    return label_table(labels).t()[labels].bool()


def gold_mass(
    label_scores: torch.Tensor, label: torch.Tensor, two_way: torch.Tensor | None = None
) -> torch.Tensor:
    """(batch,): the score of the gold label. In a two-way row, neutral is "not entailment"."""
    indexes = torch.arange(len(LABELS), device=label.device)
    accepted = indexes == label.view(-1, 1)
    if two_way is not None:
        merged = two_way.view(-1, 1).bool() & (label.view(-1, 1) == _NEUTRAL)
        accepted = accepted | (merged & (indexes != _ENTAILMENT))
    return (label_scores * accepted).sum(-1)


def label_loss(
    label_probs: torch.Tensor,
    label: torch.Tensor,
    two_way: torch.Tensor | None = None,
    weight: torch.Tensor | None = None,
) -> torch.Tensor:
    """The weighted mean negative log likelihood of (batch, 3) probabilities. Always finite."""
    losses = -(gold_mass(label_probs, label, two_way) + _FLOOR).log()
    if weight is None:
        return losses.mean()
    return (losses * weight.view(-1)).sum() / weight.sum().clamp(min=1e-8)
