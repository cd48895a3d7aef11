"""Lets a trained prover answer from passages and lists of premises, by `Reasoner`'s pipeline."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import torch
from allennlp.data import Instance

from nnl_allennlp.dataset_readers.pair_instances import pair_instance
from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.pairs import Pair
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.logic.spelling import spells
from nnl_allennlp.models.pair_model import Metadata
from nnl_allennlp.models.stored_judge import StoredJudge
from nnl_allennlp.proving.premises.premises import Premises
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.deciding import Decider
from nnl_allennlp.scoring.weights import load_scorer
from nnl_allennlp.verifying.pipeline import Decide, Pipeline, uncited
from nnl_allennlp.verifying.query import Query

Conclusions = dict[int, Conclusion]  # by row


@dataclass(frozen=True)
class Passages:
    """With a judge, the scorer decides what no prover does. Without one, the network may."""

    judge: StoredJudge | None
    lexicons: Callable[[Mapping[str, Any]], Sequence[TermLexicon]]
    ask_network: Callable[[list[Instance]], list[Conclusion]]

    def answer(self, metadata: Metadata) -> Conclusions:
        """For the rows that have several sentences on a side."""
        rows = {index: row for index, row in enumerate(metadata) if row.get("passage")}
        if not rows:
            return {}
        first = rows[min(rows)]
        decide = self._scorer(first["marker"])
        if not self.judge:
            decide = partial(self._by_network, first, decide)
        queries = [self._query(row, row["passage"]) for row in rows.values()]
        return dict(zip(rows, Pipeline(first["marker"], decide).prove(queries), strict=True))

    def prove_further(self, metadata: Metadata) -> Conclusions:
        """For pairs that only chaining or splitting proves. A row keeps it for later epochs."""
        queries = {}
        for index, row in enumerate(metadata):
            is_open = not (row.get("passage") or row.get("is_proved") or "further" in row)
            if is_open and row.get("marker"):
                with suppress(InputError):  # a premise with no words
                    queries[index] = self._query(row, str(row["premise"].sentence))
        if queries:
            marker = metadata[min(queries)]["marker"]
            prepared = Pipeline(marker, self._scorer(marker)).prepare([*queries.values()])
            for index, found in zip(queries, prepared, strict=True):
                proved = found if isinstance(found, Conclusion) and found.is_proved else None
                metadata[index]["further"] = proved and uncited(proved)
        return {index: row["further"] for index, row in enumerate(metadata) if row.get("further")}

    def _scorer(self, marker: SentenceMarker) -> Decide:
        scorer = load_scorer(None, self.judge.name if self.judge else None)
        return Decider(self.judge, scorer, marker).decide

    def _query(self, row: Mapping[str, Any], given: str | tuple[str, ...]) -> Query:
        claim = str(row["hypothesis"].sentence)
        return Query(_premises(given, row["marker"]), claim, tuple(self.lexicons(row)))

    def _by_network(
        self, row: Mapping[str, Any], otherwise: Decide, cases: Sequence[Case]
    ) -> list[Conclusion]:
        cited = {case: evidence for case in cases if (evidence := _plain_nearest(case))}
        guesses = self.ask_network([_instance(case, row) for case in cited]) if cited else []
        guessed = {
            case: replace(guess, evidence=(evidence,))
            for (case, evidence), guess in zip(cited.items(), guesses, strict=True)
        }
        others = iter(otherwise([case for case in cases if case not in guessed]))
        return [guessed.get(case) or next(others) for case in cases]


def without_passages(metadata: Metadata) -> Metadata:
    """The rows to plan. A passage gives way to its hypothesis, from which no edit is needed."""
    return [
        {**row, "premise": row["hypothesis"], "plan": [None]} if row.get("passage") else row
        for row in metadata
    ]


def overruled(
    label_probs: torch.Tensor, metadata: Metadata, conclusions: Conclusions
) -> tuple[torch.Tensor, Metadata]:
    """The probabilities and the rows, with these conclusions in place of the network's."""
    if not conclusions:
        return label_probs, metadata
    label_probs, metadata = label_probs.clone(), list(metadata)
    for index, found in conclusions.items():
        label_probs[index] = torch.tensor([found.label_probs[label] for label in LABELS])
        metadata[index] = {**metadata[index], "conclusion": found, "is_proved": found.is_proved}
    return label_probs, metadata


@lru_cache(maxsize=8)
def _premises(given: str | tuple[str, ...], marker: SentenceMarker) -> Premises:
    return Premises(read_source(given), marker)


def _plain_nearest(case: Case) -> Evidence | None:
    """The nearest sentence, if the source asserts it as written and no rule has a guess or a doubt.

    The network sees nothing but that sentence and the claim.
    """
    if case.guess or case.doubts or not case.direct:
        return None
    sentence = str(case.direct.premise.written.sentence)
    return next((e for e in case.evidence if e.is_asserted and spells(e.text, sentence)), None)


def _instance(case: Case, row: Mapping[str, Any]) -> Instance:
    assert case.direct
    sides = case.direct.premise.written, case.direct.hypothesis.written
    pair = Pair(str(sides[0].sentence), str(sides[1].sentence), lexicon=case.lexicons)
    instance: Any = pair_instance(pair, *sides, None, row["marker"])
    instance["metadata"].metadata.update(further=None, passage=None)
    for side in ("premise", "hypothesis"):
        instance[side].token_indexers = row["token_indexers"]
    return instance
