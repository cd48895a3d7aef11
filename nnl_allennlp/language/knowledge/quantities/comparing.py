"""The relation between two quantities that stand in the same place."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.quantities.calendar import DATED, without_year
from nnl_allennlp.language.knowledge.quantities.conversions import compare_units
from nnl_allennlp.language.knowledge.quantities.doubts import QuantityDoubt
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.quantity import (
    CLOCK,
    CODE,
    DATE,
    FRACTION,
    NUMBER,
    TIMES,
    Quantity,
)
from nnl_allennlp.language.knowledge.quantities.values import (
    UNRELATED,
    among_readings,
    compare_values,
)
from nnl_allennlp.logic.relations import Relation, join

_SAME_EVENT = "Both sentences speak of the same event."
_TWO_DATES = QuantityDoubt.AMBIGUOUS_DATE("The date or the time can be read in more than one way.")
_TWO_UNITS = QuantityDoubt.AMBIGUOUS_UNIT("The unit has more than one meaning.")
_CHANGE_OR_LEVEL = QuantityDoubt.CHANGE_OR_LEVEL(
    "One may be the size of a change and the other a level."
)
_CODES = QuantityDoubt.NOT_AN_AMOUNT("They are written differently, and may not be amounts.")
_NOT_THROUGHOUT = QuantityDoubt.RECURRING_EVENT(
    "It may not hold all that time, or may hold at other times too."
)
_TIME_RULES = {
    Relation.EQUIVALENCE: "same quantity",
    Relation.FORWARD_ENTAILMENT: "time within time",
    Relation.REVERSE_ENTAILMENT: "narrower time",
    Relation.ALTERNATION: "different time",
    Relation.INDEPENDENCE: "overlapping times",
}
_SHARES = {
    "all": (">=", Fraction(1)),
    "most": (">", Fraction(1, 2)),
    "some": (">", Fraction(0)),
    "no": ("<=", Fraction(0)),
}


def compare(old: Quantity, new: Quantity, loosely: bool = False) -> Judgement:
    """`loosely` says that a bare figure here more likely means "at least" or "at most"."""
    if old.key == new.key:
        return by_rule(Relation.EQUIVALENCE, "same quantity")
    if old.aspect and new.aspect and old.aspect != new.aspect:
        return by_rule(Relation.INDEPENDENCE, "change and level")
    pairs = _paired_readings(old, new)
    judgements = [_compare(*pair, loosely) for pair in pairs]
    if not (old.is_bounded or new.is_bounded):  # the writer more likely meant a reading that fits
        judgements.sort(key=lambda judgement: judgement.relation.label != "entailment")
    judgement = among_readings(*judgements, why=_TWO_DATES if old.is_time else _TWO_UNITS)
    if any(side.rival and side.rival.dimension == DATE for side in (old, new)):
        judgement = judgement.doubted(_TWO_DATES)
    if old.dimension != new.dimension and pairs != [(old, new)]:
        judgement = judgement.doubted(_TWO_UNITS)
    if old.aspect:
        judgement = replace(judgement, relation=_of_events(judgement.relation))
    if old.aspect != new.aspect:
        judgement = judgement.doubted(_CHANGE_OR_LEVEL)
    if doubt := old.doubt or new.doubt:
        judgement = judgement.doubted(doubt)
    return judgement


def _paired_readings(old: Quantity, new: Quantity) -> list[tuple[Quantity, Quantity]]:
    """Each side settles how the other is read, and one writer keeps to one convention."""
    ours, theirs = ([reading.measure for reading in side.readings] for side in (old, new))
    if ours == theirs:
        pairs = list(zip(old.readings, new.readings, strict=True))
    else:
        pairs = [(first, second) for first in old.readings for second in new.readings]
    alike = [pair for pair in pairs if pair[0].dimension == pair[1].dimension]
    if old.dimension == new.dimension == DATE:
        alike = [pair for pair in alike if pair[0].dimension == DATE]
    return alike or [(old, new)]


def _compare(old: Quantity, new: Quantity, loosely: bool) -> Judgement:
    if CODE in (old.dimension, new.dimension):
        if not {old.dimension, new.dimension} <= {CODE, NUMBER}:
            return UNRELATED
        return by_rule(Relation.ALTERNATION, "different quantity").doubted(_CODES)
    if old.is_time or new.is_time:
        return _compare_times(old, new) if old.dimension == new.dimension else UNRELATED
    exact = _compare_amounts(old, new)
    loose_old, loose_new = _loosened(old), _loosened(new)
    if (loose_old is old and loose_new is new) or exact.rule == "rounded figure":
        return exact
    # Both readings of a bare figure are tried, and only what they agree on is sure.
    loose = _compare_amounts(loose_old, loose_new)
    repeats_bound = old.bound in (">", ">=") and old.figure == new.figure  # "over 500", "500"
    readings = (loose, exact) if loosely or repeats_bound else (exact, loose)
    meaning = "at least" if ">=" in (old.loose_bound, new.loose_bound) else "at most"
    why = QuantityDoubt.BARE_FIGURE(f"A bare figure may mean “exactly” or “{meaning}”.")
    judgement = among_readings(*readings, why=why)
    return replace(judgement, rule="count") if judgement.doubts and old.is_count else judgement


def _loosened(amount: Quantity) -> Quantity:
    if amount.bound or not amount.loose_bound or not amount.figure or amount.figure < 0:
        return amount
    bound = amount.loose_bound
    return replace(amount, interval=amount.interval.bounded(bound), bound=bound)


def _compare_amounts(old: Quantity, new: Quantity) -> Judgement:
    if old.measure != new.measure:
        return compare_units(old, new)
    is_counted = old.is_count or new.is_count or old.dimension == TIMES
    return _compare_whole(old, new) if is_counted else compare_values(old, new)


def _compare_whole(old: Quantity, new: Quantity) -> Judgement:
    judgement = compare_values(old, new)
    if old.outer or new.outer or not (old.interval.is_whole and new.interval.is_whole):
        return judgement
    whole = compare_values(*(replace(side, interval=side.interval.whole()) for side in (old, new)))
    if whole.relation is judgement.relation or judgement.rule == "rounded figure":
        return judgement
    if whole.relation.label == judgement.relation.label:
        return whole
    return replace(whole, assumption="The things counted come in whole numbers.")


def _compare_times(old: Quantity, new: Quantity) -> Judgement:
    if old.measure != new.measure:
        return _compare_across_years(old, new)
    if "span" in (old.bound, new.bound):
        return _compare_spans(old, new)
    judgement = compare_values(old, new)
    relation = _of_events(judgement.relation)
    assumption = _SAME_EVENT if relation is Relation.ALTERNATION else ""
    if old.measure != DATED and (old.is_bounded or new.is_bounded):
        period = "day" if old.dimension == CLOCK else "year"
        assumption = f"Both sentences speak of the same event, and of the same {period}."
    return replace(judgement, relation=relation, rule=_TIME_RULES[relation], assumption=assumption)


def _compare_spans(old: Quantity, new: Quantity) -> Judgement:
    """What holds "from 1988 to 1992" holds at some time in any stretch that meets those years."""
    if old.bound == new.bound or not old.interval.meets(new.interval):
        relation = Relation.ALTERNATION
    else:
        is_forward = old.bound == "span"
        relation = Relation.FORWARD_ENTAILMENT if is_forward else Relation.REVERSE_ENTAILMENT
    judgement = by_rule(relation, _TIME_RULES[relation])
    return judgement.doubted(_NOT_THROUGHOUT)


def _compare_across_years(old: Quantity, new: Quantity) -> Judgement:
    """Compare "March 14, 2020" against "March 14", or against "in April"."""
    if new.measure == DATED:
        judgement = _compare_across_years(new, old).converse
        return replace(judgement, rule=_TIME_RULES[judgement.relation])
    undated = without_year(old)
    if undated is None:
        return by_rule(Relation.INDEPENDENCE, _TIME_RULES[Relation.INDEPENDENCE])
    judgement = _compare_times(undated, new)
    relation = join(Relation.FORWARD_ENTAILMENT, judgement.relation)
    return replace(judgement, relation=relation, rule=_TIME_RULES[relation])


def _of_events(relation: Relation) -> Relation:
    """What did not happen before 1990, or rise by under 5%, may not have happened at all."""
    weaker = {Relation.NEGATION: Relation.ALTERNATION, Relation.COVER: Relation.INDEPENDENCE}
    return weaker.get(relation, relation)


def share_of(meaning: str) -> Quantity | None:
    """A quantifier of `quantifiers.MEANINGS` as a share, if it fixes one."""
    bound, value = _SHARES.get(meaning, ("", None))
    if value is None:
        return None
    return Quantity(Interval.closed(value).bounded(bound), FRACTION, bound=bound, figure=value)
