"""Schedulers, checkpoints and optimizers on current torch."""

from functools import wraps
from inspect import signature
from typing import Any

import numpy
import torch
from allennlp.training import Checkpointer, GradientDescentTrainer
from allennlp.training.learning_rate_schedulers import (
    LearningRateScheduler,
    ReduceOnPlateauLearningRateScheduler,
)
from allennlp.training.optimizers import DenseSparseAdam, MultiOptimizer, Optimizer

from nnl_allennlp.models.word_embedder import WordVectorsEmbedder

_load_checkpoint = Checkpointer.load_checkpoint
_init_trainer = GradientDescentTrainer.__init__

_NUMBER = numpy.float64(0)
_NUMPY_FLOAT_PARTS: list[Any] = [_NUMBER.__reduce__()[0], numpy.dtype, type(_NUMBER.dtype)]


@wraps(ReduceOnPlateauLearningRateScheduler.__init__)
def _init_plateau_without_verbose(
    self: LearningRateScheduler, optimizer: Optimizer, *args: Any, **kwargs: Any
) -> None:
    names = list(signature(ReduceOnPlateauLearningRateScheduler).parameters)[1:]
    settings = dict(zip(names, args, strict=False), **kwargs)
    settings.pop("verbose", None)
    self.lr_scheduler = torch.optim.lr_scheduler.ReduceLROnPlateau(optimizer, **settings)  # type: ignore[attr-defined]


def _load_checkpoint_with_numpy_floats(self: Checkpointer) -> Any:
    # `cosine` leaves them in the optimizer's state, and torch now loads only what it is told to.
    with torch.serialization.safe_globals(_NUMPY_FLOAT_PARTS):
        return _load_checkpoint(self)


@wraps(_init_trainer)
def _init_trainer_with_usable_gradients(
    self: GradientDescentTrainer, *args: Any, **kwargs: Any
) -> None:
    _init_trainer(self, *args, **kwargs)
    if not isinstance(self.optimizer, (DenseSparseAdam, torch.optim.SparseAdam, MultiOptimizer)):
        for module in self.model.modules():
            if isinstance(module, WordVectorsEmbedder):
                module.use_dense_gradients()


def apply() -> None:
    GradientDescentTrainer.__init__ = _init_trainer_with_usable_gradients  # type: ignore[method-assign]
    if "verbose" not in signature(torch.optim.lr_scheduler.ReduceLROnPlateau).parameters:
        ReduceOnPlateauLearningRateScheduler.__init__ = _init_plateau_without_verbose  # type: ignore[method-assign]
    if hasattr(torch.serialization, "safe_globals"):
        Checkpointer.load_checkpoint = _load_checkpoint_with_numpy_floats  # type: ignore[method-assign]
