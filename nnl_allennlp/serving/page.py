"""The service's page: a form, and under it the report on what was sent."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from flask import render_template
from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from nnl_allennlp.explain.card import render_page
from nnl_allennlp.explain.claims import render_claims_report

_TITLE = "Check an answer against its source"


def read_form(form: MultiDict[str, str]) -> dict[str, str]:
    """A browser sends every line break as CR LF, whatever was typed."""
    names = ("source", "question", "answer")
    return {name: form.get(name, "").replace("\r\n", "\n") for name in names}


def form_page(cells: Mapping[str, str], error: str = "") -> str:
    form = _form(cells, rows=12, error=error)
    return render_page("claims", title=_TITLE, form=form, summary="", verdict=None, checked=None)


def report_page(cells: Mapping[str, str], assessment: Mapping[str, Any]) -> str:
    return render_claims_report(
        cells["source"],
        assessment["claims"],
        _TITLE,
        text=cells["answer"],
        question=cells["question"],
        verdict=assessment["verdict"],
        form=_form(cells, rows=2),
    )


def _form(cells: Mapping[str, str], rows: int, error: str = "") -> Markup:
    return Markup(render_template("form.html", cells=cells, rows=rows, error=error))
