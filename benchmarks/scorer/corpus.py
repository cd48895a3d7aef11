"""The rows that a config fits the scorer on, measured once, and fits on parts of them."""

from __future__ import annotations

import json
import random
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast
from zlib import crc32

from allennlp.common import Params
from allennlp.common.util import prepare_environment
from allennlp.data import DatasetReader, Vocabulary
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models import Model
from allennlp.training import Trainer

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp.dataset_readers.cases_field import Measured
from nnl_allennlp.dataset_readers.labelled_rows import LabelledRow
from nnl_allennlp.dataset_readers.scorer_rows import Sample, ScorerRowsReader
from nnl_allennlp.files.text import split_paths
from nnl_allennlp.models.scorer import ScorerModel
from nnl_allennlp.scoring.weights import Scorer

UNRELATED = "unrelated pairs"


class Example(NamedTuple):
    set: str
    row: LabelledRow
    cases: Sequence[Measured]
    sample: Sample

    def fold(self, folds: int) -> int:
        """Rows with one source are in one fold."""
        return crc32(json.dumps(self.row.source).encode()) % folds


class Corpus:
    def __init__(self, config: Params) -> None:
        self._config = config
        reader = DatasetReader.from_params(config.duplicate()["dataset_reader"])
        self._reader = cast(ScorerRowsReader, reader)

    def read(self, paths: str) -> Iterator[Example]:
        for path in split_paths(paths):
            sample = self._reader.sample_of(path)
            for row, cases in self._reader.measured_rows(path):
                yield Example(UNRELATED if row.is_swapped else Path(path).stem, row, cases, sample)

    def fit(self, examples: Sequence[Example]) -> Scorer:
        """As `allennlp train` would on these rows."""
        config = self._config.duplicate()
        prepare_environment(config)
        instances = [i for e in examples for i in self._reader.instances(e.row, e.cases, e.sample)]
        vocab = Vocabulary.from_instances(instances)
        model = cast(ScorerModel, Model.from_params(config["model"], vocab=vocab))
        loader = _Batches(instances, config["data_loader"]["batch_size"], shuffle=True, vocab=vocab)
        settings = config["trainer"]
        settings["checkpointer"] = None
        with tempfile.TemporaryDirectory() as folder:
            parts: dict[str, Any] = {"model": model, "data_loader": loader}
            Trainer.from_params(settings, serialization_dir=folder, **parts).train()
        return model.scorer()


class _Batches(SimpleDataLoader):
    """Builds its batches once, as the config's loader does."""

    _built: list | None = None

    def __iter__(self) -> Iterator:
        self._built = self._built or list(super().__iter__())
        return iter(random.sample(self._built, len(self._built)))
