"""Takes questions in batches, so that one that fails costs no other its answer."""

from __future__ import annotations

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar

from nnl_allennlp.errors import InputError, MissingResourceError
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.proving.premises.prover import DocumentProver
from nnl_allennlp.proving.premises.source import Source

logger = logging.getLogger(__name__)

_REMEMBERED_SOURCES = 8

_Item = TypeVar("_Item")


class Question(NamedTuple):
    source: Source
    claim: str
    lexicons: tuple[TermLexicon, ...] = ()
    always_cites: bool = False  # even a source of one sentence


class Questions:
    def __init__(self, pairs: PairProver) -> None:
        self._sentences = pairs.sentences
        self._prover = DocumentProver(pairs)
        self._lock = threading.Lock()  # a judge's tokeniser serves one thread at a time
        self.source = lru_cache(_REMEMBERED_SOURCES)(partial(Source, marker=pairs.sentences))

    def ask(
        self,
        source: Source,
        claim: str,
        lexicons: Sequence[TermLexicon],
        always_cites: bool = False,
    ) -> Question:
        self._sentences.check_length(claim, "hypothesis")
        self._sentences.check_words(claim, "hypothesis")
        return Question(source, claim, tuple(lexicons), always_cites)

    def answer(self, questions: Sequence[Question]) -> list[dict[str, Any]]:
        groups = defaultdict(list)
        for index, question in enumerate(questions):
            groups[question.lexicons].append(index)
        answers: dict[int, dict[str, Any]] = {}
        with self._lock:
            for lexicons, indexes in groups.items():
                found = self._prover.prove([questions[i][:2] for i in indexes], lexicons)
                answers.update(zip(indexes, found, strict=True))
        for index, question in enumerate(questions):
            if question.always_cites:
                answers[index].setdefault("evidence", question.source.cite([0]))
        return [answers[index] for index in range(len(questions))]

    def answer_each(
        self, items: Sequence[_Item], read: Callable[[_Item], Question]
    ) -> list[dict[str, Any]]:
        """The answer to each item's question, or `{"error": ...}` in its place."""
        readings = [_attempt(read, item) for item in items]
        answers = iter(self._answer_apart([r for r in readings if isinstance(r, Question)]))
        return [next(answers) if isinstance(r, Question) else _error(r) for r in readings]

    def _answer_apart(self, questions: list[Question]) -> list[dict[str, Any]]:
        answers = _attempt(self.answer, questions)
        if not isinstance(answers, Exception):
            return answers
        if len(questions) == 1:
            return [_error(answers)]
        middle = len(questions) // 2
        return self._answer_apart(questions[:middle]) + self._answer_apart(questions[middle:])


def _attempt(function: Callable[[_Item], Any], argument: _Item) -> Any:
    try:
        return function(argument)
    except MissingResourceError:  # no row is to blame
        raise
    except Exception as error:
        return error


def _error(error: Exception) -> dict[str, Any]:
    if isinstance(error, InputError):
        return {"error": str(error)}
    logger.debug("A row could not be answered", exc_info=error)
    return {"error": f"the prover failed on this row ({type(error).__name__}: {error})"}
