"""One verdict for a whole text, from the answers to its claims."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from nnl_allennlp.logic.answer import LIKELY, PROVED
from nnl_allennlp.scoring.answers import probability_of_all

SUPPORTED, UNSUPPORTED, CONTRADICTED = "supported", "unsupported", "contradicted"
NO_CLAIMS = "no_claims"

_Answer = Mapping[str, Any]


def assessment_of(answers: Sequence[_Answer]) -> dict[str, Any]:
    """The keys are those of `logic.answer.Assessment`."""
    checked, verdict = _checked(answers), verdict_of(answers)
    are_proved = [answer.get("status") == PROVED for answer in checked]
    is_refuted = any(a.get("status") == PROVED and a["label"] == "contradiction" for a in checked)
    shares = (answer["label_probs"]["entailment"] if "label" in answer else 0 for answer in checked)
    return {
        "verdict": verdict,
        "probability": float(probability_of_all(shares)),
        "status": PROVED if is_refuted or (verdict == SUPPORTED and all(are_proved)) else LIKELY,
        "spans": [span for answer in checked for span in _spans(answer)],
        "claims": list(answers),
    }


def verdict_of(answers: Iterable[_Answer]) -> str:
    """A claim that could not be checked is not supported."""
    labels = {answer.get("label") for answer in _checked(answers)}
    if not labels:
        return NO_CLAIMS
    if "contradiction" in labels:
        return CONTRADICTED
    return SUPPORTED if labels == {"entailment"} else UNSUPPORTED


def _checked(answers: Iterable[_Answer]) -> list[_Answer]:
    return [answer for answer in answers if answer["claim"]["checked"]]


def _spans(answer: _Answer) -> Iterator[dict[str, Any]]:
    if answer.get("label") == "entailment":
        return
    start, end = answer["claim"]["span"]
    reason = answer.get("error", "The source does not say this.")
    for span in answer.get("spans") or [{"start": start, "end": end, "reason": reason}]:
        yield {**span, "claim": answer["claim"]["index"]}
