"""Gives a trained prover the layer for passages, lists of premises and claims with parts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import torch
from allennlp.models import Model

from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.errors import InputError
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.answer import PROVED
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.models.pair_model import Metadata
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.proving.premises.premises import Premises
from nnl_allennlp.scoring.deciding import Decider
from nnl_allennlp.scoring.weights import load_scorer
from nnl_allennlp.verifying.pipeline import Pipeline, uncited
from nnl_allennlp.verifying.query import Query

Answers = dict[int, dict[str, Any]]
_Lexicons = Callable[[dict[str, Any]], Sequence[TermLexicon]]


@lru_cache(maxsize=8)
def _premises(given: str | tuple[str, ...], marker: SentenceMarker) -> Premises:
    return Premises(read_source(given), marker)


def _pipeline(marker: SentenceMarker, judge: PairJudge | None) -> Pipeline:
    scorer = load_scorer(None, judge and str(getattr(judge, "name", "unnamed")))
    return Pipeline(marker, Decider(judge, scorer, marker).decide)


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
    pipeline = _pipeline(rows[min(rows)]["marker"], judge)
    questions = [_question(row, row["passage"], lexicons) for row in rows.values()]
    return dict(zip(rows, map(write_answer, pipeline.prove(questions)), strict=True))


def prove_further(metadata: Metadata, lexicons: _Lexicons) -> Answers:
    """By row, for pairs that only chaining or splitting proves. A row keeps it for later epochs."""
    questions = {}
    for index, row in enumerate(metadata):
        is_open = not (row.get("passage") or row.get("is_proved") or "further" in row)
        if is_open and row.get("marker"):
            with suppress(InputError):  # a premise with no words
                questions[index] = _question(row, str(row["premise"].sentence), lexicons)
    if questions:
        pipeline = _pipeline(metadata[min(questions)]["marker"], None)
        for index, found in zip(questions, pipeline.prepare([*questions.values()]), strict=True):
            is_proved = isinstance(found, Conclusion) and found.is_proved
            metadata[index]["further"] = write_answer(uncited(found)) if is_proved else None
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


def _question(row: dict[str, Any], given: str | tuple[str, ...], lexicons: _Lexicons) -> Query:
    claim = str(row["hypothesis"].sentence)
    return Query(_premises(given, row["marker"]), claim, tuple(lexicons(row)))
