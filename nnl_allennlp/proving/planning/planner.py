"""All the ways in which the prover may get from a premise to a hypothesis."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.relations import Relation, join
from nnl_allennlp.proving.planning.edit_finder import find_edits
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Contexts, Order, promising_orders
from nnl_allennlp.proving.planning.phrases import widen


class Plan(NamedTuple):
    """Orders of the small edits and, where knowledge leaves the pair open, of wider ones."""

    narrow: list[Order]
    wide: list[Order]

    @property
    def orders(self) -> list[Order]:
        return [*self.narrow, *self.wide]

    @property
    def edits(self) -> list[Edit]:
        moves = (move for order in (*self.narrow[:1], *self.wide[:1]) for move in order)
        return list(dict.fromkeys(move.edit for move in moves))


@dataclass(frozen=True)
class Planner:
    """`same_scene` lets any two nouns be equal, and widens sure edits that join to independence."""

    search_orders: bool = True
    same_scene: bool = False

    def plan(
        self,
        premise: MarkedSentence,
        hypothesis: MarkedSentence,
        lexicons: Sequence[TermLexicon] = (),
    ) -> Plan:
        edits = find_edits(premise, hypothesis, lexicons, self.same_scene)
        if proving := self._proving_orders(premise, hypothesis, edits):
            return Plan(proving, [])
        contexts = Contexts(premise, hypothesis, edits)
        narrow = self._orders(edits, contexts)
        if not self.search_orders:
            return Plan(narrow, [])
        is_open = not all(edit.judgement.is_settled for edit in edits) or (
            self.same_scene and all(guess(order) is Relation.INDEPENDENCE for order in narrow)
        )
        wider = widen(edits, contexts) if is_open else None
        if wider is None:
            return Plan(narrow, [])
        return Plan(narrow, promising_orders(wider, Contexts(premise, hypothesis, wider)))

    def _orders(self, edits: list[Edit], contexts: Contexts) -> list[Order]:
        if self.search_orders:
            return promising_orders(edits, contexts)
        return [contexts.in_order(edits)]

    def _proving_orders(
        self, premise: MarkedSentence, hypothesis: MarkedSentence, edits: list[Edit]
    ) -> list[Order]:
        """The orders of what is certain, if one of them settles the label."""
        if not all(edit.judgement.is_certain or edit.judgement.floor is not None for edit in edits):
            return []
        edits = [_at_its_floor(edit) for edit in edits]
        orders = self._orders(edits, Contexts(premise, hypothesis, edits))
        return orders if any(map(is_proof, orders)) else []


def _at_its_floor(edit: Edit) -> Edit:
    judgement = edit.judgement
    if judgement.floor is None:
        return edit
    certain = replace(judgement, relation=judgement.floor, alternatives=(), doubts=(), floor=None)
    return replace(edit, judgement=certain)


def is_proof(order: Order) -> bool:
    """Whether certain steps alone lead to entailment or contradiction."""
    return all(move.edit.judgement.is_certain for move in order) and guess(order).label != "neutral"


def guess(order: Order) -> Relation:
    """Where an order ends if each edit has the relation that knowledge suggests."""
    relations = (move.signature.project(move.edit.judgement.relation) for move in order)
    return reduce(join, relations, Relation.EQUIVALENCE)
