"""The prover: edits, related by knowledge where it is sure and by a network where it is not."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.data import Batch, Instance, TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from allennlp.nn.util import get_text_field_mask, move_to_device

from nnl_allennlp.judges.registry import Judge
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.relations import LABELS
from nnl_allennlp.logic.writing import write_answer, write_proof
from nnl_allennlp.models.edit_proofs import EditSteps, edit_conclusions
from nnl_allennlp.models.hearing import Hearing
from nnl_allennlp.models.pair_model import Metadata, PairModel
from nnl_allennlp.models.passages import Passages, overruled, without_passages
from nnl_allennlp.models.plan_tensors import FEATURES, KINDS, PlanBatch
from nnl_allennlp.models.row_plans import RowPlans
from nnl_allennlp.models.stored_judge import StoredJudge
from nnl_allennlp.models.stored_lexicon import StoredLexicon
from nnl_allennlp.modules.aggregators import Aggregator, SequentialAggregator
from nnl_allennlp.modules.alignment import PairEncoder, same_words
from nnl_allennlp.modules.edit_scorer import EditScorer, EditScores, OpenEdits
from nnl_allennlp.modules.labels import group_by_sum, label_loss
from nnl_allennlp.modules.projection import project
from nnl_allennlp.modules.tables import equivalence
from nnl_allennlp.modules.verdict_scorer import VERDICT_FEATURES, VerdictScorer, drift_from_judge
from nnl_allennlp.proving.planning.planner import Planner

_NEUTRAL = LABELS.index("neutral")
_HEAD_START = 3.0  # the logit of a suggested relation, and of small edits against wide ones


@Model.register("nnl_prover")
class Prover(PairModel):
    """Finds the edits between two sentences, relates them, and joins them in the best order.

    # Parameters

    hidden_dim : `int`
        The size of the edit scorer, and of a gated aggregator's context.
    edit_order : `str`
        `best` searches the orders of the edits. `left_to_right` takes the small edits as they come.
    same_scene : `bool`
        For labels like SNLI's, where both sentences describe one scene: the network may also judge
        a whole phrase whose small edits are all known but prove nothing.
    lexicon : `str`, optional
        A file of term, relation, term. Its entries are kept in the archive.
    narrow_loss : `float`
        The weight of a second loss on the small edits alone, which keeps their relations trained
        even where a wide edit explains the pair.
    judge : `Judge`, optional
        A frozen model that is asked about the open edits. Training learns how far to trust it.
    judge_loss : `float`
        The weight of a loss that holds small edits near the judge's relations. Labels cannot tell
        reverse entailment from independence, since both are neutral.
    feature_slots : `int`
        With a judge, the number of inputs that the scorer's features of a pair are hashed into.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        aggregator: Optional[Aggregator] = None,
        hidden_dim: int = 100,
        edit_order: str = "best",
        same_scene: bool = False,
        lexicon: Optional[str] = None,
        narrow_loss: float = 0.5,
        dropout: float = 0.0,
        judge: Optional[Judge] = None,
        judge_loss: float = 1.0,
        initializer: Optional[InitializerApplicator] = None,
        feature_slots: int = 0,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        if edit_order not in ("best", "left_to_right"):
            raise ConfigurationError(f"edit_order is {edit_order!r}; use best or left_to_right.")
        self._aggregator = aggregator or SequentialAggregator()
        if self._aggregator.needs_tree():
            raise ConfigurationError("Edits form no tree; give the prover a sequential aggregator.")
        context_dim = self._aggregator.get_context_dim() or hidden_dim
        check_dimensions_match(hidden_dim, context_dim, "hidden_dim", "context_dim")
        open_wordnet()  # if it is missing, say so now and not once a pair
        self._lexicon = StoredLexicon(lexicon)
        self._narrow_loss = narrow_loss
        self._judge_loss = judge_loss
        self._pair_encoder = PairEncoder(text_field_embedder, encoder, dropout)
        features = FEATURES + (VERDICT_FEATURES + feature_slots if judge else 0)
        self._scorer = EditScorer(encoder.get_output_dim(), hidden_dim, KINDS, features, dropout)
        self._judge = StoredJudge(judge) if judge else None
        self._verdict_scorer = VerdictScorer(feature_slots) if judge else None
        planner = Planner(edit_order == "best", same_scene)
        self._plans = RowPlans(planner, self._lexicon, self._judge, feature_slots)
        if initializer:
            initializer(self)

    def forward(  # type: ignore[override]
        self,
        premise: TextFieldTensors,
        hypothesis: TextFieldTensors,
        metadata: Metadata,
        label: torch.Tensor | None = None,
        two_way: torch.Tensor | None = None,
        weight: torch.Tensor | None = None,
        **token_fields: torch.Tensor,  # signatures and trees, which are for token-level models
    ) -> dict[str, Any]:
        if self._judge:
            self._judge.remembers = label is not None
        is_answering = not (self.training or torch.is_grad_enabled())
        planned = without_passages(metadata) if is_answering else metadata
        plans = self._plans.write(planned)
        arrays = [row["plan"][1] for row in planned]
        batch = PlanBatch(arrays, get_text_field_mask(premise).device)
        scores = self._score(premise, hypothesis, metadata, batch)
        steps = self._derive(batch, scores)
        label_probs = (steps.weights.unsqueeze(-1) * steps.label_probs).sum(1)  # (pairs, 3)
        if is_answering:
            passages = Passages(self._judge, self._plans.lexicons, self._conclude_instances)
            found = passages.answer(metadata)
            if self._plans.planner.search_orders:
                found |= passages.prove_further(metadata)
            label_probs, metadata = overruled(label_probs, metadata, found)

        proofs = None
        if label is not None and self._metrics.needs_proofs(metadata):
            conclusions = self._conclude(steps, plans, label_probs, metadata)
            proofs = [write_proof(conclusion.proof.steps) for conclusion in conclusions]
        output = self.classify(label_probs, metadata, label, two_way, weight, proofs)
        if label is not None and self.training:
            narrow = label_loss(steps.label_probs[:, 0], label, two_way, weight)
            output["loss"] = output["loss"] + self._narrow_loss * narrow
            if self._judge:
                prior = _HEAD_START * batch.suggested[batch.open]
                verdicts, allowed = batch.features[:, FEATURES:], batch.allowed[batch.open]
                drift = drift_from_judge(scores, verdicts, prior, allowed)
                output["loss"] = output["loss"] + self._judge_loss * drift / len(metadata)
        return {**output, "steps": (steps, plans)}

    def make_output_human_readable(self, output_dict: dict[str, Any]) -> dict[str, Any]:
        steps, plans = output_dict.pop("steps")
        metadata = output_dict.pop("metadata")
        conclusions = self._conclude(steps, plans, output_dict["label_probs"], metadata)
        return {**output_dict, "prediction": list(map(_prediction, conclusions, metadata))}

    def _score(
        self,
        premise: TextFieldTensors,
        hypothesis: TextFieldTensors,
        metadata: Metadata,
        batch: PlanBatch,
    ) -> EditScores:
        rows = batch.rows[batch.open]
        if not torch.is_grad_enabled():  # encode only the pairs with an open edit, and the first
            needed, rows = torch.cat([rows, rows.new_zeros(1)]).unique(return_inverse=True)
            premise, hypothesis = _select(premise, needed), _select(hypothesis, needed)
            metadata, rows = [metadata[row] for row in needed.tolist()], rows[:-1]
        pair = self._pair_encoder(premise, hypothesis)
        premises = [row["premise"].words for row in metadata]
        same = same_words(premises, [row["hypothesis"].words for row in metadata], pair)
        edits = OpenEdits(rows, batch.spans[batch.open], batch.kinds[batch.open], batch.features)
        scores = self._scorer(pair, same, edits)
        if self._verdict_scorer:
            return self._verdict_scorer(scores, batch.features[:, FEATURES:])
        return scores

    def _derive(self, batch: PlanBatch, scores: EditScores) -> EditSteps:
        logits = (_HEAD_START * batch.suggested).index_add(0, batch.open, scores.relations)
        relations = logits.masked_fill(~batch.allowed, -torch.inf).softmax(-1)  # (edits, 7)
        local = torch.cat([relations, equivalence(relations).view(1, -1)])[batch.steps]
        context = None
        if size := self._aggregator.get_context_dim():
            vectors = local.new_zeros(len(relations) + 1, size)
            context = vectors.index_add(0, batch.open, scores.vectors)[batch.steps]
        joined = self._aggregator(project(local, batch.signatures), batch.mask, context)
        by_order = torch.nn.functional.normalize(group_by_sum(joined), p=1, dim=-1)  # (orders, 3)

        # The best order is the one that proves most. Rounding gives a tie to the earliest.
        unproved = (by_order.detach()[:, _NEUTRAL][batch.candidates] * 1e4).round()
        chosen = batch.candidates.gather(-1, unproved.argmin(-1, keepdim=True)).squeeze(-1)
        trust = local.new_zeros(len(chosen)).index_add(
            0, batch.rows[batch.open], scores.trust * batch.is_wide[batch.open]
        )
        wide = torch.sigmoid(trust - _HEAD_START / 2) * batch.has_wide
        weights = torch.stack([1 - wide, wide], dim=-1)
        return EditSteps(batch, local, context, chosen, weights, by_order[chosen])

    def _conclude(
        self,
        steps: EditSteps,
        plans: dict[int, Hearing],
        label_probs: torch.Tensor,
        metadata: Metadata,
    ) -> list[Conclusion]:
        missing = [index for index in range(len(metadata)) if index not in plans]
        plans = plans | self._plans.find(metadata, missing)
        hearings = [plans[index] for index in range(len(metadata))]
        own = edit_conclusions(self._aggregator, steps, label_probs, hearings)
        return [row.get("conclusion") or found for row, found in zip(metadata, own, strict=True)]

    def _conclude_instances(self, instances: list[Instance]) -> list[Conclusion]:
        batch = Batch(instances)
        batch.index_instances(self.vocab)
        output = self(**move_to_device(batch.as_tensor_dict(), self._get_prediction_device()))
        steps, plans = output["steps"]
        return self._conclude(steps, plans, output["label_probs"], output["metadata"])


def _prediction(conclusion: Conclusion, row: dict[str, Any]) -> dict[str, Any]:
    marking = row.get("marker") and row["marker"].marking
    return write_answer(conclusion) | ({"marking": marking} if marking else {})


def _select(text: TextFieldTensors, rows: torch.Tensor) -> TextFieldTensors:
    return {
        indexer: {name: tensor[rows] for name, tensor in tensors.items()}
        for indexer, tensors in text.items()
    }
