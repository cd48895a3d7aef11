"""A trainer callback for an L2 penalty that more data outweighs."""

import re
from functools import partial
from typing import Any

import torch
from allennlp.training import TrainerCallback

_FEWEST_PAIRS = 4000  # a stronger penalty would keep a small corpus from being learned at all


@TrainerCallback.register("nnl_weight_prior")
class WeightPrior(TrainerCallback):
    """A Gaussian prior: a penalty of strength x (sum of squares) / (number of training pairs).

    `strengths` maps a regular expression over parameter names to a strength. AllenNLP's
    regularizers weigh the same against any amount of data, so no one setting suits both a few
    thousand pairs and half a million. Pairs are counted as the first epoch goes.
    """

    def __init__(self, serialization_dir: str, strengths: dict[str, float]) -> None:
        super().__init__(serialization_dir)
        self._strengths = strengths
        self._pairs = 0
        self._hooks: list[Any] = []

    def on_start(self, trainer: Any, is_primary: bool = True, **kwargs: Any) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        self._hooks = [
            weight.register_hook(partial(self._penalised, weight, strength))
            for name, weight in trainer.model.named_parameters()
            for pattern, strength in self._strengths.items()
            if weight.requires_grad and re.search(pattern, name)
        ]

    def on_batch(
        self,
        trainer: Any,
        batch_inputs: list[dict[str, Any]],
        batch_outputs: list[dict[str, Any]],
        batch_metrics: dict[str, Any],
        epoch: int,
        batch_number: int,
        is_training: bool,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if is_training and epoch == 0:
            ranks = torch.distributed.get_world_size() if torch.distributed.is_initialized() else 1
            self._pairs += ranks * sum(len(batch["label"]) for batch in batch_inputs)

    def on_end(self, trainer: Any, *args: Any, **kwargs: Any) -> None:
        for hook in self._hooks:
            hook.remove()

    def state_dict(self) -> dict[str, Any]:
        return {"pairs": self._pairs}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._pairs = state_dict["pairs"]

    def _penalised(
        self, weight: torch.Tensor, strength: float, gradient: torch.Tensor
    ) -> torch.Tensor:
        return gradient.add(weight.detach(), alpha=2 * strength / max(self._pairs, _FEWEST_PAIRS))
