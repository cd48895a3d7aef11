"""Which labels a case may get, whatever the weights: one needs a proof, and some doubts bar one."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nnl_allennlp.language.discourse.force import Force
from nnl_allennlp.language.knowledge.legibility import NOT_ENGLISH, UNREADABLE
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.proving.guessing.wide import labels_through
from nnl_allennlp.proving.premises.objections import (
    CHANGED_DEADLINE,
    CHANGED_RATE,
    DROPPED_CONDITION,
    DROPPED_EXCEPTION,
)
from nnl_allennlp.proving.premises.retrieval import terms_of
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.questions import Inquiry

_ILLEGIBLE = (UNREADABLE, NOT_ENGLISH)
_CHANGES = (CHANGED_DEADLINE, CHANGED_RATE)
_OBJECTIONS = (
    Force.DENIED.value,
    Force.CONDITIONAL.value,
    Force.COMMENTED.value,
    DROPPED_CONDITION,
    DROPPED_EXCEPTION,
)
_DENIAL = re.compile(
    r"\b(no|not|cannot|never|neither|none|nobody|nothing)\b|n['’]t\b", re.IGNORECASE
)


def open_labels(case: Case, inquiry: Inquiry) -> tuple[str, ...]:
    """Neutral, and the labels that some candidate proof ends in and no doubt bars."""
    if case.is_undecidable:
        return ("neutral",)
    reached = set(LABELS) if inquiry.is_whole else {attempt.label for attempt in case.attempts}
    if inquiry.wide:
        reached = {attempt.label for attempt in case.attempts} | labels_through(inquiry.wide)
    if inquiry.route:
        reached.add(inquiry.route.label)
    for doubt in barring_doubts(case):
        reached -= set(LABELS) if doubt.kind in _ILLEGIBLE else {"entailment"}
    return tuple(label for label in LABELS if label in reached or label == "neutral")


def barring_doubts(case: Case) -> Iterator[Doubt]:
    """Illegible text, a changed deadline or rate, and objections to a mere repetition.

    Whether an objection holds against a rewording that the rules cannot follow is left to weights.
    """
    yield from (doubt for doubt in case.doubts if doubt.kind in (*_ILLEGIBLE, *_CHANGES))
    is_derived = case.guess and case.guess.label == "entailment"
    if is_derived or set(terms_of(case.claim)) <= set(terms_of(case.passage)):
        yield from objections(case)


def objections(case: Case) -> Iterator[Doubt]:
    """The source denies the evidence, or sets a condition that the claim drops."""
    yield from (doubt for doubt in case.doubts if doubt.kind in _OBJECTIONS)
    if (nearest := case.nearest) and not _heeds_a_denial(case.claim, nearest):
        yield from (doubt for doubt in nearest.doubts if doubt.kind == Force.DENIED.value)


def _heeds_a_denial(claim: str, evidence: Evidence) -> bool:
    """Whether the claim could be repeating what denies the evidence: "Do not:", or "a myth"."""
    own = set(terms_of(" ".join(evidence.context))) - set(terms_of(evidence.text))
    is_turned = bool(_DENIAL.search(claim)) != bool(_DENIAL.search(evidence.text))
    return is_turned or not own.isdisjoint(terms_of(claim))
