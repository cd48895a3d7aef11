"""A binary tree as a field of an instance."""

import numpy
import torch
from allennlp.data.fields import TensorField

from nnl_allennlp.language.trees import BinaryTree


def tree_field(tree: BinaryTree) -> TensorField:
    """`tree.table()` as a (merges, 5) tensor. A batch pads it with rows of zeros."""
    table = numpy.array(tree.table(), dtype=numpy.int32).reshape(-1, 5)
    return TensorField(torch.from_numpy(table))
