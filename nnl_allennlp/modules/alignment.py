"""Encoding a pair of sentences and aligning them by cross-attention (section 4.1)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from allennlp.common.checks import check_dimensions_match
from allennlp.data import TextFieldTensors
from allennlp.modules import InputVariationalDropout, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn.util import get_text_field_mask


@dataclass(frozen=True)
class EncodedPair:
    premise: torch.Tensor  # (batch, premise tokens, dim)
    premise_mask: torch.Tensor
    hypothesis: torch.Tensor  # (batch, hypothesis tokens, dim)
    hypothesis_mask: torch.Tensor

    def attention(self, prior: torch.Tensor | float = 0.0) -> torch.Tensor:
        """(batch, hypothesis tokens, premise tokens): each row a distribution over the premise."""
        similarity = self.hypothesis @ self.premise.transpose(1, 2) + prior
        return similarity.masked_fill(~self.premise_mask.unsqueeze(1), -torch.inf).softmax(-1)

    def swapped(self) -> EncodedPair:
        return EncodedPair(self.hypothesis, self.hypothesis_mask, self.premise, self.premise_mask)

    def to_json(self) -> dict[str, list]:
        """For `Predictor.capture_model_internals`."""
        return {name: tensor.tolist() for name, tensor in vars(self).items()}


class PairEncoder(torch.nn.Module):
    """Embeds and encodes each sentence on its own, with the same weights."""

    def __init__(
        self, embedder: TextFieldEmbedder, encoder: Seq2SeqEncoder, dropout: float = 0.0
    ) -> None:
        super().__init__()
        check_dimensions_match(
            embedder.get_output_dim(), encoder.get_input_dim(), "embedding dim", "encoder input dim"
        )
        self._embedder = embedder
        self._dropout = InputVariationalDropout(dropout)
        self._encoder = encoder

    def forward(self, premise: TextFieldTensors, hypothesis: TextFieldTensors) -> EncodedPair:
        return EncodedPair(*self._encode(premise), *self._encode(hypothesis))

    def _encode(self, text: TextFieldTensors) -> tuple[torch.Tensor, torch.Tensor]:
        mask = get_text_field_mask(text)
        return self._encoder(self._dropout(self._embedder(text)), mask), mask


def same_words(
    premises: Sequence[Sequence[str]], hypotheses: Sequence[Sequence[str]], pair: EncodedPair
) -> torch.Tensor:
    """(batch, hypothesis tokens, premise tokens): true where two words differ at most in case."""
    premise = _word_types(premises, pair.premise_mask).unsqueeze(1)
    hypothesis = _word_types(hypotheses, pair.hypothesis_mask).unsqueeze(2)
    return (premise == hypothesis) & pair.premise_mask.unsqueeze(1)


def new_words(same: torch.Tensor, pair: EncodedPair) -> torch.Tensor:
    """From `same_words`, and of its shape: true where each word is in its own sentence alone."""
    same = same & pair.hypothesis_mask.unsqueeze(2)
    return ~same.any(2, keepdim=True) & ~same.any(1, keepdim=True)


def _word_types(sentences: Sequence[Sequence[str]], mask: torch.Tensor) -> torch.Tensor:
    # Vocabulary indexes will not do, since all unknown words share one.
    hashes = [hash(word.lower()) for words in sentences for word in words]
    types = torch.tensor(hashes, device=mask.device)
    return types.new_zeros(mask.shape).masked_scatter_(mask, types)
