"""The logic's tables as tensors, built once for each device and type. Do not write to them."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import torch

from nnl_allennlp.logic.projectivity import PROJECTION
from nnl_allennlp.logic.relations import JOIN, LABELS, RELATIONS

NUM_RELATIONS = len(RELATIONS)

_GROUPS = tuple(LABELS.index(relation.label) for relation in RELATIONS)


class ModuleTables(NamedTuple):
    """One-hot matrices over the 49 modules of a join. Module (u, v) has the index 7u + v.

    Multiplying by these is several times faster than broadcasting over axes as short as seven.
    """

    left: torch.Tensor  # (7, 49): u
    right: torch.Tensor  # (7, 49): v
    output: torch.Tensor  # (49, 7): u joined with v
    transition: torch.Tensor  # (49, 49): row u and column u joined with v, of a flat 7x7 matrix


def module_tables(like: torch.Tensor) -> ModuleTables:
    return _module_tables(like.device, like.dtype)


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


@cache
@torch.inference_mode(False)
def _module_tables(device: torch.device, dtype: torch.dtype) -> ModuleTables:
    join = _one_hot(JOIN, NUM_RELATIONS, device, dtype)
    identity = torch.eye(NUM_RELATIONS, device=device, dtype=dtype)
    return ModuleTables(
        left=identity.repeat_interleave(NUM_RELATIONS, dim=1),
        right=identity.repeat(1, NUM_RELATIONS),
        output=join.flatten(0, 1),
        transition=torch.block_diag(*join),
    )
