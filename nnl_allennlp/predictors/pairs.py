"""The `nnl` predictor: a pair in, a label and its proof out, or an error in their place."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from allennlp.common.util import JsonDict
from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor

from nnl_allennlp.collector import collector_paused
from nnl_allennlp.dataset_readers.pair_instances import label_fields
from nnl_allennlp.dataset_readers.pairs import PairsReader
from nnl_allennlp.errors import InputError, NnlError
from nnl_allennlp.explain.prediction import Prediction
from nnl_allennlp.files.isolation import isolated
from nnl_allennlp.files.json_rows import json_line_row, not_an_object
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.pairs import Pair
from nnl_allennlp.files.requests import request_id, request_lexicons
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import Line
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.logic.relations import LABELS

# A batch is padded to its longest sentence, and attention grows with the square of that.
_TOKENS_PER_BATCH = 8192
# Threads take turns at a model: its hooks, and a transformer's tokenizer, serve one at a time.
# The locks are kept here so that a predictor can still be copied and pickled.
_TURNS: WeakKeyDictionary[Model, threading.RLock] = WeakKeyDictionary()


class _BadLine(dict):
    """Takes an unreadable line through `allennlp predict`, which batches and prints it."""


@Predictor.register("nnl")
class PairPredictor(Predictor):
    """Takes `premise` and `hypothesis`, or `sentence1` and `sentence2`, with an optional `id` and
    `lexicon`. The `*_json` methods answer bad input with `{"error": ...}`; `predict` raises.
    Threads may share one predictor.
    """

    def __init__(self, model: Model, dataset_reader: DatasetReader, frozen: bool = True) -> None:
        if not isinstance(dataset_reader, PairsReader):
            raise InputError(
                f"the `nnl` predictor needs the `nnl_pairs` reader, but this archive has "
                f"{type(dataset_reader).__name__}; use `allennlp predict` with its own predictor"
            )
        super().__init__(model, dataset_reader, frozen)
        self._reader = dataset_reader
        self.format = dataset_reader.format

    def predict(self, premise: str, hypothesis: str, **keys: Any) -> JsonDict:
        prediction = self.predict_json({"premise": premise, "hypothesis": hypothesis, **keys})
        if "error" in prediction:
            raise InputError(prediction["error"])
        return prediction

    def load_line(self, line: str) -> JsonDict:
        row = json_line_row(Line(1, line))
        return _BadLine(error=row.problem) if row.problem else dict(row.cells)

    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        return self.predict_rows([_row(request) for request in inputs])

    @collector_paused()
    def predict_rows(self, rows: Sequence[Row], lexicon: Any = None) -> list[JsonDict]:
        """An answer for each row, in order.

        `lexicon` serves all of them. It is anything that `load_lexicon` takes, and what that
        returns costs nothing to pass again.
        """
        shared = load_lexicon(lexicon) if lexicon else None
        with self._turn():
            results = isolated(lambda part: self._predict_rows(part, shared), rows)
        return [
            {**request_id(row), "error": str(result)} if isinstance(result, InputError) else result
            for row, result in zip(rows, results, strict=True)
        ]

    def _predict_rows(
        self, rows: Sequence[Row], lexicon: TermLexicon | None
    ) -> list[JsonDict | InputError]:
        results: dict[int, JsonDict | InputError] = {}
        pairs, instances = {}, {}
        for index, row in enumerate(rows):
            try:
                pairs[index] = self._pair(row, lexicon)
            except InputError as error:
                results[index] = error
        made = self._reader.pairs_to_instances(list(pairs.values()))
        for index, result in zip(pairs, made, strict=True):
            if isinstance(result, InputError):
                results[index] = result
            else:
                instances[index] = result
        predictions = self.predict_batch_instance(list(instances.values()))
        results.update(zip(instances, predictions, strict=True))
        return [results[index] for index in range(len(rows))]

    def predict_instance(self, instance: Instance) -> JsonDict:
        return self.predict_batch_instance([instance])[0]

    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        predictions: dict[int, JsonDict | InputError] = {}
        with self._turn():
            for batch in _batches_by_length(instances):
                answers = isolated(self._forward, [instances[index] for index in batch])
                predictions.update(zip(batch, answers, strict=True))
        return [_answer(predictions[i], instance) for i, instance in enumerate(instances)]

    def _forward(self, instances: list[Instance]) -> list[JsonDict]:
        for instance in instances:
            self._reader.apply_token_indexers(instance)
        outputs: list[JsonDict] = self._model.forward_on_instances(instances)
        if "prediction" not in outputs[0]:
            raise NnlError(
                f"{type(self._model).__name__} gives no 'prediction', which the nnl predictor "
                "needs. Subclass PairModel or TokenModel (docs/reuse.md), or add that key in "
                "make_output_human_readable."
            )
        return [output["prediction"] for output in outputs]

    def _turn(self) -> AbstractContextManager[Any]:
        return _TURNS.setdefault(self._model, threading.RLock())

    def _pair(self, row: Row, lexicon: TermLexicon | None = None) -> Pair:
        return self.format.pair(row)._replace(lexicon=request_lexicons(row, lexicon))

    def _json_to_instance(self, json_dict: JsonDict) -> Instance:
        with self._turn():
            [result] = self._reader.pairs_to_instances([self._pair(_row(json_dict))])
        if isinstance(result, InputError):
            raise result
        return result

    def predictions_to_labeled_instances(
        self, instance: Instance, outputs: dict[str, Any]
    ) -> list[Instance]:
        """For the gradient interpreters, which explain the model's own answer."""
        label = LABELS[int(outputs["label_probs"].argmax())]
        return [Instance({**instance.duplicate().fields, **label_fields(label)})]

    def get_gradients(self, instances: list[Instance]) -> tuple[dict[str, Any], dict[str, Any]]:
        with self._turn():
            gradients, outputs = super().get_gradients(instances)
        if not any(gradient.any() for gradient in gradients.values()):
            warnings.warn(
                "No word vector affects this answer, as when rules and WordNet decide every step. "
                "The gradients are zero and a normalised saliency is NaN: read the proof instead.",
                stacklevel=2,
            )
        return gradients, outputs

    @contextmanager
    def capture_model_internals(self, module_regex: str = ".*") -> Iterator[dict]:
        with self._turn(), super().capture_model_internals(module_regex) as internals:
            yield internals


def _row(request: object) -> Row:
    if isinstance(request, _BadLine):
        return Row(1, {}, request["error"])
    return Row(1, request) if isinstance(request, dict) else Row(1, {}, not_an_object(request))


def _answer(prediction: JsonDict | InputError, instance: Instance) -> JsonDict:
    if isinstance(prediction, InputError):
        prediction = {"error": str(prediction)}
    identifier = instance["metadata"]["id"]  # type: ignore[index]
    answer = prediction if identifier is None else {"id": identifier, **prediction}
    return answer if "error" in answer else Prediction(answer)


def _batches_by_length(instances: Sequence[Instance]) -> list[list[int]]:
    lengths = [max(len(x["premise"]), len(x["hypothesis"])) for x in instances]
    batches: list[list[int]] = []
    for index in sorted(range(len(instances)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[index] > _TOKENS_PER_BATCH:
            batches.append([])
        batches[-1].append(index)
    return batches
