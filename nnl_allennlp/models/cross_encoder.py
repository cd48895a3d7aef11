"""The BERT baseline: a transformer reads both sentences as one sequence."""

from typing import Any

import torch
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2VecEncoder, TextFieldEmbedder

from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.models.pair_model import Metadata, PairModel


@Model.register("nnl_cross_encoder")
class CrossEncoder(PairModel):
    """`basic_classifier` for `nnl_pairs`, with our two-way loss and metrics.

    The reader's one indexer is `pretrained_transformer_mismatched`, and the embedder of the same
    name is `pretrained_transformer`, of a model with BERT's two segments.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        seq2vec_encoder: Seq2VecEncoder,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        check_dimensions_match(
            text_field_embedder.get_output_dim(),
            seq2vec_encoder.get_input_dim(),
            "embedding dim",
            "seq2vec_encoder input dim",
        )
        self._embedder = text_field_embedder
        self._pooler = seq2vec_encoder
        self._classifier = torch.nn.Linear(seq2vec_encoder.get_output_dim(), len(LABELS))

    def forward(  # type: ignore[override]
        self,
        premise: TextFieldTensors,
        hypothesis: TextFieldTensors,
        metadata: Metadata,
        label: torch.Tensor | None = None,
        two_way: torch.Tensor | None = None,
        weight: torch.Tensor | None = None,
        **unused_fields: torch.Tensor,
    ) -> dict[str, Any]:
        name = next(iter(premise))
        if len(premise) != 1 or "wordpiece_mask" not in premise[name]:
            raise ConfigurationError(
                "nnl_cross_encoder needs one token indexer, pretrained_transformer_mismatched."
            )
        joined = join_wordpieces(premise[name], hypothesis[name])
        pooled = self._pooler(self._embedder({name: joined}), joined["mask"])
        return self.classify(self._classifier(pooled).softmax(-1), metadata, label, two_way, weight)


def join_wordpieces(
    first: dict[str, torch.Tensor], second: dict[str, torch.Tensor]
) -> dict[str, torch.Tensor]:
    """`[CLS] a [SEP]` and `[CLS] b [SEP]`, each padded, to `[CLS] a [SEP] b [SEP]`."""
    ids = torch.cat([first["token_ids"], second["token_ids"][:, 1:]], dim=1)
    mask = torch.cat([first["wordpiece_mask"], second["wordpiece_mask"][:, 1:]], dim=1)
    places = mask.long().sort(dim=1, descending=True, stable=True).indices
    places = places[:, : int(mask.sum(1).max())]  # the padding between the two moves to the end
    mask = mask.gather(1, places)
    return {
        "token_ids": ids.gather(1, places),
        "mask": mask,
        "type_ids": ((places >= first["token_ids"].size(1)) & mask).long(),
    }
