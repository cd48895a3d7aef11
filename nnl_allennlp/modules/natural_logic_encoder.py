"""Natural logic aggregation as a part for other people's models."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Optional

import torch
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.modules import Seq2VecEncoder

from nnl_allennlp.modules.aggregators import Aggregator, SequentialAggregator


@Seq2VecEncoder.register("natural_logic")
class NaturalLogicEncoder(Seq2VecEncoder):
    """Gives each token a distribution over the seven relations, and joins them into seven scores.

    The tokens' vectors are the aggregator's context too. Tokens start out near equivalence, by
    `equivalence_bias`, since a long join of anything else is independence whatever the input.
    """

    def __init__(
        self, input_dim: int, aggregator: Optional[Aggregator] = None, equivalence_bias: float = 4.0
    ) -> None:
        super().__init__()
        self._aggregator = aggregator or SequentialAggregator()
        if self._aggregator.needs_tree():
            raise ConfigurationError(
                "A Seq2VecEncoder is given no trees. Use the sequential aggregator, "
                "or memory in sequential order."
            )
        context_dim = self._aggregator.get_context_dim() or input_dim
        check_dimensions_match(input_dim, context_dim, "input_dim", "aggregator's context_dim")
        self._relations = torch.nn.Linear(input_dim, self._aggregator.get_input_dim())
        torch.nn.init.constant_(self._relations.bias[:1], equivalence_bias)

    def get_input_dim(self) -> int:
        return self._relations.in_features

    def get_output_dim(self) -> int:
        return self._aggregator.get_output_dim()

    def forward(self, tokens: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        if mask is None:
            mask = torch.ones_like(tokens[:, :, 0], dtype=torch.bool)
        return self._aggregator(self._relations(tokens).softmax(-1), mask.bool(), tokens)
