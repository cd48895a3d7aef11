"""Counts of right answers, and of right proofs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import mean
from typing import Any

from spacy.lang.en.stop_words import STOP_WORDS

from nnl_allennlp.files.labels import NOT_ENTAILMENT
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.proving.judge import PairJudge, fits


def is_right(label: str | None, gold: str) -> bool:
    return label in ("contradiction", "neutral") if gold == NOT_ENTAILMENT else label == gold


def asks_whole_pair(answer: Mapping[str, Any]) -> bool:
    """Whether the proof is one step, for which the judge saw both sentences whole."""
    steps = answer.get("proof", ())
    return len(steps) == 1 and steps[0].get("asked", [None])[0] == answer["premise_text"]


def is_one_whole_step(answer: Mapping[str, Any]) -> bool:
    """Whether the proof is one judged step that leaves no content word outside its spans."""
    steps = answer.get("proof", ())
    return (
        len(steps) == 1
        and steps[0]["source"] == "judge"
        and not any(
            word.isalnum() and word.lower() not in STOP_WORDS
            for side in ("premise", "hypothesis")
            for token, word in enumerate(answer[f"{side}_tokens"])
            if token not in range(*steps[0][f"{side}_span"])
        )
    )


def judge_alone(judge: PairJudge, rows: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """The judge's likeliest label for each whole pair, and neutral where it is too long."""
    pairs = [(row.get("premise") or " ".join(row["premises"]), row["hypothesis"]) for row in rows]
    fitting = [pair for pair in pairs if fits(judge, *pair)]
    labels = {pair: v.label for pair, v in zip(fitting, judge.judge(fitting), strict=True)}
    return [{"label": labels.get(pair, "neutral")} for pair in pairs]


@dataclass
class Score:
    seen: Counter[tuple[str, str]] = field(default_factory=Counter)
    right: Counter[tuple[str, str]] = field(default_factory=Counter)
    errors: int = 0
    broken: int = 0  # proofs that do not replay
    contradictions: int = 0
    whole_steps: int = 0  # `likely` answers that are one whole-sentence step
    whole_questions: int = 0  # those that are one step of any width, asked about whole sentences

    def add(self, row: Mapping[str, Any], answer: Mapping[str, Any]) -> bool:
        right = is_right(answer.get("label"), row["label"])
        groups = {"gold": row["label"], "tag": row.get("tag"), "status": answer.get("status")}
        for key in groups.items():
            self.seen[key] += 1
            self.right[key] += right
        self.errors += "error" in answer
        self.broken += "proof" in answer and bool(check_prediction(answer))
        self.contradictions += answer.get("label") == "contradiction"
        if answer.get("status") == "likely":
            self.whole_steps += is_one_whole_step(answer)
            self.whole_questions += asks_whole_pair(answer)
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
