"""A check for the commonest slip in a new model: logits where probabilities belong."""

import torch
from allennlp.common.checks import ConfigurationError

_ROUNDING = 0.05  # wide enough for half precision
_REMEDY = "Pass probabilities and not logits: apply .softmax(-1) first."


def refuse_negative(scores: torch.Tensor, name: str, mask: torch.Tensor | None = None) -> None:
    """Raises if a row of (..., classes) `scores` is below zero anywhere. `mask` picks the rows."""
    if scores.numel() and scores.min() < 0 and (mask is None or (scores[mask] < 0).any()):
        raise ConfigurationError(f"There are negative numbers in {name}. {_REMEDY}")


def require_distributions(
    scores: torch.Tensor, name: str, mask: torch.Tensor | None = None
) -> None:
    """Like `refuse_negative`, but each row must also sum to one."""
    refuse_negative(scores, name, mask)
    sums = scores.detach().sum(-1)
    if (((sums if mask is None else sums[mask]) - 1).abs() > _ROUNDING).any():
        raise ConfigurationError(f"The rows of {name} do not sum to 1. {_REMEDY}")
