"""Writes a derivation out as an answer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import prod
from typing import Any, NamedTuple

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.knowledge.rule_book import reason_for
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.answer import UNPROVED, status_of
from nnl_allennlp.logic.proof import Step, write_proof
from nnl_allennlp.logic.relations import LABELS, RELATIONS, Relation
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Move, Order
from nnl_allennlp.proving.planning.wording import sentence_without, words_in

_NO_RULE = {"rule": "no rule", "reason": "No rule shows how the old words bear on the new ones."}
_DOUBTFUL = 0.75  # what a doubtful rule counts for where no network weighs it


class Choice(NamedTuple):
    """The relation that a step takes. `source` names who chose it, where knowledge did not."""

    relation: Relation
    probabilities: Sequence[float]  # of the seven relations
    source: str = ""
    details: Mapping[str, Any] = {}  # further keys of the step, such as `asked`


def by_knowledge(judgement: Judgement) -> Choice:
    """What the rules make of an edit, when there is nobody to ask."""
    probabilities = [0.0] * len(RELATIONS)
    # "A man sings" and "a woman sings" may well be about two people.
    if judgement.needs_same_referent or judgement.source == "network":
        probabilities[Relation.INDEPENDENCE] = 1.0
        return Choice(Relation.INDEPENDENCE, probabilities, "rule", _NO_RULE)
    probabilities[judgement.relation] = 1.0 if judgement.is_certain else _DOUBTFUL
    probabilities[Relation.INDEPENDENCE] += 1 - probabilities[judgement.relation]
    return Choice(judgement.relation, probabilities)


def write_answer(
    derivation: Derivation, order: Order | None = None, choices: Mapping[Edit, Choice] = {}
) -> dict[str, Any]:
    """The answer that one order of a derivation's plan gives; by default, its best.

    An edit with no entry in `choices` gets the relation that knowledge gives it.
    """
    order = derivation.best_order if order is None else order
    moves = derivation.whole(order)
    chosen = [choices.get(move.edit) or by_knowledge(move.edit.judgement) for move in moves]
    steps = write_steps(moves, chosen, _wordings(derivation, order))
    proof = steps["proof"]
    label = Relation.parse(proof[-1]["state"]).label if proof else "entailment"
    status = status_of(label, proof)
    share = prod(step["probability"] for step in proof) if status != UNPROVED else 1.0
    share = max(share, 0.51)  # the label stays the likeliest of the three
    assumptions = (move.edit.judgement.assumption for move in moves if status != UNPROVED)
    return {
        "label": label,
        "label_probs": {**dict.fromkeys(LABELS, 0.0), "neutral": 1 - share, label: share},
        "status": status,
        "assumptions": list(dict.fromkeys(filter(None, assumptions))),
        **_sentence_keys("premise", derivation.premise.written),
        **_sentence_keys("hypothesis", derivation.hypothesis.written),
        **steps,
    }


def write_steps(
    moves: Order, choices: Sequence[Choice], wordings: Iterable[_Wording] | None = None
) -> dict[str, Any]:
    """The keys of an answer that need no sentences."""
    wordings = wordings or (_Wording(move.edit) for move in moves)
    return {
        "proof": write_proof(map(_step, moves, choices, wordings)),
        "local_relations": [list(choice.probabilities) for choice in choices],
        "step_unit": "edit",
    }


def _sentence_keys(side: str, marked: MarkedSentence) -> dict[str, Any]:
    return {
        f"{side}_text": str(marked.sentence),
        f"{side}_tokens": list(marked.words),
        f"{side}_polarity": [signature.polarity for signature in marked.signatures],
    }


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
    for done, edit in enumerate(edits, 1):
        old, new = words_in(ours, edit.premise_span), words_in(theirs, edit.hypothesis_span)
        # Auxiliaries and endings follow the word order at once, so that each sentence is English.
        undone = [e for e in edits[done:] if not (edits[0].is_reordering and e.is_trivial)]
        yield _Wording(
            derivation.as_written(edit), old, new, sentence_without(ours, theirs, undone)
        )
    hypotheses.reverse()
    for move, old, new in zip(derivation.closing, hypotheses, hypotheses[1:], strict=False):
        yield _Wording(move.edit, old, new, new)


def _doubt(judgement: Judgement) -> str:
    is_guess = not judgement.is_certain and judgement.relation is not Relation.INDEPENDENCE
    return judgement.doubt or "The words may also be related in another way." * is_guess


def _step(move: Move, choice: Choice, wording: _Wording) -> Step:
    judgement = move.edit.judgement
    is_known = not choice.source
    details: dict[str, Any] = {"operators": list(move.operators)}
    if is_known:
        reason = reason_for(judgement, wording.old, wording.new)
        known = {"rule": judgement.rule, "reason": reason, "doubt": _doubt(judgement)}
        details.update((key, value) for key, value in known.items() if value)
    if wording.edit.is_reordering:
        details["rewrite"] = True
    details.update(sure=is_known and judgement.is_certain, sentence=wording.sentence)
    return Step(
        *wording.edit.spans,
        choice.relation,
        move.signature,
        choice.source or judgement.source,
        choice.probabilities[choice.relation],
        {**details, **choice.details},
    )
