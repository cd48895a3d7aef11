"""The proof that is shown for a label: of those that end in it, the one that explains most."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from nnl_allennlp.language.knowledge.doubt_kinds import WARNINGS
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.doubts import Doubt, describe
from nnl_allennlp.logic.proof import Step
from nnl_allennlp.logic.relations import RELATIONS, Relation
from nnl_allennlp.proving.concluding import (
    NO_RULE,
    RELATION_OF,
    Choice,
    conclude,
    in_one_step,
)
from nnl_allennlp.proving.guessing.polarity import changes_in
from nnl_allennlp.proving.judge import Question, Verdict
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.scoring.limits import barring_doubts, objections
from nnl_allennlp.scoring.weighing import Weighing

Shares = Mapping[str, float]

_JUDGE = "judge"
_FEW_STEPS = 2  # more than these, in a proof that fails, are mostly accidents of the alignment
_TELLING_OUTCOME = {"contradiction": "conflicting", "entailment": "entailed", "neutral": "missing"}


def conclusion_for(weighing: Weighing, shares: Shares) -> Conclusion:
    """A conclusion whose proof ends in the likeliest label."""
    label = max(shares, key=shares.__getitem__)
    found = (
        _undecided(weighing, shares) if label == "neutral" else _decided(weighing, shares, label)
    )
    if found.evidence is None:
        found = replace(found, evidence=weighing.case.evidence)
    return replace(found.doubted(*weighing.case.doubts), label_probs=shares)


def by_wide_step(
    wide: Derivation, weighing: Weighing, shares: Shares, asked: Question, verdict: Verdict
) -> Conclusion:
    """`wide` begins with the step that the judge was asked about."""
    by_relation = {RELATION_OF[label]: share for label, share in shares.items()}
    choice = _judged(by_relation, asked, verdict)._replace(reason=_on_figures(weighing, shares))
    return conclude(wide, wide.best_order, {wide.best_order[0].edit: choice})


def _decided(weighing: Weighing, shares: Shares, label: str) -> Conclusion:
    route = weighing.inquiry.route
    attempt = next((a for a in weighing.case.attempts if a.label == label), None)
    if route and route.label == label:
        return _by_route(weighing, shares[label])
    return attempt or _as_a_whole(weighing, shares)


def _undecided(weighing: Weighing, shares: Shares) -> Conclusion:
    """Says why: by a doubt, by the few edits that fail, or else by the judge's reading."""
    case, inquiry = weighing.case, weighing.inquiry
    guess, barring = case.guess, tuple(dict.fromkeys((*barring_doubts(case), *objections(case))))
    if barring:
        return _stopped_by(barring, weighing, shares)
    if guess and guess.all_doubts:
        return _withdrawn(guess) or _stopped_by(guess.all_doubts, weighing, shares)
    if inquiry.route:
        return _by_route(weighing, min(shares[inquiry.route.label], 0.49))
    failed = next((attempt for attempt in case.attempts if attempt.label == "neutral"), None)
    if failed and (not inquiry.is_whole or _has_few_known_steps(case.derivation)):
        return failed
    if inquiry.is_whole:
        return _as_a_whole(weighing, shares)
    return _stopped_by((), weighing, shares)


def _has_few_known_steps(derivation: Derivation | None) -> bool:
    moves = changes_in(derivation) if derivation else []
    return 0 < len(moves) <= _FEW_STEPS and all(m.edit.judgement.is_settled for m in moves)


def _withdrawn(guess: Conclusion) -> Conclusion | None:
    """The guess with its most doubtful step left open. None if the doubt lies outside the steps."""
    steps = list(guess.proof.steps)
    doubted = [number for number, step in enumerate(steps) if step.doubts]
    if guess.lemmas or guess.parts or not doubted:
        return None
    worst = max(doubted, key=lambda n: sum(doubt.kind in WARNINGS for doubt in steps[n].doubts))
    steps[worst] = _left_open(steps[worst])
    return replace(guess, proof=replace(guess.proof, steps=tuple(steps)), assumptions=())


def _left_open(step: Step) -> Step:
    return replace(
        step,
        relation=Relation.INDEPENDENCE,
        source="rule",
        probability=1.0,
        relation_probs=(),
        rule=NO_RULE.id,
        reason=describe(step.doubts),
    )


def _stopped_by(doubts: Sequence[Doubt], weighing: Weighing, shares: Shares) -> Conclusion:
    passage, claim = weighing.words.passage.marked, weighing.words.claim.marked
    reason = describe(doubts) or NO_RULE.reason
    fields = {"rule": NO_RULE.id, "reason": reason, "doubts": tuple(doubts)}
    return in_one_step([passage], [claim], shares, "rule", **fields)


def _by_route(weighing: Weighing, share: float) -> Conclusion:
    """The edit that the judge believes least gets `share`, and stays open if that is under half."""
    derivation, route = weighing.case.derivation, weighing.inquiry.route
    assert derivation and route
    verdicts = dict(zip(weighing.inquiry.questions, weighing.verdicts, strict=True))
    asked = {
        edit: min(need.questions, key=verdicts.__getitem__) for edit, need in route.needs.items()
    }
    weakest = min(asked, key=lambda edit: verdicts[asked[edit]])
    choices = {}
    for edit, question in asked.items():
        own = share if edit is weakest else max(share, verdicts[question].entailment)
        shares = {route.needs[edit].relation: own, Relation.INDEPENDENCE: 1 - own}
        choices[edit] = _judged(shares, question, verdicts[question])
    return conclude(derivation, route.order, choices)


def _as_a_whole(weighing: Weighing, shares: Shares) -> Conclusion:
    [asked], [verdict] = weighing.inquiry.questions, weighing.verdicts
    if wide := weighing.inquiry.wide:
        return by_wide_step(wide, weighing, shares, asked, verdict)
    if weighing.second_verdicts and verdict.label != max(shares, key=shares.__getitem__):
        [asked], [verdict] = weighing.second.questions, weighing.second_verdicts
    passage, claim = weighing.words.passage.marked, weighing.words.claim.marked
    fields = {"asked": asked, "verdict": verdict._asdict(), "reason": _on_figures(weighing, shares)}
    return in_one_step([passage], [claim], shares, _JUDGE, **fields)


def _judged(shares: Mapping[Relation, float], asked: Question, verdict: Verdict) -> Choice:
    relation = max(shares, key=shares.__getitem__)
    probabilities = [shares.get(each, 0.0) for each in RELATIONS]
    return Choice(relation, probabilities, _JUDGE, asked=asked, verdict=verdict._asdict())


def _on_figures(weighing: Weighing, shares: Shares) -> str:
    """What the rules say of a quantity, where that points to the likeliest label."""
    outcome = _TELLING_OUTCOME[max(shares, key=shares.__getitem__)]
    return next((m.reason for m in weighing.words.quantities if m.outcome == outcome), "")
