"""Runs a DeBERTa-v3 classifier on pairs of any lengths at once, with no padding.

A proof asks a few short questions at a time. On a CPU, each pass through the weights then costs
more than the questions do, so all their tokens go through side by side and only attention takes
them apart. The weights and the arithmetic are those of transformers (He et al. 2021, equation 4).
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Any

import torch


def can_pack(model: Any) -> bool:
    config = model.config
    return bool(
        config.model_type == "deberta-v2"
        and model.device.type == "cpu"
        and config.relative_attention
        and getattr(config, "share_att_key", False)
        and set(config.pos_att_type) == {"c2p", "p2c"}
        and not (config.position_biased_input or config.type_vocab_size)
        and model.base_model.encoder.conv is None
    )


class PackedDeberta:
    def __init__(self, model: Any) -> None:
        self._model, self._encoder = model, model.base_model.encoder
        self._heads = model.config.num_attention_heads
        self._distances = lru_cache(maxsize=128)(self._find_distances)
        with torch.inference_mode():
            table = self._encoder.get_rel_embedding()
            # For each layer, the distances as queries and as keys: (heads, head size, distances).
            self._positions = [
                [self._by_head(project(table)).mT for project in (own.query_proj, own.key_proj)]
                for own in (layer.attention.self for layer in self._encoder.layer)
            ]
        self._span = len(table) // 2

    def logits(self, rows: Sequence[Sequence[int]]) -> torch.Tensor:
        """(rows, labels), from token ids. Neighbours of one length share their attention's work."""
        lengths = [len(row) for row in rows]
        runs = [(len(list(run)), length) for length, run in groupby(lengths)]
        firsts = list(accumulate(lengths[:-1], initial=0))
        ids = torch.tensor([[token for row in rows for token in row]])
        hidden = self._model.base_model.embeddings(ids)[0]  # (tokens, size)
        for layer, positions in zip(self._encoder.layer, self._positions, strict=True):
            context = self._attend(layer.attention.self, positions, hidden, runs)
            if layer is self._encoder.layer[-1]:  # the classifier reads only each row's first token
                context, hidden = context[firsts], hidden[firsts]
            hidden = layer.attention.output(context, hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        return self._model.classifier(self._model.pooler(hidden[:, None]))

    def _attend(
        self,
        attention: Any,
        positions: list[torch.Tensor],
        hidden: torch.Tensor,
        runs: list[tuple[int, int]],
    ) -> torch.Tensor:
        sizes = [count * length for count, length in runs]
        projections = attention.query_proj, attention.key_proj, attention.value_proj
        pieces = (self._by_head(project(hidden)).split(sizes, 1) for project in projections)
        contexts = []
        for (count, length), query, key, value in zip(runs, *pieces, strict=True):
            shape = self._heads, count, length, -1
            near, distances = self._distances(length)
            from_key, from_query = (
                (content @ position[..., near]).view(shape).gather(-1, at.expand(shape))
                for content, position, at in zip((key, query), positions, distances, strict=True)
            )
            scores = query.view(shape) @ key.view(shape).mT + from_query + from_key.mT
            weights = (scores / (3 * query.size(-1)) ** 0.5).softmax(-1)
            contexts.append((weights @ value.view(shape)).flatten(1, 2))
        return torch.cat(contexts, 1).transpose(0, 1).flatten(1).to(hidden.dtype)

    def _by_head(self, vectors: torch.Tensor) -> torch.Tensor:
        """(heads, tokens, head size), in float32, which is the faster for small matrices."""
        heads = vectors.unflatten(-1, (self._heads, -1)).transpose(0, 1)
        return heads.to(torch.float32, memory_format=torch.contiguous_format).contiguous()

    def _find_distances(self, length: int) -> tuple[slice, list[torch.Tensor]]:
        """The distances that a row this long has, and which lies between each two tokens."""
        relative = self._encoder.get_rel_pos(torch.empty(1, length, 0))[0].long()
        both = [(self._span + sign * relative).clamp(0, 2 * self._span - 1) for sign in (-1, 1)]
        low, high = int(both[0].min()), int(both[0].max())
        return slice(low, high + 1), [distances - low for distances in both]
