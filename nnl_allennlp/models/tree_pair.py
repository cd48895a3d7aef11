"""`nnl_tree_pair`: the sentence-pair model of Bowman, Potts and Manning (2015)."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import FeedForward, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from allennlp.nn.util import get_token_ids_from_text_field_tensors
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot, pad

from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.relations import LABELS, RELATIONS
from nnl_allennlp.metrics.confusion import ConfusionMetrics
from nnl_allennlp.models.base import BaseModel
from nnl_allennlp.modules.comparison import Comparison
from nnl_allennlp.modules.composition import Composition
from nnl_allennlp.modules.labels import group_by_sum, label_loss
from nnl_allennlp.modules.tree_encoder import TreeEncoder


@Model.register("nnl_tree_pair")
class TreePairModel(BaseModel):
    """Encodes both sentences with one tree network, compares the two vectors and classifies.

    # Parameters

    classes : `int`
        7 for the relations, or 3 for the NLI labels.
    projection : `FeedForward`, optional
        Maps word vectors to the composition's size.
    word_dropout, dropout : `float`
        Dropout on the word vectors, and on the sentence vectors. A pair shares one mask.
    auxiliary_classifier : `bool`
        Give the reader's `auxiliary` pairs a last layer of their own, as their corpus may draw
        the line between labels elsewhere.
    share_subtrees : `bool`
        In training, compose each distinct phrase of a batch only once. A word's vector must then
        follow from its index alone: no contextual or pretrained embedder, and no `word_dropout`.
    """

    default_predictor = "nnl_tree_pair"

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        composition: Composition,
        comparison: Comparison,
        classes: int = len(RELATIONS),
        projection: Optional[FeedForward] = None,
        word_dropout: float = 0.0,
        dropout: float = 0.0,
        auxiliary_classifier: bool = False,
        share_subtrees: bool = False,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        if classes not in (len(RELATIONS), len(LABELS)):
            raise ConfigurationError(f"`classes` is {classes}; use 7 (relations) or 3 (labels)")
        if share_subtrees and word_dropout:
            raise ConfigurationError(
                "`share_subtrees` needs equal words to be equal; no `word_dropout`"
            )
        word_dim = text_field_embedder.get_output_dim()
        if projection:
            check_dimensions_match(word_dim, projection.get_input_dim(), "embedder", "projection")
            word_dim = projection.get_output_dim()
        check_dimensions_match(word_dim, composition.dim, "word vectors", "composition")
        check_dimensions_match(
            composition.dim, comparison.get_input_dim(), "composition", "comparison input"
        )
        self._embedder = text_field_embedder
        self._word_dropout = torch.nn.Dropout(word_dropout)
        self._projection = projection or torch.nn.Identity()
        self._encoder = TreeEncoder(composition)
        self._dropout = torch.nn.Dropout(dropout)
        self._comparison = comparison
        self._classifier = torch.nn.Linear(comparison.get_output_dim(), classes)
        self._auxiliary_classifier = None
        if auxiliary_classifier:
            self._auxiliary_classifier = torch.nn.Linear(comparison.get_output_dim(), classes)
        self._share_subtrees = share_subtrees
        self._closed_vocabulary = self.record["pipeline"] is None  # an artificial language
        self._seven_way = classes == len(RELATIONS)
        self._metrics = ConfusionMetrics(classes)
        if initializer:
            initializer(self)

    def forward(  # type: ignore[override]
        self,
        premise: TextFieldTensors,
        hypothesis: TextFieldTensors,
        premise_tree: Tensor,
        hypothesis_tree: Tensor,
        metadata: list[dict[str, Any]],
        label: Tensor | None = None,
        relation: Tensor | None = None,
        two_way: Tensor | None = None,
        weight: Tensor | None = None,
        auxiliary: Tensor | None = None,
    ) -> dict[str, Any]:
        # Both sides go through the encoder together: (2 * batch, tokens, dim).
        words = _stack(self._embedder(premise), self._embedder(hypothesis))
        words = self._projection(_pair_dropout(words, self._word_dropout))
        ids = None
        if self._share_subtrees and self.training:
            ids = _stack(*map(get_token_ids_from_text_field_tensors, (premise, hypothesis)))
        sentences = self._encoder(words, tree=_stack(premise_tree, hypothesis_tree), leaf_ids=ids)
        pairs = torch.stack(
            _pair_dropout(sentences, self._dropout).chunk(2), dim=1
        )  # (batch, 2, dim)
        features = self._comparison(pairs)
        logits = self._classifier(features)  # (batch, classes)
        if self._auxiliary_classifier and auxiliary is not None:
            logits = torch.where(auxiliary[:, None], self._auxiliary_classifier(features), logits)

        probs = logits.softmax(1)
        output = {"label_probs": probs, "metadata": metadata}
        if self._seven_way:
            output.update(relation_probs=probs, label_probs=group_by_sum(probs))
        if label is None or relation is None or weight is None:
            return output
        if not self._seven_way:
            self._metrics(_as_labelled(probs, two_way), label, weight)
            return {**output, "loss": label_loss(probs, label, two_way, weight)}
        if relation.min() < 0:
            raise InputError(
                "the data has NLI labels, but this model answers with one of seven relations; "
                "use a file of relations, or train with the model's `classes` set to 3"
            )
        self._metrics(logits, relation, weight)
        losses = cross_entropy(logits, relation, reduction="none")
        return {**output, "loss": (losses * weight).sum() / weight.sum().clamp(min=1e-8)}

    def make_output_human_readable(self, output_dict: dict[str, Any]) -> dict[str, Any]:
        predictions = []
        for row, metadata in enumerate(output_dict.pop("metadata")):
            probs = dict(zip(LABELS, output_dict["label_probs"][row].tolist(), strict=True))
            prediction: dict[str, Any] = {
                "label": max(probs, key=probs.__getitem__),
                "label_probs": probs,
            }
            if self._seven_way:
                scores = output_dict["relation_probs"][row].tolist()
                best = max(RELATIONS, key=scores.__getitem__)
                prediction.update(label=best.label, relation=best.key)
                prediction["relation_probs"] = {each.key: scores[each] for each in RELATIONS}
            for role in ("premise", "hypothesis"):
                words, tree = metadata[role]
                prediction.update({f"{role}_tokens": list(words), f"{role}_tree": tree.nested()})
            if self._closed_vocabulary:
                known = self.vocab.get_token_to_index_vocabulary()
                seen = dict.fromkeys(prediction["premise_tokens"] + prediction["hypothesis_tokens"])
                prediction["unknown_tokens"] = [word for word in seen if word not in known]
            predictions.append(prediction)
        return {**output_dict, "prediction": predictions}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return self._metrics.get_metrics(reset)


def _as_labelled(probs: Tensor, two_way: Tensor | None) -> Tensor:
    """(batch, 3): where a label is two-way, the answer "contradiction" counts as neutral."""
    answers = probs.argmax(1)
    if two_way is not None:
        is_merged = two_way.view(-1).bool() & (answers == LABELS.index("contradiction"))
        answers = answers.masked_fill(is_merged, LABELS.index("neutral"))
    return one_hot(answers, len(LABELS))


def _pair_dropout(values: Tensor, dropout: torch.nn.Dropout) -> Tensor:
    """(2 * batch, ..., dim): one mask for a whole pair, so that what is equal in it stays equal."""
    if not (dropout.training and dropout.p):
        return values
    shape = [len(values) // 2, *[1] * (values.dim() - 2), values.size(-1)]
    mask = dropout(values.new_ones(shape))
    return values * torch.cat([mask, mask])


def _stack(first: Tensor, second: Tensor) -> Tensor:
    """Two (batch, length, ...) tensors as one batch, the shorter padded with zeros."""
    length, inner = max(first.size(1), second.size(1)), [0, 0] * (first.dim() - 2)
    return torch.cat([pad(part, [*inner, 0, length - part.size(1)]) for part in (first, second)])
