"""`Reasoner`: proofs with no training and no archive."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import Any, TypeVar

from nnl_allennlp.collector import collector_paused
from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.prediction import Prediction
from nnl_allennlp.files.isolation import isolated
from nnl_allennlp.files.json_rows import json_type, not_an_object
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.pairs import PairFormat
from nnl_allennlp.files.requests import request_id, request_lexicons
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.sentences import read_premise
from nnl_allennlp.language.discourse.references import REACH
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.cleaning import clean_sentence
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.proving.premises.source import Source, check_size
from nnl_allennlp.proving.premises.splitting import split_sentences
from nnl_allennlp.scoring.remembering import RememberingJudge
from nnl_allennlp.verifying.judged_pairs import PairProver
from nnl_allennlp.verifying.pipeline import DocumentProver, Question

_ROWS_AT_ONCE = 256
_CLAIMS_AT_ONCE = 8  # few, so that a progress bar moves
_REMEMBERED_SOURCES = 8
_DEFAULT = "default"

_Path = str | os.PathLike[str]
_Item = TypeVar("_Item")
_Premises = str | Sequence[str]


class Reasoner:
    """Decides whether premises entail a hypothesis, and shows why. Threads may share one.

    `judge` is the name or folder of an NLI model, any object with a `judge(pairs)` method, or None
    for the rules alone. `lexicon` is a file of term, relation, term, or a list of such entries.
    """

    def __init__(
        self,
        judge: _Path | PairJudge | None = _DEFAULT,
        lexicon: _Path | TermLexicon | Iterable[Sequence[str]] | None = None,
        cuda_device: int = -1,
    ) -> None:
        self.format = PairFormat(several_premises=True)
        self._lexicons = () if lexicon is None else (load_lexicon(lexicon),)
        pairs = PairProver(
            SentenceMarker(), None if judge is None else RememberingJudge(_load(judge, cuda_device))
        )
        self._prover = DocumentProver(pairs, pairs.prove if pairs.judge else None, pairs.judge)
        self._source = lru_cache(_REMEMBERED_SOURCES)(partial(Source, marker=pairs.sentences))
        self._turn = threading.Lock()  # a judge's tokeniser serves one thread at a time

    def prove(self, premise: _Premises, hypothesis: str) -> dict[str, Any]:
        """`premise` is a sentence, a passage or a list of sentences. Bad input raises."""
        question = self._question(Row(1, {"premise": premise, "hypothesis": hypothesis}))
        return Prediction(self._answer([question])[0])

    def prove_all(self, rows: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
        """An answer for each row, in order. A bad row gives `{"error": ...}` in its place."""
        for batch in _batches(rows, _ROWS_AT_ONCE):
            yield from self.predict_rows([_row(row) for row in batch])

    def predict_rows(self, rows: Sequence[Row], lexicon: Any = None) -> list[dict[str, Any]]:
        """`prove_all` for the rows of a file, as `format` reads them."""
        shared = load_lexicon(lexicon) if lexicon else None
        answers = self._answer_each(rows, partial(self._question, shared=shared))
        return [_shown(request_id(r), answer) for r, answer in zip(rows, answers, strict=True)]

    def verify(self, source: _Premises, text: str) -> list[dict[str, Any]]:
        """An answer for each sentence of `text`. Its `claim` says which."""
        return list(self.verify_each(source, text))

    def verify_each(self, source: _Premises, text: str) -> Iterator[dict[str, Any]]:
        """The answers of `verify`, as they are found."""
        if not isinstance(text, str):
            raise InputError(f"the text to verify is {json_type(text)}, not a string")
        check_size([text], "text to verify")
        if not (spans := split_sentences(text)):
            raise InputError("the text to verify has no words; give a sentence")
        joined, premises, raw = read_premise(source)
        premise = self._source(premises or raw or joined)
        claims = [{"index": i, "span": [a, b], "text": text[a:b]} for i, (a, b) in enumerate(spans)]
        before: deque[str] = deque(maxlen=REACH)

        def question(claim: dict[str, Any]) -> Question:
            sentence = clean_sentence(claim["text"], "claim")
            self._prover.check_claim(sentence, "claim")
            asked = Question(premise, sentence, self._lexicons, tuple(before), always_cites=True)
            before.append(sentence)
            return asked

        for batch in _batches(claims, _CLAIMS_AT_ONCE):
            answers = self._answer_each(batch, question)
            yield from (_shown({"claim": c}, a) for c, a in zip(batch, answers, strict=True))

    def _question(self, row: Row, shared: TermLexicon | None = None) -> Question:
        pair, given = self.format.pair(row), request_lexicons(row, shared) or ()
        source = self._source(pair.premises or pair.source or pair.premise)
        self._prover.check_claim(pair.hypothesis, "hypothesis")
        lexicons = given if isinstance(given, tuple) else (given,)
        return Question(source, pair.hypothesis, lexicons + self._lexicons)

    def _answer(self, questions: Sequence[Question]) -> list[dict[str, Any]]:
        with self._turn, collector_paused():
            return self._prover.prove(questions)

    def _answer_each(
        self, items: Sequence[_Item], read: Callable[[_Item], Question]
    ) -> list[dict[str, Any] | InputError]:
        """A bad item is found before the batch is begun, so that no work is done twice."""
        readings = [isolated(lambda one: [read(one[0])], [item])[0] for item in items]
        answers = iter(isolated(self._answer, [r for r in readings if isinstance(r, Question)]))
        return [next(answers) if isinstance(r, Question) else r for r in readings]


def _load(judge: _Path | PairJudge, cuda_device: int) -> PairJudge:
    if isinstance(judge, str | os.PathLike):
        from nnl_allennlp.judges.loading import DEFAULT_JUDGE, load_judge

        return load_judge(DEFAULT_JUDGE if judge == _DEFAULT else judge, cuda_device)
    if not callable(getattr(judge, "judge", None)):
        raise InputError(
            f"the judge is {judge!r}; give a model's name or folder, an object with a "
            "`judge(pairs)` method, or None"
        )
    return judge


def _batches(items: Iterable[Any], size: int) -> Iterator[list[Any]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _row(request: object) -> Row:
    return Row(1, request) if isinstance(request, Mapping) else Row(1, {}, not_an_object(request))


def _shown(name: dict[str, Any], answer: dict[str, Any] | InputError) -> dict[str, Any]:
    if isinstance(answer, InputError):
        return {**name, "error": str(answer)}
    return Prediction({**name, **answer})
