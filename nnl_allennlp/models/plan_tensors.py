"""The prover's plans as arrays: small enough to keep between epochs, and quick to batch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import log1p
from typing import NamedTuple
from zlib import crc32

import numpy
import torch

from nnl_allennlp.logic.relations import RELATIONS
from nnl_allennlp.models.hearing import Heard
from nnl_allennlp.models.verdict_features import verdict_features
from nnl_allennlp.modules.verdict_scorer import VERDICT_FEATURES
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.planner import Plan

KINDS = 256  # rules are hashed, so that a new rule does not change the shape of old weights
FEATURES = 6 + 2 * len(RELATIONS)


class PlanArrays(NamedTuple):
    edits: numpy.ndarray  # (edits, 8): four span ends, kind, suggested relation, allowed bits, wide
    features: numpy.ndarray  # (open edits, FEATURES), and the verdict features with a judge
    moves: numpy.ndarray  # (moves, 4): order, step, edit, signature
    narrow: int  # how many of the orders are of small edits
    orders: int


def plan_arrays(plan: Plan, heard: Mapping[Edit, Heard] | None, slots: int) -> PlanArrays:
    """`heard` is None for a prover with no judge. `slots` hold the scorer's features."""
    edits = plan.edits
    numbers = {edit: number for number, edit in enumerate(edits)}
    moves = [
        (index, step, numbers[move.edit], move.signature)
        for index, order in enumerate(plan.orders)
        for step, move in enumerate(order)
    ]
    features = [
        _features(edit) + ([] if heard is None else verdict_features(heard.get(edit), slots))
        for edit in edits
        if not edit.judgement.is_fixed
    ]
    width = FEATURES + (0 if heard is None else VERDICT_FEATURES + slots)
    return PlanArrays(
        numpy.array([_row(edit) for edit in edits], numpy.int32).reshape(-1, 8),
        numpy.array(features, numpy.float16).reshape(-1, width),
        numpy.array(moves, numpy.int16).reshape(-1, 4),
        len(plan.narrow),
        len(plan.orders),
    )


def _row(edit: Edit) -> tuple[int, ...]:
    judgement = edit.judgement
    kind = crc32(f"{judgement.rule} {judgement.relation.key}".encode()) % KINDS
    allowed = sum(1 << relation for relation in {judgement.relation, *judgement.alternatives})
    spans = (*edit.premise_span, *edit.hypothesis_span)
    return (*spans, kind, judgement.relation, allowed, bool(edit.parts))


def _features(edit: Edit) -> list[float]:
    """The edit's shape and, for a wide one, what knowledge says of the small edits inside it."""
    counts = [0] * (2 * len(RELATIONS))
    for part in edit.parts:
        counts[part.judgement.relation + len(RELATIONS) * part.judgement.is_settled] += 1
    inserted = sum(
        p.hypothesis_span[1] - p.hypothesis_span[0] for p in edit.parts if p.is_insertion
    )
    sizes = [end - start for start, end in edit.spans]
    rarity = max(judged.judgement.rarity for judged in (edit, *edit.parts))
    amounts = (*sizes, inserted, rarity, *counts)
    return [edit.is_deletion, edit.is_insertion, *map(log1p, amounts)]


class PlanBatch:
    """The edits of all pairs in one table, and all their orders in another."""

    def __init__(self, plans: Sequence[PlanArrays], device: torch.device) -> None:
        def tensor(array: numpy.ndarray, dtype: torch.dtype = torch.long) -> torch.Tensor:
            return torch.from_numpy(array).to(device, dtype)

        edit_counts = numpy.array([len(plan.edits) for plan in plans])
        order_counts = numpy.array([plan.orders for plan in plans])
        move_counts = [len(plan.moves) for plan in plans]
        self.first_edits = edit_counts.cumsum() - edit_counts
        self.first_orders = order_counts.cumsum() - order_counts

        edits = tensor(numpy.concatenate([plan.edits for plan in plans]))
        self.rows = tensor(numpy.arange(len(plans)).repeat(edit_counts))  # (edits,)
        self.spans, self.kinds, self.is_wide = edits[:, :4], edits[:, 4], edits[:, 7].bool()
        relations = torch.arange(len(RELATIONS), device=device)
        self.suggested = edits[:, 5:6] == relations  # (edits, 7)
        self.allowed = ((edits[:, 6:7] >> relations) & 1).bool()  # (edits, 7)
        self.open = (self.allowed.sum(-1) > 1).nonzero().squeeze(-1)
        self.features = tensor(numpy.concatenate([plan.features for plan in plans]), torch.float)

        order, step, edit, signature = numpy.concatenate([plan.moves for plan in plans]).T
        order = order + self.first_orders.repeat(move_counts)
        # Padding points past the last edit, where the prover puts an equivalence.
        steps = numpy.full((order_counts.sum(), step.max(initial=0) + 1), edit_counts.sum())
        signatures = numpy.zeros_like(steps)
        steps[order, step] = edit + self.first_edits.repeat(move_counts)
        signatures[order, step] = signature
        self.steps, self.signatures = tensor(steps), tensor(signatures)  # (orders, steps)
        self.mask = self.steps < len(edits)

        # (pairs, 2, orders): the narrow and the wide candidates. Short lists repeat their last,
        # and a pair with no wide edits has its narrow orders twice.
        narrow = numpy.array([plan.narrow for plan in plans])
        has_wide = order_counts > narrow
        starts = numpy.stack([0 * narrow, narrow * has_wide], 1)
        counts = numpy.stack([narrow, numpy.where(has_wide, order_counts - narrow, narrow)], 1)
        within = numpy.minimum(numpy.arange(counts.max()), counts[..., None] - 1)
        self.candidates = tensor((self.first_orders[:, None] + starts)[..., None] + within)
        self.has_wide = tensor(has_wide, torch.bool)
