"""The neural natural logic model of Feng et al. 2020."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import InputVariationalDropout, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from allennlp.nn.util import dist_reduce_sum

from nnl_allennlp.logic.proof import is_punctuation
from nnl_allennlp.models.aligner import StoredAligner
from nnl_allennlp.models.pair_model import Metadata, PairModel
from nnl_allennlp.models.token_proofs import TokenSteps, running_states, token_proofs
from nnl_allennlp.models.wordnet_pairs import wordnet_loss
from nnl_allennlp.modules.aggregators import Aggregator
from nnl_allennlp.modules.alignment import EncodedPair, PairEncoder, new_words, same_words
from nnl_allennlp.modules.labels import gold_mass, group_by_max, group_by_sum
from nnl_allennlp.modules.local_relations import BilinearRelations, Constraints
from nnl_allennlp.modules.projection import project


@Model.register("nnl")
class NeuralNaturalLogic(PairModel):
    """Relates each hypothesis token to the premise, projects the relations and joins them.

    # Parameters

    aggregator : `Aggregator`
        Its context is each token's aligned content and its own vector, twice the encoder's size.
    constraints : `Constraints`
        The paper's three hold by default.
    aligner : `StoredAligner`, optional
        The ESIM whose attention gives the hard alignment. By default the model's own does.
    same_word_bonus : `float`
        Without an aligner, added to the attention score of two equal words. It stands in for what
        a trained aligner knows, as an untrained encoder under dropout misses many of them.
    entailment_bias : `float`
        The head start of forward and reverse entailment among the local relations.
    grouping : `str`
        `max` takes a softmax over each label's best relation, as the paper does. `sum` takes each
        label's share of the scores, and so trains by marginal likelihood.
    wordnet_weight : `float`
        The weight of a second training loss, on the local relations of words that WordNet relates.
    new_word_bonus : `float`
        Without an aligner, added to the attention score of two words that the other sentence
        lacks, so that a word attends to the one that it replaced.
    context_dropout : `float`, optional
        The dropout on the encoder's output, if it is not `dropout`, that on the embeddings.
    learn_relation_bias : `bool`
        Whether the local relations have a learned bias.
    relation_heads : `int`
        The number of bilinear forms whose mean scores the local relations.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        aggregator: Aggregator,
        constraints: Optional[Constraints] = None,
        aligner: Optional[StoredAligner] = None,
        same_word_bonus: float = 0.0,
        entailment_bias: float = 0.0,
        grouping: str = "max",
        wordnet_weight: float = 0.0,
        dropout: float = 0.0,
        initializer: Optional[InitializerApplicator] = None,
        new_word_bonus: float = 0.0,
        context_dropout: Optional[float] = None,
        learn_relation_bias: bool = True,
        relation_heads: int = 1,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        if grouping not in ("max", "sum"):
            raise ConfigurationError(f"grouping is {grouping!r}; use max or sum.")
        dim = encoder.get_output_dim()
        context_dim = aggregator.get_context_dim() or 2 * dim
        check_dimensions_match(2 * dim, context_dim, "2 x encoder output dim", "context_dim")
        self._constraints = constraints or Constraints()
        self._same_word_bonus = same_word_bonus
        self._new_word_bonus = new_word_bonus
        self._grouping = grouping
        self._wordnet_weight = wordnet_weight
        self._pair_encoder = PairEncoder(text_field_embedder, encoder, dropout)
        self._dropout = InputVariationalDropout(
            dropout if context_dropout is None else context_dropout
        )
        self._local_relations = BilinearRelations(
            dim, self._constraints, entailment_bias, learn_relation_bias, relation_heads
        )
        self._aggregator = aggregator
        if initializer:
            initializer(self)
        self._aligner = aligner  # last, so that the initializer spares it
        self._unreachable = 0

    def forward(
        self,
        premise: TextFieldTensors,
        hypothesis: TextFieldTensors,
        signatures: torch.Tensor,
        metadata: Metadata,
        tree: torch.Tensor | None = None,
        label: torch.Tensor | None = None,
        two_way: torch.Tensor | None = None,
        weight: torch.Tensor | None = None,
    ) -> dict[str, Any]:
        pair = self._pair_encoder(premise, hypothesis)
        mask = pair.hypothesis_mask  # (batch, steps)
        attention, partners, identical = self._align(pair, metadata)
        context = self._dropout(torch.cat([attention @ pair.premise, pair.hypothesis], dim=-1))
        marks = self._punctuation(metadata, mask) & ~identical
        scored = mask & ~identical & ~marks
        local = self._local_relations(*context.chunk(2, -1), scored)  # (batch, steps, 7)
        scores = self._aggregator(project(local, signatures), mask, context, tree)  # (batch, 7)
        label_probs = self._label_probs(scores)  # (batch, 3)

        tree = tree if self._aggregator.needs_tree() else None
        steps = TokenSteps(
            local, signatures, mask, context, tree, attention, partners, identical, marks
        )
        states = None
        if label is not None:
            unreachable = gold_mass(group_by_sum(scores), label, two_way) == 0
            self._unreachable += int(
                (unreachable if weight is None else unreachable * weight).sum()
            )
            if self._metrics.needs_proofs(metadata):
                states = (
                    running_states(self._aggregator, steps)
                    if tree is None
                    else token_proofs(self._aggregator, steps, label_probs, metadata)
                )
        output = self._output(label_probs, metadata, label, two_way, weight, states)
        if self.training and self._wordnet_weight and label is not None:
            lexical_loss = wordnet_loss(self._local_relations, pair, metadata, weight)
            output["loss"] = output["loss"] + self._wordnet_weight * lexical_loss
        return {**output, "steps": steps}

    def make_output_human_readable(self, output_dict: dict[str, Any]) -> dict[str, Any]:
        steps, metadata = output_dict.pop("steps"), output_dict["metadata"]
        proofs = token_proofs(self._aggregator, steps, output_dict["label_probs"], metadata)
        output_dict = super().make_output_human_readable(output_dict)
        for prediction, proof, details in zip(
            output_dict["prediction"], proofs, steps.details(metadata), strict=True
        ):
            prediction.update(proof=proof, **details)
        return output_dict

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        unreachable = self._unreachable
        if reset:  # only then are all the ranks sure to be here together
            unreachable, self._unreachable = dist_reduce_sum(unreachable), 0
        return {**super().get_metrics(reset), "unreachable_labels": unreachable}

    def _align(
        self, pair: EncodedPair, metadata: Metadata
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """The attention, each token's most attended token, and whether equation 4 holds there."""
        premises = [row["premise"].words for row in metadata]
        hypotheses = [row["hypothesis"].words for row in metadata]
        same = same_words(premises, hypotheses, pair)
        if self._aligner is None:
            prior = self._same_word_bonus * same + self._new_word_bonus * new_words(same, pair)
            attention = pair.attention(prior)
            partners = attention.argmax(-1)
        else:
            attention = pair.attention()
            partners = self._aligner(premises, hypotheses).argmax(-1)
            partners = torch.nn.functional.pad(partners, (0, same.size(1) - partners.size(1)))
        identical = same.gather(-1, partners.unsqueeze(-1)).squeeze(-1)
        return attention, partners, identical & self._constraints.equivalence

    def _punctuation(self, metadata: Metadata, mask: torch.Tensor) -> torch.Tensor:
        """The hypothesis tokens that the punctuation constraint holds to equivalence."""
        marks = torch.zeros_like(mask)
        if self._constraints.punctuation:
            found = [is_punctuation(word) for row in metadata for word in row["hypothesis"].words]
            marks.masked_scatter_(mask, mask.new_tensor(found))
        return marks

    def _label_probs(self, scores: torch.Tensor) -> torch.Tensor:
        if self._grouping == "max":
            return group_by_max(scores).softmax(-1)
        return torch.nn.functional.normalize(group_by_sum(scores), p=1, dim=-1)
