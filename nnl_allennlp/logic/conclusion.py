"""What is concluded about one claim. Its `status` is the only place that says "proved"."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Protocol

from nnl_allennlp.logic.answer import LIKELY, PROVED, UNPROVED
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.logic.proof import Proof, Span
from nnl_allennlp.logic.relations import LABELS


class Working(Protocol):
    """What a checker needs to do a piece of work again: a refutation, say, or a calculation."""

    def written(self) -> dict[str, Any]:
        """Its keys in the written lemma or answer."""


class Citation(NamedTuple):
    """A premise by its `Evidence.index`, or an earlier lemma by its position."""

    kind: Literal["premise", "lemma"]
    number: int


@dataclass(frozen=True, slots=True)
class Lemma:
    """A statement on the way to the claim, shown by the `proof` of a pair or by its `working`."""

    statement: str
    cites: tuple[Citation, ...]
    rule: str
    reason: str
    licence: str = ""
    doubts: tuple[Doubt, ...] = ()
    proof: Proof | None = None
    working: Working | None = None

    @property
    def is_sure(self) -> bool:
        return bool(self.licence) and not self.doubts and (not self.proof or self.proof.is_sure)


class Fault(NamedTuple):
    """Characters of the claim that the source does not bear out, and why: "The source says 15%"."""

    span: Span
    reason: str


class Conflict(NamedTuple):
    """Evidence that is at odds with other evidence, and the label and status that it gives."""

    evidence: Evidence
    label: str = ""
    status: str = ""


@dataclass(frozen=True, slots=True)
class Conclusion:
    """With `lemmas`, the proof starts from the last of them. With `parts`, it is one step."""

    proof: Proof
    label_probs: Mapping[str, float]
    assumptions: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()  # those that belong to no one step, lemma or piece of evidence
    evidence: tuple[Evidence, ...] | None = None  # None where the premise is all there is to cite
    lemmas: tuple[Lemma, ...] = ()
    parts: tuple[Conclusion, ...] = ()
    working: Working | None = None  # what its lemmas share
    faults: tuple[Fault, ...] = ()
    conflict: tuple[Conflict, ...] = ()
    warnings: tuple[str, ...] = ()
    search_bound: str = ""  # the bound at which the search for a chain stopped, in a sentence

    @property
    def label(self) -> str:
        return self.proof.label

    @property
    def status(self) -> str:
        """`proved` only if every step, lemma and piece of evidence has a licence and no doubt."""
        if self.label == "neutral":
            return UNPROVED
        is_granted = (
            self.proof.is_sure
            and all(lemma.is_sure for lemma in self.lemmas)
            and all(evidence.is_asserted for evidence in self.evidence or ())
            and all(part.is_proved for part in self.deciding_parts)
        )
        return PROVED if is_granted and not self.doubts else LIKELY

    @property
    def is_proved(self) -> bool:
        return self.status == PROVED

    @property
    def deciding_parts(self) -> tuple[Conclusion, ...]:
        """The one part that fails, or all of them."""
        named = [step.part for step in self.proof.steps if step.part is not None]
        return tuple(self.parts[number] for number in named) or self.parts

    @property
    def all_doubts(self) -> tuple[Doubt, ...]:
        """Its own, and those of its steps, lemmas, evidence and deciding parts, each once."""
        holders = (*self.proof.steps, *self.lemmas, *(self.evidence or ()))
        held = (doubt for holder in holders for doubt in holder.doubts)  # type: ignore[attr-defined]
        of_parts = (doubt for part in self.deciding_parts for doubt in part.all_doubts)
        return tuple(dict.fromkeys((*self.doubts, *held, *of_parts)))

    def doubted(self, *doubts: Doubt) -> Conclusion:
        return replace(self, doubts=tuple(dict.fromkeys((*self.doubts, *doubts))))

    def assuming(self, *assumptions: str) -> Conclusion:
        return replace(self, assumptions=tuple(dict.fromkeys((*assumptions, *self.assumptions))))


def probabilities(label: str, share: float = 1.0) -> dict[str, float]:
    """What a label leaves over goes to neutral. The label stays the likeliest of the three."""
    share = max(share, 0.51)
    rest = "entailment" if label == "neutral" else "neutral"
    return {**dict.fromkeys(LABELS, 0.0), rest: 1 - share, label: share}
