"""`Reasoner`: proofs with no training and no archive."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.prediction import Prediction
from nnl_allennlp.files.json_rows import not_an_object
from nnl_allennlp.files.lexicon import lexicon_entry, read_lexicon
from nnl_allennlp.files.pairs import Pair, PairFormat
from nnl_allennlp.files.row import Row
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.proving.pairs import PairProver

_BATCH_SIZE = 256


class Reasoner:
    """`lexicon` is a file of term, relation, term, or a list of such entries."""

    def __init__(
        self,
        judge: None = None,
        lexicon: str | os.PathLike[str] | Iterable[Sequence[str]] | None = None,
    ) -> None:
        is_path = isinstance(lexicon, str | os.PathLike)
        entries = read_lexicon(lexicon) if is_path else map(lexicon_entry, lexicon or ())  # type: ignore[arg-type]
        self._lexicons = [TermLexicon(entries)]
        self._pairs = PairProver(SentenceMarker(), judge)
        self._format = PairFormat()

    def prove(self, premise: str, hypothesis: str) -> dict[str, Any]:
        [answer] = self.prove_all([{"premise": premise, "hypothesis": hypothesis}])
        if "error" in answer:
            raise InputError(answer["error"])
        return answer

    def prove_all(self, rows: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
        """An answer for each row, in order. A bad row gives `{"error": ...}` in its place."""
        remaining = iter(rows)
        while batch := list(islice(remaining, _BATCH_SIZE)):
            read = [self._read(row) for row in batch]
            texts = [(pair.premise, pair.hypothesis) for pair in read if isinstance(pair, Pair)]
            answers = iter(self._pairs.prove(texts, self._lexicons))
            yield from (Prediction(next(answers)) if isinstance(p, Pair) else p for p in read)

    def _read(self, row: object) -> Pair | dict[str, Any]:
        if not isinstance(row, Mapping):
            return {"error": not_an_object(row)}
        try:
            pair = self._format.pair(Row(1, row))
            for role in ("premise", "hypothesis"):
                self._pairs.sentences.check_length(getattr(pair, role), role)
                self._pairs.sentences.check_words(getattr(pair, role), role)
        except InputError as error:
            return {"error": str(error)}
        return pair
