"""Composition functions: the vector of a phrase from those of its two parts."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Optional

import torch
from allennlp.common import Registrable
from allennlp.nn import Activation
from torch import Tensor

from nnl_allennlp.modules.pair_layer import PairLayer
from nnl_allennlp.modules.tree_fold import tanh_roots
from nnl_allennlp.modules.tree_levels import TreeLevels


class Composition(torch.nn.Module, Registrable):
    """`forward` maps children (nodes, 2, dim), the left one first, to parents (nodes, dim)."""

    default_implementation = "ntn"

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, children: Tensor) -> Tensor:
        raise NotImplementedError

    def roots(self, levels: TreeLevels, leaves: Tensor) -> Tensor:
        """(batch, tokens, dim) -> (batch, dim), with one call of `forward` for each level."""
        return levels.roots(leaves, lambda children, _: self(children))


@Composition.register("sum")
class SumComposition(Composition):
    """`left + right`: a bag of words, whatever the tree."""

    def forward(self, children: Tensor) -> Tensor:
        return children.sum(1)


@Composition.register("nn")
class NnComposition(Composition):
    """`f(M [left; right] + b)`, the TreeRNN. The activation `f` is tanh by default."""

    _has_tensor = False

    def __init__(self, dim: int, activation: Optional[Activation] = None) -> None:
        super().__init__(dim)
        self.layer = PairLayer(dim, dim, self._has_tensor)
        self._activation = activation or torch.nn.Tanh()

    def forward(self, children: Tensor) -> Tensor:
        return self._activation(self.layer(children))

    def roots(self, levels: TreeLevels, leaves: Tensor) -> Tensor:
        plain = type(self).forward is NnComposition.forward and not torch.is_autocast_enabled()
        if plain and isinstance(self._activation, torch.nn.Tanh):
            return tanh_roots(levels, leaves, self.layer)
        return super().roots(levels, leaves)


@Composition.register("ntn")
class NtnComposition(NnComposition):
    """`f(left T right + M [left; right] + b)`, the TreeRNTN."""

    _has_tensor = True
