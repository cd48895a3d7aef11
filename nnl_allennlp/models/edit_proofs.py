"""The proofs of the prover, which have one step for each edit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch

from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.relations import LABELS, RELATIONS, Relation
from nnl_allennlp.models.hearing import Heard, Hearing
from nnl_allennlp.models.plan_tensors import PlanBatch
from nnl_allennlp.modules.aggregators import Aggregator, best_local_relations
from nnl_allennlp.modules.labels import relations_of
from nnl_allennlp.proving.concluding import Choice, conclude
from nnl_allennlp.proving.planning.orders import Move


@dataclass(frozen=True)
class EditSteps:
    """What `forward` found. Each pair has two derivations: by small edits and by wide ones."""

    batch: PlanBatch
    local: torch.Tensor  # (orders, steps, 7)
    context: torch.Tensor | None  # (orders, steps, dim)
    chosen: torch.Tensor  # (pairs, 2): the order of each derivation
    weights: torch.Tensor  # (pairs, 2)
    label_probs: torch.Tensor  # (pairs, 2, 3)


@torch.no_grad()
def edit_conclusions(
    aggregator: Aggregator, steps: EditSteps, label_probs: torch.Tensor, hearings: Sequence[Hearing]
) -> list[Conclusion]:
    """For each pair, the most probable proof of its most probable label."""
    labels = label_probs.argmax(-1)
    batch, orders = steps.batch, steps.chosen.flatten()
    local, mask, goals = steps.local[orders], batch.mask[orders], labels.repeat_interleave(2)
    context = None if steps.context is None else steps.context[orders]
    relations = best_local_relations(
        aggregator, local, batch.signatures[orders], mask, relations_of(goals), context
    )
    likelihoods = local.gather(-1, relations.unsqueeze(-1)).squeeze(-1).masked_fill(~mask, 1)
    scores = likelihoods.log().sum(-1) + steps.weights.flatten().log()
    reaches_label = steps.label_probs.flatten(0, 1).gather(-1, goals.unsqueeze(-1)).squeeze(-1) > 0
    better = scores.masked_fill(~reaches_label, -torch.inf).view(-1, 2).argmax(-1)
    best = better + 2 * torch.arange(len(better), device=better.device)

    columns = (orders[best].tolist(), relations[best].tolist(), local[best].tolist())
    conclusions = [
        _conclusion(hearing, order - first, [RELATIONS[relation] for relation in path], rows)
        for hearing, first, order, path, rows in zip(
            hearings, batch.first_orders, *columns, strict=True
        )
    ]
    # A label's probability is the sum over all its proofs, and not that of the one shown.
    return [
        replace(conclusion, label_probs=dict(zip(LABELS, shares, strict=True)))
        for conclusion, shares in zip(conclusions, label_probs.tolist(), strict=True)
    ]


def _conclusion(
    hearing: Hearing, order: int, relations: list[Relation], probabilities: list[list[float]]
) -> Conclusion:
    derivation, moves = hearing.routes()[order]
    choices = {
        move.edit: _choice(move, relation, row, hearing.heard.get(move.edit))
        for move, relation, row in zip(
            derivation.whole(moves), relations, probabilities, strict=False
        )
    }
    return replace(conclude(derivation, moves, choices), warnings=hearing.warnings)


def _choice(
    move: Move, relation: Relation, probabilities: list[float], heard: Heard | None
) -> Choice:
    if heard:
        asked, verdict = heard.asked, heard.forward
        if heard.backward and relation is Relation.REVERSE_ENTAILMENT:
            asked, verdict = asked[::-1], heard.backward
        return Choice(relation, probabilities, "judge", asked=asked, verdict=verdict._asdict())
    follows_knowledge = relation is move.edit.judgement.relation
    return Choice(relation, probabilities, "" if follows_knowledge else "network")
