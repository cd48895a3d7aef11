"""The keys of an answer and of its steps. docs/output.md says what each holds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

PROVED, LIKELY, UNPROVED = STATUSES = ("proved", "likely", "unproved")
GUESSERS = ("network", "judge")  # the sources whose steps are never sure


class WrittenStep(TypedDict, total=False):
    premise_span: list[int]
    hypothesis_span: list[int]
    relation: str
    source: str
    polarity: str
    signature: str
    projected: str
    state: str
    probability: float
    operators: list[str]
    rule: str
    reason: str
    sure: bool
    doubt: str
    rewrite: bool
    sentence: str
    asked: list[str]


class Answer(TypedDict, total=False):
    id: Any
    error: str
    label: str
    label_probs: dict[str, float]
    status: str
    assumptions: list[str]
    premise_text: str
    premise_tokens: list[str]
    premise_polarity: list[str]
    hypothesis_text: str
    hypothesis_tokens: list[str]
    hypothesis_polarity: list[str]
    proof: list[WrittenStep]
    local_relations: list[list[float]]
    step_unit: str


def status_of(label: str, steps: Iterable[Mapping[str, Any]]) -> str:
    """`proved` only if the label is not neutral and no step is a guess."""
    if label == "neutral":
        return UNPROVED
    return PROVED if all(step.get("sure") is True for step in steps) else LIKELY
