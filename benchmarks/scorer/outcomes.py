"""What a scorer or the judge alone makes of a row, and figures over many rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from statistics import mean
from typing import NamedTuple

import numpy as np

from nnl_allennlp.dataset_readers.cases_field import Measured
from nnl_allennlp.dataset_readers.labelled_rows import ENTAILED
from nnl_allennlp.logic.conclusion import probabilities
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.scoring.answers import probability_of_all
from nnl_allennlp.scoring.weights import Scorer

_BINS = 10

Shares = Mapping[str, float]


class Outcome(NamedTuple):
    gold: tuple[str, ...]
    label: str
    probability: float  # of entailment

    @property
    def is_entailed(self) -> bool:
        return self.gold == ENTAILED


class Bin(NamedTuple):
    rows: int
    probability: float
    entailed: float  # the share that are


def by_scorer(case: Measured, scorer: Scorer) -> Shares:
    if not case.features:
        return probabilities(case.labels[0])
    return scorer.probabilities(case.features, case.labels)


def by_judge(case: Measured) -> Shares:
    """Its verdict on the passage. A sentence that was not put to it keeps the provers' label."""
    if "judged neutral" in case.features:
        return {label: case.features.get(f"judged {label}", 0.0) for label in LABELS}
    return probabilities("neutral" if case.features else case.labels[0])


def outcome_of(gold: tuple[str, ...], sentences: Sequence[Shares]) -> Outcome:
    """The row has the label of its worst sentence."""
    labels = {max(shares, key=shares.__getitem__) for shares in sentences}
    label = next((each for each in ("contradiction", "neutral") if each in labels), "entailment")
    return Outcome(gold, label, probability_of_all(shares["entailment"] for shares in sentences))


def accuracy(outcomes: Sequence[Outcome], balanced: bool = False) -> float:
    """In percent. Balanced accuracy tells only entailment from the rest."""
    if not balanced:
        return 100 * mean(each.label in each.gold for each in outcomes)
    sides = ([each for each in outcomes if each.is_entailed == side] for side in (True, False))
    return 100 * mean(
        mean((each.label == "entailment") == each.is_entailed for each in side)
        for side in sides
        if side
    )


def passed(outcomes: Sequence[Outcome], entailed: bool) -> str:
    """How many of the rows that are entailed, or of the others, are called an entailment."""
    own = [each.label == "entailment" for each in outcomes if each.is_entailed == entailed]
    return f"{sum(own)} of {len(own)}"


def calibration(outcomes: Sequence[Outcome]) -> list[Bin]:
    """Those of ten bins of equal width that hold a row."""
    given, truth = np.array([(each.probability, each.is_entailed) for each in outcomes]).T
    bins = np.minimum(given * _BINS, _BINS - 1).astype(int)
    masks = (bins == number for number in np.unique(bins))
    return [Bin(int(own.sum()), given[own].mean(), truth[own].mean()) for own in masks]


def calibration_error(outcomes: Sequence[Outcome]) -> float:
    gaps = (each.rows * abs(each.probability - each.entailed) for each in calibration(outcomes))
    return 100 * sum(gaps) / len(outcomes)
