"""Many assessments as the cells of a table, or as one page that lists them worst first."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any, NamedTuple

from markupsafe import Markup

from nnl_allennlp.explain.card import stream_page, template
from nnl_allennlp.explain.cells import error_cells
from nnl_allennlp.explain.checked_text import CheckedText
from nnl_allennlp.explain.citations import cite_all, evidence_of
from nnl_allennlp.explain.claims import summarize_claims
from nnl_allennlp.explain.faults import faults_of
from nnl_allennlp.explain.outcomes import ERROR, WORST_FIRST, outcome_of
from nnl_allennlp.explain.tally import Tally
from nnl_allennlp.files.assessment_rows import Request

COLUMNS = ("verdict", "probability", "status", "claims", "flagged", "evidence", "error")


class Assessed(NamedTuple):
    assessment: Mapping[str, Any]
    request: Request | None  # None for a row that could not be read
    place: str = ""  # where the row came from: "line 7"


def assessment_cells(assessment: Mapping[str, Any]) -> list[str]:
    """A cell for each of `COLUMNS`. The evidence is that of the claims that are flagged."""
    if "error" in assessment:
        return error_cells(assessment, COLUMNS)
    claims = assessment["claims"]
    flagged = [claim for claim in claims if claim.get("spans")]
    return [
        assessment["verdict"],
        f"{assessment['probability']:.4f}",
        assessment["status"],
        summarize_claims(claims),
        " ".join(f"{_name(c)}: {fault}" for c in flagged for fault in faults_of(c)),
        " ".join(dict.fromkeys(text for c in flagged for text in cite_all(evidence_of(c)))),
        " ".join(f"{_name(c)}: {c['error']}." for c in claims if outcome_of(c) is ERROR),
    ]


def render_assessments(entries: Iterable[Assessed], title: str = "Answers") -> Iterator[str]:
    """The pieces of one HTML file. Until their order is known, the answers wait on disk."""
    tally, order = Tally(), []
    with tempfile.TemporaryFile("w+", encoding="ascii") as waiting:
        for entry in entries:
            tally.add(entry.assessment)
            order.append((*_rank(entry.assessment), waiting.tell()))
            print(json.dumps(_render(entry)), file=waiting)
        yield from stream_page(
            "assessments",
            title=title,
            summary=" ".join(tally.sentences()),
            counts={each: tally.outcomes[each] for each in WORST_FIRST if tally.outcomes[each]},
            answers=(_read(waiting, offset) for *_, offset in sorted(order)),
        )


def _name(claim: Mapping[str, Any]) -> str:
    return f"Claim {claim['claim']['index'] + 1}"


def _rank(assessment: Mapping[str, Any]) -> tuple[int, float]:
    return WORST_FIRST.index(outcome_of(assessment)), assessment.get("probability", 0.0)


def _render(entry: Assessed) -> str:
    assessment, request, place = entry
    checked = request and CheckedText(request.source, assessment["claims"], request.answer)
    name = "" if assessment.get("id") is None else f"id {assessment['id']}"
    return template("assessment.html").render(
        assessment=assessment,
        request=request,
        checked=checked,
        title=" · ".join(filter(None, (place, name))),
    )


def _read(waiting: IO[str], offset: int) -> Markup:
    waiting.seek(offset)
    return Markup(json.loads(waiting.readline()))
