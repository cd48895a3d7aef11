"""A binary tree as a field of an instance."""

import numpy

from nnl_allennlp.dataset_readers.numpy_field import NumpyField
from nnl_allennlp.language.parsing.trees import BinaryTree


def tree_field(tree: BinaryTree) -> NumpyField:
    """`tree.table()` as a (merges, 5) tensor. A batch pads it with rows of zeros."""
    return NumpyField(numpy.array(tree.table(), dtype=numpy.int32).reshape(-1, 5))
