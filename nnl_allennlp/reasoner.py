"""`Reasoner`: proofs with no training and no archive."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

from more_itertools import chunked

from nnl_allennlp.collector import collector_paused
from nnl_allennlp.documents.limits import check_size
from nnl_allennlp.documents.reading import Source, read_source
from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.prediction import Prediction
from nnl_allennlp.files.assessment_rows import read_request
from nnl_allennlp.files.isolation import isolated
from nnl_allennlp.files.json_rows import json_type, not_an_object
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.pairs import PairFormat
from nnl_allennlp.files.requests import request_id, request_lexicons
from nnl_allennlp.files.row import Row
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.proving.premises.premises import Premises
from nnl_allennlp.scoring.deciding import Decider
from nnl_allennlp.scoring.remembering import RememberingJudge
from nnl_allennlp.scoring.weights import Scorer, load_scorer
from nnl_allennlp.verifying.assessment import assessment_of
from nnl_allennlp.verifying.claim import Claim
from nnl_allennlp.verifying.claims import read_claims
from nnl_allennlp.verifying.pipeline import Pipeline
from nnl_allennlp.verifying.query import Query
from nnl_allennlp.verifying.texts import Task, conclude_claims, name_claim, write_claim

_PAIRS_AT_ONCE = 256
_TEXTS_AT_ONCE, _TEXTS_AT_ONCE_ON_A_GPU = 8, 64
_CLAIMS_AT_ONCE = 8  # few, so that answers keep coming
_REMEMBERED_SOURCES = 8

_Path = str | os.PathLike[str]
_Item = TypeVar("_Item")
_Job = TypeVar("_Job")
_Answer = dict[str, Any]


class Reasoner:
    """Decides whether a source entails a claim, and shows why. Threads may share one.

    `judge` is the name or folder of an NLI model, any object with a `judge(pairs)` method, or None
    for the rules alone. `lexicon` is a file of term, relation, term, or a list of such entries.
    `scorer` is a weight file or an archive, in place of the weights shipped for the judge.
    """

    def __init__(
        self,
        judge: _Path | PairJudge | None = "default",
        lexicon: _Path | TermLexicon | Iterable[Sequence[str]] | None = None,
        cuda_device: int = -1,
        scorer: _Path | Scorer | None = None,
    ) -> None:
        self.format = PairFormat(several_premises=True, records=True)
        self._lexicons = () if lexicon is None else (load_lexicon(lexicon),)
        loaded = None if judge is None else _load(judge, cuda_device)
        if not isinstance(scorer, Scorer):
            name = None if loaded is None else str(getattr(loaded, "name", "unnamed"))
            scorer = load_scorer(scorer, name)
        self._settings = (judge, next(iter(self._lexicons), None), cuda_device, scorer)
        self._texts_at_once = _TEXTS_AT_ONCE if cuda_device < 0 else _TEXTS_AT_ONCE_ON_A_GPU
        marker = SentenceMarker()
        self._judge = None if loaded is None else RememberingJudge(loaded)
        decider = Decider(self._judge, scorer, marker)
        self._pipeline = Pipeline(marker, decider.decide)
        self._remembered = lru_cache(_REMEMBERED_SOURCES)(partial(_read, marker=marker))
        self._turn = threading.RLock()  # a judge's tokeniser serves one thread at a time

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the settings are pickled, and each process loads the models for itself."""
        return type(self), self._settings, {"format": self.format}

    def forget_verdicts(self) -> None:
        """Makes what follows independent of earlier calls.

        The last digits of a judge's probabilities vary with the other pairs in its batch.
        """
        with self._turn:
            if self._judge:
                self._judge.forget()

    def prove(self, premise: Source, hypothesis: str) -> _Answer:
        """`premise` is a text, a list of texts or a JSON object. Bad input raises."""
        query = self._query(Row(1, {"premise": premise, "hypothesis": hypothesis}))
        return Prediction(self._prove([query])[0])

    def prove_all(self, rows: Iterable[Mapping[str, Any]]) -> Iterator[_Answer]:
        """An answer for each row, in order. A bad row gives `{"error": ...}` in its place."""
        for batch in chunked(rows, _PAIRS_AT_ONCE):
            yield from self.predict_rows([_row(row) for row in batch])

    def predict_rows(self, rows: Sequence[Row], lexicon: Any = None) -> list[_Answer]:
        """`prove_all` for the rows of a file, as `format` reads them."""
        read = partial(self._query, shared=load_lexicon(lexicon) if lexicon else None)
        answers = _each(rows, read, self._prove)
        return [_shown(request_id(r), answer) for r, answer in zip(rows, answers, strict=True)]

    def verify(self, source: Source, text: str, question: str | None = None) -> list[_Answer]:
        """An answer for each sentence of `text`, which may be the reply to a `question`."""
        return list(self.verify_each(source, text, question))

    def verify_each(
        self, source: Source, text: str, question: str | None = None
    ) -> Iterator[_Answer]:
        """The answers of `verify`, as they are found."""
        yield from self.verify_claims(source, self.read_claims(text, question))

    def read_claims(self, text: str, question: str | None = None) -> list[Claim]:
        for role, given in (("text to verify", text), ("question", question or "")):
            if not isinstance(given, str):
                raise InputError(f"the {role} is {json_type(given)}, not a string")
            check_size([given], role)
        with self._turn:
            claims = read_claims(text, question, self._pipeline.marker)
        if not claims:
            raise InputError("the text to verify has no words; give a sentence")
        return claims

    def verify_claims(self, source: Source, claims: Iterable[Claim]) -> Iterator[_Answer]:
        """`verify_each` for some of the claims that `read_claims` gave."""
        premises = self._premises(source)
        for batch in chunked(claims, _CLAIMS_AT_ONCE):
            yield from self._verify([Task(claim, premises, self._lexicons) for claim in batch])

    def assess(self, source: Source, text: str, question: str | None = None) -> _Answer:
        """One verdict for the whole text, with the words that the source does not bear out."""
        return assessment_of(self._verify(self._tasks(source, text, question)))

    def assess_all(self, rows: Iterable[Mapping[str, Any]]) -> Iterator[_Answer]:
        """An assessment for each row, in order. A bad row gives `{"error": ...}` in its place."""
        for batch in chunked(rows, self._texts_at_once):
            for row, result in zip(batch, _each(batch, self._request, self._assess), strict=True):
                failure = {"error": str(result)} if isinstance(result, InputError) else None
                yield {**request_id(_row(row)), **(failure or result)}  # type: ignore[dict-item]

    def _premises(self, source: Source) -> Premises:
        """A file is read anew each time, since it may have changed."""
        is_chunks = isinstance(source, list | tuple) and all(isinstance(c, str) for c in source)
        if is_chunks:
            return self._remembered(tuple(source))  # type: ignore[arg-type]
        return self._remembered(source if isinstance(source, str) else read_source(source))

    def _query(self, row: Row, shared: TermLexicon | None = None) -> Query:
        pair, given = self.format.pair(row), request_lexicons(row, shared) or ()
        premises = self._premises(pair.given)
        self._pipeline.check_claim(pair.hypothesis, "hypothesis")
        lexicons = given if isinstance(given, tuple) else (given,)
        return Query(premises, pair.hypothesis, lexicons + self._lexicons)

    def _prove(self, queries: Sequence[Query]) -> list[_Answer]:
        with self._turn, collector_paused():
            return [write_answer(conclusion) for conclusion in self._pipeline.prove(queries)]

    def _request(self, row: object) -> list[Task]:
        request = read_request(row)
        return self._tasks(request.source, request.answer, request.question)

    def _tasks(self, source: Source, text: str, question: str | None) -> list[Task]:
        claims, premises = self.read_claims(text, question), self._premises(source)
        return [Task(claim, premises, self._lexicons) for claim in claims]

    def _assess(self, texts: Sequence[list[Task]]) -> list[_Answer]:
        answers = iter(self._verify([task for tasks in texts for task in tasks]))
        return [assessment_of([next(answers) for _ in tasks]) for tasks in texts]

    def _verify(self, tasks: Sequence[Task]) -> list[_Answer]:
        batches = chunked(tasks, _PAIRS_AT_ONCE)
        answers = (
            answer for batch in batches for answer in _each(batch, self._sound, self._claims)
        )
        return [
            _shown({"claim": name_claim(task.claim)}, answer)
            for task, answer in zip(tasks, answers, strict=True)
        ]

    def _sound(self, task: Task) -> Task:
        if task.claim.is_checked:
            self._pipeline.check_claim(task.claim.meaning, "claim")
        return task

    def _claims(self, tasks: Sequence[Task]) -> list[_Answer]:
        with self._turn, collector_paused():
            concluded = conclude_claims(tasks, self._pipeline)
        return list(map(write_claim, (task.claim for task in tasks), concluded))


def _load(judge: _Path | PairJudge, cuda_device: int) -> PairJudge:
    if isinstance(judge, str | os.PathLike):
        from nnl_allennlp.judges.loading import load_judge

        return load_judge(judge, cuda_device)
    if not callable(getattr(judge, "judge", None)):
        raise InputError(
            f"the judge is {judge!r}; give a model's name or folder, an object with a "
            "`judge(pairs)` method, or None"
        )
    return judge


def _read(source: Source, marker: SentenceMarker) -> Premises:
    with collector_paused():
        return Premises(read_source(source), marker)


def _each(
    items: Sequence[_Item],
    read: Callable[[_Item], _Job],
    answer: Callable[[list[_Job]], list[_Answer]],
) -> list[_Answer | InputError]:
    """A bad item is found before the batch is begun, so that no work is done twice."""
    jobs = [isolated(lambda one: [read(one[0])], [item])[0] for item in items]
    answers = iter(isolated(answer, [job for job in jobs if not isinstance(job, InputError)]))
    return [job if isinstance(job, InputError) else next(answers) for job in jobs]


def _row(request: object) -> Row:
    return Row(1, request) if isinstance(request, Mapping) else Row(1, {}, not_an_object(request))


def _shown(name: _Answer, answer: _Answer | InputError) -> _Answer:
    if isinstance(answer, InputError):
        return {**name, "error": str(answer)}
    return Prediction({**name, **answer})
