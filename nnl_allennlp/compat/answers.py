"""One answer for each row of the input, in its order, from `evaluate` and from `predict`.

Both commands go through the reader, which skips the rows that have no gold label.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Any

from allennlp.commands.predict import _PredictManager
from allennlp.common.util import lazy_groups_of
from allennlp.data import DataLoader
from allennlp.evaluation import SimpleEvaluator
from allennlp.evaluation.serializers.serializers import SimpleSerializer
from allennlp.models import Model
from allennlp.predictors import Predictor

from nnl_allennlp.dataset_readers.pairs import PairsReader
from nnl_allennlp.files.output import check_output, open_whole
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import split_paths
from nnl_allennlp.models.base import BaseModel
from nnl_allennlp.predictors.pairs import PairPredictor

_ROWS_AT_ONCE = 64

_evaluate = SimpleEvaluator.__call__
_get_instance_data = _PredictManager._get_instance_data
_predict_instances = _PredictManager._predict_instances
_capture_model_internals = Predictor.capture_model_internals


def _reads_rows(reader: object) -> bool:
    """False for others' readers, and for a subclass that reads files in a way of its own."""
    return isinstance(reader, PairsReader) and type(reader)._read is PairsReader._read


def _evaluate_and_answer(
    self: SimpleEvaluator,
    model: Model,
    data_loader: DataLoader,
    batch_weight_key: Any = None,
    metrics_output_file: Any = None,
    predictions_output_file: Any = None,
) -> dict[str, Any]:
    arguments = self, model, data_loader, batch_weight_key, metrics_output_file
    if not (
        predictions_output_file
        and isinstance(model, BaseModel)
        and _reads_rows(getattr(data_loader, "reader", None))
        and type(self.batch_serializer) is SimpleSerializer
    ):
        return _evaluate(*arguments, predictions_output_file)
    _write_answers(model, data_loader, predictions_output_file)
    return _evaluate(*arguments)


def _write_answers(model: BaseModel, loader: Any, path: str | PathLike[str]) -> None:
    check_output(path, split_paths(loader.data_path))
    predictor: Any = Predictor.by_name(model.default_predictor)(model, loader.reader)
    with open_whole(path) as file:
        for rows in lazy_groups_of(loader.reader.rows(loader.data_path), _ROWS_AT_ONCE):
            file.writelines(map(predictor.dump_line, predictor.predict_rows(rows)))


def _get_rows(self: _PredictManager) -> Iterator[Any]:
    reader: Any = self._dataset_reader
    is_ours = isinstance(self._predictor, PairPredictor) and _reads_rows(reader)
    if is_ours and self._input_file != "-":
        return reader.rows(self._input_file)
    return _get_instance_data(self)


def _predict_rows(self: _PredictManager, batch_data: list[Any]) -> Iterator[str]:
    if isinstance(self._predictor, PairPredictor) and isinstance(batch_data[0], Row):
        return map(self._predictor.dump_line, self._predictor.predict_rows(batch_data))
    return _predict_instances(self, batch_data)


@contextmanager
def _capture_and_always_unhook(self: Predictor, module_regex: str = ".*") -> Iterator[dict]:
    capture = _capture_model_internals(self, module_regex)
    results = capture.__enter__()
    try:
        yield results
    finally:  # told of an error, AllenNLP would leave its hooks on the model
        capture.__exit__(None, None, None)


def apply() -> None:
    SimpleEvaluator.__call__ = _evaluate_and_answer  # type: ignore[method-assign]
    _PredictManager._get_instance_data = _get_rows  # type: ignore[method-assign]
    _PredictManager._predict_instances = _predict_rows  # type: ignore[method-assign]
    Predictor.capture_model_internals = _capture_and_always_unhook  # type: ignore[method-assign]
