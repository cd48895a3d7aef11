"""Model checking: the truth of statements in many small worlds at once.

Nothing here uses a signature or the join table, so it is an independent check on both.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from nnl_allennlp.generators.fragment.syntax import (
    Clause,
    NounPhrase,
    Predicate,
    Prepositional,
    Statement,
)
from nnl_allennlp.generators.fragment.vocabulary import Word, word_relation
from nnl_allennlp.generators.truth_values import FORBIDDEN
from nnl_allennlp.logic.relations import Relation

ENTITIES = 8
WORLDS = 1024


class RefutedError(AssertionError):
    """A world contradicts the logic: the fragment's tables hold a mistake."""


class Truth(NamedTuple):
    """One entry a world."""

    value: np.ndarray
    felicitous: np.ndarray  # the presuppositions hold: "every dog" has dogs to speak of
    inhabited: np.ndarray  # no restrictor is empty, as natural logic assumes


def cross_check(chain: Sequence[Truth], steps: Sequence[Relation], label: str) -> bool:
    """Test a proof that leads through the sentences in `chain`, and its label.

    Raises `RefutedError` on a counter-example. Returns whether the worlds also bear the label
    out, which for `neutral` takes one world for each truth value of the hypothesis.
    """
    assumed = np.logical_and.reduce([t.felicitous & t.inhabited for t in chain])
    claims = [(chain[n], chain[n + 1], step, f"step {n + 1}") for n, step in enumerate(steps)]
    if label != "neutral":
        relation = Relation.FORWARD_ENTAILMENT if label == "entailment" else Relation.ALTERNATION
        claims.append((chain[0], chain[-1], relation, "the label"))
    for left, right, relation, name in claims:
        for first, second in FORBIDDEN[relation]:
            if (assumed & (left.value == first) & (right.value == second)).any():
                raise RefutedError(f"a world refutes {name} ({relation.key})")
    premise, hypothesis = chain[0], chain[-1]
    given = premise.value & premise.felicitous & hypothesis.felicitous
    if label == "neutral":  # its witnesses must not rest on an empty restrictor
        given = given & premise.inhabited & hypothesis.inhabited
    seen = bool((given & hypothesis.value).any()), bool((given & ~hypothesis.value).any())
    return seen == (label != "contradiction", label != "entailment")


@cache
def _random_extension(number: int, arity: int, dense: bool) -> np.ndarray:
    """Density varies by world, so that `every` and `no` each come out true in many."""
    random = np.random.RandomState([number, arity])
    densities = (0.25, 0.5, 0.75, 0.9, 1, 1) if dense else (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1, 1)
    density = random.choice(densities, WORLDS)
    if arity == 2:  # in half of the worlds it varies by subject too
        by_subject = random.choice(densities, (ENTITIES, WORLDS))
        density = np.where(random.rand(WORLDS) < 0.5, density, by_subject)
    return random.rand(*[ENTITIES] * arity, WORLDS) < density


class Worlds:
    """Worlds for the words of one pair, true to their hypernyms, synonyms and antonyms.

    A set is (entity, world) and a relation (object, subject, world).
    """

    def __init__(self, words: Sequence[Word]) -> None:
        self._extensions: dict[str, np.ndarray] = {}
        done: list[Word] = []
        for word in sorted(words, key=lambda word: len(word.lineage)):
            if word.concept in self._extensions:
                continue
            extension = _random_extension(len(done), 1 + bool(word.objects), word.part == "noun")
            for other in done:
                relation = word_relation(word, other)
                if relation is Relation.FORWARD_ENTAILMENT:
                    extension = extension & self._extensions[other.concept]
                elif relation is Relation.ALTERNATION:
                    extension = extension & ~self._extensions[other.concept]
            self._extensions[word.concept] = extension
            done.append(word)

    def truth(self, statement: Statement) -> Truth:
        self._felicitous = self._inhabited = np.ones(WORLDS, dtype=bool)
        value = self._clause(statement.main)
        if statement.condition:
            value = value | ~self._clause(statement.condition)
        return Truth(value, self._felicitous, self._inhabited)

    def _clause(self, clause: Clause) -> np.ndarray:
        return self._quantify(clause.subject, self._predicate(clause.predicate))

    def _quantify(self, phrase: NounPhrase, scope: np.ndarray) -> np.ndarray:
        """Bind the first axis of `scope`."""
        determiner, referent = phrase.determiner.value, phrase.referent % ENTITIES
        if determiner.family == "name":
            return scope[referent]
        members = self._extensions[phrase.noun.value.concept]
        if phrase.alternative.value:
            members = members | self._extensions[phrase.alternative.value.concept]
        for modifier in (phrase.adjective.value, phrase.modifier.value):
            if modifier:
                members = members & self._modifier(modifier)
        if determiner.family == "the":
            return members[referent] & scope[referent]
        size = _count(members)
        self._inhabited = self._inhabited & (size > 0)
        if determiner.presupposes:
            self._felicitous = self._felicitous & determiner.presupposes(size)
        return determiner.holds(
            _count(scope & (members[:, None] if scope.ndim == 3 else members)), size
        )

    def _modifier(self, modifier: Word | Predicate | Prepositional) -> np.ndarray:
        if isinstance(modifier, Predicate):
            return self._predicate(modifier)
        if isinstance(modifier, Word):
            return self._extensions[modifier.concept]
        holds = self._quantify(modifier.object, self._extensions[modifier.preposition.concept])
        return ~holds if modifier.negated.value else holds

    def _predicate(self, predicate: Predicate) -> np.ndarray:
        holds = self._extensions[predicate.head.value.concept]
        if coordination := predicate.coordination.value:
            other = self._extensions[coordination.word.value.concept]
            holds = holds & other if coordination.conjunction.value == "and" else holds | other
        if predicate.adverbial.value:
            holds = holds & self._modifier(predicate.adverbial.value)
        if predicate.object:
            holds = self._quantify(predicate.object, holds)
        return ~holds if predicate.negation.value else holds


def _count(members: np.ndarray) -> np.ndarray:
    return np.add.reduce(members.view(np.uint8), axis=0, dtype=np.uint8)
