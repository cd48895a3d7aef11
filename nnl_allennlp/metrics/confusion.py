"""Accuracy and two kinds of macro-F1, for any number of classes."""

from __future__ import annotations

import numpy
import torch
from allennlp.nn.util import dist_reduce_sum


class ConfusionMetrics:
    """`macro_f1` is the mean F1 of the classes. `harmonic_macro_f1`, which Bowman et al. report,
    is the harmonic mean of their mean precision and mean recall. Both leave out a class that is
    neither a gold label nor an answer. With `reset`, the counts are summed over the ranks.
    """

    def __init__(self, classes: int) -> None:
        self._counts = numpy.zeros((classes, classes), dtype=numpy.int64)  # [gold, answer]
        self._device = torch.device("cpu")

    def __call__(self, scores: torch.Tensor, gold: torch.Tensor, weight: torch.Tensor) -> None:
        """(batch, classes), (batch,), (batch,). A row of no weight is padding."""
        self._device = gold.device
        cells = torch.stack([gold, scores.argmax(1)])[:, weight > 0]
        numpy.add.at(self._counts, tuple(cells.cpu().numpy()), 1)

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        counts = self._counts
        if reset:
            self._counts = numpy.zeros_like(counts)
            counts = dist_reduce_sum(torch.from_numpy(counts).to(self._device)).cpu().numpy()
        right, gold, answered = counts.diagonal(), counts.sum(1), counts.sum(0)
        classes = max(numpy.count_nonzero(gold + answered), 1)
        precision = (right / answered.clip(1)).sum() / classes
        recall = (right / gold.clip(1)).sum() / classes
        return {
            "accuracy": float(right.sum() / max(gold.sum(), 1)),
            "macro_f1": float((2 * right / (gold + answered).clip(1)).sum() / classes),
            "harmonic_macro_f1": float(2 * precision * recall / (precision + recall or 1)),
        }
