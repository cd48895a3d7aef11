"""The scorer's features of the sentences of one claim or answer, as a field."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy
import torch
from allennlp.data import Field, Vocabulary

from nnl_allennlp.scoring.weights import SCORES

FEATURES = "feature_labels"  # a namespace; one that ends in "labels" has no padding
JUDGES = "judge_labels"


class Measured(NamedTuple):
    """What the scorer sees of one sentence. One that a prover has settled has just one label."""

    features: Mapping[str, float]
    labels: Sequence[str]
    span: Sequence[int] = ()  # in the answer that it is part of


class CasesField(Field[dict[str, torch.Tensor]]):
    """A batch has its instances' cases one after another, and `owners` says whose each is."""

    __slots__ = ["cases", "_judge", "_values"]

    def __init__(self, cases: Sequence[Measured], judge: str) -> None:
        self.cases = cases
        self._judge = judge
        self._values = numpy.zeros((0, 0), numpy.float32)

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        counter[JUDGES][self._judge] += 1
        for case in self.cases:
            for name in case.features:
                counter[FEATURES][name] += 1

    def index(self, vocab: Vocabulary) -> None:
        columns = vocab.get_token_to_index_vocabulary(FEATURES)
        self._values = numpy.zeros((len(self.cases), len(columns)), numpy.float32)
        for row, case in zip(self._values, self.cases, strict=True):
            known = [name for name in case.features if name in columns]
            row[[columns[name] for name in known]] = [case.features[name] for name in known]

    def get_padding_lengths(self) -> dict[str, int]:
        return {}

    def as_tensor(self, padding_lengths: dict[str, int]) -> dict[str, torch.Tensor]:
        is_open = [[label in case.labels for label in SCORES] for case in self.cases]
        return {"features": torch.from_numpy(self._values), "is_open": torch.tensor(is_open)}

    def batch_tensors(self, tensors: list[dict[str, torch.Tensor]]) -> dict[str, torch.Tensor]:
        sizes = torch.tensor([len(each["is_open"]) for each in tensors])
        joined = {key: torch.cat([each[key] for each in tensors]) for key in tensors[0]}
        return {**joined, "owners": torch.repeat_interleave(sizes)}

    def empty_field(self) -> CasesField:
        return CasesField((), self._judge)

    def human_readable_repr(self) -> list[Mapping[str, float]]:
        return [case.features for case in self.cases]

    def __len__(self) -> int:
        return len(self.cases)
