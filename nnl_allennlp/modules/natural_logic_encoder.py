"""Natural logic aggregation as a part for other people's models."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Optional

import torch
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.modules import Seq2VecEncoder

from nnl_allennlp.modules.aggregators import Aggregator, SequentialAggregator

_TREE_COLUMNS = 5


@Seq2VecEncoder.register("natural_logic")
class NaturalLogicEncoder(Seq2VecEncoder):
    """Gives each token a distribution over the seven relations, and joins them into seven scores.

    The tokens' vectors are the aggregator's context too. Tokens start out near equivalence, by
    `equivalence_bias`, since a long join of anything else is independence whatever the input.

    An aggregator that joins up a tree takes it from `forward`'s `tree`. A stock model passes none,
    so with `tree_in_input` the tree is the last five of the `input_dim` columns, as the `nnl_tree`
    token indexer gives it. The other columns are then the tokens' vectors.
    """

    def __init__(
        self,
        input_dim: int,
        aggregator: Optional[Aggregator] = None,
        equivalence_bias: float = 4.0,
        tree_in_input: bool = False,
    ) -> None:
        super().__init__()
        self._aggregator = aggregator or SequentialAggregator()
        self._input_dim, self._tree_in_input = input_dim, tree_in_input
        dim, name = input_dim, "input_dim"
        if tree_in_input:
            dim, name = input_dim - _TREE_COLUMNS, f"input_dim less the tree's {_TREE_COLUMNS}"
        context_dim = self._aggregator.get_context_dim() or dim
        check_dimensions_match(dim, context_dim, name, "aggregator's context_dim")
        self._relations = torch.nn.Linear(dim, self._aggregator.get_input_dim())
        torch.nn.init.constant_(self._relations.bias[:1], equivalence_bias)

    def get_input_dim(self) -> int:
        return self._input_dim

    def get_output_dim(self) -> int:
        return self._aggregator.get_output_dim()

    def forward(
        self,
        tokens: torch.Tensor,
        mask: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        if mask is None:
            mask = torch.ones_like(tokens[:, :, 0], dtype=torch.bool)
        if self._tree_in_input:
            tokens, tree = tokens[:, :, :-_TREE_COLUMNS], _tree(tokens[:, :, -_TREE_COLUMNS:], mask)
        if tree is None and self._aggregator.needs_tree():
            raise ConfigurationError(
                "The natural_logic encoder got no trees for its aggregator. Pass `tree`, or add "
                "the nnl_tree token indexer and set `tree_in_input`."
            )
        return self._aggregator(self._relations(tokens).softmax(-1), mask.bool(), tokens, tree)


def _tree(columns: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """(batch, tokens, 5) to (batch, merges, 5). A tree has a merge for each token but one."""
    table = columns.long()
    merges = (table[:, :, 2] > 0).sum(1)
    if (table != columns).any() or (merges != (mask.sum(1) - 1).clamp(min=0)).any():
        raise ConfigurationError(
            f"The last {_TREE_COLUMNS} columns of the natural_logic encoder's input are no tree. "
            "Give the nnl_tree indexer the name that sorts last and a pass_through embedder, "
            "and put no dropout or encoder between the embedder and this one."
        )
    return table[:, :-1]
