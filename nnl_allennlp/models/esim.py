"""ESIM (Chen et al. 2017): the baseline of Feng et al. 2020, and their hard aligner."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Any, Optional, cast

import torch
from allennlp.common.checks import check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import FeedForward, InputVariationalDropout, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from allennlp.nn.util import masked_max, masked_mean

from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.models.pair_model import Metadata, PairModel
from nnl_allennlp.modules.alignment import EncodedPair, PairEncoder


@Model.register("nnl_esim")
class Esim(PairModel):
    """Compares each token with its aligned content, encodes the comparisons and pools them."""

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        projection: FeedForward,
        inference_encoder: Seq2SeqEncoder,
        output_feedforward: FeedForward,
        dropout: float = 0.0,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        for source, target, factor, names in (
            (encoder, projection, 4, ("4 x encoder", "projection")),
            (projection, inference_encoder, 1, ("projection", "inference_encoder")),
            (inference_encoder, output_feedforward, 4, ("4 x inference_encoder", "feedforward")),
        ):
            check_dimensions_match(
                factor * source.get_output_dim(),
                target.get_input_dim(),
                f"{names[0]} output dim",
                f"{names[1]} input dim",
            )
        self.pair_encoder = PairEncoder(text_field_embedder, encoder, dropout)
        self._projection = projection
        self._sequence_dropout = InputVariationalDropout(dropout)
        self._inference_encoder = inference_encoder
        self._classifier = torch.nn.Sequential(
            torch.nn.Dropout(dropout),
            output_feedforward,
            torch.nn.Linear(output_feedforward.get_output_dim(), len(LABELS)),
        )
        if initializer:
            initializer(self)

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
        pair = self.pair_encoder(premise, hypothesis)
        pooled = torch.cat([self._compare(pair.swapped()), self._compare(pair)], dim=-1)
        label_probs = self._classifier(pooled).softmax(-1)
        return self.classify(label_probs, metadata, label, two_way, weight)

    def _compare(self, pair: EncodedPair) -> torch.Tensor:
        """(batch, 2 x dim): the hypothesis in the light of the premise."""
        tokens, aligned = pair.hypothesis, pair.attention() @ pair.premise
        features = torch.cat([tokens, aligned, tokens - aligned, tokens * aligned], dim=-1)
        projected = self._sequence_dropout(self._projection(features))
        composed = self._inference_encoder(projected, pair.hypothesis_mask)
        mask = cast(torch.BoolTensor, pair.hypothesis_mask.unsqueeze(-1))
        return torch.cat([masked_mean(composed, mask, 1), masked_max(composed, mask, 1)], dim=-1)
