"""Proof steps, and their form in a prediction."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from nnl_allennlp.logic.projectivity import Signature
from nnl_allennlp.logic.relations import Relation, join

Span = tuple[int, int]


def is_punctuation(word: str) -> bool:
    """A proof need not account for these marks. Symbols such as < and $ are words."""
    return not word.strip(".,;:!?'\"`()[]{}-–—…")


@dataclass(frozen=True)
class Step:
    """One edit: its half-open token spans, its relation and the context it is made in."""

    premise_span: Span
    hypothesis_span: Span
    relation: Relation
    signature: Signature
    source: str  # identity, rule, wordnet, lexicon or network
    probability: float = 1.0
    details: Mapping[str, Any] = field(default_factory=dict)  # more keys: rule, operators

    @property
    def projected(self) -> Relation:
        return self.signature.project(self.relation)


def write_proof(steps: Iterable[Step]) -> list[dict[str, Any]]:
    """The `proof` of a prediction: the steps in order, each with the state that it leads to."""
    proof = []
    state = Relation.EQUIVALENCE
    for step in steps:
        state = join(state, step.projected)
        proof.append(
            {
                "premise_span": list(step.premise_span),
                "hypothesis_span": list(step.hypothesis_span),
                "relation": step.relation.key,
                "source": step.source,
                "polarity": step.signature.polarity,
                "signature": step.signature.key,
                "projected": step.projected.key,
                "state": state.key,
                "probability": step.probability,
                **step.details,
            }
        )
    return proof
