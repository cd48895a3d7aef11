"""A tensor field that waits as a NumPy array until it is batched."""

from __future__ import annotations

from typing import Any

import numpy
import torch
from allennlp.data.fields import TensorField


class NumpyField(TensorField):
    """A `TensorField`, padded with zeros, that is smaller and can leave a loader's worker.

    torch sends each tensor between processes as an open file, and soon runs out of them.
    """

    __slots__ = ["_values"]

    def __init__(self, values: numpy.ndarray) -> None:
        self._values = values
        self.padding_value = 0

    @property
    def tensor(self) -> torch.Tensor:  # type: ignore[override]
        return torch.from_numpy(self._values)

    def get_padding_lengths(self) -> dict[str, int]:
        return {f"dimension_{axis}": size for axis, size in enumerate(self._values.shape)}

    def as_tensor(self, padding_lengths: dict[str, int]) -> torch.Tensor:
        values = self._values
        shape = [padding_lengths[f"dimension_{axis}"] for axis in range(values.ndim)]
        padded = numpy.zeros(shape, values.dtype)
        padded[tuple(map(slice, values.shape))] = values
        return torch.from_numpy(padded)

    def __len__(self) -> int:
        return len(self._values) if self._values.ndim else 1

    def __reduce__(self) -> tuple[Any, ...]:
        return NumpyField, (self._values,)
