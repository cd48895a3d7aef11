"""A prediction's proof in words. The terminal, the report and the figure all draw on it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nnl_allennlp.logic.projectivity import ARROWS
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.logic.relations import Relation

# Each table of phrases is in the order of `Relation`.
SHORT_NAMES = (
    "equivalent",
    "forward",
    "reverse",
    "negation",
    "alternation",
    "cover",
    "independent",
)
_SUBSTITUTION = (
    "{old} and {new} mean the same",
    "{new} is more general than {old}",
    "{new} is more specific than {old}",
    "{new} is the exact opposite of {old}",
    "{old} and {new} exclude each other",
    "{old} and {new} may overlap, but leave no third case",
    "{old} says nothing about {new}",
)
_ADDITION_OR_REMOVAL = (
    "changes nothing",
    "makes the phrase more general",
    "makes the phrase more specific",
    "negates the phrase",
    "gives a phrase that excludes the old one",
    "gives a phrase that holds wherever the old one fails",
    "gives an unrelated phrase",
)
_OUTCOME = (
    "the sentence keeps its meaning",
    "the new sentence follows from the old one",
    "the new sentence says more than the old one",
    "the new sentence is the negation of the old one",
    "the old and new sentences cannot both be true",
    "the old and new sentences may both be true, though not both false",
    "nothing follows about the new sentence",
)
_CONCLUSION = (
    "The premise and the hypothesis say the same.",
    "The hypothesis follows from the premise.",
    "The hypothesis says more than the premise, so it does not follow.",
    "The hypothesis is the negation of the premise.",
    "The premise and the hypothesis cannot both be true.",
    "The two cannot both be false, but the premise does not settle the hypothesis.",
    "The proof neither confirms nor rules out the hypothesis.",
)
_DIRECTION = {"up": "upward", "down": "downward", "flat": "non-monotone"}
_SOURCES = {"wordnet": "WordNet"}


@dataclass(frozen=True)
class StepView:
    number: int  # from 1
    premise_span: Span
    hypothesis_span: Span
    old: str
    new: str
    relation: Relation
    projected: Relation
    state: Relation
    polarity: str
    operators: tuple[str, ...]  # innermost first
    source: str
    rule: str
    probability: float
    holds_others: bool  # a passive or a moved phrase with edits inside it

    @property
    def is_unchanged(self) -> bool:
        return self.relation is Relation.EQUIVALENCE and self.old.lower() == self.new.lower()

    @property
    def edit(self) -> str:
        if self.is_unchanged:
            return self.new
        if self.old and self.new:
            return f"{self.old} → {self.new}"
        return f"insert {self.new}" if self.new else f"delete {self.old}"

    @property
    def arrow(self) -> str:
        return ARROWS[self.polarity]

    @property
    def context(self) -> str:
        """The arrow and the operators that set it: `↓ no`."""
        return f"{self.arrow} {', '.join(self.operators)}".strip()

    @property
    def basis(self) -> str:
        """What the relation rests on: `WordNet`, `rule: passive`."""
        source = _SOURCES.get(self.source, self.source)
        rule = self.rule.replace("_", " ")
        return f"{source}: {rule}" if rule and rule != self.source else source

    @property
    def sentence(self) -> str:
        old, new = f"“{self.old}”", f"“{self.new}”"
        if self.is_unchanged:
            return f"{new} is unchanged."
        if self.old.lower() == self.new.lower():
            local = f"{new} is not used in the same way in both sentences"
        elif self.old and self.new:
            local = _SUBSTITUTION[self.relation].format(old=old, new=new)
        else:
            action = f"Adding {new}" if self.new else f"Dropping {old}"
            local = f"{action} {_ADDITION_OR_REMOVAL[self.relation]}"
        if self.holds_others:
            local = f"Apart from the edits inside them, {local}"
        if self.source == "network":
            local = f"The network judges that {local[0].lower()}{local[1:]}"
        if self.relation is Relation.EQUIVALENCE:
            return f"{local}."
        return f"{local}{self._link()} {_OUTCOME[self.projected]}."

    def _link(self) -> str:
        if self.relation is Relation.INDEPENDENCE or (self.polarity == "up" and not self.operators):
            return ", so" if self.projected is self.relation else ". That weakens in context, so"
        names = " inside ".join(f"“{name}”" for name in self.operators)
        where = f"Under {names}" if names else "Here"
        lost = self.projected is Relation.INDEPENDENCE and self.polarity != "flat"
        effect = "that relation is lost" if lost else f"the position is {_DIRECTION[self.polarity]}"
        return f". {where} {effect}, so"


def read_steps(prediction: Mapping[str, Any]) -> list[StepView]:
    def words(side: str, step: Mapping[str, Any]) -> str:
        return " ".join(prediction[f"{side}_tokens"][slice(*step[f"{side}_span"])])

    proof = prediction.get("proof") or ()
    return [
        StepView(
            number=number,
            premise_span=tuple(step["premise_span"]),
            hypothesis_span=tuple(step["hypothesis_span"]),
            old=words("premise", step),
            new=words("hypothesis", step),
            relation=Relation.parse(step["relation"]),
            projected=Relation.parse(step["projected"]),
            state=Relation.parse(step["state"]),
            polarity=step["polarity"],
            operators=tuple(step.get("operators") or ()),
            source=step["source"],
            rule=step.get("rule") or "",
            probability=step["probability"],
            holds_others="rule" in step and any(_is_inside(other, step) for other in proof),
        )
        for number, step in enumerate(proof, 1)
    ]


def _is_inside(inner: Mapping[str, Any], outer: Mapping[str, Any]) -> bool:
    spans = [(inner[key], outer[key]) for key in ("premise_span", "hypothesis_span")]
    return outer["relation"] == "equivalence" != inner["relation"] and all(
        around[0] <= span[0] and span[1] <= around[1] for span, around in spans
    )


def relation_name(relation: Relation) -> str:
    return f"{relation.symbol} {SHORT_NAMES[relation]}"


def conclusion(prediction: Mapping[str, Any], steps: Sequence[StepView]) -> str:
    if prediction.get("proof") is None:
        return "This model gives no proof."
    return _CONCLUSION[steps[-1].state if steps else Relation.EQUIVALENCE]


def marked_tokens(prediction: Mapping[str, Any], side: str) -> list[tuple[str, str]]:
    """Each token of the premise or hypothesis, with its polarity or "" where it has none."""
    tokens = prediction.get(f"{side}_tokens") or []
    polarity = prediction.get(f"{side}_polarity") or [""] * len(tokens)
    return [
        (token, mark if any(map(str.isalnum, token)) else "")
        for token, mark in zip(tokens, polarity, strict=True)
    ]


def ranked_labels(prediction: Mapping[str, Any]) -> list[tuple[str, float]]:
    return sorted(prediction.get("label_probs", {}).items(), key=lambda item: -item[1])
