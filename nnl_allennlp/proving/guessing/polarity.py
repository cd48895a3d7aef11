"""Lets polarity choose the direction in which each open edit is asked about.

A judge reads every context as upward. For "No [animals → puppies] bark" the proof needs the old
word to be the wider one, so the question is whether a puppy is an animal.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nnl_allennlp.logic.relations import Relation, join
from nnl_allennlp.proving.guessing.frames import frame
from nnl_allennlp.proving.guessing.kinship import stems_of
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Move, Order

_FEW_EDITS = 3
_FORWARD, _REVERSE = Relation.FORWARD_ENTAILMENT, Relation.REVERSE_ENTAILMENT


class Need(NamedTuple):
    """The relation that an open edit must have. It has it if each question is an entailment."""

    relation: Relation
    questions: tuple[tuple[str, str], ...]


class Route(NamedTuple):
    """An order of a derivation that ends in `label` if each open edit has what it needs."""

    order: Order
    needs: Mapping[Edit, Need]
    label: str


def changes_in(derivation: Derivation) -> list[Move]:
    """The steps that may change the meaning."""
    return [move for move in derivation.best_order if not move.edit.is_trivial]


def turns_on_polarity(derivation: Derivation) -> bool:
    """Whether the sentences are much alike, and differ under an operator that they share."""
    edits = [move.edit for move in changes_in(derivation)]
    under = [_is_under_an_operator(derivation, edit) for edit in edits]
    if len(edits) > _FEW_EDITS or not any(under):
        return False
    if len(edits) == 1:
        return True
    ours, theirs = (
        set(stems_of(side.marked)) for side in (derivation.premise, derivation.hypothesis)
    )
    is_reworded = len(theirs - ours) + len(ours - theirs) > len(ours & theirs)
    return all(under) or (len(edits) < _FEW_EDITS and not is_reworded)


def is_all_under_operators(derivation: Derivation) -> bool:
    return all(_is_under_an_operator(derivation, move.edit) for move in changes_in(derivation))


def route_through(derivation: Derivation) -> Route | None:
    """The first order that could reach a label. Open edits side by side are taken as one phrase."""
    plan = derivation.plan
    orders: Sequence[Order] = plan.orders
    if derivation.label_of(derivation.best_order) == "neutral":
        orders = [*plan.wide, *plan.narrow]
    return next(filter(None, (_route(derivation, order) for order in orders)), None)


def _route(derivation: Derivation, order: Order) -> Route | None:
    state, relations = Relation.EQUIVALENCE, {}
    for move in derivation.whole(order):
        judgement = move.edit.judgement
        relation = Relation.INDEPENDENCE if judgement.needs_same_referent else judgement.relation
        if judgement.alternatives and (needed := _needed(move, state)) in (
            judgement.relation,
            *judgement.alternatives,
        ):
            relation = relations[move.edit] = needed
        state = join(state, move.signature.project(relation))
    if state.label == "neutral" or not relations:
        return None
    needs = {edit: _need(derivation, edit, relation) for edit, relation in relations.items()}
    return Route(order, needs, state.label)


def _needed(move: Move, state: Relation) -> Relation:
    """An entailment goes on by widening the sentence, and a contradiction by narrowing it."""
    if move.signature.polarity == "flat":
        return Relation.EQUIVALENCE
    return move.signature.project(_FORWARD if state.label == "entailment" else _REVERSE)


def _need(derivation: Derivation, edit: Edit, relation: Relation) -> Need:
    old, new = frame(derivation, edit)
    one_way = {_FORWARD: ((old, new),), _REVERSE: ((new, old),)}
    return Need(relation, one_way.get(relation, ((old, new), (new, old))))


def _is_under_an_operator(derivation: Derivation, edit: Edit) -> bool:
    sides = derivation.premise.marked, derivation.hypothesis.marked
    return all(
        anchor >= 0 and side.signatures[anchor].polarity != "up"
        for side, anchor in zip(sides, edit.anchors, strict=True)
    )
