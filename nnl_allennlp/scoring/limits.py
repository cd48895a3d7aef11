"""Which labels a case may get, whatever the weights: one needs a proof, and some doubts bar one."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.knowledge.legibility import NOT_ENGLISH, UNREADABLE
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.scoring.case import Case, terms_in
from nnl_allennlp.scoring.questions import Inquiry

_ILLEGIBLE = (UNREADABLE, NOT_ENGLISH)
_DENIED, _CONDITIONAL = "denied setting", "conditional setting"


def open_labels(case: Case, inquiry: Inquiry) -> tuple[str, ...]:
    """Neutral, and the labels that some candidate proof ends in and no doubt bars."""
    reached = set(LABELS) if inquiry.is_whole else {attempt.label for attempt in case.attempts}
    if inquiry.route:
        reached.add(inquiry.route.label)
    for doubt in barring_doubts(case):
        reached -= set(LABELS) if doubt.kind in _ILLEGIBLE else {"entailment"}
    return tuple(label for label in LABELS if label in reached or label == "neutral")


def barring_doubts(case: Case) -> Iterator[Doubt]:
    """Illegible text, evidence that its source denies, and a condition that is dropped."""
    guess, nearest = case.guess, case.nearest
    doubts = (*case.doubts, *(guess.all_doubts if guess else ()))
    yield from (doubt for doubt in doubts if doubt.kind in _ILLEGIBLE)
    cited = guess.evidence if guess and guess.label == "entailment" else None
    for evidence in cited or filter(None, [nearest]):
        for doubt in evidence.doubts:
            is_dropped = doubt.kind == _CONDITIONAL and not _keeps_context(case.claim, evidence)
            if is_dropped or doubt.kind in (_DENIED, *_ILLEGIBLE):
                yield doubt


def _keeps_context(claim: str, evidence: Evidence) -> bool:
    """Whether the claim has a word that the evidence has only in its context."""
    own = terms_in(" ".join(evidence.context)) - terms_in(evidence.text)
    return not own.isdisjoint(terms_in(claim))
