"""What the prover needs of a judge."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Verdict(NamedTuple):
    """The probability of each label."""

    entailment: float
    contradiction: float
    neutral: float


class PairJudge(Protocol):
    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        """A verdict for each premise and hypothesis, in order. Each pair must fit."""

    def fits(self, premise: str, hypothesis: str) -> bool:
        """Whether the judge can read the whole pair at once."""
