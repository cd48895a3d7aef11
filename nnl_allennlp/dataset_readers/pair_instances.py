"""The fields of a sentence pair. What many instances have in common is stored once."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any

import numpy
from allennlp.data import Field, Instance
from allennlp.data.fields import LabelField

from nnl_allennlp.dataset_readers.gold_positions import on_our_tokens
from nnl_allennlp.dataset_readers.numpy_field import NumpyField
from nnl_allennlp.dataset_readers.shared_fields import PairMetadata, words_field
from nnl_allennlp.dataset_readers.tree_field import tree_field
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.pairs import Pair
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.trees import BinaryTree, reconcile
from nnl_allennlp.language.text.sentence import MarkedSentence, Sentence
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.proving.premises.splitting import split_sentences

TREE_SOURCES = ("dependency", "file")


def pair_instance(
    pair: Pair,
    premise: MarkedSentence,
    hypothesis: MarkedSentence,
    trees: str | None,
    marker: SentenceMarker | None = None,
) -> Instance:
    """`marker` goes into the metadata, for a model that parses sentences of its own making."""
    fields: dict[str, Field] = {
        "premise": words_field(premise.words),
        "hypothesis": words_field(hypothesis.words),
        "signatures": _signatures_field(bytes(hypothesis.signatures)),
    }
    if trees:
        fields["tree"] = tree_field(_tree(pair, hypothesis.sentence, trees))
    if pair.label is not None:
        fields.update(label_fields(pair.label, pair.two_way, pair.weight))
    steps = pair.gold_steps and on_our_tokens(pair.gold_steps, pair.hypothesis, hypothesis.words)
    fields["metadata"] = PairMetadata(
        {
            "premise": premise,
            "hypothesis": hypothesis,
            "two_way": pair.two_way,
            "monotonicity": pair.monotonicity,
            "section": pair.section,
            "gold_steps": steps,
            "id": pair.id,
            "lexicon": pair.lexicon,
            "marker": marker,
            **_passage_keys(pair),
        }
    )
    return Instance(fields)


def _passage_keys(pair: Pair) -> dict[str, Any]:
    """Where a side has several sentences: the premise as given, which the prover then splits."""
    text = pair.source or pair.premise
    if not pair.premises and all(len(split_sentences(t)) < 2 for t in (text, pair.hypothesis)):
        return {}
    return {"passage": pair.premises or text, "several_premises": len(pair.premises or ()) > 1}


@cache
def label_fields(label: str, two_way: bool = False, weight: float = 1.0) -> dict[str, Field]:
    return {
        "label": LabelField(LABELS.index(label), skip_indexing=True),
        "two_way": NumpyField(numpy.array(two_way)),
        "weight": NumpyField(numpy.array(weight, dtype=numpy.float32)),
    }


@lru_cache(maxsize=4096)
def _signatures_field(signatures: bytes) -> NumpyField:
    return NumpyField(numpy.array(list(signatures), dtype=numpy.int64))


def _tree(pair: Pair, hypothesis: Sentence, source: str) -> BinaryTree:
    if source == "dependency":
        return BinaryTree.from_sentence(hypothesis)
    if not isinstance(pair.hypothesis_parse, str) or not pair.hypothesis_parse.strip():
        raise InputError(
            'the reader\'s `trees` is "file", but the hypothesis has no binary parse; '
            'give `sentence2_binary_parse`, or set `trees` to "dependency"'
        )
    return reconcile(pair.hypothesis_parse, hypothesis.words)
