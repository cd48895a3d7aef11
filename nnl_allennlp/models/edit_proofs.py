"""The proofs of the prover, which have one step for each edit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from nnl_allennlp.logic.proof import Step, write_proof
from nnl_allennlp.logic.relations import RELATIONS, Relation
from nnl_allennlp.models.plan_tensors import PlanBatch
from nnl_allennlp.modules.aggregators import Aggregator, best_local_relations
from nnl_allennlp.modules.labels import relations_of
from nnl_allennlp.proving.planning.orders import Move
from nnl_allennlp.proving.planning.planner import Plan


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
def edit_proofs(
    aggregator: Aggregator, steps: EditSteps, labels: torch.Tensor, plans: Sequence[Plan]
) -> list[dict[str, Any]]:
    """For each pair, the most probable `proof` of its label, and its steps' `local_relations`."""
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
    results = []
    for plan, first, order, path, rows in zip(plans, batch.first_orders, *columns, strict=True):
        moves = plan.orders[order - first]
        proof = write_proof(map(_step, moves, map(RELATIONS.__getitem__, path), rows))
        results.append({"proof": proof, "local_relations": rows[: len(moves)], "step_unit": "edit"})
    return results


def _step(move: Move, relation: Relation, probabilities: list[float]) -> Step:
    edit, judgement = move.edit, move.edit.judgement
    details: dict[str, Any] = {"operators": list(move.operators)}
    follows_knowledge = relation is judgement.relation
    if judgement.rule and follows_knowledge:
        details["rule"] = judgement.rule
    source = judgement.source if follows_knowledge else "network"
    return Step(*edit.spans, relation, move.signature, source, probabilities[relation], details)
