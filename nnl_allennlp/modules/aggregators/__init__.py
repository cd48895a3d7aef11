"""Aggregators join the projected relations of a proof's steps into one relation."""

from nnl_allennlp.modules.aggregators.aggregator import Aggregator, best_local_relations
from nnl_allennlp.modules.aggregators.memory import MemoryAggregator
from nnl_allennlp.modules.aggregators.sequential import SequentialAggregator
from nnl_allennlp.modules.aggregators.tree import TreeAggregator

__all__ = [
    "Aggregator",
    "MemoryAggregator",
    "SequentialAggregator",
    "TreeAggregator",
    "best_local_relations",
]
