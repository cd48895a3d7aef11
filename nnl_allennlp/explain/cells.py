"""An answer as the cells of a table, each on one line."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nnl_allennlp.explain.account import chain, claim_text, describe_lemmas, warnings
from nnl_allennlp.explain.citations import cite, cite_all
from nnl_allennlp.explain.outcomes import describe_outcome
from nnl_allennlp.logic.relations import Relation

COLUMNS = (
    *("predicted_label", "probability", "proof", "error", "status", "assumptions"),
    *("explanation", "evidence", "lemmas", "conflict", "warnings"),
)


def answer_cells(answer: Mapping[str, Any]) -> list[str]:
    """A cell for each of `COLUMNS`."""
    if "error" in answer:
        return error_cells(answer, COLUMNS)
    label = answer["label"]
    cells: tuple[Iterable[str], ...] = (
        [label],
        [f"{answer['label_probs'][label]:.4f}"],
        [proof_summary(answer)],
        [],
        [answer.get("status", "")],
        answer.get("assumptions", ()),
        [_explanation(answer)],
        cite_all(answer.get("evidence", ())),
        (text for part in answer.get("parts") or [answer] for text in describe_lemmas(part)),
        map(cite, answer.get("conflict", ())),
        warnings(answer),
    )
    return [" ".join(texts) for texts in cells]


def error_cells(answer: Mapping[str, Any], columns: Sequence[str]) -> list[str]:
    message = f"line {answer['line']}: {answer['error']}"
    return [message if column == "error" else "" for column in columns]


def proof_summary(prediction: Mapping[str, Any]) -> str:
    """The steps on one line, without those that leave the words as they are."""
    parts = []
    for step in prediction.get("proof") or ():
        before, after = (
            " ".join(prediction[f"{side}_tokens"][slice(*step[f"{side}_span"])])
            for side in ("premise", "hypothesis")
        )
        if step.get("rewrite"):  # its spans take in everything
            before, after = "…", step["sentence"]
        if before.lower() == after.lower() and step["relation"] == Relation.EQUIVALENCE.key:
            continue
        symbol = Relation.parse(step["relation"]).symbol
        parts.append(
            f"[{before}] {symbol} [{after}] ({step['source']}, {step['polarity']}) "
            f"⇒ {step['state']}"
        )
    return "; ".join(parts) or ("no edits" if "proof" in prediction else "")


def _explanation(answer: Mapping[str, Any]) -> str:
    texts = [
        f"Part {n}, {describe_outcome(part)}: “{claim_text(part)}” {_explanation(part)}".strip()
        for n, part in enumerate(answer.get("parts", ()), 1)
    ]
    for step, sentence, _ in chain(answer):
        texts += [step.plain_sentence, step.caveat, step.question and f"Asked: {step.question}"]
        texts.append(f"→ “{''.join(piece.text for piece in sentence)}”" if sentence else "")
    return " ".join(filter(None, texts))
