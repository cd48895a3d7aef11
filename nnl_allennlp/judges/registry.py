"""Judges for AllenNLP's configs."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from collections.abc import Sequence
from functools import cached_property
from typing import Optional

from allennlp.common import Registrable

from nnl_allennlp.judges.classifier import NliClassifier
from nnl_allennlp.judges.loading import DEFAULT_JUDGE, judge_name, load_judge
from nnl_allennlp.proving.judge import Verdict


class Judge(Registrable):
    """A frozen model of sentence pairs. It is no torch module, so no archive holds its weights.

    A subclass needs only `judge`.
    """

    default_implementation = "cross_encoder"

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        """A verdict for each premise and hypothesis, in order."""
        raise NotImplementedError

    def fits(self, premise: str, hypothesis: str) -> bool:
        """Whether the judge can read the whole pair at once."""
        return True

    def use_device(self, cuda_device: int) -> None:
        """Called before each batch with the model's device, or -1 for the CPU."""

    def record(self) -> dict[str, Optional[str]]:
        """What an archive keeps of this judge."""
        return {"name": type(self).__name__, "revision": None}

    def restore(self, record: dict[str, Optional[str]]) -> None:
        """Called with the record of an archive that is being loaded."""


@Judge.register("cross_encoder")
class CrossEncoderJudge(Judge):
    """Any Hugging Face NLI classifier, which is loaded on first use.

    # Parameters

    model_name : `str`, optional
        A name on the hub, a folder, `default` or `small`. An archive defaults to the judge that it
        was trained with.
    revision : `str`, optional
        A commit, branch or tag on the hub. An archive defaults to the commit it was trained with.
    precision : `str`
        `float32`, `bfloat16`, or `auto` for bfloat16 where the device has it.
    """

    def __init__(
        self,
        model_name: Optional[str] = None,
        revision: Optional[str] = None,
        precision: str = "auto",
    ) -> None:
        self._name = model_name and judge_name(model_name)
        self._revision, self._precision = revision, precision
        self._cuda_device = -1

    @property
    def name(self) -> str:
        """What the scorer picks its weights by."""
        return self._name or DEFAULT_JUDGE

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        return self._classifier.judge(pairs)

    def fits(self, premise: str, hypothesis: str) -> bool:
        return self._classifier.fits(premise, hypothesis)

    def use_device(self, cuda_device: int) -> None:
        if cuda_device != self._cuda_device:
            self._cuda_device = cuda_device
            self.__dict__.pop("_classifier", None)

    def record(self) -> dict[str, Optional[str]]:
        return {"name": self.name, "revision": self._classifier.revision}

    def restore(self, record: dict[str, Optional[str]]) -> None:
        configured = self.name
        self._name = self._name or record["name"]
        if record["name"] == self._name and self._revision is None:
            self._revision = record["revision"]
        if configured != self.name:
            self.__dict__.pop("_classifier", None)

    @cached_property
    def _classifier(self) -> NliClassifier:
        return load_judge(
            self.name, self._cuda_device, revision=self._revision, precision=self._precision
        )
