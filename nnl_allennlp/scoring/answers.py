"""The probability that a whole answer is supported, from those of its claims."""

from __future__ import annotations

from collections.abc import Iterable


def probability_of_all(probabilities: Iterable[float]) -> float:
    """That of the weakest claim. The claims of one answer stand or fall together too often for the
    product to be calibrated.
    """
    return min(probabilities, default=1.0)
