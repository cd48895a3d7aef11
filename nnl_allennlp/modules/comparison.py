"""Comparison layers: features of a sentence pair from the two sentence vectors."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Optional

import torch
from allennlp.common import Registrable
from allennlp.nn import Activation
from torch import Tensor

from nnl_allennlp.modules.pair_layer import PairLayer


class Comparison(torch.nn.Module, Registrable):
    """`forward` maps pairs (batch, 2, input_dim), premise first, to (batch, output_dim)."""

    default_implementation = "ntn"

    def __init__(self, input_dim: int, output_dim: int) -> None:
        super().__init__()
        self._input_dim, self._output_dim = input_dim, output_dim

    def get_input_dim(self) -> int:
        return self._input_dim

    def get_output_dim(self) -> int:
        return self._output_dim

    def forward(self, pairs: Tensor) -> Tensor:
        raise NotImplementedError


@Comparison.register("nn")
class NnComparison(Comparison):
    """`f(M [premise; hypothesis] + b)`. The activation `f` is a leaky ReLU by default."""

    _has_tensor = False

    def __init__(
        self, input_dim: int, output_dim: int = 75, activation: Optional[Activation] = None
    ) -> None:
        super().__init__(input_dim, output_dim)
        self.layer = PairLayer(input_dim, output_dim, self._has_tensor)
        self._activation = activation or torch.nn.LeakyReLU()

    def forward(self, pairs: Tensor) -> Tensor:
        return self._activation(self.layer(pairs))


@Comparison.register("ntn")
class NtnComparison(NnComparison):
    """`f(premise T hypothesis + M [premise; hypothesis] + b)`."""

    _has_tensor = True
