"""One prediction as HTML, with no script: the unit of a report and of a notebook cell."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from nnl_allennlp.explain import account, citations, differences, outcomes
from nnl_allennlp.explain.alignment import align
from nnl_allennlp.explain.faults import faults_of
from nnl_allennlp.explain.steps import conclusion, ranked_labels, read_steps, relation_name, text_of
from nnl_allennlp.explain.tree import lay_out
from nnl_allennlp.logic.projectivity import ARROWS

_PAGE = Path(__file__).with_name("page")


@cache
def asset(name: str) -> Markup:
    """One of our own style sheets or scripts."""
    return Markup((_PAGE / name).read_text(encoding="utf-8"))


def template(name: str) -> jinja2.Template:
    """A template that escapes every value. Its own line breaks and indentation are dropped."""
    return _environment().get_template(name)


def render_card(
    prediction: Mapping[str, Any], title: str = "", gold: str | None = None, wrong: bool = False
) -> str:
    return template("card.html").render(answer=prediction, title=title, gold=gold, wrong=wrong)


def render_page(name: str, **values: Any) -> str:
    """A whole page, from `NAME.html` and `NAME.css`. No script but `NAME.js` can run in it."""
    return "".join(stream_page(name, **values))


def stream_page(name: str, **values: Any) -> Iterator[str]:
    script = asset(f"{name}.js")
    return template(f"{name}.html").generate(
        style=Markup().join(map(asset, ("card.css", "page.css", "document.css", f"{name}.css"))),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **values,
    )


@cache
def _environment() -> jinja2.Environment:
    # A line that ends in a word or a full stop is prose, which needs the space.
    def load(name: str) -> str:
        return re.sub(r"\n\s*", "", re.sub(r"(?<=[\w.,;:])\n\s*", " ", str(asset(name))))

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(load), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.globals.update(
        account=account,
        citations=citations,
        differences=differences,
        outcomes=outcomes,
        faults_of=faults_of,
        align=align,
        arrows=ARROWS,
        conclusion=conclusion,
        lay_out=lay_out,
        ranked_labels=ranked_labels,
        read_steps=read_steps,
        relation_name=relation_name,
        text_of=text_of,
    )
    return environment
