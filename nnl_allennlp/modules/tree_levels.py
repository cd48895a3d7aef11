"""Running a batch of binary trees bottom-up, all the nodes of one height at once."""

from __future__ import annotations

from collections.abc import Callable

import numpy
import torch
from torch import Tensor

# (children (nodes, 2, ...), their parents' indexes into batch * merges (nodes,)) -> (nodes, ...)
Compose = Callable[[Tensor, Tensor], Tensor]


class TreeLevels:
    """The schedule for a batch of trees: as many steps as the highest tree has levels.

    A tensor over nodes has `tokens + merges` slots a tree, both counts padded: token `i` is in
    slot `i`, and merge `k` in slot `tokens + k`.

    # Parameters

    tree : `(batch, merges, 5)`
        A row a merge, in post-order: left child, right child, height, first token, and one past
        the last token. Rows of zeros are padding. This is the readers' `tree` field.
    tokens : `int`
        The padded length of the sentences.
    leaf_ids : `(batch, tokens)`, optional
        Equal ids promise equal leaves. Each distinct subtree is then composed only once, so the
        composition must depend on the children alone.
    """

    def __init__(self, tree: Tensor, tokens: int, leaf_ids: Tensor | None = None) -> None:
        self._tree, self._tokens = tree, tokens
        table = tree.cpu().numpy().astype(numpy.int64)  # small index arithmetic is faster here
        batch, merges, _ = table.shape
        if merges >= tokens:
            raise ValueError(f"a tree has {merges + 1} leaves, but there are {tokens} tokens")
        width = tokens + merges
        leaves = (table[:, :, 2] > 0).sum(1) + 1
        first_slots = numpy.arange(batch) * width

        children = table[:, :, :2]
        counts = leaves[:, None, None]
        children = children + (children >= counts) * (tokens - counts) + first_slots[:, None, None]
        heights = table[:, :, 2].ravel()
        order = numpy.argsort(heights, kind="stable")
        children = children.reshape(-1, 2)[order]
        parents = order + (order // max(merges, 1) + 1) * tokens
        ends = numpy.bincount(heights).cumsum().tolist()

        # Results pile up in one table: the leaves, then level after level. `rows` finds a slot.
        rows = numpy.zeros((batch, width), dtype=numpy.int64)
        size = batch * tokens
        rows[:, :tokens] = numpy.arange(size).reshape(batch, tokens)
        if leaf_ids is not None:
            ids = leaf_ids.cpu().numpy().ravel()
            _, first, inverse = numpy.unique(ids, return_index=True, return_inverse=True)
            rows[:, :tokens] = first[inverse].reshape(batch, tokens)
        rows = rows.ravel()
        self.steps = []  # a level each: its children's rows, two a node, and its merges' indexes
        for start, end in zip(ends, ends[1:], strict=False):
            pairs, indexes = rows[children[start:end]], order[start:end]
            places = numpy.arange(end - start)
            if leaf_ids is not None:
                keys = pairs[:, 0] * size + pairs[:, 1]
                _, first, places = numpy.unique(keys, return_index=True, return_inverse=True)
                pairs, indexes = pairs[first], indexes[first]
            rows[parents[start:end]] = size + places
            size += len(pairs)
            self.steps.append((self._tensor(pairs.ravel()), self._tensor(indexes)))

        roots = numpy.where(leaves > 1, tokens + leaves - 2, 0)
        self.root_slots = self._tensor(roots)  # (batch,)
        self.root_rows = self._tensor(rows[first_slots + roots])
        self._rows = self._tensor(rows)

    def roots(self, leaves: Tensor, compose: Compose) -> Tensor:
        """(batch, tokens, ...) -> (batch, ...): the value of each tree."""
        return self._fold(leaves, compose).index_select(0, self.root_rows)

    def nodes(self, leaves: Tensor, compose: Compose) -> Tensor:
        """(batch, tokens, ...) -> (batch, slots, ...). Padding slots hold arbitrary values."""
        nodes = self._fold(leaves, compose).index_select(0, self._rows)
        return nodes.view(len(leaves), -1, *leaves.shape[2:])

    def node_mask(self) -> Tensor:
        """(batch, slots): which slots hold a node."""
        merges = self._tree[:, :, 2] > 0
        tokens = torch.arange(self._tokens, device=merges.device) <= merges.sum(1, keepdim=True)
        return torch.cat([tokens, merges], dim=1)

    def post_order(self) -> Tensor:
        """(batch, slots): each node's position in a post-order walk; `slots` for padding."""
        ends = self._tree[:, :, 4].long()  # (batch, merges)
        tokens = torch.arange(self._tokens, device=ends.device)
        finished = (ends[:, None, :] > 0) & (ends[:, None, :] <= tokens[:, None])
        merges = torch.arange(ends.size(1), device=ends.device)
        positions = torch.cat([tokens + finished.sum(2), merges + ends], dim=1)
        return positions.masked_fill(~self.node_mask(), positions.size(1))

    def _fold(self, leaves: Tensor, compose: Compose) -> Tensor:
        values, shape = leaves.flatten(0, 1), leaves.shape[2:]
        for children, merges in self.steps:
            parents = compose(values.index_select(0, children).view(-1, 2, *shape), merges)
            values = torch.cat([values, parents])
        return values

    def _tensor(self, array: numpy.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self._tree.device)
