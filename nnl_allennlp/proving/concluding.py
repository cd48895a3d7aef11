"""Turns a derivation, or a single step from evidence to a claim, into a conclusion."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import NamedTuple

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.knowledge.rule_book import reason_for
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.conclusion import Conclusion, probabilities
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.licences import RULES
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import Proof, Side, Step
from nnl_allennlp.logic.relations import LABELS, RELATIONS, Relation
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Move, Order
from nnl_allennlp.proving.planning.turns import turns_of
from nnl_allennlp.proving.planning.wording import sentence_without, words_in

NO_RULE = RULES["no rule"]
RELATION_OF = {
    "entailment": Relation.FORWARD_ENTAILMENT,
    "contradiction": Relation.ALTERNATION,
    "neutral": Relation.INDEPENDENCE,
}
_DOUBTFUL = 0.75  # what a doubtful rule counts for where no model weighs it


class Choice(NamedTuple):
    """The relation that a step takes. `source` names who chose it, where knowledge did not.

    The other fields are those of the step, and count only where there is a `source`.
    """

    relation: Relation
    probabilities: Sequence[float]  # of the seven relations
    source: str = ""
    rule: str = ""
    reason: str = ""
    doubts: tuple[Doubt, ...] = ()
    asked: tuple[str, ...] = ()
    verdict: Mapping[str, float] | None = None


def by_knowledge(judgement: Judgement) -> Choice:
    """What the rules make of an edit, when there is nobody to ask."""
    shares = [0.0] * len(RELATIONS)
    # "A man sings" and "a woman sings" may well be about two people.
    if judgement.needs_same_referent or judgement.source == "network":
        shares[Relation.INDEPENDENCE] = 1.0
        return Choice(Relation.INDEPENDENCE, shares, "rule", NO_RULE.id, NO_RULE.reason)
    shares[judgement.relation] = 1.0 if judgement.is_certain else _DOUBTFUL
    shares[Relation.INDEPENDENCE] += 1 - shares[judgement.relation]
    return Choice(judgement.relation, shares)


def conclude(
    derivation: Derivation, order: Order | None = None, choices: Mapping[Edit, Choice] = {}
) -> Conclusion:
    """The conclusion that one order of a derivation's plan gives; by default, its best.

    An edit with no entry in `choices` gets the relation that knowledge gives it.
    """
    order = derivation.best_order if order is None else order
    moves = derivation.whole(order)
    chosen = [choices.get(move.edit) or by_knowledge(move.edit.judgement) for move in moves]
    steps = steps_of(moves, chosen, _wordings(derivation, order))
    sides = (side_of([reading.written]) for reading in (derivation.premise, derivation.hypothesis))
    proof = Proof(next(sides), next(sides), steps)
    if (label := proof.label) == "neutral":
        return Conclusion(proof, probabilities(label))
    assumptions = dict.fromkeys(filter(None, (move.edit.judgement.assumption for move in moves)))
    shares = probabilities(label, prod(step.probability for step in steps))
    return Conclusion(proof, shares, tuple(assumptions))


def in_one_step(
    evidence: Sequence[MarkedSentence],
    claim: Sequence[MarkedSentence],
    label_probs: Mapping[str, float],
    source: str,
    **fields: object,
) -> Conclusion:
    """One step from the whole evidence to the whole claim, which ends in the likeliest label.

    `fields` are further fields of the step. It is a guess unless they give it a `licence`.
    """
    label = max(LABELS, key=label_probs.__getitem__)
    premise, hypothesis = side_of(evidence), side_of(claim)
    shares = {RELATION_OF[name]: share for name, share in label_probs.items()}
    step = Step(
        (0, len(premise.tokens)),
        (0, len(hypothesis.tokens)),
        RELATION_OF[label],
        IDENTITY,
        source,
        label_probs[label],
        tuple(shares.get(relation, 0.0) for relation in RELATIONS),
        sentence=hypothesis.text,
    )
    steps = (replace(step, **fields),)  # type: ignore[arg-type]
    return Conclusion(Proof(premise, hypothesis, steps), label_probs)


def side_of(sentences: Sequence[MarkedSentence]) -> Side:
    return Side(
        " ".join(str(marked.sentence) for marked in sentences),
        tuple(word for marked in sentences for word in marked.words),
        tuple(signature.polarity for marked in sentences for signature in marked.signatures),
    )


def steps_of(
    moves: Order, choices: Sequence[Choice], wordings: Iterable[_Wording] | None = None
) -> tuple[Step, ...]:
    """Without `wordings`, the steps quote no sentence."""
    wordings = wordings or (_Wording(move.edit) for move in moves)
    return tuple(map(_step, moves, choices, wordings))


class _Wording(NamedTuple):
    edit: Edit  # with its spans as written
    old: str = ""
    new: str = ""
    sentence: str = ""


def _wordings(derivation: Derivation, order: Order) -> Iterator[_Wording]:
    premises, hypotheses = (
        [str(reading.marked.sentence) for reading in side.history]
        for side in (derivation.premise, derivation.hypothesis)
    )
    for move, old, new in zip(derivation.opening, premises, premises[1:], strict=False):
        yield _Wording(move.edit, old, new, new)
    ours, theirs = derivation.premise.marked, derivation.hypothesis.marked
    edits = [move.edit for move in order]
    turns = turns_of(edits, (ours, theirs))
    for position, edit in enumerate(edits):
        old, new = words_in(ours, edit.premise_span), words_in(theirs, edit.hypothesis_span)
        undone = [other for other, turn in zip(edits, turns, strict=True) if turn > position]
        yield _Wording(
            derivation.as_written(edit), old, new, sentence_without(ours, theirs, undone)
        )
    hypotheses.reverse()
    for move, old, new in zip(derivation.closing, hypotheses, hypotheses[1:], strict=False):
        yield _Wording(move.edit, old, new, new)


def _step(move: Move, choice: Choice, wording: _Wording) -> Step:
    judgement, is_known = move.edit.judgement, not choice.source
    return Step(
        *wording.edit.spans,
        choice.relation,
        move.signature,
        choice.source or judgement.source,
        choice.probabilities[choice.relation],
        tuple(choice.probabilities),
        tuple(move.operators),
        rule=judgement.rule if is_known else choice.rule,
        reason=reason_for(judgement, wording.old, wording.new) if is_known else choice.reason,
        licence=judgement.licence if is_known else "",
        links=judgement.links if is_known and judgement.licence else (),
        doubts=judgement.all_doubts if is_known else choice.doubts,
        is_rewrite=wording.edit.is_reordering,
        sentence=wording.sentence,
        asked=choice.asked,
        verdict=choice.verdict,
    )
