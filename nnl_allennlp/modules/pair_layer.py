"""The layer that Bowman et al. (2015) use both to compose phrases and to compare sentences."""

from __future__ import annotations

import torch
from allennlp.common.checks import ConfigurationError
from torch import Tensor


class PairLayer(torch.nn.Module):
    """`M [left; right] + b`, plus `left T right` if `tensor`. It has no activation."""

    def __init__(self, input_dim: int, output_dim: int, tensor: bool) -> None:
        super().__init__()
        if min(input_dim, output_dim) < 1:
            raise ConfigurationError(f"dimensions must be positive: {input_dim}, {output_dim}")
        self.linear = torch.nn.Linear(2 * input_dim, output_dim)
        self.tensor: torch.nn.Parameter | None = None
        if tensor:
            # (left, right, output). Small, so that training starts close to the plain layer.
            weights = torch.randn(input_dim, input_dim, output_dim) * 0.1 / input_dim
            self.tensor = torch.nn.Parameter(weights)

    def forward(self, pairs: Tensor) -> Tensor:
        """(count, 2, input_dim) -> (count, output_dim)"""
        result = self.linear(pairs.flatten(1))
        if self.tensor is None:
            return result
        left, right = pairs.chunk(2, dim=1)
        products = torch.bmm(left.transpose(1, 2), right)  # (count, input_dim, input_dim)
        return torch.addmm(result, products.flatten(1), self.tensor.flatten(0, 1))
