"""The quantifier language, and what its sentences mean in small worlds. No natural logic here."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy

from nnl_allennlp.errors import InputError
from nnl_allennlp.generators.truth_values import FORBIDDEN
from nnl_allennlp.logic.relations import Relation

# Each quantifier's negation, and its truth given the sizes of its restrictor in and out of scope.
QUANTIFIERS = {
    "all": ("not_all", lambda inside, outside: outside == 0),
    "most": ("not_most", lambda inside, outside: inside > outside),
    "some": ("no", lambda inside, outside: inside >= 1),
    "two": ("lt_two", lambda inside, outside: inside >= 2),
    "three": ("lt_three", lambda inside, outside: inside >= 3),
}
# A word is a set of kinds of individual. No word covers kind 0. Odd kinds of animal are pets.
NOUNS = {
    "warthogs": {2, 3},
    "mammals": {2, 3, 4, 5},
    "turtles": {6, 7},
    "reptiles": {6, 7, 8, 9},
    "pets": {1, 3, 5, 7, 9},
}
VERBS = {"walk": {1, 2}, "swim": {3}, "move": {1, 2, 3, 4, 5}, "growl": {2, 5, 6}}
WORLDS = 20_000


class Term(NamedTuple):
    """A quantifier, noun or verb, or its negation."""

    word: str
    negated: bool

    def __str__(self) -> str:
        if not self.negated:
            return self.word
        return QUANTIFIERS[self.word][0] if self.word in QUANTIFIERS else f"( not {self.word} )"


class Statement(NamedTuple):
    """A sentence such as `( ( most turtles ) ( not walk ) )`."""

    quantifier: Term
    noun: Term
    verb: Term

    def __str__(self) -> str:
        return f"( ( {self.quantifier} {self.noun} ) {self.verb} )"

    @classmethod
    def parse(cls, text: str) -> Statement:
        try:
            return _statements()[" ".join(text.split())]
        except KeyError:
            raise InputError(
                f"{text!r} is not in the quantifier language; write ( ( QUANTIFIER NOUN ) VERB )"
            ) from None


def all_statements() -> list[Statement]:
    """The 800 sentences of the language."""
    return list(_statements().values())


def refutes(relation: Relation, left: Statement, right: Statement) -> bool:
    """Whether one of the small worlds is a counterexample to `left relation right`."""
    return any(_worlds(left, x) & _worlds(right, y) for x, y in FORBIDDEN[relation])


@cache
def _statements() -> dict[str, Statement]:
    terms = (
        [Term(word, negated) for word in words for negated in (False, True)]
        for words in (QUANTIFIERS, NOUNS, VERBS)
    )
    statements = (Statement(*parts) for parts in product(*terms))
    return {str(statement): statement for statement in statements}


@cache
def _worlds(statement: Statement, value: bool) -> int:
    """The worlds in which a sentence has this truth value, a bit each."""
    quantifier, noun, verb = statement
    sizes = _count(noun, verb), _count(noun, Term(verb.word, not verb.negated))
    holds = QUANTIFIERS[quantifier.word][1](*sizes) != quantifier.negated
    return int.from_bytes(numpy.packbits(holds == value).tobytes(), "big")


@cache
def _count(noun: Term, verb: Term) -> numpy.ndarray:
    animals, actions, present = _population()
    is_noun = numpy.isin(animals, list(NOUNS[noun.word])) != noun.negated
    does_verb = numpy.isin(actions, list(VERBS[verb.word])) != verb.negated
    return (is_noun & does_verb & present).sum(1)


@cache
def _population() -> tuple[numpy.ndarray, numpy.ndarray, numpy.ndarray]:
    """Each individual's kind of animal and of action, and whether it exists: (worlds, 12) each.

    Natural logic presupposes that no word is true of nothing or of everything, so other worlds
    are left out.
    """
    rng = numpy.random.RandomState(0)
    shape = (8 * WORLDS, 12)
    present = numpy.arange(shape[1]) < rng.randint(3, shape[1] + 1, (shape[0], 1))
    kinds, proper = [], numpy.ones(shape[0], dtype=bool)
    for words in (NOUNS, VERBS):
        count = 1 + max(map(max, words.values()))
        # Half of a world is of one kind on average, or "all" would hardly ever be true.
        usual, other = rng.randint(count, size=(shape[0], 1)), rng.randint(count, size=shape)
        kinds.append(numpy.where(rng.rand(*shape) < rng.rand(shape[0], 1), usual, other))
        for members in words.values():
            true = numpy.isin(kinds[-1], list(members))
            proper &= (true & present).any(1) & (~true & present).any(1)
    chosen = numpy.flatnonzero(proper)[:WORLDS]
    return kinds[0][chosen], kinds[1][chosen], present[chosen]
