"""What the provers made of the claim: their label, their doubts, and the steps that fail."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.doubt_kinds import DOUBT_KINDS, WARNINGS, DoubtKind
from nnl_allennlp.language.knowledge.rule_book import stays_apart
from nnl_allennlp.language.parsing.clauses import roots, tense_of
from nnl_allennlp.language.parsing.syntax import Syntax, syntax_of
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.guessing.polarity import changes_in
from nnl_allennlp.proving.planning.orders import Move
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.features.comparison import amount
from nnl_allennlp.scoring.limits import objections

_FEW_EDITS = 3
_PREPOSITIONS = ("at", "by", "for", "from", "in", "of", "on", "to", "with")
_READINGS = frozenset(
    DOUBT_KINDS[len(WARNINGS) : DOUBT_KINDS.index(DoubtKind.UNLISTED_MODIFIER.value)]
)


def attempts(case: Case) -> dict[str, float]:
    """A doubt's kind is named with the label that it casts doubt on."""
    features = _kinds("doubt on the reading", case.doubts)
    features["objection"] = float(any(objections(case)))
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
        f"{label} by a chain": float(bool(guess.working) and len(guess.evidence or ()) > 1),
        f"{label} on the usual reading": float(any(d.kind in _READINGS for d in doubts)),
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


def phrases(case: Case) -> dict[str, float]:
    """What sort of phrase is dropped or added in a guess that no licence grants."""
    moves = changes_in(case.derivation) if case.derivation and case.guess else []
    if not case.derivation or moves[_FEW_EDITS:]:
        return {}
    sides = case.derivation.premise, case.derivation.hypothesis
    features: dict[str, float] = {}
    for edit in (move.edit for move in moves):
        if (edit.is_deletion or edit.is_insertion) and not edit.judgement.is_certain:
            side = int(edit.is_insertion)
            syntax = syntax_of(sides[side].marked.sentence)
            for top in filter(syntax.is_word, syntax.tops(*edit.spans[side])):
                features |= dict.fromkeys(_sorts(syntax, top, ("drops", "adds")[side]), 1.0)
    return features


def _sorts(syntax: Syntax, top: int, verb: str) -> list[str]:
    """Such as "drops: prep from VBD", "drops: prep for" and "drops: prep in the past"."""
    link, head = syntax.deps[top], syntax.heads[top]
    sort = syntax.tags[top]
    if link == "prep" and syntax.forms[top] in _PREPOSITIONS:
        sort = syntax.forms[top]
    tense = tense_of(syntax, roots(syntax)[0]) or "none"
    details = (sort, f"from {syntax.tags[head]}", f"tense {tense}", f"from {syntax.deps[head]}")
    return [f"{verb}: {link} {detail}" for detail in details]


def _kinds(heading: str, doubts: Sequence[Doubt]) -> dict[str, float]:
    return {f"{heading}: {doubt.kind}": 1.0 for doubt in doubts}


def _outcome(move: Move) -> Relation:
    return move.signature.project(move.edit.judgement.relation)


def _says_more(move: Move) -> bool:
    return _outcome(move) is Relation.REVERSE_ENTAILMENT
