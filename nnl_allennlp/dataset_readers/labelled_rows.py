"""Labelled pairs and labelled answers as one kind of row, and the scorer's cases in such rows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.assessment_rows import NAMES, SUPPORTED, RequestFormat
from nnl_allennlp.files.formats import read_rows
from nnl_allennlp.files.layouts import plain_name
from nnl_allennlp.files.pairs import PairFormat
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.proving.premises.premises import Premises
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.verifying.claims import read_claims
from nnl_allennlp.verifying.pipeline import Pipeline
from nnl_allennlp.verifying.query import Query
from nnl_allennlp.verifying.texts import Task

ENTAILED, NOT_ENTAILED = ("entailment",), ("contradiction", "neutral")


@dataclass(frozen=True, slots=True)
class LabelledRow:
    source: Any
    text: str  # a hypothesis or an answer
    gold: tuple[str, ...]  # the labels that count as right
    where: str = ""  # the file and line
    is_answer: bool = False
    question: str | None = None
    spans: tuple[Span, ...] | None = None  # of an answer, where its unsupported words are marked
    is_swapped: bool = False  # whether the text is another row's

    @property
    def request(self) -> dict[str, Any]:
        """The row for `Reasoner.assess_all`, or else for `prove_all`."""
        if self.is_answer:
            return {"source": self.source, "answer": self.text, "question": self.question}
        return {"premise": self.source, "hypothesis": self.text}


def read_labelled(
    path: str, columns: Mapping[str, str] | None = None, label_map: Mapping[str, str] | None = None
) -> Iterator[LabelledRow]:
    """The rows of a file that `nnl assess` could read, or else of one that `nnl prove` could."""
    if _holds_answers(path, columns or {}):
        yield from _answers(path, RequestFormat(columns, label_map))
        return
    for pair in PairFormat(None, columns, label_map, None, True, records=True).read(path):
        if pair.label is None:
            raise InputError(f"{pair.where}: the pair has no label; give it one, or remove it")
        is_either = pair.two_way and pair.label != "entailment"
        gold = NOT_ENTAILED if is_either else (pair.label,)
        yield LabelledRow(pair.given, pair.hypothesis, gold, pair.where)


def unrelated(rows: Sequence[LabelledRow]) -> Iterator[LabelledRow]:
    """Each source with the claim of a distant row, on which it has no bearing."""
    half = len(rows) // 2
    for row, other in zip(rows, [*rows[half:], *rows[:half]], strict=True):
        if row.source != other.source:
            yield LabelledRow(row.source, other.text, ("neutral",), row.where, is_swapped=True)


def prepare_rows(
    rows: Sequence[LabelledRow], pipeline: Pipeline
) -> list[list[tuple[Span, Conclusion | Case]]]:
    """For each sentence that a row claims: its span, and its proof or else the scorer's case."""
    claims = [list(_claims(row, pipeline)) for row in rows]
    prepared = iter(pipeline.prepare([query for own in claims for _, query in own]))
    return [[(span, next(prepared)) for span, _ in own] for own in claims]


def _claims(row: LabelledRow, pipeline: Pipeline) -> Iterator[tuple[Span, Query]]:
    """Labels say whether the source bears a claim out, whichever part of it the claim cites."""
    try:
        premises = Premises(read_source(row.source), pipeline.marker)
        whole = [((0, len(row.text)), Query(premises, row.text))]
        if row.is_answer:
            claims = read_claims(row.text, row.question, pipeline.marker)
            whole = [(c.span, Task(c, premises).query()) for c in claims if c.is_checked]
        for span, query in whole:
            pipeline.check_claim(query.claim, "claim")
            for sentence in pipeline.by_sentence(replace(query, among=None)):
                yield span, sentence
    except InputError as error:
        raise InputError(f"{row.where}: {error}") from None


def _holds_answers(path: str, columns: Mapping[str, str]) -> bool:
    if columns:
        return not columns.keys().isdisjoint(("source", "answer", "question", "spans"))
    try:
        first = next(read_rows(path, _names_an_answer, ""), None)
    except InputError:  # the reader of pairs says what is wrong with the file
        return False
    return first is not None and _names_an_answer([*chain(first.header or (), first.cells)])


def _names_an_answer(names: Sequence[str]) -> bool:
    given = {plain_name(str(name)) for name in names}
    return all(not given.isdisjoint(map(plain_name, NAMES[role])) for role in ("source", "answer"))


def _answers(path: str, requests: RequestFormat) -> Iterator[LabelledRow]:
    for row in requests.rows(path):
        where = f"{path}, line {row.line}"
        try:
            request = requests.request(row)
            label, spans = request.label, request.spans
            if label is None and spans is None:
                raise InputError("the answer has no `label` and no `spans`; give it either")
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
        gold = ENTAILED if not spans and label in (None, SUPPORTED) else NOT_ENTAILED
        yield LabelledRow(
            request.source, request.answer, gold, where, True, request.question, spans
        )
