"""How far the prover trusts its judge: a learned map from verdicts to the scores of an edit."""

from __future__ import annotations

import torch

from nnl_allennlp.modules.edit_scorer import EditScores
from nnl_allennlp.modules.tables import NUM_RELATIONS

# A small edit's log probabilities, a wide step's, whether it is one, and two signs that its
# sentences are about different things.
VERDICT_FEATURES = 2 * NUM_RELATIONS + 3

_WIDE_HEAD_START = 3.0
_NEVER = -1e4  # a finite logit, so that no gradient is NaN


class VerdictScorer(torch.nn.Module):
    """It starts out taking the judge at its word. An edit that was not asked about has zeros.

    The verdicts may be followed by `further` features, which start with no weight.
    """

    def __init__(self, further: int = 0) -> None:
        super().__init__()
        weight = torch.zeros(VERDICT_FEATURES + further, NUM_RELATIONS + 1)
        weight[: 2 * NUM_RELATIONS, :NUM_RELATIONS] = torch.eye(NUM_RELATIONS).repeat(2, 1)
        weight[2 * NUM_RELATIONS, NUM_RELATIONS] = _WIDE_HEAD_START
        self.weight = torch.nn.Parameter(weight)

    def forward(self, scores: EditScores, verdicts: torch.Tensor) -> EditScores:
        """`verdicts` is (edits, VERDICT_FEATURES + further)."""
        added = verdicts @ self.weight
        return EditScores(
            scores.relations + added[:, :NUM_RELATIONS],
            scores.trust + added[:, NUM_RELATIONS],
            scores.vectors,
        )


def drift_from_judge(
    scores: EditScores, verdicts: torch.Tensor, prior: torch.Tensor, allowed: torch.Tensor
) -> torch.Tensor:
    """The summed KL divergence of the small edits' relations from those that the judge gave.

    `prior` is (edits, 7): the logits that knowledge adds to the scores. The target takes half.
    """
    heard = verdicts[:, :NUM_RELATIONS]
    target, found = (
        logits.masked_fill(~allowed, _NEVER).log_softmax(-1)
        for logits in (heard + prior / 2, scores.relations + prior)
    )
    return ((target.exp() * (target - found)).sum(-1) * heard.any(-1)).sum()
