"""Named lines for a terminal, which a pair's proof and a checked claim share."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

from nnl_allennlp.explain.account import describe_lemmas, doubts, warnings
from nnl_allennlp.explain.citations import cite, cite_all, evidence_of

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def field(name: str, text: str, width: int, indent: int = 12) -> list[str]:
    """The name, and the text wrapped beside it. No text gives no lines."""
    return textwrap.wrap(
        text,
        max(width, 40),
        initial_indent=name.ljust(indent),
        subsequent_indent=" " * indent,
        break_on_hyphens=False,
    )


def fields(name: str, texts: Iterable[str], width: int) -> list[str]:
    """Several texts under one name."""
    return [line for n, text in enumerate(texts) for line in field("" if n else name, text, width)]


def evidence_lines(answer: Mapping[str, Any], width: int) -> list[str]:
    name = "Nearest" if answer["label"] == "neutral" else "Evidence"
    cited = fields(name, cite_all(evidence_of(answer)), width)
    return cited + fields("Derived", describe_lemmas(answer), width)


def note_lines(answer: Mapping[str, Any], width: int) -> list[str]:
    return [
        *fields("Conflict", map(cite, answer.get("conflict") or ()), width),
        *fields("Doubt", doubts(answer), width),
        *fields("Assumes", answer.get("assumptions") or (), width),
        *fields("Warning", warnings(answer), width),
    ]


def printable(lines: Iterable[str]) -> str:
    """A user's text must not move the cursor, or turn the line round."""
    return _CONTROL.sub("?", "\n".join(lines))
