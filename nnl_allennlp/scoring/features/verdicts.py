"""What the judge said."""

from __future__ import annotations

from collections.abc import Sequence
from math import log

from nnl_allennlp.proving.judge import Verdict
from nnl_allennlp.scoring.questions import Inquiry

_LEAST = 1e-4  # so that a judge that is certain, or has no word for contradiction, stays in range
_SCALE = 4  # of log odds, to about the range of the other features


def on_the_whole(verdict: Verdict) -> dict[str, float]:
    features = {}
    for label, probability in verdict._asdict().items():
        features[f"judged {label}"] = probability
        features[f"odds of {label}"] = _odds(probability)
    return features


def on_the_core(verdict: Verdict) -> dict[str, float]:
    """Where the core was not asked about, this is the verdict on the whole once more."""
    return {
        "core judged entailment": verdict.entailment,
        "core judged contradiction": verdict.contradiction,
    }


def on_edits(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> dict[str, float]:
    """A route is as good as its weakest step."""
    if not inquiry.route:
        return {}
    label, needs = inquiry.route.label, inquiry.route.needs
    least = min(verdict.entailment for verdict in verdicts)
    return {
        f"route to {label}": 1.0,
        f"judged route to {label}": least,
        f"odds of the route to {label}": _odds(least),
        "route as the rules suggest": float(
            all(edit.judgement.relation is need.relation for edit, need in needs.items())
        ),
    }


def _odds(probability: float) -> float:
    return log(max(probability, _LEAST) / max(1 - probability, _LEAST)) / _SCALE
