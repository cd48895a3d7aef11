"""The neural natural logic model of Feng et al. 2020."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Any, Optional

import torch
from allennlp.common.checks import check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import InputVariationalDropout, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator

from nnl_allennlp.logic.proof import is_punctuation
from nnl_allennlp.models.aligner import StoredAligner
from nnl_allennlp.models.pair_model import Metadata
from nnl_allennlp.models.token_model import TokenModel
from nnl_allennlp.models.token_proofs import TokenSteps
from nnl_allennlp.models.wordnet_pairs import wordnet_loss
from nnl_allennlp.modules.aggregators import Aggregator
from nnl_allennlp.modules.alignment import EncodedPair, PairEncoder, new_words, same_words
from nnl_allennlp.modules.local_relations import BilinearRelations, Constraints


@Model.register("nnl")
class NeuralNaturalLogic(TokenModel):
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
        As for `TokenModel`, but by default `max`, as in the paper.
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
        super().__init__(vocab, aggregator, grouping, **kwargs)
        dim = encoder.get_output_dim()
        context_dim = aggregator.get_context_dim() or 2 * dim
        check_dimensions_match(2 * dim, context_dim, "2 x encoder output dim", "context_dim")
        self._constraints = constraints or Constraints()
        self._same_word_bonus = same_word_bonus
        self._new_word_bonus = new_word_bonus
        self._wordnet_weight = wordnet_weight
        self._pair_encoder = PairEncoder(text_field_embedder, encoder, dropout)
        self._dropout = InputVariationalDropout(
            dropout if context_dropout is None else context_dropout
        )
        self._local_relations = BilinearRelations(
            dim, self._constraints, entailment_bias, learn_relation_bias, relation_heads
        )
        if initializer:
            initializer(self)
        self._aligner = aligner  # last, so that the initializer spares it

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
        steps = TokenSteps(
            local, signatures, mask, attention, context, tree, partners, identical, marks
        )
        output = self.prove(steps, metadata, label, two_way, weight)
        if self.training and self._wordnet_weight and label is not None:
            lexical_loss = wordnet_loss(self._local_relations, pair, metadata, weight)
            output["loss"] = output["loss"] + self._wordnet_weight * lexical_loss
        return output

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
