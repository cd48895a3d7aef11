"""Counts of right answers, and of right proofs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import mean
from typing import Any

from nnl_allennlp.files.labels import NOT_ENTAILMENT
from nnl_allennlp.logic.checker import check_prediction


def is_right(label: str | None, gold: str) -> bool:
    return label in ("contradiction", "neutral") if gold == NOT_ENTAILMENT else label == gold


@dataclass
class Score:
    seen: Counter[tuple[str, str]] = field(default_factory=Counter)
    right: Counter[tuple[str, str]] = field(default_factory=Counter)
    errors: int = 0
    broken: int = 0  # proofs that do not replay

    def add(self, row: Mapping[str, Any], answer: Mapping[str, Any]) -> bool:
        right = is_right(answer.get("label"), row["label"])
        groups = {"gold": row["label"], "tag": row.get("tag"), "status": answer.get("status")}
        for key in groups.items():
            self.seen[key] += 1
            self.right[key] += right
        self.errors += "error" in answer
        self.broken += "proof" in answer and bool(check_prediction(answer))
        return right

    def shares(self, kind: str) -> dict[str, float]:
        """The accuracy, in percent, for each gold label or each tag."""
        return {k[1]: 100 * self.right[k] / n for k, n in self.seen.items() if k[0] == kind}

    @property
    def rows(self) -> int:
        return sum(count for key, count in self.seen.items() if key[0] == "gold")

    def accuracy(self, balanced: bool = False) -> float:
        if balanced:
            return mean(self.shares("gold").values())
        return 100 * sum(n for key, n in self.right.items() if key[0] == "gold") / self.rows

    @property
    def proofs(self) -> tuple[int, int]:
        """How many `proved` answers are right, and how many there are."""
        return self.right["status", "proved"], self.seen["status", "proved"]
