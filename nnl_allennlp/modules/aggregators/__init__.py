"""Aggregators join the projected relations of a proof's steps into one relation."""

from nnl_allennlp.modules.aggregators.aggregator import Aggregator, best_local_relations
from nnl_allennlp.modules.aggregators.sequential import SequentialAggregator

__all__ = ["Aggregator", "SequentialAggregator", "best_local_relations"]
