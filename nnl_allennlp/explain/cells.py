"""An answer as the cells of a table, each on one line."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from nnl_allennlp.explain.account import (
    chain,
    cite,
    claim_text,
    claim_verdict,
    describe_lemmas,
    warnings,
)

COLUMNS = ("status", "assumptions", "explanation", "evidence", "lemmas", "conflict", "warnings")


def answer_cells(answer: Mapping[str, Any]) -> list[str]:
    """A cell for each of `COLUMNS`."""
    parts = answer.get("parts") or [answer]
    cells = (
        [answer.get("status", "")],
        answer.get("assumptions", ()),
        [_explanation(answer)],
        map(cite, answer.get("evidence", ())),
        (text for part in parts for text in describe_lemmas(part)),
        map(cite, answer.get("conflict", ())),
        warnings(answer),
    )
    return [" ".join(texts) for texts in cells]


def _explanation(answer: Mapping[str, Any]) -> str:
    texts = [
        f"Part {number}, {claim_verdict(part)}: “{claim_text(part)}” {_explanation(part)}".strip()
        for number, part in enumerate(answer.get("parts", ()), 1)
    ]
    for step, sentence, _ in chain(answer):
        texts += [step.plain_sentence, step.caveat, step.question and f"Asked: {step.question}"]
        texts.append(f"→ “{''.join(piece.text for piece in sentence)}”" if sentence else "")
    return " ".join(filter(None, texts))
