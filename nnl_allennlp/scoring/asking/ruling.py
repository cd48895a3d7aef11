"""A derivation with the judge's verdicts on its open edits, and the answer that it gives."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from typing import Any, NamedTuple

from nnl_allennlp.logic.relations import LABELS, RELATIONS, Relation, join
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.concluding import Choice, by_knowledge, conclude
from nnl_allennlp.proving.judge import Verdict
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Order
from nnl_allennlp.scoring.asking.dialogue import Question

SOURCE = "judge"


class Ruling(NamedTuple):
    """An edit with no entry in `choices` has the relation that knowledge gives it."""

    derivation: Derivation
    order: Order
    choices: Mapping[Edit, Choice] = {}
    warning: str = ""

    @classmethod
    def by_rules(cls, derivation: Derivation) -> Ruling:
        return cls(derivation, derivation.best_order)

    @property
    def label(self) -> str:
        projected = (
            move.signature.project(self._choice(move.edit).relation)
            for move in self.derivation.whole(self.order)
        )
        return reduce(join, projected, Relation.EQUIVALENCE).label

    def answer(self) -> dict[str, Any]:
        answer = write_answer(conclude(self.derivation, self.order, self.choices))
        if any(choice.source == SOURCE for choice in self.choices.values()):
            shares = self._label_probs()
            if max(shares, key=shares.__getitem__) == answer["label"]:
                answer["label_probs"] = shares
        if self.warning:
            answer["warnings"] = [self.warning]
        return answer

    def _choice(self, edit: Edit) -> Choice:
        return self.choices.get(edit) or by_knowledge(edit.judgement)

    def _label_probs(self) -> dict[str, float]:
        """The total probability of the choices of relations that lead to each label."""
        states = {Relation.EQUIVALENCE: 1.0}
        for move in self.derivation.whole(self.order):
            before, states = states, dict.fromkeys(RELATIONS, 0.0)
            for relation, share in zip(
                RELATIONS, self._choice(move.edit).probabilities, strict=True
            ):
                for state, weight in before.items() if share else ():
                    states[join(state, move.signature.project(relation))] += weight * share
        return {label: sum(w for s, w in states.items() if s.label == label) for label in LABELS}


def judged(verdict: Verdict, asked: Question, entailed: Relation, **details: Any) -> Choice:
    """The step that a verdict gives. `entailed` is the edit's relation if the judge says so."""
    relations = entailed, Relation.ALTERNATION, Relation.INDEPENDENCE
    shares = dict(zip(relations, verdict, strict=True))
    return Choice(
        max(shares, key=shares.__getitem__),
        [shares.get(relation, 0.0) for relation in RELATIONS],
        SOURCE,
        asked=asked,
        **details,
    )
