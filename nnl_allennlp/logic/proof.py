"""A proof: the steps that lead from a premise to a hypothesis."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.projectivity import Signature
from nnl_allennlp.logic.relations import Relation, join

Span = tuple[int, int]
GUESSERS = ("network", "judge")  # the sources whose steps are never sure


def is_punctuation(word: str) -> bool:
    """A proof need not account for these marks. Symbols such as < and $ are words."""
    return not word.strip(".,;:!?'\"`()[]{}-–—…")


@dataclass(frozen=True, slots=True)
class Step:
    """One edit: its half-open token spans, its relation and the context it is made in."""

    premise_span: Span
    hypothesis_span: Span
    relation: Relation
    signature: Signature
    source: str  # identity, rule, wordnet, lexicon, parts, network or judge
    probability: float = 1.0
    relation_probs: tuple[float, ...] = ()  # of the seven relations
    operators: tuple[str, ...] = ()  # those that made the signature, innermost first
    rule: str = ""
    reason: str = ""
    licence: str = ""  # the table row or law that grants the edit
    links: tuple[str, ...] = ()  # those that grant the links from the edit up to the root
    doubts: tuple[Doubt, ...] = ()
    is_rewrite: bool = False  # it restates the sentence, so other steps may lie inside its spans
    sentence: str = ""  # as it stands after the step
    asked: tuple[str, ...] = ()  # the two texts that a judge saw
    verdict: Mapping[str, float] | None = None  # what the judge said of them
    part: int | None = None  # the part of the claim that decides it

    @property
    def projected(self) -> Relation:
        return self.signature.project(self.relation)

    @property
    def is_sure(self) -> bool:
        return bool(self.licence) and not self.doubts and self.source not in GUESSERS


@dataclass(frozen=True, slots=True)
class Side:
    """A premise or a hypothesis, with the tokens that spans count and the polarity of each."""

    text: str
    tokens: tuple[str, ...]
    polarity: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Proof:
    premise: Side
    hypothesis: Side
    steps: tuple[Step, ...]

    @property
    def label(self) -> str:
        return reduce(join, (step.projected for step in self.steps), Relation.EQUIVALENCE).label

    @property
    def is_sure(self) -> bool:
        return all(step.is_sure for step in self.steps)
