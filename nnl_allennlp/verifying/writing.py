"""Writes out what an inquiry found, with its citations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

from nnl_allennlp.language.discourse.parts import Split
from nnl_allennlp.language.discourse.references import has_pronoun
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.answer import LIKELY, PROVED, UNPROVED
from nnl_allennlp.logic.doubts import describe
from nnl_allennlp.proving.premises.links import link, probabilities
from nnl_allennlp.verifying.inquiry import Finding, Inquiry, best

_DOUBTFUL = 0.9  # what a doubtful split counts for
_PRONOUN = "A pronoun is taken to mean the same in the claim as in its evidence."
_QUOTED = "The evidence is part of a quotation, whose speaker is taken to be right."
_REASONS = {
    "entailment": "Each part of the claim is supported.",
    "contradiction": "One part of the claim is contradicted: “{}”",
    "neutral": "One part of the claim has no support: “{}”",
}


def conclude(inquiry: Inquiry, marker: SentenceMarker) -> Finding:
    findings = [_as_hearsay(finding, inquiry) for finding in inquiry.findings]
    if inquiry.split:
        findings.append(_by_parts(inquiry, inquiry.split, marker))
    neutral = [guess for guess in inquiry.guesses if not _decides(guess)]
    chosen = best(findings or neutral or [_nothing(inquiry, marker)])
    answer, source = dict(chosen.answer), inquiry.source
    is_relevant = _decides(chosen) or inquiry.is_pair or inquiry.ranked
    answer["evidence"] = source.cite(chosen.positions if is_relevant else ())
    notes = {
        "conflict": [*answer.get("conflict", ()), *_conflict(inquiry, chosen, findings)],
        "warnings": [*source.warnings, *inquiry.warnings, *answer.get("warnings", ())],
    }
    answer.update((key, _distinct(items)) for key, items in notes.items() if items)
    if inquiry.search_bound:
        answer["search_bound"] = inquiry.search_bound
    return chosen._replace(answer=answer)


def _as_hearsay(finding: Finding, inquiry: Inquiry) -> Finding:
    """A quotation proves its own words, and no more."""
    answer, source = finding.answer, inquiry.source
    is_verbatim = [source.sentences[position] for position in finding.positions] == [inquiry.claim]
    if not _decides(finding) or is_verbatim or source.quoted.isdisjoint(finding.positions):
        return finding
    assumptions = [_QUOTED, *answer["assumptions"]]
    return finding._replace(answer={**answer, "status": LIKELY, "assumptions": assumptions})


def _conflict(
    inquiry: Inquiry, chosen: Finding, findings: Sequence[Finding]
) -> list[dict[str, Any]]:
    """Sentences that give the opposite label, and premises that cannot all be true."""
    notes: dict[int, dict[str, str]] = {position: {} for position in inquiry.clash}
    for other in reversed(findings):
        if {other.answer["label"], chosen.answer["label"]} == {"entailment", "contradiction"}:
            note = {key: other.answer[key] for key in ("label", "status")}
            notes.update(dict.fromkeys(other.positions, note))
    positions = sorted(notes.keys() - set(chosen.positions if _decides(chosen) else ()))
    return [c | notes[p] for p, c in zip(positions, inquiry.source.cite(positions), strict=True)]


def _decides(finding: Finding) -> bool:
    return finding.answer["status"] != UNPROVED


def _nothing(inquiry: Inquiry, marker: SentenceMarker) -> Finding:
    positions = inquiry.ranked[:1] or [0]
    nearest, claim = marker.mark([inquiry.source.sentences[positions[0]], inquiry.claim])
    reason = "No rule leads from the source to the claim, or to its denial."
    answer = link([nearest], [claim], probabilities("neutral"), "rule", reason=reason)
    return Finding(answer, positions)


def _by_parts(inquiry: Inquiry, split: Split, marker: SentenceMarker) -> Finding:
    """One refuted part refutes the claim, and it is supported only if every part is."""
    parts = [conclude(part, marker) for part in inquiry.parts]
    label, deciding = "entailment", parts
    details: dict[str, Any] = {}
    for failure in ("neutral", "contradiction"):
        if failed := [part for part in parts if part.answer["label"] == failure]:
            label, deciding = failure, [best(failed)]
            details["part"] = parts.index(deciding[0])
    answers = [part.answer for part in deciding]
    doubt = describe(split.doubts) or _pronoun_doubt(parts, deciding)
    if doubt:
        details["doubt"] = doubt
    share = prod(answer["label_probs"][label] for answer in answers) * (_DOUBTFUL if doubt else 1)
    positions = sorted({position for part in deciding for position in part.positions})
    answer = link(
        marker.mark([inquiry.source.sentences[position] for position in positions or [0]]),
        marker.mark(inquiry.sentences),
        probabilities(label, share),
        "parts",
        rule="parts",
        reason=_REASONS[label].format(answers[0]["hypothesis_text"]),
        sure=not doubt and all(answer["status"] == PROVED for answer in answers),
        **details,
    )
    assumptions = [text for part in answers for text in part["assumptions"]]
    answer["assumptions"] = _distinct([*split.assumptions, *assumptions]) * (label != "neutral")
    answer["parts"] = [part.answer for part in parts]
    for key in ("conflict", "warnings"):
        if notes := [note for part in parts for note in part.answer.get(key, ())]:
            answer[key] = notes
    return Finding(answer, positions, inquiry.final_label == label)


def _pronoun_doubt(parts: Sequence[Finding], deciding: Sequence[Finding]) -> str:
    """ "Ann left. She sang." is sure only where the source, too, has the two side by side."""
    for before, part in zip(parts, parts[1:], strict=False):
        if part in deciding and has_pronoun(part.answer["hypothesis_text"]):
            gap = min(part.positions, default=-1) - max(before.positions, default=0)
            if gap not in (0, 1) or before.answer["label"] != "entailment":
                return _PRONOUN
    return ""


def _distinct(items: Iterable[Any]) -> list[Any]:
    return list({repr(item): item for item in items}.values())
