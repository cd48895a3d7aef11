"""What the provers made of the claim: their label, their doubts, and the steps that fail."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.doubt_kinds import WARNINGS
from nnl_allennlp.language.knowledge.rule_book import stays_apart
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.guessing.polarity import changes_in
from nnl_allennlp.proving.planning.orders import Move
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.features.comparison import amount


def attempts(case: Case) -> dict[str, float]:
    """A doubt's kind is named with the label that it casts doubt on."""
    features = _kinds("doubt on the reading", case.doubts)
    if not (guess := case.guess):
        return features
    doubts, label = guess.all_doubts, guess.label
    is_warned = any(doubt.kind in WARNINGS for doubt in doubts)
    way = "lemmas" if guess.lemmas else "parts" if guess.parts else "edits"
    return {
        **features,
        f"guessed {label}": 1.0,
        f"{label} with a warning": float(is_warned),
        f"doubts on {label}": amount(len(doubts)),
        f"{label} by: {way}": 1.0,
        **_kinds(f"doubt on {label}", doubts),
    }


def edits(case: Case) -> dict[str, float]:
    """The more edits there are, the less each counts: many are accidents of the alignment."""
    if not case.derivation:
        return {}
    moves = changes_in(case.derivation)
    closeness = 1 / max(len(moves), 1)
    failing = [move for move in moves if _outcome(move).label != "entailment"]
    known = [move for move in failing if move.edit.judgement.is_settled]
    is_all_known = len(known) == len(failing) > 0
    features = {
        "closeness": closeness,
        "closeness of known failures": closeness**0.5 * is_all_known,
        "nothing inserted": float(not any(move.edit.is_insertion for move in moves)),
        "nothing deleted": float(not any(move.edit.is_deletion for move in moves)),
        "only deletions": float(all(move.edit.is_deletion for move in moves)),
        "failing edits": amount(len(failing)),
        "open edits": amount(len(failing) - len(known)),
        "one failing edit": float(len(failing) == 1),
        "edit that says more": closeness * any(map(_says_more, known)),
        "edit that blocks": closeness * any(stays_apart(move.edit.judgement) for move in known),
        "edit that excludes": closeness * any(_outcome(m).label == "contradiction" for m in moves),
        "edit under an operator": closeness * any(m.signature.polarity != "up" for m in failing),
        "rewritten": float(not case.derivation.is_direct),
    }
    for move in failing:
        judgement = move.edit.judgement
        features[f"fails by: {judgement.rule or 'no rule'}"] = (len(failing) * len(moves)) ** -0.5
    if not case.guess:
        doubts = [doubt for move in moves for doubt in move.edit.judgement.doubts]
        features["edit with a warning"] = closeness * any(d.kind in WARNINGS for d in doubts)
    return features


def _kinds(heading: str, doubts: Sequence[Doubt]) -> dict[str, float]:
    return {f"{heading}: {doubt.kind}": 1.0 for doubt in doubts}


def _outcome(move: Move) -> Relation:
    return move.signature.project(move.edit.judgement.relation)


def _says_more(move: Move) -> bool:
    return _outcome(move) is Relation.REVERSE_ENTAILMENT
