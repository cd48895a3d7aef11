"""Reads labelled pairs and answers for the scorer, through the provers and the judge."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Optional

import numpy
from allennlp.common import FromParams
from allennlp.data import DatasetReader, Instance
from more_itertools import chunked

from nnl_allennlp import __version__
from nnl_allennlp.dataset_readers.cases_field import CasesField, Measured
from nnl_allennlp.dataset_readers.labelled_rows import (
    ENTAILED,
    NOT_ENTAILED,
    LabelledRow,
    prepare_rows,
    read_labelled,
    unrelated,
)
from nnl_allennlp.dataset_readers.numpy_field import NumpyField
from nnl_allennlp.files.text import split_paths
from nnl_allennlp.judges.loading import judge_name, load_judge
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.storage.disk_cache import DiskCache
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.weighing import weigh
from nnl_allennlp.scoring.weights import NO_JUDGE
from nnl_allennlp.verifying.pipeline import Pipeline

_ROWS_AT_ONCE = 32


@dataclass(frozen=True)
class Sample(FromParams):
    """A file's first `rows`, each with this `weight`, times `unsupported` if it is not entailed.

    The first `unrelated` rows also swap their claims, which makes as many neutral pairs.
    """

    rows: Optional[int] = None
    weight: float = 1.0
    unsupported: float = 1.0
    unrelated: int = 0


@DatasetReader.register("nnl_scorer_rows")
class ScorerRowsReader(DatasetReader):
    """An instance for each pair or answer, or for each claim of an answer that has marked spans.

    What the provers settle teaches the scorer nothing, and is left out.

    # Parameters

    judge : `str`
        As for `nnl --judge`: `default`, `small`, `none`, a name on the hub or a folder.
    samples : `dict[str, Sample]`, optional
        For the name of a file, without its ending, how much of it to read and what that weighs.
    cache : `str`, optional
        A folder that keeps each row's features, though not its text, for later runs.
    columns, label_map : `dict[str, str]`, optional
        Your own names for the columns and the labels.
    """

    def __init__(
        self,
        judge: str = "default",
        cuda_device: int = -1,
        samples: Optional[dict[str, Sample]] = None,
        cache: Optional[str] = None,
        columns: Optional[dict[str, str]] = None,
        label_map: Optional[dict[str, str]] = None,
        max_instances: Optional[int] = None,
    ) -> None:
        super().__init__(max_instances)
        self._given_judge, self._cuda_device = judge, cuda_device
        self._judge_name = NO_JUDGE if judge == NO_JUDGE else judge_name(judge)
        self._samples = samples or {}
        version = f"features {__version__} {self._judge_name}"
        self.cache = DiskCache(Path(cache), version) if cache else None
        self._format = columns, label_map

    def _read(self, file_path: str) -> Iterator[Instance]:
        for path in split_paths(file_path):
            for row, cases in self.measured_rows(path):
                yield from self.instances(row, cases, self.sample_of(path))

    def sample_of(self, path: str) -> Sample:
        return self._samples.get(Path(path).stem, Sample())

    def measured_rows(self, path: str) -> Iterator[tuple[LabelledRow, list[Measured]]]:
        """Each row of the file's sample, with what the scorer sees of each of its sentences."""
        sample = self.sample_of(path)
        rows = list(islice(read_labelled(path, *self._format), sample.rows))
        for batch in chunked([*rows, *unrelated(rows[: sample.unrelated])], _ROWS_AT_ONCE):
            keys = list(map(cache_key, batch))
            stored = self.cache.get(keys) if self.cache else {}
            new = {key: row for key, row in zip(keys, batch, strict=True) if key not in stored}
            measured = map(json.dumps, self._measure([*new.values()]))
            fresh = dict(zip(new, map(str.encode, measured), strict=True))
            if self.cache and fresh:
                self.cache.put(fresh)
            for key, row in zip(keys, batch, strict=True):
                yield row, [Measured(*case) for case in json.loads((stored | fresh)[key])]

    def instances(
        self, row: LabelledRow, cases: Sequence[Measured], sample: Sample
    ) -> Iterator[Instance]:
        for own, gold in _lessons(row, cases):
            weight = sample.weight * (1.0 if gold == ENTAILED else sample.unsupported)
            yield self.text_to_instance(own, gold, weight)

    def text_to_instance(  # type: ignore[override]
        self, cases: Sequence[Measured], gold: Sequence[str], weight: float = 1.0
    ) -> Instance:
        is_right = numpy.array([label in gold for label in LABELS], numpy.float32)
        return Instance(
            {
                "cases": CasesField(cases, self._judge_name),
                "gold": NumpyField(is_right),
                "weight": NumpyField(numpy.array(weight, numpy.float32)),
            }
        )

    def _measure(self, rows: Sequence[LabelledRow]) -> Iterator[list[Measured]]:
        if not rows:
            return
        prepared = prepare_rows(rows, self._pipeline)
        cases = [each for own in prepared for _, each in own if isinstance(each, Case)]
        weighed = {each.case: each for each in weigh(cases, self._judge, self._pipeline.marker)}
        for own in prepared:
            yield [
                Measured(weighed[each].features, weighed[each].labels, span)
                if isinstance(each, Case)
                else Measured({}, (each.label,), span)
                for span, each in own
            ]

    @cached_property
    def _pipeline(self) -> Pipeline:
        return Pipeline(SentenceMarker(), decide=lambda cases: [])

    @cached_property
    def _judge(self) -> Optional[PairJudge]:
        is_wanted = self._judge_name != NO_JUDGE
        return load_judge(self._given_judge, self._cuda_device) if is_wanted else None


def cache_key(row: LabelledRow) -> str:
    return json.dumps(row.request, default=str)


def _lessons(
    row: LabelledRow, cases: Sequence[Measured]
) -> Iterator[tuple[Sequence[Measured], tuple[str, ...]]]:
    """The groups of cases that share a label, if the scorer's choices can get that label right."""
    groups = [(cases, row.gold)]
    if row.is_answer and (row.spans or row.gold == ENTAILED):
        groups = [
            ([c], NOT_ENTAILED if _is_marked(c, row.spans or ()) else ENTAILED) for c in cases
        ]
    for own, gold in groups:
        unsettled = [case for case in own if case.features]
        reached = [not set(gold).isdisjoint(case.labels) for case in unsettled]
        may_hold = all("entailment" in case.labels for case in own)
        if any(reached) and (may_hold or gold == ("contradiction",) or len(own) == 1):
            yield unsettled, gold


def _is_marked(case: Measured, spans: Iterable[Sequence[int]]) -> bool:
    return any(start < case.span[1] and case.span[0] < end for start, end in spans)
