"""Asks about the open edits of an order one by one, each in the direction that its place needs."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.logic.relations import Relation, join
from nnl_allennlp.proving.concluding import Choice, by_knowledge
from nnl_allennlp.proving.judge import Verdict
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Move, Order
from nnl_allennlp.scoring.asking.dialogue import Dialogue, ask
from nnl_allennlp.scoring.asking.frames import frame
from nnl_allennlp.scoring.asking.ruling import Ruling, judged

_FORWARD, _REVERSE = Relation.FORWARD_ENTAILMENT, Relation.REVERSE_ENTAILMENT
# What a verdict's odds are multiplied by. Two short frames look alike, so a judge must be nine
# times surer of a word's relation than of none, unless a rule suggests the same.
_UNSUGGESTED, _SUGGESTED = 1 / 9, 9.0
_IN_WORDNET = 99.0
_RARE = 2  # a link's rank, as `Judgement.rarity` counts it


def by_small_steps(derivation: Derivation, orders: Sequence[Order]) -> Dialogue[Ruling]:
    """The first order that reaches a label, else the first that the judge was asked about."""
    first = None
    for order in orders:
        moves = derivation.whole(order)
        state, choices = Relation.EQUIVALENCE, {}
        for done, move in enumerate(moves):
            if not _can_conclude(moves[done:], state):
                break
            choice = by_knowledge(move.edit.judgement)
            heard = None
            if move.edit.judgement.alternatives:
                heard = yield from _relate(derivation, move, state)
            elif _needs_rare_senses(move.edit.judgement):
                heard = yield from _veto(derivation, move.edit)
            if heard:
                choice = choices[move.edit] = heard
            state = join(state, move.signature.project(choice.relation))
        ruling = Ruling(derivation, order, choices)
        if ruling.label != "neutral":
            return ruling
        first = first or (ruling if choices else None)
    return first or Ruling.by_rules(derivation)


def _can_conclude(moves: Order, state: Relation) -> bool:
    """Whether any verdicts could lead to entailment or contradiction."""
    states = {state}
    for move in moves:
        projected = {move.signature.project(r) for r in _options(move.edit.judgement)}
        states = {join(state, relation) for state in states for relation in projected}
    return any(state.label != "neutral" for state in states)


def _options(judgement: Judgement) -> set[Relation]:
    return {by_knowledge(judgement).relation, *judgement.alternatives}


def _needs_rare_senses(judgement: Judgement) -> bool:
    is_kind = judgement.source == "wordnet" and judgement.relation in (_FORWARD, _REVERSE)
    return is_kind and judgement.rarity >= _RARE and not judgement.is_certain


def _veto(derivation: Derivation, edit: Edit) -> Dialogue[Choice | None]:
    """In one of WordNet's senses milk is water. That stands unless the judge rules it out."""
    relation, (old, new) = edit.judgement.relation, frame(derivation, edit)
    question = (old, new) if relation is _FORWARD else (new, old)
    verdict = yield from ask(question)
    verdict = verdict and verdict.leaning(_IN_WORDNET, 0.0)
    return judged(verdict, question, relation) if verdict and verdict.label == "neutral" else None


def _relate(derivation: Derivation, move: Move, state: Relation) -> Dialogue[Choice | None]:
    old, new = frame(derivation, move.edit)
    # An entailment goes on by widening the sentence, and a contradiction by narrowing it.
    wanted = _FORWARD if state.label == "entailment" else _REVERSE
    is_flat = move.signature.polarity == "flat"
    relation = _FORWARD if is_flat else move.signature.project(wanted)
    question = (old, new) if relation is _FORWARD else (new, old)
    verdict = yield from _ask(question, move.edit, relation)
    if verdict and is_flat and verdict.label == "entailment":  # only a synonym will do here
        back = yield from _ask((new, old), move.edit, _REVERSE)
        if back and back.label == "entailment":
            return judged(min(verdict, back), question, Relation.EQUIVALENCE)
    return verdict and judged(verdict, question, relation)


def _ask(question: tuple[str, str], edit: Edit, entailed: Relation) -> Dialogue[Verdict | None]:
    verdict = yield from ask(question)
    judgement = edit.judgement

    def odds(*relations: Relation) -> float:
        if judgement.relation in relations:
            return _SUGGESTED
        if relations[0] not in judgement.alternatives:
            return 0.0
        return 1.0 if edit.parts else _UNSUGGESTED

    return verdict and verdict.leaning(
        odds(entailed, Relation.EQUIVALENCE), odds(Relation.ALTERNATION)
    )
