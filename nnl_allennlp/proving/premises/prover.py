"""Answers a claim from a source, with any prover of pairs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.logic.answer import STATUSES
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.proving.premises.source import Source


class DocumentProver:
    def __init__(self, pairs: PairProver) -> None:
        self._pairs = pairs

    def prove(
        self, questions: Sequence[tuple[Source, str]], lexicons: Sequence[TermLexicon] = ()
    ) -> list[dict[str, Any]]:
        picks = [
            [0] if s.is_one_sentence else s.index.rank(s.index.weights(claim), 3) or [0]
            for s, claim in questions
        ]
        texts = [
            (s.sentences[p], c) for (s, c), ps in zip(questions, picks, strict=True) for p in ps
        ]
        found = iter(self._pairs.prove(texts, lexicons))
        answers = []
        for (source, _), positions in zip(questions, picks, strict=True):
            tried = [(position, next(found)) for position in positions]
            position, answer = min(tried, key=lambda item: STATUSES.index(item[1]["status"]))
            if not source.is_one_sentence:
                answer["evidence"] = source.cite([position])
            if source.warnings:
                answer["warnings"] = list(source.warnings)
            answers.append(answer)
        return answers
