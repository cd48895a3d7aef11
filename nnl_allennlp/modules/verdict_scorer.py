"""How far the prover trusts its judge: a learned map from verdicts to the scores of an edit."""

from __future__ import annotations

import torch

from nnl_allennlp.modules.edit_scorer import EditScores
from nnl_allennlp.modules.tables import NUM_RELATIONS

# A small edit's log probabilities, a wide step's, whether it is one, and its two weaker bonds.
VERDICT_FEATURES = 2 * NUM_RELATIONS + 3

_WIDE_HEAD_START = 3.0


class VerdictScorer(torch.nn.Module):
    """It starts out taking the judge at its word. An edit that was not asked about has zeros."""

    def __init__(self) -> None:
        super().__init__()
        weight = torch.zeros(VERDICT_FEATURES, NUM_RELATIONS + 1)
        weight[: 2 * NUM_RELATIONS, :NUM_RELATIONS] = torch.eye(NUM_RELATIONS).repeat(2, 1)
        weight[2 * NUM_RELATIONS, NUM_RELATIONS] = _WIDE_HEAD_START
        self.weight = torch.nn.Parameter(weight)

    def forward(self, scores: EditScores, verdicts: torch.Tensor) -> EditScores:
        """`verdicts` is (edits, VERDICT_FEATURES)."""
        added = verdicts @ self.weight
        return EditScores(
            scores.relations + added[:, :NUM_RELATIONS],
            scores.trust + added[:, NUM_RELATIONS],
            scores.vectors,
        )
