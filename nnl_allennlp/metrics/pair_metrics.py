"""Every metric that the sentence-pair models report."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from allennlp.common.util import is_distributed

from nnl_allennlp.logic.gold_step import GoldStep
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.metrics.aggregation import (
    PairScores,
    WrittenProof,
    count_aggregations,
    score_pair,
)

_ENTAILMENT, _CONTRADICTION, _NEUTRAL = map(
    LABELS.index, ("entailment", "contradiction", "neutral")
)


class PairMetrics:
    """Counts answers, leaving out padding, which has no weight.

    In distributed training, `get_metrics(reset=True)` sums over the ranks, so all must call it, as
    AllenNLP's trainer does after each epoch. Without `reset` it gives this rank's running figures.
    """

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, Any]] = Counter()

    @staticmethod
    def needs_proofs(metadata: Sequence[Mapping[str, Any]] | None) -> bool:
        return any(pair.get("gold_steps") for pair in metadata or ())

    def __call__(
        self,
        label_scores: torch.Tensor,  # (batch, 3)
        label: torch.Tensor,  # (batch,)
        weight: torch.Tensor | None = None,  # (batch,)
        metadata: Sequence[Mapping[str, Any]] | None = None,
        proofs: Sequence[WrittenProof] | None = None,
    ) -> None:
        answers, golds = label_scores.argmax(dim=-1).tolist(), label.tolist()
        weights = [1.0] * len(golds) if weight is None else weight.tolist()
        for index, (answer, gold) in enumerate(zip(answers, golds, strict=True)):
            if not weights[index]:
                continue
            tags = metadata[index] if metadata else {}
            self._count_label(answer, gold, tags)
            if proofs is not None and tags.get("gold_steps"):
                self._count_states(proofs[index], tags["gold_steps"])

    def _count_states(self, proof: WrittenProof, gold_steps: Sequence[GoldStep]) -> None:
        for name, count in count_aggregations(proof, gold_steps)._asdict().items():
            self._counts["changes", name] += count
        for name, share in score_pair(proof, gold_steps)._asdict().items():
            self._count_outcomes({f"aggregation_{name}_per_pair": share})

    def _count_label(self, answer: int, gold: int, tags: Mapping[str, Any]) -> None:
        outcomes = {
            "accuracy": answer == gold,
            "two_way_accuracy": (answer == _ENTAILMENT) == (gold == _ENTAILMENT),
        }
        if tags.get("two_way"):
            answer, gold = (_NEUTRAL if x == _CONTRADICTION else x for x in (answer, gold))
        if tags.get("monotonicity"):
            outcomes[f"{tags['monotonicity']}_accuracy"] = answer == gold
        section = "_".join(re.findall(r"\w+", str(tags.get("section") or "").lower()))
        if section:
            outcomes[f"section_{section}_accuracy"] = answer == gold
        if "is_proved" in tags:
            outcomes["proved_share"] = tags["is_proved"]
            if tags["is_proved"]:
                outcomes["proved_precision"] = answer == gold
        if tags.get("several_premises"):
            self._count_outcomes({f"several_premises_{n}": right for n, right in outcomes.items()})
            if section:  # FraCaS is reported on its problems with one premise
                return
        self._count_outcomes(outcomes)
        self._counts["answered", answer] += 1
        self._counts["gold", gold] += 1
        self._counts["agreed", gold] += answer == gold

    def _count_outcomes(self, outcomes: Mapping[str, Any]) -> None:
        for name, right in outcomes.items():
            self._counts["seen", name] += 1
            self._counts["right", name] += right

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        counts = self._counts
        if reset:
            counts, self._counts = _summed_over_ranks(counts), Counter()
        label_f1s = [
            2 * counts["agreed", label] / total
            for label in range(len(LABELS))
            if (total := counts["answered", label] + counts["gold", label])
        ]
        metrics = {"accuracy": 0.0, "two_way_accuracy": 0.0}
        metrics["macro_f1"] = _ratio(sum(label_f1s), len(label_f1s))
        for name in sorted(name for kind, name in counts if kind == "seen"):
            metrics[name] = counts["right", name] / counts["seen", name]
        if ("changes", "gold") in counts:
            correct, predicted, gold = (
                counts["changes", name] for name in ("correct", "predicted", "gold")
            )
            metrics["aggregation_precision"] = _ratio(correct, predicted)
            metrics["aggregation_recall"] = _ratio(correct, gold)
            metrics["aggregation_f1"] = _ratio(2 * correct, predicted + gold)
            precision, recall = (metrics[f"aggregation_{n}_per_pair"] for n in PairScores._fields)
            metrics["aggregation_f1_per_pair"] = _ratio(2 * precision * recall, precision + recall)
        if reset:
            metrics["pairs"] = counts["seen", "accuracy"]
            if problems := counts["seen", "several_premises_accuracy"]:
                metrics["several_premises_problems"] = problems
        return metrics


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _summed_over_ranks(counts: Counter[tuple[str, Any]]) -> Counter[tuple[str, Any]]:
    if not is_distributed():
        return counts
    gathered: list[Any] = [None] * torch.distributed.get_world_size()
    torch.distributed.all_gather_object(gathered, counts)
    total: Counter[tuple[str, Any]] = Counter()
    for rank_counts in gathered:
        total.update(rank_counts)
    return total
