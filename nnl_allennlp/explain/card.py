"""One prediction as HTML, with no script: the unit of a report and of a notebook cell."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from nnl_allennlp.explain.alignment import align
from nnl_allennlp.explain.steps import conclusion, ranked_labels, read_steps, relation_name
from nnl_allennlp.explain.tree import lay_out
from nnl_allennlp.logic.projectivity import ARROWS

_PAGE = Path(__file__).with_name("page")


@cache
def asset(name: str) -> Markup:
    """One of our own style sheets or scripts."""
    return Markup((_PAGE / name).read_text(encoding="utf-8"))


@cache
def template(name: str) -> jinja2.Template:
    """A template that escapes every value. Its own line breaks and indentation are dropped."""
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.globals.update(arrows=ARROWS, relation_name=relation_name)
    return environment.from_string(re.sub(r"\n\s*", "", str(asset(name))))


def render_card(
    prediction: Mapping[str, Any], title: str = "", gold: str | None = None, wrong: bool = False
) -> str:
    if "error" in prediction:
        return template("card.html").render(title=title, error=prediction["error"])
    steps = read_steps(prediction)
    tree = prediction.get("tree")
    return template("card.html").render(
        title=title,
        error=None,
        label=prediction["label"],
        probabilities=ranked_labels(prediction),
        gold=gold,
        wrong=wrong,
        columns=align(prediction, steps),
        steps=steps,
        tree=lay_out(tree, steps) if steps and tree is not None else None,
        conclusion=conclusion(prediction, steps),
    )
