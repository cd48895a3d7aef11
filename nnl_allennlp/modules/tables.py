"""The logic's tables as tensors, built once for each device and type. Do not write to them."""

from __future__ import annotations

from functools import cache

import torch

from nnl_allennlp.logic.projectivity import PROJECTION
from nnl_allennlp.logic.relations import JOIN, LABELS, RELATIONS

NUM_RELATIONS = len(RELATIONS)

_GROUPS = tuple(LABELS.index(relation.label) for relation in RELATIONS)


def join_table(like: torch.Tensor) -> torch.Tensor:
    """(7, 7, 7): one at [u, v, k] where u joined with v is k."""
    return _one_hot(JOIN, NUM_RELATIONS, like.device, like.dtype)


def projection_table(like: torch.Tensor) -> torch.Tensor:
    """(signatures, 7, 7): one at [s, r, k] where signature s projects r to k."""
    return _one_hot(PROJECTION, NUM_RELATIONS, like.device, like.dtype)


def label_table(like: torch.Tensor) -> torch.Tensor:
    """(7, 3): one at [r, l] where a sentence pair in relation r has label l."""
    return _one_hot(_GROUPS, len(LABELS), like.device, like.dtype)


def equivalence(like: torch.Tensor) -> torch.Tensor:
    """(7,): all the mass on equivalence, the identity of the join."""
    return _one_hot(0, NUM_RELATIONS, like.device, like.dtype)


@cache
@torch.inference_mode(False)  # a table first built for inference must serve training too
def _one_hot(indexes: object, size: int, device: torch.device, dtype: torch.dtype) -> torch.Tensor:
    return torch.eye(size, device=device, dtype=dtype)[torch.tensor(indexes, device=device)]
