"""What the prover needs of a judge."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Verdict(NamedTuple):
    """The probability of each label."""

    entailment: float
    contradiction: float
    neutral: float

    @property
    def label(self) -> str:
        return self._fields[self.index(max(self))]

    def leaning(self, entailment: float, contradiction: float) -> Verdict:
        """The verdict with the odds of two labels against neutral multiplied."""
        weights = self.entailment * entailment, self.contradiction * contradiction, self.neutral
        total = sum(weights)
        return Verdict(*(w / total for w in weights)) if total else Verdict(0.0, 0.0, 1.0)


class PairJudge(Protocol):
    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        """A verdict for each premise and hypothesis, in order. Each pair must fit."""


def fits(judge: PairJudge, premise: str, hypothesis: str) -> bool:
    """Whether a judge can read a pair whole. One with a limit has a method `fits` that says."""
    return not hasattr(judge, "fits") or judge.fits(premise, hypothesis)
