"""Which of the premise's quantities each of the hypothesis's speaks of, in unlike sentences."""

from __future__ import annotations

from collections.abc import Iterator
from math import exp, log
from typing import NamedTuple

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.knowledge.quantities import Quantity, as_reported, find_quantities
from nnl_allennlp.language.parsing.syntax import syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.quantity_places import Placed, relate

FAINT, CLOSE = 0.5, 1.0  # scores of counterparts

_CONTENT = ("NN", "VB", "JJ")
_UNRELATED = ("unrelated quantities", "overlapping times")
_MOST_QUANTITIES = 40  # of one sentence that are tried against each other; more make a table
_NEXT_WORD = 0.5  # what a shared word beside both quantities adds to a score
_FADING = 0.7  # with each further word
_SAME_VALUE = 0.5
_CLEAR_LEAD = 0.25
_STEM = 5  # letters, so that "recovered" meets "recoveries"


class Counterpart(NamedTuple):
    """A `CLOSE` score takes two shared words close by, or figures within a twentieth."""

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
        if new.start not in found and (is_shared or old.start not in taken):
            found[new.start] = match
            taken.add(old.start)
    return found


def _candidates(olds: list[Placed], news: list[Placed]) -> Iterator[Counterpart]:
    contexts = [_context(old) for old in olds]
    for new in news:
        theirs = _context(new)
        by_words = [
            Counterpart(old, new, judgement, sum(min(w, theirs.get(k, 0)) for k, w in ours.items()))
            for old, ours in zip(olds, contexts, strict=True)
            if (judgement := _relation(old, new))
        ]
        best = max(by_words, key=lambda match: match.score, default=None)
        for match in by_words:
            assert best is not None
            # A figure taken from another clause is the very slip that must not pass.
            is_elsewhere = match.old.path[-1] != best.old.path[-1]
            is_same = match.judgement.relation is Relation.EQUIVALENCE
            if not (is_same and is_elsewhere and best.score - match.score >= _CLEAR_LEAD):
                bonus = _nearness(match.old.quantity, new.quantity) + _SAME_VALUE * is_same
                yield match._replace(score=match.score + bonus)


def _relation(old: Placed, new: Placed) -> Judgement | None:
    """None if the two cannot be about the same thing."""
    judgement = relate(old, new)
    if judgement.relation.label == "neutral" and (reported := as_reported(old.quantity)):
        judgement = relate(old._replace(quantity=reported), new)
    if judgement.relation is Relation.INDEPENDENCE and judgement.rule in _UNRELATED:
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
