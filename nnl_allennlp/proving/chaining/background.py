"""What a proof may take for granted besides the premises. Each use is named in the answer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.first_order.formulas import (
    TRUE,
    Formula,
    conjoin,
    constants_of,
    exceeds,
    free_variables,
    holds,
    implies,
    is_constant,
    negate,
    parts_of,
    reaches,
    some,
    substitute,
)
from nnl_allennlp.proving.chaining.reading.notes import (
    FORM,
    GRADED,
    GRANTED,
    PLURAL,
    being,
)
from nnl_allennlp.proving.chaining.reading.reader import Reading
from nnl_allennlp.proving.chaining.reading.scales import (
    are_opposite,
    is_gradable,
    pole_of,
)
from nnl_allennlp.proving.chaining.reading.vocabulary import CLASSES, bases

UNMENTIONED = "Only the hypothesis says that there is such a one."
VARIABLES = ("?a", "?b", "?c", "?d")


class Given(NamedTuple):
    formula: Formula
    reason: str
    doubt: str = ""
    premise: int | None = None  # the premise that it is drawn from
    pair: Conclusion | None = None  # what proves it, if it is no assumption
    is_rewording: bool = False  # it only leads from one way of putting a thing to another


def for_all(formula: Formula) -> Formula:
    for variable in reversed(free_variables(formula)):
        formula = ("all", variable, formula)
    return formula


def facts_in(readings: Sequence[Reading]) -> list[Formula]:
    parts = (part for reading in readings for part in parts_of(reading.formula))
    return list(dict.fromkeys(part for part in parts if part[0] == "is" and len(part) > 2))


def patterns_in(readings: Sequence[Reading]) -> list[Formula]:
    """Each predicate once, with variables for its terms."""
    facts = [fact for fact in facts_in(readings) if len(fact) - 2 <= len(VARIABLES)]
    return list(dict.fromkeys(holds(fact[1], *VARIABLES[: len(fact) - 2]) for fact in facts))


def scales_in(readings: Sequence[Reading]) -> set[str]:
    return {part[1] for r in readings for part in parts_of(r.formula) if part[0] == "degree"}


def granted_by(reading: Reading, premise: int | None = None) -> Iterator[Given]:
    for formula in reading.noted(GRANTED):
        if formula not in (TRUE, some("?x")) and not free_variables(formula):
            is_group = any(term in reading.noted(PLURAL) for term in constants_of(formula)[:1])
            doubt = "What holds of each is taken to hold of the group." * is_group
            if premise is None and formula[0] != "some":
                doubt = UNMENTIONED
            yield Given(formula, "The wording takes this for granted.", doubt, premise)


class Degree(NamedTuple):
    scale: str
    is_upper: bool
    among: str  # "animal", for "is a small animal"


def degree_in(fact: Formula) -> Degree | None:
    """Where "runs very slowly" puts its subject."""
    if not all(map(is_constant, fact[3:])):
        return None
    objects = iter(fact[3:])
    words = [next(objects) if word == "_" else word for word in fact[1].split()]
    tense, verb, *rest = (word for word in words if word not in CLASSES["very"])
    is_attribute = verb == "be" and len(rest) == 2 and is_gradable(rest[0]) and bases(rest[1], "n")
    among = rest.pop() if is_attribute else ""
    pole = pole_of(rest.pop()) if rest else None
    return pole and Degree(" ".join([tense, verb, *rest, pole.scale]), pole.is_upper, among)


def of_scales(readings: Sequence[Reading]) -> Iterator[Given]:
    """Whoever is taller than someone tall is tall, and whoever is tall is taller than the short."""
    scales = scales_in(readings)
    patterns = dict.fromkeys((*fact[:2], "?a", *fact[3:]) for fact in facts_in(readings))
    degrees = {fact: degree for fact in patterns if (degree := degree_in(fact))}
    reason = "A gradable word is taken to set the same standard for all."
    for (fact, ours), (other, theirs) in product(degrees.items(), repeat=2):
        if (ours.scale, ours.among) != (theirs.scale, theirs.among):
            continue
        first, second = (("degree", ours.scale, variable) for variable in VARIABLES[:2])
        another = substitute(other, {"?a": "?b"})
        if fact == other and ours.scale in scales and not ours.among:
            further = reaches(second, first) if ours.is_upper else reaches(first, second)
            yield Given(for_all(implies(conjoin(fact, further), another)), reason)
        elif ours.is_upper and not theirs.is_upper and ours.scale in scales:
            yield Given(for_all(implies(conjoin(fact, another), exceeds(first, second))), reason)
        elif ours.is_upper and not theirs.is_upper and ours.among:
            yield Given(for_all(implies(fact, negate(other))), reason)


def of_opposites(readings: Sequence[Reading]) -> Iterator[Given]:
    """ "Shorter" is the opposite of "taller", but beside "longer" it is the opposite of that."""
    graded = dict.fromkeys(word for reading in readings for word in reading.noted(GRADED))
    for (word, scale, is_upper), (other, its_scale, is_also_upper) in permutations(graded, 2):
        is_same_frame = scale != its_scale and scale.split()[:-1] == its_scale.split()[:-1]
        if is_same_frame and are_opposite(word, other):
            ours, theirs = ([("degree", s, v) for v in VARIABLES[:2]] for s in (scale, its_scale))
            theirs = theirs[::-1] if is_upper == is_also_upper else theirs
            doubt = f"“{word.capitalize()}” may have another opposite here."
            formula = for_all(implies(exceeds(ours[0], ours[1]), exceeds(theirs[0], theirs[1])))
            yield Given(formula, f"“{word.capitalize()}” and “{other}” are opposites.", doubt)


def of_transitive_relations(readings: Sequence[Reading]) -> Iterator[Given]:
    for pattern in patterns_in(readings):
        relation = pattern[1].removeprefix("present be ").removesuffix(" _")
        if relation in CLASSES["transitive"] and len(pattern) == 4:
            both = conjoin(pattern, holds(pattern[1], "?b", "?c"))
            formula = for_all(implies(both, holds(pattern[1], "?a", "?c")))
            yield Given(formula, f"The relation “{relation}” is transitive.")


def of_tenses(readings: Sequence[Reading]) -> Iterator[Given]:
    """ "If it rains, Ann will stay" is met by "it is raining" and by "it rained"."""
    rules = [r for r in readings if any(part[0] == "if" for part in parts_of(r.formula))]
    in_rules = set(patterns_in(rules))
    timeless = defaultdict(list)
    for pattern in patterns_in(readings):
        tense, *words = pattern[1].split()
        if words[0] == "be" and words[1:] and words[1].endswith("ing") and bases(words[1], "v"):
            words = [bases(words[1], "v")[-1], *words[2:]]
        if tense in ("present", "past", "will"):
            timeless[tuple(words)].append(pattern)
    for patterns in timeless.values():
        for one, other in permutations(patterns, 2):
            if in_rules & {one, other}:
                doubt = "The difference of tense is taken not to matter."
                yield Given(
                    for_all(implies(one, other)),
                    "A rule holds at any time.",
                    doubt,
                    is_rewording=True,
                )


def of_adjectives(readings: Sequence[Reading]) -> Iterator[Given]:
    """A red car is what is red and a car, but a large mouse need not be large."""
    patterns = patterns_in(readings)
    for pattern in patterns:
        *adjectives, noun = pattern[1].removeprefix("present be ").split()
        parts = [being(word, "?a") for word in (*adjectives, noun)]
        if len(pattern) == 3 and adjectives and all(part in patterns for part in parts[:-1]):
            reason = "An adjective is taken to mean the same with its noun as without it."
            doubt = f"Being “{' '.join(adjectives)}” may be relative to the noun."
            yield Given(
                for_all(implies(conjoin(*parts), pattern)), reason, doubt, is_rewording=True
            )
            yield Given(
                for_all(implies(pattern, conjoin(*parts[:-1]))), reason, doubt, is_rewording=True
            )


def of_owners(readings: Sequence[Reading]) -> Iterator[Given]:
    """Ann's ring is Ann's."""
    patterns, owned = patterns_in(readings), being("of _", "?a", "?b")
    for pattern in patterns if owned in patterns else ():
        if pattern != owned and len(pattern) == 4 and pattern[1].endswith(" of _"):
            doubt = "“Of” does not always mean belonging."
            yield Given(for_all(implies(pattern, owned)), "“Of” marks an owner.", doubt)


def of_nouns(premises: Sequence[Reading]) -> Iterator[Given]:
    """As in Aristotle's logic, the nouns of an argument are taken to name something."""
    forms = {key: form for reading in premises for key, form in reading.noted(FORM)}
    quantified = [reading for reading in premises if reading.formula[0] in ("all", "some")]
    for pattern in patterns_in(quantified) if len(quantified) > 1 else ():
        if forms.get(pattern[1].removeprefix("present "), "").startswith(("a ", "an ")):
            reason = "A noun is taken to name something."
            yield Given(some("?a", pattern), reason, "No premise says that there is one.")
