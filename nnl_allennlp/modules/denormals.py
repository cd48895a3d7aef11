"""A trainer callback that keeps CPU training from slowing down as it goes."""

from typing import Any

import torch
from allennlp.training import TrainerCallback


@TrainerCallback.register("nnl_flush_denormals")
class FlushDenormals(TrainerCallback):
    """Treats numbers below 1e-38 as zero during training.

    Products of small probabilities fill gradients with them, and a CPU handles them slowly.
    """

    def on_start(self, trainer: Any, is_primary: bool = True, **kwargs: Any) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        torch.set_flush_denormal(True)

    def on_end(self, trainer: Any, *args: Any, **kwargs: Any) -> None:
        torch.set_flush_denormal(False)
