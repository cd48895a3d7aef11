"""A data loader for small models, whose steps cost less than building their batches."""

import random
from collections.abc import Iterator

from allennlp.data import BatchSampler, DataLoader, TensorDict, Vocabulary
from allennlp.data.data_loaders import MultiProcessDataLoader


@DataLoader.register("nnl_cached")
class CachedDataLoader(MultiProcessDataLoader):
    """AllenNLP's default loader, with the same keys, but it builds its batches only once.

    Later epochs get the same batches, in a new order if `shuffle` is set or a `batch_sampler` is.
    They all stay in memory, on the model's device.
    """

    shuffle: bool
    batch_sampler: BatchSampler | None
    _batches: list[TensorDict] | None = None

    def index_with(self, vocab: Vocabulary) -> None:
        super().index_with(vocab)
        self._batches = None

    def _iter_batches(self) -> Iterator[TensorDict]:
        if self._batches is None:
            self._batches = list(super()._iter_batches())
        if self.shuffle or self.batch_sampler:
            random.shuffle(self._batches)
        yield from self._batches
