"""Every key of a written answer and of an assessment. docs/formats.md says what each holds."""

from __future__ import annotations

from typing import Any, TypedDict

PROVED, LIKELY, UNPROVED = STATUSES = ("proved", "likely", "unproved")


class _Doubted(TypedDict, total=False):
    doubt: str
    doubt_kinds: list[str]


class WrittenStep(_Doubted, total=False):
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
    licence: str
    links: list[str]
    rewrite: bool
    sentence: str
    asked: list[str]
    verdict: dict[str, float]
    part: int


class WrittenPlace(TypedDict, total=False):
    source: str
    page: int
    cell: str
    pointer: str


class WrittenEvidence(_Doubted, total=False):
    index: int
    span: list[int]
    text: str
    context: list[str]
    place: WrittenPlace
    licence: str
    label: str  # in `conflict` only, like `status`
    status: str


class WrittenClaim(TypedDict, total=False):
    index: int
    span: list[int]
    text: str
    checked: bool
    meaning: str
    cites: list[int]


class WrittenSpan(TypedDict, total=False):
    start: int
    end: int
    claim: int  # in an assessment only
    reason: str


class Answer(_Doubted, total=False):
    id: Any
    error: str
    claim: WrittenClaim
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
    evidence: list[WrittenEvidence]
    conflict: list[WrittenEvidence]
    spans: list[WrittenSpan]
    parts: list[Answer]
    lemmas: list[dict[str, Any]]
    readings: list[dict[str, Any]]
    wording: dict[str, Any]
    search_bound: str
    warnings: list[str]
    marking: dict[str, Any]
    attention: list[list[float]]
    tree: list[Any]


class Assessment(TypedDict, total=False):
    id: Any
    error: str
    verdict: str
    probability: float
    status: str
    spans: list[WrittenSpan]
    claims: list[Answer]
