"""`nnl check`: replays a written answer, with no parser and no model."""

from __future__ import annotations

from typing import Any

from nnl_allennlp.logic.calculation_checker import calculation_problems
from nnl_allennlp.logic.evidence_checker import evidence_problems
from nnl_allennlp.logic.lemma_checker import check_lemmas
from nnl_allennlp.logic.part_checker import check_parts
from nnl_allennlp.logic.step_checker import form_problem, step_problems


def check_prediction(prediction: Any) -> list[str]:
    """All that is wrong with a prediction's proof. The proof holds if the list is empty."""
    if problem := form_problem(prediction):
        return [problem]
    return [
        *step_problems(prediction),
        *check_lemmas(prediction),
        *calculation_problems(prediction),
        *check_parts(prediction, check_prediction),
        *evidence_problems(prediction),
    ]
