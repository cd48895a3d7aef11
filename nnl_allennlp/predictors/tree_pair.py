"""The predictor of `nnl_tree_pair`."""

from __future__ import annotations

from typing import Any

from allennlp.data import Instance
from allennlp.predictors import Predictor

from nnl_allennlp.dataset_readers.bracketed import gold_fields
from nnl_allennlp.logic.relations import LABELS, RELATIONS
from nnl_allennlp.predictors.pairs import PairPredictor


@Predictor.register("nnl_tree_pair")
class TreePairPredictor(PairPredictor):
    """The `nnl` predictor's input and errors. An answer has both trees, and no proof."""

    def predictions_to_labeled_instances(
        self, instance: Instance, outputs: dict[str, Any]
    ) -> list[Instance]:
        label = LABELS[int(outputs["label_probs"].argmax())]
        if "relation_probs" in outputs:
            label = RELATIONS[int(outputs["relation_probs"].argmax())].key
        return [Instance({**instance.duplicate().fields, **gold_fields(label)})]
