"""Checks an answer that was decided through the parts of its claim."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from nnl_allennlp.logic.answer import PROVED


def check_parts(answer: Mapping[str, Any], check: Callable[[Any], list[str]]) -> list[str]:
    """`check` replays one part. The answer's own steps are known to be well formed."""
    steps, parts = answer["proof"], answer.get("parts")
    sources = [step.get("source") for step in steps]
    if parts is None and "parts" not in sources:
        return []
    if not isinstance(parts, list) or not parts or sources != ["parts"]:
        return ["an answer by parts needs `parts`, and one step whose source is parts"]
    problems = [
        f"part {n}: {problem}" for n, part in enumerate(parts, 1) for problem in check(part)
    ]
    if problems:
        return problems
    labels = {part["label"] for part in parts}
    label = next(name for name in ("contradiction", "neutral", "entailment") if name in labels)
    if answer.get("label") != label:
        return [f"the label is {answer.get('label')}, but the parts make it {label}"]
    named = steps[0].get("part")
    if named is not None and not (named in range(len(parts)) and parts[named]["label"] == label):
        return ["`part` is not the index of a part that decides the label"]
    are_proved = [part.get("status") == PROVED for part in parts if part["label"] == label]
    if steps[0].get("sure") and not (all if label == "entailment" else any)(are_proved):
        return ["the step is sure, but a part that decides it is not proved"]
    return []
