"""The neutral conclusion for a claim that no step leads to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.conclusion import Conclusion, Fault, probabilities
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.proving.concluding import NO_RULE, in_one_step
from nnl_allennlp.verifying.query import Query

_NO_WAY = "No rule leads from the source to the claim, or to its denial."


def unfounded(
    query: Query,
    marker: SentenceMarker,
    doubt: Doubt | None = None,
    evidence: Sequence[Evidence] = (),
) -> Conclusion:
    """One open step from the nearest sentence. The whole claim is at fault, for that `doubt`."""
    premise, claim = marker.mark([query.premises.sentences[(query.nearest or [0])[0]], query.claim])
    reason = doubt.text if doubt else _NO_WAY
    fields = {"rule": NO_RULE.id, "reason": reason, "doubts": (doubt,) if doubt else ()}
    conclusion = in_one_step([premise], [claim], probabilities("neutral"), "rule", **fields)
    fault = Fault((0, len(query.claim)), reason)
    return replace(conclusion, evidence=tuple(evidence), faults=(fault,))
