"""Proves a claim from the cells of records, or by arithmetic on the figures in prose."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from nnl_allennlp.documents.document import Document
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.numerals import SCALES, SMALL
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.proving.arithmetic.cells import cell_findings
from nnl_allennlp.proving.arithmetic.concluding import conclusion_of
from nnl_allennlp.proving.arithmetic.prose.findings import prose_findings
from nnl_allennlp.proving.premises.premises import Premises
from nnl_allennlp.proving.records.claims import Wording
from nnl_allennlp.proving.records.findings import Finding
from nnl_allennlp.proving.records.inquiry import Inquiry, Records

Origins = frozenset[int] | None

_NUMBER_WORDS = "|".join({*SMALL, *SCALES} - {"one"})
_FIGURE = re.compile(rf"\d|\b(?:{_NUMBER_WORDS}|half|twice)\b", re.IGNORECASE)
_COMPARING = re.compile(r"\b(?:than|doubled?|tripled?|halved?|third|quarters?)\b", re.IGNORECASE)
_NEAREST = 3  # sentences whose figures may be operands
_RECORDS: WeakKeyDictionary[Premises, dict[Origins, Records]] = WeakKeyDictionary()


class Figured(NamedTuple):
    """A conclusion, and the positions of the sentences whose figures it uses. Cells have none."""

    conclusion: Conclusion
    positions: tuple[int, ...]


def prove_from_figures(
    premises: Premises, claim: str, marker: SentenceMarker, among: Origins = None
) -> Figured | None:
    """None where the claim's words name no cell and no calculation.

    `among` limits it to the chunks or files with these positions in the document's origins.
    """
    records = _records(premises, among)
    has_figure = _FIGURE.search(claim) or _COMPARING.search(claim)
    positions = _with_figures(premises, claim, among) if has_figure else []
    if not (records.indexes or positions):
        return None
    marked, *parsed = marker.mark([claim, *(premises.sentences[p] for p in positions)])
    wording = Wording(claim, marked.sentence)
    sentences = [
        (Wording(premises.sentences[position], each.sentence), premises.evidence(position))
        for position, each in zip(positions, parsed, strict=True)
    ]
    of_cells = cell_findings(Inquiry(wording, records, premises.cite)) if records.indexes else []
    found: list[list[Finding]] = [of_cells, prose_findings(wording, sentences) if sentences else []]
    conclusions = [conclusion_of(wording, marked, findings) for findings in found if findings]
    if (best := min(conclusions, key=_rank, default=None)) is None:
        return None
    cited = best.evidence or ()
    return Figured(best, tuple(p for p in positions if premises.evidence(p) in cited))


def _rank(conclusion: Conclusion) -> tuple[bool, bool, int]:
    """Where a table and the prose around it both give something, the surer comes first."""
    return not conclusion.is_proved, conclusion.label != "entailment", len(conclusion.all_doubts)


def _with_figures(premises: Premises, claim: str, among: Origins) -> list[int]:
    """The source's own sentences that bear on the claim and have a figure, in their order."""
    is_short = len(premises.sentences) <= _NEAREST and among is None
    near = (
        range(len(premises.sentences))
        if is_short
        else premises.nearest(claim, most=_NEAREST, among=among)
    )
    return sorted(
        p for p in near if not premises.is_worded(p) and _FIGURE.search(premises.sentences[p])
    )


def _records(premises: Premises, among: Origins) -> Records:
    known = _RECORDS.setdefault(premises, {})
    if among not in known:
        known[among] = Records(_within(premises.document, among))
    return known[among]


def _within(document: Document, among: Origins) -> Document:
    """Blocks of other origins are emptied and not dropped, since evidence is cited by position."""
    if among is None:
        return document
    blocks = (b if b.origin in among else replace(b, text="", fields=()) for b in document.blocks)
    return replace(document, blocks=tuple(blocks))
