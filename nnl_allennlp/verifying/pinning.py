"""Finds the one sentence of a short source with which a claim is judged to clash.

Such a source is read whole, and a judge takes any other name or date in it for a contradiction.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.verifying.attempts import Attempt, ProvePairs, findings_of
from nnl_allennlp.verifying.inquiry import Finding, Inquiry


def pinned(
    readings: Sequence[tuple[Inquiry, Finding]], guess: ProvePairs, marker: SentenceMarker
) -> Iterator[tuple[Inquiry, Finding]]:
    """The readings, less each contradiction that no single sentence bears out."""
    attempts = [
        Attempt(inquiry, position)
        for inquiry, finding in readings
        if _is_doubted(inquiry, finding, marker)
        for position in dict.fromkeys([*inquiry.ranked, *finding.positions])
    ]
    singly = defaultdict(list)
    for inquiry, finding in findings_of(attempts, guess, marker):
        singly[inquiry].append(finding)
    for inquiry, finding in readings:
        by_label = {found.answer["label"]: found for found in reversed(singly[inquiry])}
        yield inquiry, by_label.get("contradiction") or by_label.get("neutral") or finding


def _is_doubted(inquiry: Inquiry, finding: Finding, marker: SentenceMarker) -> bool:
    """An item under "Do not:", or a fragment like "But only one woman", cannot be read alone."""
    source = inquiry.source
    if finding.answer["label"] != "contradiction" or not finding.positions[1:]:
        return False
    if not inquiry.has_short_source or source.lead_ins:
        return False
    tags = (marked.sentence.tags for marked in marker.mark(source.sentences))
    return all(any(tag.startswith("VB") for tag in sentence) for sentence in tags)
