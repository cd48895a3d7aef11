"""A tree-structured network as a `Seq2VecEncoder`."""

import torch
from allennlp.modules import Seq2VecEncoder
from torch import Tensor

from nnl_allennlp.modules.composition import Composition
from nnl_allennlp.modules.tree_levels import TreeLevels


@Seq2VecEncoder.register("nnl_tree")
class TreeEncoder(Seq2VecEncoder):
    """Composes token vectors up a binary tree, a whole level of the batch at a time."""

    def __init__(self, composition: Composition) -> None:
        super().__init__()
        self.composition = composition

    def get_input_dim(self) -> int:
        return self.composition.dim

    def get_output_dim(self) -> int:
        return self.composition.dim

    def forward(
        self,
        tokens: Tensor,
        mask: Tensor | None = None,
        tree: Tensor | None = None,
        leaf_ids: Tensor | None = None,
    ) -> Tensor:
        """(batch, tokens, dim) -> (batch, dim)

        `tree` and `leaf_ids` are as in `TreeLevels`. A model that has no trees, such as
        `basic_classifier`, leaves them out, and the unmasked tokens compose from left to right.
        """
        if tree is None:
            if mask is None:
                mask = tokens.new_ones(tokens.shape[:2], dtype=torch.bool)
            tree = _left_branching(mask)
        return self.composition.roots(TreeLevels(tree, tokens.size(1), leaf_ids), tokens)


def _left_branching(mask: Tensor) -> Tensor:
    lengths = mask.sum(1, keepdim=True)
    right = torch.arange(1, mask.size(1), device=mask.device).expand(len(mask), -1)
    left = (lengths + right - 2) * (right > 1)
    tree = torch.stack([left, right, right, torch.zeros_like(right), right + 1], dim=2)
    return tree * (right < lengths).unsqueeze(2)
