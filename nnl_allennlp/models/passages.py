"""Gives a trained prover the layer for passages, lists of premises and claims with parts."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import torch
from allennlp.models import Model

from nnl_allennlp.dataset_readers.pair_instances import pair_instance
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.pairs import Pair
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.logic.answer import PROVED
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.models.pair_model import Metadata
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.proving.premises.source import Source
from nnl_allennlp.verifying.judged_pairs import PairProver
from nnl_allennlp.verifying.pipeline import DocumentProver, Question

Answers = dict[int, dict[str, Any]]
_Lexicons = Callable[[dict[str, Any]], Sequence[TermLexicon]]

_source = lru_cache(maxsize=8)(Source)


def without_passages(metadata: Metadata) -> Metadata:
    """The rows to plan. A passage gives way to its hypothesis, from which no edit is needed."""
    return [
        {**row, "premise": row["hypothesis"], "plan": [None]} if row.get("passage") else row
        for row in metadata
    ]


def answer_passages(
    model: Model, judge: PairJudge | None, metadata: Metadata, lexicons: _Lexicons
) -> Answers:
    """By row. `model` is asked about single sentences, where the rules leave a claim open."""
    rows = {index: row for index, row in enumerate(metadata) if row.get("passage")}
    if not rows:
        return {}
    first = rows[min(rows)]
    prover = DocumentProver(PairProver(first["marker"]), partial(_guess, model, first), judge)
    questions = [_question(row, row["passage"], lexicons) for row in rows.values()]
    return dict(zip(rows, prover.prove(questions), strict=True))


def prove_further(metadata: Metadata, lexicons: _Lexicons) -> Answers:
    """By row, for pairs that only chaining or splitting proves. A row keeps it for later epochs."""
    questions = {}
    for index, row in enumerate(metadata):
        is_open = not (row.get("passage") or row.get("is_proved") or "further" in row)
        if is_open and row.get("marker"):
            with suppress(InputError):  # a premise with no words
                questions[index] = _question(row, str(row["premise"].sentence), lexicons)
    if questions:
        prover = DocumentProver(PairProver(metadata[min(questions)]["marker"]))
        for index, answer in zip(
            questions, prover.prove_further([*questions.values()]), strict=True
        ):
            metadata[index]["further"] = answer
    return {index: row["further"] for index, row in enumerate(metadata) if row.get("further")}


def overruled(
    label_probs: torch.Tensor, metadata: Metadata, answers: Answers
) -> tuple[torch.Tensor, Metadata]:
    """The probabilities and the rows, with these answers in place of the network's."""
    if not answers:
        return label_probs, metadata
    label_probs, metadata = label_probs.clone(), list(metadata)
    for index, answer in answers.items():
        label_probs[index] = torch.tensor([answer["label_probs"][label] for label in LABELS])
        is_proved = answer["status"] == PROVED
        metadata[index] = {**metadata[index], "answer": answer, "is_proved": is_proved}
    return label_probs, metadata


def _question(row: dict[str, Any], given: str | tuple[str, ...], lexicons: _Lexicons) -> Question:
    claim = str(row["hypothesis"].sentence)
    return Question(_source(given, row["marker"]), claim, tuple(lexicons(row)))


def _guess(
    model: Model,
    row: Mapping[str, Any],
    pairs: Sequence[tuple[str, str]],
    lexicons: Sequence[TermLexicon],
) -> list[dict[str, Any]]:
    marker = row["marker"]
    marked = iter(marker.mark([text for pair in pairs for text in pair]))
    instances = [
        pair_instance(Pair(*pair, lexicon=lexicons), next(marked), next(marked), None, marker)
        for pair in pairs
    ]
    for instance in instances:
        instance["metadata"].metadata["further"] = None  # type: ignore[attr-defined]
        for side in ("premise", "hypothesis"):
            instance[side].token_indexers = row["token_indexers"]  # type: ignore[attr-defined]
    outputs: list[dict[str, Any]] = model.forward_on_instances(instances)
    return [output["prediction"] for output in outputs]
