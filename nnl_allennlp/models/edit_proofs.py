"""The proofs of the prover, which have one step for each edit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from nnl_allennlp.logic.relations import RELATIONS, Relation
from nnl_allennlp.logic.writing import write_answer, write_edits
from nnl_allennlp.models.plan_tensors import PlanBatch
from nnl_allennlp.modules.aggregators import Aggregator, best_local_relations
from nnl_allennlp.modules.labels import relations_of
from nnl_allennlp.proving.concluding import Choice, conclude, steps_of
from nnl_allennlp.proving.planning.orders import Move
from nnl_allennlp.proving.planning.planner import Plan
from nnl_allennlp.scoring.asking.hearing import Heard, Hearing
from nnl_allennlp.scoring.asking.ruling import SOURCE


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
    aggregator: Aggregator,
    steps: EditSteps,
    labels: torch.Tensor,
    plans: Sequence[Hearing | Plan],
) -> list[dict[str, Any]]:
    """For each pair, the most probable `proof` of its label, and its steps' `local_relations`.

    A hearing knows its sentences, and so also gives the keys that quote them, and `status`.
    """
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
    for found, first, order, path, rows in zip(plans, batch.first_orders, *columns, strict=True):
        relations_taken = [RELATIONS[relation] for relation in path]
        if isinstance(found, Hearing):
            results.append(_answer(found, order - first, relations_taken, rows))
        else:
            moves = found.orders[order - first]
            choices = list(map(_choice, moves, relations_taken, rows))
            results.append(write_edits(steps_of(moves, choices)))
    return results


def _answer(
    hearing: Hearing, order: int, relations: list[Relation], probabilities: list[list[float]]
) -> dict[str, Any]:
    derivation, moves = hearing.routes()[order]
    choices = {
        move.edit: _choice(move, relation, row, hearing.heard.get(move.edit))
        for move, relation, row in zip(
            derivation.whole(moves), relations, probabilities, strict=False
        )
    }
    answer = write_answer(conclude(derivation, moves, choices))
    del answer["label"], answer["label_probs"]  # the model's sum over all paths stands
    return answer | ({"warnings": [hearing.warning]} if hearing.warning else {})


def _choice(
    move: Move, relation: Relation, probabilities: list[float], heard: Heard | None = None
) -> Choice:
    if heard:
        is_reversed = heard.backward and relation is Relation.REVERSE_ENTAILMENT
        asked = heard.asked[::-1] if is_reversed else heard.asked
        return Choice(relation, probabilities, SOURCE, asked=tuple(asked))
    follows_knowledge = relation is move.edit.judgement.relation
    return Choice(relation, probabilities, "" if follows_knowledge else "network")
