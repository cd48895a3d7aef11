"""What the look-ups and calculations made of the claim, and whether its evidence is a record."""

from __future__ import annotations

from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.proving.records.findings import Unsure
from nnl_allennlp.scoring.case import Case, is_by_figures
from nnl_allennlp.scoring.features.comparison import share

_GUESSES = {Unsure.GUESSED_COLUMN.value, Unsure.GUESSED_ROW.value, Unsure.UNIT_NOT_GIVEN.value}
_OUTCOMES = {"entailment": "agree", "contradiction": "differ"}


def figures(case: Case) -> dict[str, float]:
    """A neutral look-up tells too: a field may be empty, or bear out a part of the claim."""
    in_records = sum(map(_is_in_a_record, case.evidence))
    features = {"evidence in records": share(in_records, len(case.evidence))}
    if not (found := next(filter(is_by_figures, case.attempts), None)):
        return features
    kinds = {doubt.kind for doubt in found.all_doubts}
    source = "cells" if any(map(_is_in_a_record, found.evidence or ())) else "figures"
    outcome = _OUTCOMES.get(found.label, "leave it open" if found.faults else "agree in part")
    return {
        **features,
        f"{source} {outcome}": 1.0,
        f"{source} {outcome} with no guess": float(kinds.isdisjoint(_GUESSES)),
        **{f"{source} {outcome}: {kind}": 1.0 for kind in kinds},
    }


def _is_in_a_record(evidence: Evidence) -> bool:
    return bool(evidence.place.cell or evidence.place.pointer)
