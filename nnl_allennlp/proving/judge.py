"""What the prover needs of a judge."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

Question = tuple[str, str]  # a premise and a hypothesis


class Verdict(NamedTuple):
    """The probability of each label."""

    entailment: float
    contradiction: float
    neutral: float

    @property
    def label(self) -> str:
        return self._fields[self.index(max(self))]


class PairJudge(Protocol):
    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        """A verdict for each premise and hypothesis, in order. Each pair must fit."""


def fits(judge: PairJudge, premise: str, hypothesis: str) -> bool:
    """Whether a judge can read a pair whole. One with a limit has a method `fits` that says."""
    return not hasattr(judge, "fits") or judge.fits(premise, hypothesis)
