"""Checks that an answer's parts are those of its claim."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from nnl_allennlp.language.discourse.parts import Split, split_claim
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.doubts import describe
from nnl_allennlp.proving.premises.source import sentences_of


def recheck_parts(answer: Mapping[str, Any], marker: SentenceMarker) -> list[str]:
    """What is wrong with a sure step from `parts` to their claim. Their own proofs are not read."""
    if not any(step.get("sure") for step in answer["proof"]):
        return []
    sentences = sentences_of(answer["hypothesis_text"])
    split = Split(tuple(sentences)) if sentences[1:] else split_claim(marker.mark(sentences)[0])
    if split is None or list(split.parts) != [
        part.get("hypothesis_text") for part in answer["parts"]
    ]:
        return ["`parts` are not the parts of the hypothesis"]
    return (
        [f"the step from the parts is not sure. {describe(split.doubts)}"] if split.doubts else []
    )
