"""Which of the premise's quantities each of the hypothesis's speaks of, in unlike sentences."""

from __future__ import annotations

from collections.abc import Iterator
from math import exp, log
from typing import NamedTuple

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.knowledge.quantities import (
    FEW,
    NUMBER,
    Quantity,
    as_reported,
    find_quantities,
)
from nnl_allennlp.language.parsing.clauses import subject_of
from nnl_allennlp.language.parsing.syntax import syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.quantity_places import Placed
from nnl_allennlp.proving.rules.quantity_relating import relate

FAINT = 0.5  # a counterpart's score

_CONTENT = ("NN", "VB", "JJ")
_UNRELATED = ("unrelated quantities", "overlapping times")
_MOST_QUANTITIES = 40  # of one text that are tried against each other; more make a table
_NEXT_WORD = 0.5  # what a shared word beside both quantities adds to a score
_FADING = 0.7  # with each further word
_SAME_VALUE = 0.5
_LEAST_SHARED = 0.2
_STEM = 5  # letters, so that "recovered" meets "recoveries"


class Counterpart(NamedTuple):
    """A score of 1 takes two shared words close by, or figures within a twentieth."""

    old: Placed
    new: Placed
    judgement: Judgement
    score: float


def placed_in(marked: MarkedSentence) -> list[Placed]:
    return [Placed(marked, quantity) for quantity in find_quantities(syntax_of(marked.sentence))]


def counterparts(olds: list[Placed], news: list[Placed]) -> dict[int, Counterpart]:
    """By the start of each new quantity that has one. The best matches are made first."""
    found: dict[int, Counterpart] = {}
    taken = set()
    candidates = _candidates(olds[:_MOST_QUANTITIES], news[:_MOST_QUANTITIES])
    for match in sorted(candidates, key=lambda candidate: -candidate.score):
        old, new = match.old.quantity, match.new.quantity
        # One date may bear out two: "the 2005 film was released in July".
        is_shared = old.is_time and match.judgement.relation.label == "entailment"
        if new.start not in found and (is_shared or id(match.old) not in taken):
            found[new.start] = match
            taken.add(id(match.old))
    return found


def _candidates(olds: list[Placed], news: list[Placed]) -> Iterator[Counterpart]:
    contexts = [_context(old) for old in olds]
    for new in news:
        theirs = _context(new)
        related = [
            (old, ours, _relation(old, new)) for old, ours in zip(olds, contexts, strict=True)
        ]
        rivals = [old for old, _, judgement in related if judgement]
        for old, ours, judgement in related:
            if judgement is None:
                continue
            is_same = judgement.relation is Relation.EQUIVALENCE
            repeats = is_same or old.quantity.figure == new.quantity.figure is not None
            if repeats and any(_is_meant(rival, old, new) for rival in rivals):
                continue
            shared = sum(min(weight, theirs.get(word, 0)) for word, weight in ours.items())
            score = shared + _nearness(old.quantity, new.quantity) + _SAME_VALUE * is_same
            if is_same or _may_be_of_one_thing(new, shared, score):
                yield Counterpart(old, new, judgement, score)


def _may_be_of_one_thing(new: Placed, shared: float, score: float) -> bool:
    """A unit ties two amounts together. Plain numbers need a word in common, or to be close."""
    if new.quantity.dimension not in (NUMBER, "rank", "code"):
        return True
    is_small = abs(new.quantity.magnitude) <= FEW
    return shared >= _LEAST_SHARED or (score >= FAINT and not is_small)


def _is_meant(rival: Placed, same: Placed, new: Placed) -> bool:
    """Whether the claim has one clause's words and another's figure.

    "The usual fee is $20, and the top fee is $80" must not bear out "The usual fee is $80".
    """
    verbs = rival.path[-1], same.path[-1]
    is_one_clause = rival.marked is same.marked and verbs[0] == verbs[1]
    if is_one_clause or any(subject_of(p.syntax, p.path[-1]) is None for p in (rival, same)):
        return False
    rivals, sames, claimed = (_clause_words(placed) for placed in (rival, same, new))
    return bool(claimed & (rivals - sames)) and not claimed & (sames - rivals)


def _clause_words(placed: Placed) -> set[str]:
    syntax, own = placed.syntax, range(placed.quantity.start, placed.quantity.end)
    tokens = syntax.clause(placed.path[-1]).difference(own)
    return {
        syntax.lemmas[t][:_STEM] for t in tokens if syntax.tags[t].startswith((*_CONTENT, "RB"))
    }


def _relation(old: Placed, new: Placed) -> Judgement | None:
    """None if the two cannot be about the same thing."""
    judgement = relate(old, new)
    if judgement.relation.label == "neutral" and (reported := as_reported(old.quantity)):
        judgement = relate(old._replace(quantity=reported), new)
    if judgement.relation is Relation.INDEPENDENCE and judgement.rule in _UNRELATED:
        return None
    if (old.quantity.dimension == "code") != (new.quantity.dimension == "code"):
        return None
    is_alike = old.quantity.is_time == new.quantity.is_time
    return judgement if is_alike or _nearness(old.quantity, new.quantity) > 1 else None


def _context(placed: Placed) -> dict[str, float]:
    """The words around a quantity, weighing less the farther off they stand."""
    syntax, quantity = placed.syntax, placed.quantity
    others = {t for other in find_quantities(syntax) for t in range(other.start, other.end)}
    weights: dict[str, float] = {}
    for tokens in (range(quantity.end, len(syntax)), range(quantity.start - 1, -1, -1)):
        weight = _NEXT_WORD
        for token in tokens:
            lemma = syntax.lemmas[token]
            if token in others or syntax.tags[token] in (",", ":", "CC"):
                weight *= _FADING**2
            elif syntax.tags[token].startswith(_CONTENT) and lemma not in ("be", "have"):
                weights[lemma[:_STEM]] = max(weights.get(lemma[:_STEM], 0), weight)
                weight *= _FADING
    return weights


def _nearness(old: Quantity, new: Quantity) -> float:
    """From 0 to 2. A claim about a figure is seldom far from it, and often next to it."""
    if old.is_time != new.is_time:  # a year, read as a number
        old, new = (side.rival or side for side in (old, new))
    if old.measure.name != new.measure.name and old.dimension != "share":
        return 0.0
    first, second = old.magnitude, new.magnitude
    if old.is_time:
        return exp(-abs(first - second) / 1000)
    if first * second <= 0:
        return float(first == second)
    gap = abs(log(first / second))
    return exp(-4 * gap) + exp(-50 * gap)
