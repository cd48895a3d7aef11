"""A prediction's proof in words. The terminal, the report and the figure all draw on it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nnl_allennlp.explain import wording
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.answer import LIKELY
from nnl_allennlp.logic.licences import LICENCES, SEPARATOR, Licence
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
_CONCLUSION = (
    "The premise and the hypothesis say the same.",
    "The hypothesis follows from the premise.",
    "The hypothesis says more than the premise, so it does not follow.",
    "The hypothesis is the negation of the premise.",
    "The premise and the hypothesis cannot both be true.",
    "The two cannot both be false, but the premise does not settle the hypothesis.",
    "The proof neither confirms nor rules out the hypothesis.",
)
_DERIVED = {
    "entailment": "The hypothesis follows from what is given.",
    "contradiction": "What is given rules the hypothesis out.",
    "neutral": _CONCLUSION[Relation.INDEPENDENCE],
}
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
    result: str = ""  # the sentence as it stands after the step
    reason: str = ""
    doubt: str = ""
    licence: str = ""
    links: tuple[str, ...] = ()  # the licences by which it reaches the whole sentence
    asked: tuple[str, ...] = ()
    is_sure: bool = True  # a network's steps do not say, and are not marked as guesses
    is_whole: bool = False  # it restates the sentence, so its spans say nothing
    previous_state: Relation = Relation.EQUIVALENCE

    @property
    def is_unchanged(self) -> bool:
        is_same = not self.is_whole and self.old.lower() == self.new.lower()
        return is_same and self.relation is Relation.EQUIVALENCE

    @property
    def is_unknown(self) -> bool:
        """No relation was found, and no judge was asked for one."""
        return self.relation is Relation.INDEPENDENCE and not self.is_sure and not self.asked

    @property
    def is_guess(self) -> bool:
        """A step from which nothing follows claims nothing, so it is no guess."""
        return not self.is_sure and self.projected is not Relation.INDEPENDENCE

    @property
    def keeps_truth(self) -> bool:
        return self.projected.label == "entailment"

    @property
    def edit(self) -> str:
        if self.is_whole:
            return "whole sentence"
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
    def licences(self) -> list[Licence]:
        """What makes the step sure. A saved answer may name a licence that is gone."""
        names = dict.fromkeys([*self.licence.split(SEPARATOR), *self.links])
        return [LICENCES[name] for name in names if name in LICENCES]

    @property
    def question(self) -> str:
        """What the judge was asked, if it was."""
        return "Does “{1}” follow from “{0}”?".format(*self.asked) if self.asked else ""

    @property
    def caveat(self) -> str:
        """Why the step is not sure, unless its explanation says so."""
        return wording.caveat(self)

    @property
    def sentence(self) -> str:
        """The step explained to a reader who knows what polarity is."""
        return wording.technical(self)

    @property
    def plain_sentence(self) -> str:
        """The step explained to a reader who does not."""
        return wording.plain(self)


def read_steps(prediction: Mapping[str, Any]) -> list[StepView]:
    proof = prediction.get("proof") or ()
    states = [Relation.EQUIVALENCE, *(Relation.parse(step["state"]) for step in proof)]
    return [
        StepView(
            number=number,
            premise_span=tuple(step["premise_span"]),
            hypothesis_span=tuple(step["hypothesis_span"]),
            old=words_at(prediction, "premise", step["premise_span"]),
            new=words_at(prediction, "hypothesis", step["hypothesis_span"]),
            relation=Relation.parse(step["relation"]),
            projected=Relation.parse(step["projected"]),
            state=states[number],
            polarity=step["polarity"],
            operators=tuple(step.get("operators") or ()),
            source=step["source"],
            rule=step.get("rule") or "",
            probability=step["probability"],
            holds_others="rule" in step and any(_is_inside(other, step) for other in proof),
            result=step.get("sentence") or "",
            reason=step.get("reason") or "",
            doubt=step.get("doubt") or "",
            licence=step.get("licence") or "",
            links=tuple(step.get("links") or ()),
            asked=tuple(step.get("asked") or ()),
            is_sure=step.get("sure", True),
            is_whole=_is_whole(prediction, step),
            previous_state=states[number - 1],
        )
        for number, step in enumerate(proof, 1)
    ]


def words_at(prediction: Mapping[str, Any], side: str, span: Sequence[int]) -> str:
    return join_words(prediction[f"{side}_tokens"][slice(*span)])


def text_of(prediction: Mapping[str, Any], side: str) -> str:
    return prediction.get(f"{side}_text") or join_words(prediction.get(f"{side}_tokens") or ())


def _is_whole(prediction: Mapping[str, Any], step: Mapping[str, Any]) -> bool:
    """A rewrite, or a step that takes in both sentences, as a judge's may."""

    def covers(side: str) -> bool:
        tokens, (start, end) = prediction[f"{side}_tokens"], step[f"{side}_span"]
        return end - start > 1 and not any(map(str.isalnum, "".join(tokens[:start] + tokens[end:])))

    return step.get("rewrite") or (
        "sentence" in step and covers("premise") and covers("hypothesis")
    )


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
    if prediction.get("parts") and steps[-1].reason:
        return steps[-1].reason
    if prediction.get("lemmas"):  # the steps start from the last lemma, not from a premise
        text = _DERIVED[prediction["label"]]
    else:
        text = _CONCLUSION[steps[-1].state if steps else Relation.EQUIVALENCE]
    return f"Probably, {wording.lowered(text)}" if prediction.get("status") == LIKELY else text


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
