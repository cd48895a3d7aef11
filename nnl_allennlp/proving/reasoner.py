"""`Reasoner`: proofs with no training and no archive."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.prediction import Prediction
from nnl_allennlp.files.json_rows import json_type, not_an_object
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.pairs import PairFormat
from nnl_allennlp.files.requests import request_id, request_lexicon
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.sentences import clean_sentence, read_premise
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.proving.premises.questions import Question, Questions
from nnl_allennlp.proving.premises.source import check_size
from nnl_allennlp.proving.premises.splitting import split_sentences

_ROWS_AT_ONCE = 128
_CLAIMS_AT_ONCE = 8  # few, so that a progress bar moves
_DEFAULT = "default"

_Path = str | os.PathLike[str]
_Premises = str | Sequence[str]


class Reasoner:
    """Decides whether premises entail a hypothesis, and shows why. Threads may share one.

    `judge` is the name or folder of an NLI model, any object with a `judge(pairs)` method, or None
    for the rules alone. `lexicon` is a file of term, relation, term, or a list of such entries.
    """

    def __init__(
        self,
        judge: _Path | PairJudge | None = _DEFAULT,
        lexicon: _Path | Iterable[Sequence[str]] | None = None,
        cuda_device: int = -1,
    ) -> None:
        self.format = PairFormat(several_premises=True)
        self._lexicons = () if lexicon is None else (load_lexicon(lexicon),)
        self._questions = Questions(PairProver(SentenceMarker(), _load(judge, cuda_device)))

    def prove(self, premise: _Premises, hypothesis: str) -> dict[str, Any]:
        """`premise` is a sentence, a passage or a list of sentences. Bad input raises."""
        question = self._question(Row(1, {"premise": premise, "hypothesis": hypothesis}))
        [answer] = self._questions.answer([question])
        return Prediction(answer)

    def prove_all(self, rows: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
        """An answer for each row, in order. A bad row gives `{"error": ...}` in its place."""
        for batch in _batches(rows, _ROWS_AT_ONCE):
            yield from self.predict_rows([_row(row) for row in batch])

    def predict_rows(self, rows: Sequence[Row], lexicon: Any = None) -> list[dict[str, Any]]:
        """`prove_all` for the rows of a file, as `format` reads them."""
        shared = () if lexicon is None else (load_lexicon(lexicon),)
        answers = self._questions.answer_each(rows, lambda row: self._question(row, shared))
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
        premise = self._questions.source(premises or raw or joined)

        def question(claim: dict[str, Any]) -> Question:
            sentence = clean_sentence(claim["text"], "claim")
            return self._questions.ask(premise, sentence, self._lexicons, always_cites=True)

        claims = ({"index": i, "span": [a, b], "text": text[a:b]} for i, (a, b) in enumerate(spans))
        for batch in _batches(claims, _CLAIMS_AT_ONCE):
            answers = self._questions.answer_each(batch, question)
            yield from (_shown({"claim": c}, a) for c, a in zip(batch, answers, strict=True))

    def _question(self, row: Row, shared: tuple[Any, ...] = ()) -> Question:
        pair, own = self.format.pair(row), request_lexicon(row)
        lexicons = (*([load_lexicon(own)] if own else ()), *shared, *self._lexicons)
        source = self._questions.source(pair.premises or pair.source or pair.premise)
        return self._questions.ask(source, pair.hypothesis, lexicons)


def _load(judge: _Path | PairJudge | None, cuda_device: int) -> PairJudge | None:
    if isinstance(judge, str | os.PathLike):
        from nnl_allennlp.judges.loading import DEFAULT_JUDGE, load_judge

        return load_judge(DEFAULT_JUDGE if judge == _DEFAULT else judge, cuda_device)
    if judge is not None and not callable(getattr(judge, "judge", None)):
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


def _shown(name: dict[str, Any], answer: dict[str, Any]) -> dict[str, Any]:
    return name | answer if "error" in answer else Prediction(name | answer)
