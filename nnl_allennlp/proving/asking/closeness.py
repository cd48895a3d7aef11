"""Tells one sentence with a few changes, which logic decides, from a sentence said another way."""

from __future__ import annotations

from nnl_allennlp.language.knowledge.rule_book import stays_apart
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.orders import Move

_MOST_CHANGES = 3
_MOST_OPEN_WORDS = 6


def changes_of(derivation: Derivation) -> list[Move]:
    return [move for move in derivation.best_order if not move.edit.is_trivial]


def is_close(derivation: Derivation) -> bool:
    changes = changes_of(derivation)
    unsure = [move.edit for move in changes if move.edit.judgement.alternatives]
    size = sum(end - start for edit in unsure for start, end in edit.spans)
    return len(changes) <= _MOST_CHANGES and size <= _MOST_OPEN_WORDS


def is_for_logic(derivation: Derivation) -> bool:
    changes = changes_of(derivation)
    if all(move.edit.judgement.is_settled for move in changes):
        return True
    return (
        len(changes) == 1
        and not changes[0].edit.judgement.needs_same_referent
        or any(
            stays_apart(move.edit.judgement)
            or move.signature.polarity == "down"
            or move.edit.judgement.is_certain
            and move.edit.judgement.relation is Relation.REVERSE_ENTAILMENT
            for move in changes
        )
    )
