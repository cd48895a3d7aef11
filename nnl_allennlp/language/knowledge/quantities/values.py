"""The relation between two quantities in one unit."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.quantities.bounds import last_place
from nnl_allennlp.language.knowledge.quantities.doubts import QuantityDoubt
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.quantity import Quantity
from nnl_allennlp.language.knowledge.quantities.rounding import Rounding, rounding_of
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.relations import Relation

UNRELATED = by_rule(Relation.INDEPENDENCE, "unrelated quantities")
_ONE_VALUE = "Both sentences give the same measurement, which has one value."
_VAGUE = QuantityDoubt.ROUGH_FIGURE("How far a rough figure stretches is a matter of opinion.")
_ROUNDED = QuantityDoubt.ROUNDING("One figure seems to be the other, rounded.")
_NEAR = QuantityDoubt.NEAR_FIGURE("One figure could be the other, loosely rounded.")
_RULES = {
    Relation.EQUIVALENCE: "same quantity",
    Relation.FORWARD_ENTAILMENT: "within bounds",
    Relation.REVERSE_ENTAILMENT: "narrower bounds",
    Relation.NEGATION: "different quantity",
    Relation.ALTERNATION: "different quantity",
    Relation.COVER: "overlapping quantities",
    Relation.INDEPENDENCE: "overlapping quantities",
}
_WEAKER = {
    Relation.EQUIVALENCE: (Relation.FORWARD_ENTAILMENT, Relation.REVERSE_ENTAILMENT),
    Relation.NEGATION: (Relation.ALTERNATION, Relation.COVER),
}


def compare_values(old: Quantity, new: Quantity) -> Judgement:
    if old.outer or new.outer:
        return _compare_vague(old, new)
    there = rounding_of(old, new)
    back = None if old.is_bounded or new.is_bounded else rounding_of(new, old)
    if Rounding.USUAL in (there, back):
        relation = Relation.FORWARD_ENTAILMENT if there else Relation.REVERSE_ENTAILMENT
        return by_rule(relation, "rounded figure").doubted(_ROUNDED)
    if Rounding.COARSE in (there, back):
        return by_rule(Relation.INDEPENDENCE, "rounded figure").doubted(_NEAR)
    judgement = _by_intervals(old.interval, new.interval)
    return judgement.doubted(_NEAR) if there or back else judgement


def as_reported(quantity: Quantity) -> Quantity | None:
    """One who writes "over 87 million" would have written "over 88 million" if it were true."""
    figure = quantity.figure
    if quantity.bound != ">" or not figure or quantity.scale == 1:
        return None
    step = min(last_place(figure), Fraction(quantity.scale))
    if figure < 10 * step or figure % (10 * step) == 0:  # a round figure may be far below the truth
        return None
    return replace(quantity, interval=Interval((figure, 1), (figure + step, -1)))


def among_readings(best: Judgement, *others: Judgement, why: Doubt) -> Judgement:
    """The best reading, which is sure as far as the others bear it out."""
    for other in others:
        if not _implies(other.relation, best.relation):
            floor = other.relation if _implies(best.relation, other.relation) else None
            best = best.doubted(why, floor if other.is_certain else None)
    return best


def _implies(strong: Relation, weak: Relation) -> bool:
    return weak in (strong, Relation.INDEPENDENCE, *_WEAKER.get(strong, ()))


def _by_intervals(old: Interval, new: Interval) -> Judgement:
    relation = old.relation(new)
    is_exclusive = relation in (Relation.NEGATION, Relation.ALTERNATION, Relation.COVER)
    return replace(by_rule(relation, _RULES[relation]), assumption=_ONE_VALUE * is_exclusive)


def _compare_vague(old: Quantity, new: Quantity) -> Judgement:
    """Sure only where even the widest reading of the vague one lies within the other."""
    wide_old, wide_new = old.outer or old.interval, new.outer or new.interval
    if not new.outer and (new.interval.holds(wide_old)):
        return by_rule(Relation.FORWARD_ENTAILMENT, "within bounds")
    if not old.outer and old.interval.holds(wide_new):
        return by_rule(Relation.REVERSE_ENTAILMENT, "narrower bounds")
    judgement = _by_intervals(old.interval, new.interval)
    if judgement.relation is Relation.ALTERNATION and (_is_near(old, new) or _is_near(new, old)):
        judgement = by_rule(Relation.INDEPENDENCE, "overlapping quantities")
    elif judgement.relation is Relation.INDEPENDENCE and old.bound == "~" and old.figure:
        # "About 400" is offered as the best figure, so it more likely is "over 390" than not.
        judgement = _by_intervals(Interval.closed(old.figure), new.interval)
    if judgement.relation in (Relation.FORWARD_ENTAILMENT, Relation.REVERSE_ENTAILMENT):
        judgement = replace(judgement, rule="rounded figure")
    return judgement.doubted(_VAGUE)


def _is_near(vague: Quantity, other: Quantity) -> bool:
    """A dose of "about 20 mg" neither gives nor excludes 25 mg."""
    is_plain = not other.is_bounded and not other.is_time
    if not is_plain or vague.outer is None:
        return False
    return vague.outer.meets(other.interval) or vague.figure == other.figure  # "nearly 20", "20"
