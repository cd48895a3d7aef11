"""The learned half of the prover: scores for the edits that knowledge leaves open."""

from __future__ import annotations

from typing import NamedTuple

import torch

from nnl_allennlp.modules.alignment import EncodedPair
from nnl_allennlp.modules.tables import NUM_RELATIONS

_SAME_WORD_BONUS = 4.0  # attention starts out knowing that a word goes with itself


class OpenEdits(NamedTuple):
    rows: torch.Tensor  # (edits,): the pair that each belongs to
    spans: torch.Tensor  # (edits, 4): start and end in the premise, then in the hypothesis
    kinds: torch.Tensor  # (edits,): which rule or lexical link suggested a relation
    features: torch.Tensor  # (edits, features)


class EditScores(NamedTuple):
    relations: torch.Tensor  # (edits, 7) logits
    trust: torch.Tensor  # (edits,): for a wide edit, its logit against the small ones inside it
    vectors: torch.Tensor  # (edits, hidden_dim)


class EditScorer(torch.nn.Module):
    """Compares each token with what it attends to, then pools over the two spans of an edit.

    It is not told the polarity, so what it learns in one context holds in all. Its scores start
    at zero, so that an untrained prover follows knowledge alone.
    """

    def __init__(
        self, input_dim: int, hidden_dim: int, kinds: int, features: int, dropout: float
    ) -> None:
        super().__init__()
        self._compare = torch.nn.Sequential(
            torch.nn.Linear(4 * input_dim + 1, hidden_dim), torch.nn.ReLU()
        )
        self._kinds = torch.nn.Embedding(kinds, hidden_dim)
        self._features = torch.nn.Linear(features, hidden_dim)
        self._phrases = torch.nn.Sequential(
            torch.nn.Dropout(dropout), torch.nn.Linear(4 * hidden_dim, hidden_dim)
        )
        self._output = torch.nn.Linear(hidden_dim, NUM_RELATIONS + 1)
        for parameter in (self._kinds.weight, self._output.weight, self._output.bias):
            torch.nn.init.zeros_(parameter)

    def forward(self, pair: EncodedPair, same: torch.Tensor, edits: OpenEdits) -> EditScores:
        """`same` is (batch, hypothesis tokens, premise tokens), true for equal words."""
        pooled = [
            *self._pool(pair.swapped(), same.transpose(1, 2), edits.rows, edits.spans[:, :2]),
            *self._pool(pair, same, edits.rows, edits.spans[:, 2:]),
        ]
        vectors = torch.relu(
            self._phrases(torch.cat(pooled, dim=-1))
            + self._kinds(edits.kinds)
            + self._features(edits.features)
        )
        scores = self._output(vectors)
        return EditScores(scores[:, :NUM_RELATIONS], scores[:, NUM_RELATIONS], vectors)

    def _pool(
        self, pair: EncodedPair, same: torch.Tensor, rows: torch.Tensor, spans: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The mean and the maximum over spans of `pair.hypothesis`; zeros for an empty span."""
        own, seen = pair.hypothesis, pair.attention(_SAME_WORD_BONUS * same) @ pair.premise
        shared = same.any(-1, keepdim=True).to(own.dtype)
        compared = self._compare(torch.cat([own, seen, own - seen, own * seen, shared], dim=-1))
        positions = torch.arange(own.size(1), device=own.device)
        inside = (spans[:, :1] <= positions) & (positions < spans[:, 1:])  # (edits, tokens)
        owner, token = inside.nonzero(as_tuple=True)
        members = compared.flatten(0, 1).index_select(0, rows[owner] * own.size(1) + token)
        sizes = (spans[:, 1:] - spans[:, :1]).clamp(min=1)
        offsets = token - spans[owner, 0]
        longest = int(sizes.max()) if len(sizes) else 1
        table = members.new_zeros(len(spans) * longest, members.size(1))
        table = table.index_copy(0, owner * longest + offsets, members)
        table = table.view(len(spans), longest, members.size(1))
        return table.sum(1) / sizes, table.max(1).values
