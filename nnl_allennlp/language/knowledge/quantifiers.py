"""What quantifiers mean, and so how any two of them are related."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from nnl_allennlp.logic.relations import Relation, set_relation


class Situation(NamedTuple):
    """For "Q dogs bark": how many dogs bark, how many there are, and how many are many."""

    hits: float
    total: float
    plenty: float


def _many(case: Situation) -> bool:
    return case.hits >= case.plenty or 2 * case.hits > case.total


MEANINGS: dict[str, Callable[[Situation, float], bool]] = {
    "all": lambda case, _: case.hits == case.total,
    "any": lambda case, _: case.hits == case.total,  # free choice; a licensed one becomes some
    "most": lambda case, _: 2 * case.hits > case.total,
    "half_or_more": lambda case, _: 2 * case.hits >= case.total,
    "under_half": lambda case, _: 2 * case.hits < case.total,
    "half_or_less": lambda case, _: 2 * case.hits <= case.total,
    "many": lambda case, _: _many(case),
    "few": lambda case, _: not _many(case),
    "several": lambda case, _: case.hits >= min(2, case.total),
    "some": lambda case, _: case.hits > 0,
    "indefinite": lambda case, _: case.hits > 0,
    "definite": lambda case, _: case.hits > 0,
    "some_not_all": lambda case, _: 0 < case.hits < case.total,
    "no": lambda case, _: case.hits == 0,
    "numeral": lambda case, number: case.hits >= number if number else case.hits == 0,
    "at_least": lambda case, number: case.hits >= number,
    "more_than": lambda case, number: case.hits > number,
    "at_most": lambda case, number: case.hits <= number,
    "fewer_than": lambda case, number: case.hits < number,
    "exactly": lambda case, number: case.hits == number,
}


_GLOSSES = {
    "all": "all of them",
    "any": "all of them",
    "most": "more than half",
    "half_or_more": "half or more",
    "under_half": "under half",
    "half_or_less": "half or fewer",
    "many": "a large number",
    "few": "a small number or none",
    "several": "two or more",
    "some": "at least one",
    "indefinite": "at least one",
    "definite": "a given one",
    "some_not_all": "at least one and not all",
    "no": "not even one",
    "numeral": "{:g} or more",
    "at_least": "{:g} or more",
    "more_than": "over {:g}",
    "at_most": "{:g} or fewer",
    "fewer_than": "under {:g}",
    "exactly": "just {:g}",
}
_CONSEQUENCES = {
    Relation.EQUIVALENCE: "they come to the same",
    Relation.FORWARD_ENTAILMENT: "whatever is true with the first is true with the second",
    Relation.NEGATION: "exactly one of the two is true",
    Relation.ALTERNATION: "they cannot both be true",
    Relation.COVER: "at least one of the two is true",
    Relation.INDEPENDENCE: "neither settles the other",
}


class Quantifier(NamedTuple):
    words: str
    meaning: str
    number: float = 0

    @property
    def gloss(self) -> str:
        return _GLOSSES[self.meaning].format(self.number)


def explain(first: Quantifier, second: Quantifier, relation: Relation) -> str:
    """Why two quantifiers have a relation, in words that hold whichever is the premise's."""
    if relation is Relation.REVERSE_ENTAILMENT:
        return explain(second, first, relation.converse)
    return (
        f"“{first.words.capitalize()}” means {first.gloss}, and “{second.words}” means "
        f"{second.gloss}, so {_CONSEQUENCES[relation]}."
    )


@lru_cache(maxsize=4096)
def quantifier_relation(
    first: str, first_number: float, second: str, second_number: float
) -> Relation:
    """Compare two meanings over every telling situation in which the noun is not empty."""
    near = {number + step for number in (first_number, second_number) for step in (-1, 0, 1)}
    counts = {count for count in {0, 1, 2, 3, 4, *near} if count >= 0}
    top = max(counts)
    situations = {
        Situation(hits, total, plenty)
        for hits in counts
        for total in (hits, hits + 1, 2 * hits, 3 * top)
        for plenty in (3, 3 * top)
        if total >= 1
    }
    left = {case for case in situations if MEANINGS[first](case, first_number)}
    right = {case for case in situations if MEANINGS[second](case, second_number)}
    return set_relation(left, right, situations)
