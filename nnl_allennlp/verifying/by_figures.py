"""Puts a query to the prover for records and arithmetic."""

from __future__ import annotations

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.proving.arithmetic.prover import prove_from_figures
from nnl_allennlp.verifying.query import Finding, Query


def by_figures(query: Query, is_proved: bool, marker: SentenceMarker) -> tuple[Finding, ...]:
    """None or one. Against a claim that is proved already, only another proof counts."""
    found = prove_from_figures(query.premises, query.claim, marker, query.among)
    if found is None or (is_proved and not found.conclusion.is_proved):
        return ()
    return (query.found(*found),)
