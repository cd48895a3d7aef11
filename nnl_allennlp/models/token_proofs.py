"""The proofs of a `TokenModel`, which have one step for each hypothesis token."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch

from nnl_allennlp.language.parsing.trees import BinaryTree
from nnl_allennlp.logic.projectivity import SIGNATURES
from nnl_allennlp.logic.proof import Step
from nnl_allennlp.logic.relations import RELATIONS
from nnl_allennlp.models.pair_model import Metadata
from nnl_allennlp.modules.aggregators import Aggregator, best_local_relations
from nnl_allennlp.modules.labels import relations_of
from nnl_allennlp.modules.projection import project


@dataclass(frozen=True)
class TokenSteps:
    """What `forward` found for each hypothesis token. Proofs are decoded from it on demand."""

    local: torch.Tensor  # (batch, steps, 7): probabilities, before projection
    signatures: torch.Tensor  # (batch, steps)
    mask: torch.Tensor  # (batch, steps)
    attention: torch.Tensor  # (batch, steps, premise tokens)
    context: torch.Tensor | None = None  # (batch, steps, dim), for an aggregator that asks
    tree: torch.Tensor | None = None  # likewise
    partners: torch.Tensor | None = None  # (batch, steps): if not the most attended premise token
    identical: torch.Tensor | None = None  # (batch, steps): held to equivalence
    punctuation: torch.Tensor | None = None  # (batch, steps): likewise, being unmatched marks

    def details(self, metadata: Metadata, with_tree: bool) -> Iterator[dict[str, Any]]:
        """For each pair, the keys that its prediction has beside the proof."""
        for index, row in enumerate(metadata):
            tokens, steps = len(row["premise"].words), len(row["hypothesis"].words)
            details = {
                "attention": self.attention[index, :steps, :tokens].tolist(),
                "local_relations": self.local[index, :steps].tolist(),
            }
            if with_tree and self.tree is not None:
                details["tree"] = BinaryTree.from_table(self.tree[index].tolist()).nested()
            yield details


@torch.no_grad()
def running_states(aggregator: Aggregator, steps: TokenSteps) -> list[list[dict[str, Any]]]:
    """For each pair, the likeliest `state` after each token: what Appendix B of the paper scores.

    A state here sums over all paths and looks at no later token, so unlike a proof's states they
    need not join up, or end in the label.
    """
    projected = project(steps.local, steps.signatures)
    positions = torch.arange(steps.mask.size(1), device=steps.mask.device)
    scores = [
        aggregator(projected, steps.mask & (positions <= last), steps.context) for last in positions
    ]
    states = torch.stack(scores, dim=1).argmax(-1).tolist()
    return [
        [
            {"hypothesis_span": (token, token + 1), "state": RELATIONS[state].key}
            for token, state in enumerate(row[:length])
        ]
        for row, length in zip(states, steps.mask.sum(1).tolist(), strict=True)
    ]


def token_proofs(
    aggregator: Aggregator, steps: TokenSteps, label_probs: torch.Tensor, metadata: Metadata
) -> list[list[Step]]:
    """For each pair, the most probable proof of its most probable label."""
    allowed = relations_of(label_probs.argmax(-1))
    relations = best_local_relations(
        aggregator, steps.local, steps.signatures, steps.mask, allowed, steps.context, steps.tree
    )
    probabilities = steps.local.gather(-1, relations.unsqueeze(-1)).squeeze(-1)
    partners = steps.attention.argmax(-1) if steps.partners is None else steps.partners
    nowhere = torch.zeros_like(steps.mask)
    held = (nowhere if flags is None else flags for flags in (steps.identical, steps.punctuation))
    tensors = (relations, probabilities, steps.signatures, partners, *held)
    proofs = []
    for row, *columns in zip(metadata, *(tensor.tolist() for tensor in tensors), strict=True):
        hypothesis = row["hypothesis"]
        tokens = zip(range(len(hypothesis.words)), *columns, strict=False)  # stops at the padding
        proofs.append(
            [
                Step(
                    premise_span=(partner, partner + 1),
                    hypothesis_span=(token, token + 1),
                    relation=RELATIONS[relation],
                    signature=SIGNATURES[signature],
                    source="identity" if identical else "rule" if mark else "network",
                    probability=probability,
                    operators=tuple(hypothesis.operators(token)),
                    rule="punctuation" if mark else "",
                )
                for token, relation, probability, signature, partner, identical, mark in tokens
            ]
        )
    return proofs
