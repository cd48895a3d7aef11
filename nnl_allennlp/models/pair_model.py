"""What the models of sentence pairs share: the loss, the metrics and the prediction."""

from typing import Any

import torch
from allennlp.data import Vocabulary

from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.answer import LIKELY, UNPROVED
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.metrics.pair_metrics import PairMetrics
from nnl_allennlp.models.base import BaseModel
from nnl_allennlp.modules.labels import label_loss
from nnl_allennlp.modules.probabilities import require_distributions

Metadata = list[dict[str, Any]]

_ONLY_A_PROVER = (
    "A network reads a premise as one text, so it cannot be trained on a longer one, and only "
    "`nnl_prover` can answer from one, sentence by sentence."
)


class PairModel(BaseModel):
    """Classifies the instances of `nnl_pairs`. A prediction has no proof unless one is added."""

    def __init__(self, vocab: Vocabulary, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        self._metrics = PairMetrics()

    def classify(
        self,
        label_probs: torch.Tensor,
        metadata: Metadata,
        label: torch.Tensor | None = None,
        two_way: torch.Tensor | None = None,
        weight: torch.Tensor | None = None,
        proofs: list[list[dict[str, Any]]] | None = None,
    ) -> dict[str, Any]:
        """What `forward` returns, from (batch, 3) probabilities in the order of `LABELS`.

        With a `label` it holds the loss, and the metrics count the batch.
        """
        require_distributions(label_probs, "label_probs")
        for row in metadata or ():
            if row.get("too_long") and "conclusion" not in row:
                raise InputError(f"{row['too_long']}. {_ONLY_A_PROVER}")
        output = {"label_probs": label_probs, "metadata": metadata}
        if label is not None:
            if weight is None:
                weight = torch.ones_like(label_probs[:, 0])
            output["loss"] = label_loss(label_probs, label, two_way, weight)
            self._metrics(label_probs.detach(), label, weight, metadata, proofs)
        return output

    def make_output_human_readable(self, output_dict: dict[str, Any]) -> dict[str, Any]:
        pairs = zip(output_dict["label_probs"].tolist(), output_dict.pop("metadata"), strict=True)
        output_dict["prediction"] = [_prediction(*pair) for pair in pairs]
        return output_dict

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return self._metrics.get_metrics(reset)


def _prediction(probabilities: list[float], metadata: dict[str, Any]) -> dict[str, Any]:
    label = LABELS[probabilities.index(max(probabilities))]
    prediction = {
        "label": label,
        "status": UNPROVED if label == "neutral" else LIKELY,
        "assumptions": [],
        "label_probs": dict(zip(LABELS, probabilities, strict=True)),
    }
    for side in ("premise", "hypothesis"):
        prediction[f"{side}_tokens"] = list(metadata[side].words)
        prediction[f"{side}_polarity"] = [mark.polarity for mark in metadata[side].signatures]
    return prediction
