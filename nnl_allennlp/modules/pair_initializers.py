"""Starting points for a `PairLayer`'s matrix, where data is too scarce to learn them."""

from typing import Any

import torch
from allennlp.nn import Initializer


@Initializer.register("nnl_sum")
class SumInitializer(Initializer):
    """`[I I]`: a composition starts by adding its children, so every word reaches the root."""

    def __call__(self, tensor: torch.Tensor, **kwargs: Any) -> None:
        with torch.no_grad():
            tensor.copy_(torch.eye(len(tensor), tensor.size(1) // 2).repeat(1, 2))


@Initializer.register("nnl_difference")
class DifferenceInitializer(Initializer):
    """`[W -W]`, with a random orthogonal `W`: a comparison starts from what differs."""

    def __call__(self, tensor: torch.Tensor, **kwargs: Any) -> None:
        half = torch.nn.init.orthogonal_(tensor.new_empty(len(tensor), tensor.size(1) // 2))
        with torch.no_grad():
            tensor.copy_(torch.cat([half, -half], dim=1))
