"""The base of models that relate each hypothesis token to the premise."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.nn.util import dist_reduce_sum

from nnl_allennlp.logic.writing import write_proof
from nnl_allennlp.models.pair_model import Metadata, PairModel
from nnl_allennlp.models.token_proofs import TokenSteps, running_states, token_proofs
from nnl_allennlp.modules.aggregators import Aggregator, SequentialAggregator
from nnl_allennlp.modules.labels import gold_mass, group_by_max, group_by_sum
from nnl_allennlp.modules.probabilities import require_distributions
from nnl_allennlp.modules.projection import project


class TokenModel(PairModel):
    """Projects and joins local relations, and gives the label, the loss, metrics and a proof.

    A subclass's `forward` finds the `TokenSteps` and returns `self.prove(steps, metadata, ...)`.

    # Parameters

    aggregator : `Aggregator`, optional
        By default the plain join, from left to right.
    grouping : `str`
        `sum` takes each label's share of the scores, and so trains by marginal likelihood. `max`
        takes a softmax over each label's best relation, as Feng et al. 2020 do.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        aggregator: Optional[Aggregator] = None,
        grouping: str = "sum",
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        if grouping not in ("max", "sum"):
            raise ConfigurationError(f"grouping is {grouping!r}; use max or sum.")
        self._aggregator = aggregator or SequentialAggregator()
        self._grouping = grouping
        self._unreachable = 0

    def prove(
        self,
        steps: TokenSteps,
        metadata: Metadata,
        label: torch.Tensor | None = None,
        two_way: torch.Tensor | None = None,
        weight: torch.Tensor | None = None,
    ) -> dict[str, Any]:
        """What `forward` returns. The arguments after `steps` are the reader's fields."""
        require_distributions(steps.local, "the local relations", steps.mask)
        projected = project(steps.local, steps.signatures)
        scores = self._aggregator(projected, steps.mask, steps.context, steps.tree)  # (batch, 7)
        label_probs = self._label_probs(scores)  # (batch, 3)
        states = None
        if label is not None:
            is_lost = gold_mass(group_by_sum(scores), label, two_way) == 0
            self._unreachable += int((is_lost if weight is None else is_lost * weight).sum())
            if self._metrics.needs_proofs(metadata):
                states = self._states(steps, label_probs, metadata)
        output = self.classify(label_probs, metadata, label, two_way, weight, states)
        return {**output, "steps": steps}

    def make_output_human_readable(self, output_dict: dict[str, Any]) -> dict[str, Any]:
        steps, metadata = output_dict.pop("steps"), output_dict["metadata"]
        proofs = token_proofs(self._aggregator, steps, output_dict["label_probs"], metadata)
        details = steps.details(metadata, self._aggregator.needs_tree())
        output_dict = super().make_output_human_readable(output_dict)
        for prediction, proof, keys in zip(output_dict["prediction"], proofs, details, strict=True):
            prediction.update(proof=write_proof(proof), **keys)
        return output_dict

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        unreachable = self._unreachable
        if reset:  # only then are all the ranks sure to be here together
            unreachable, self._unreachable = dist_reduce_sum(unreachable), 0
        return {**super().get_metrics(reset), "unreachable_labels": unreachable}

    def _label_probs(self, scores: torch.Tensor) -> torch.Tensor:
        if self._grouping == "max":
            return group_by_max(scores).softmax(-1)
        return torch.nn.functional.normalize(group_by_sum(scores), p=1, dim=-1)

    def _states(
        self, steps: TokenSteps, label_probs: torch.Tensor, metadata: Metadata
    ) -> list[list[dict[str, Any]]]:
        """What the aggregation metrics score. A tree has no running state, and gives its proof."""
        if not self._aggregator.needs_tree():
            return running_states(self._aggregator, steps)
        return list(map(write_proof, token_proofs(self._aggregator, steps, label_probs, metadata)))
