"""Spares DeBERTa the relative positions that a short input cannot have.

Each layer scores every token against 512 distances, and a pair of 32 tokens has only 64 of them.
Leaving the others out changes no result.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def distances_within(model: Any, length: int) -> Iterator[None]:
    """Other models are left as they are. One thread at a time may use the model meanwhile."""
    encoder: Any = getattr(model.base_model, "encoder", None)
    is_relative = model.config.model_type == "deberta-v2" and encoder.relative_attention
    layers = [layer.attention.self for layer in encoder.layer] if is_relative else []
    if not layers or length >= (span := layers[0].pos_ebd_size):
        yield
        return
    table = encoder.get_rel_embedding()[span - length : span + length]
    encoder.get_rel_embedding = lambda: table
    for layer in layers:
        layer.pos_ebd_size = length
    try:
        yield
    finally:
        del encoder.get_rel_embedding
        for layer in layers:
            layer.pos_ebd_size = span
