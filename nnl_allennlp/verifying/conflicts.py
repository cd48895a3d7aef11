"""What to conclude from a source that is at odds with itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.conclusion import Conclusion, Conflict
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.verifying.query import Finding, Query
from nnl_allennlp.verifying.unfounded import unfounded

_BOTH_SIDES = Doubt("both sides", "The source says this, and also its opposite.")
_OPPOSITE = {"entailment": "contradiction", "contradiction": "entailment"}


def both_sides(
    query: Query, findings: Sequence[Finding], clash: Sequence[int], marker: SentenceMarker
) -> Conclusion | None:
    """Neutral, citing each side, if the source proves the claim and also refutes it.

    It does so too if a proof rests on some of the sentences that `clash`.
    """
    proved = [finding for finding in findings if finding.conclusion.is_proved]
    is_undermined = any(set(f.positions) < set(clash) for f in proved if f.positions)
    if len({finding.conclusion.label for finding in proved}) < 2 and not is_undermined:
        return None
    sides = _distinct(
        [*(c for f in proved for c in _cited(f.conclusion)), *_clashing(query, clash)]
    )
    evidence = sorted((side.evidence for side in sides), key=lambda e: (e.index, e.span or ()))
    return replace(unfounded(query, marker, _BOTH_SIDES, evidence), conflict=sides)


def with_conflicts(
    conclusion: Conclusion, query: Query, findings: Sequence[Finding], clash: Sequence[int]
) -> Conclusion:
    """Adds the sentences that give the opposite label, and those that cannot all be true."""
    opposite = _OPPOSITE.get(conclusion.label)
    rivals = [finding.conclusion for finding in findings if finding.conclusion.label == opposite]
    if not (rivals or clash):
        return conclusion
    own = {(cited.index, cited.text) for cited in conclusion.evidence or () if opposite}
    others = [
        *(conflict for rival in rivals for conflict in _cited(rival)),
        *_clashing(query, clash),
    ]
    others = [other for other in others if (other.evidence.index, other.evidence.text) not in own]
    return replace(conclusion, conflict=_distinct([*conclusion.conflict, *others]))


def _cited(conclusion: Conclusion) -> Iterator[Conflict]:
    for evidence in conclusion.evidence or ():
        yield Conflict(evidence, conclusion.label, conclusion.status)


def _clashing(query: Query, clash: Sequence[int]) -> Iterator[Conflict]:
    return (Conflict(query.premises.evidence(position)) for position in clash)


def _distinct(conflicts: Sequence[Conflict]) -> tuple[Conflict, ...]:
    """The first for each sentence."""
    found: dict[tuple[int, str], Conflict] = {}
    for conflict in conflicts:
        found.setdefault((conflict.evidence.index, conflict.evidence.text), conflict)
    return tuple(found.values())
