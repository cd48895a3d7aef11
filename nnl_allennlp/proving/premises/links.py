"""Answers whose proof is a single step, from the whole of their evidence to the claim."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.conclusion import probabilities
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.concluding import in_one_step

__all__ = ["link", "probabilities"]


def link(
    evidence: Sequence[MarkedSentence],
    claim: Sequence[MarkedSentence],
    label_probs: dict[str, float],
    source: str,
    sure: bool = False,
    doubt: str = "",
    **fields: Any,
) -> dict[str, Any]:
    fields.update(
        licence="parts" if sure else "", doubts=(Doubt("unsorted", doubt),) if doubt else ()
    )
    return write_answer(in_one_step(evidence, claim, label_probs, source, **fields))
