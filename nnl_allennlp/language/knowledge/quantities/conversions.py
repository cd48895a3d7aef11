"""The relation between two amounts in different units."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from operator import mul

from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.quantities.bounds import last_place
from nnl_allennlp.language.knowledge.quantities.doubts import QuantityDoubt
from nnl_allennlp.language.knowledge.quantities.measures import converter
from nnl_allennlp.language.knowledge.quantities.quantity import (
    DIFFERENCE,
    EACH,
    LEVEL,
    MONEY,
    NUMBER,
    SHARE,
    Measure,
    Quantity,
)
from nnl_allennlp.language.knowledge.quantities.values import (
    UNRELATED,
    among_readings,
    compare_values,
)
from nnl_allennlp.logic.relations import Relation, join

# How far the size of a unit may stray from pint's: February is short, and a British pint large.
_LEEWAY = {"calendar": Fraction(1, 10), "varies": Fraction(1, 4)}
# Dimensions that one thing may be given in, as a dose is in mg or ml.
_RIVALS = (
    {"mass", "volume", "potency", "substance"},
    {MONEY, SHARE, "points"},
    {"time", "working time"},
    {"length", "area", "volume"},
    {"power", "energy"},
)
_ROUNDING = Fraction(3, 100)
_PERIODS = ("day", "week", "month", "year")  # which a rent, a wage or a dose may leave unsaid

_OTHER_RATE = by_rule(Relation.INDEPENDENCE, "other rate")
_NO_FIXED_SIZE = QuantityDoubt.AMBIGUOUS_UNIT("One of the units has no fixed size.")
_NO_UNIT = QuantityDoubt.UNSAID_UNIT("One of them leaves its unit unsaid.")
_COINCIDENCE = QuantityDoubt.OTHER_UNIT("The units differ, but both could be true by coincidence.")
_UNEVEN = QuantityDoubt.UNEVEN_RATE("The same proportion may be made up in different ways.")
_OTHER_PERIOD = QuantityDoubt.OTHER_RATE("The rates differ, but one might be only an average.")
_ONE_RATE = QuantityDoubt.DROPPED_RATE("Only one of them says how often.")
_OTHER_THING = QuantityDoubt.OTHER_THING_COUNTED("The two figures may count different things.")
_DIFFERENCE_OR_LEVEL = QuantityDoubt.CHANGE_OR_LEVEL(
    "The figure may be a temperature or a difference of temperatures, which convert differently."
)


def compare_units(old: Quantity, new: Quantity) -> Judgement:
    if old.dimension != new.dimension:
        return _compare_dimensions(old, new)
    if old.dimension == "temperature" and not (old.sense == new.sense == LEVEL):
        return _compare_temperatures(old, new)
    return _compare_converted(old, new)


def _compare_temperatures(old: Quantity, new: Quantity) -> Judgement:
    senses = {old.sense, new.sense}
    as_difference = _compare_converted(old, new, is_difference=True)
    if senses == {DIFFERENCE}:
        return as_difference
    readings = [_compare_converted(old, new), as_difference]
    if DIFFERENCE in senses or as_difference.relation is Relation.EQUIVALENCE:
        readings.reverse()
    return among_readings(*readings, why=_DIFFERENCE_OR_LEVEL)


def _compare_converted(old: Quantity, new: Quantity, is_difference: bool = False) -> Judgement:
    convert = converter(old.measure, new.measure, is_difference)
    if convert is None:
        return _OTHER_RATE if EACH in old.dimension.split("/") else _clash(old, new, "currencies")
    converted = _converted(old, convert)
    judgement = replace(compare_values(converted, new), granted_by="unit conversion")
    if len({old.measure.counted, new.measure.counted} - {""}) > 1:
        judgement = judgement.doubted(_OTHER_THING)
    notes = {old.measure.note, new.measure.note}
    leeway = 0 if notes == {"calendar"} else max(_LEEWAY.get(note, 0) for note in notes)
    if judgement.relation is Relation.ALTERNATION and _is_rounded(converted, new, convert, leeway):
        rounded = by_rule(Relation.EQUIVALENCE, "rounded figure")
        return rounded.doubted(QuantityDoubt.ROUNDING("The two units convert only roughly."))
    if leeway:
        strayed = (_converted(converted, partial(mul, 1 + side * leeway)) for side in (-1, 1))
        others = (compare_values(quantity, new) for quantity in strayed)
        judgement = among_readings(judgement, *others, why=_NO_FIXED_SIZE)
    if _is_spread_differently(old.measure, new.measure):
        is_other = judgement.relation.label == "contradiction"
        return judgement.doubted(_OTHER_PERIOD if is_other else _UNEVEN)
    return judgement


def _converted(quantity: Quantity, convert: Callable[[Fraction], Fraction]) -> Quantity:
    return replace(
        quantity,
        interval=quantity.interval.mapped(convert),
        outer=quantity.outer and quantity.outer.mapped(convert),
        figure=None if quantity.figure is None else convert(quantity.figure),
        place=Fraction(0),
    )


def _is_rounded(
    old: Quantity, new: Quantity, convert: Callable[[Fraction], Fraction], leeway: Fraction | int
) -> bool:
    """Five miles may be given as 8 km, and 30 days as a month, but 101 cm is not a metre."""
    if old.is_bounded or new.is_bounded or not old.figure or not new.figure:
        return False
    gap = abs(old.figure - new.figure)
    if leeway:
        return gap <= abs(new.figure) * _LEEWAY["calendar"]
    ratio = convert(Fraction(1)) - convert(Fraction(0))
    if new.dimension == SHARE:  # a third is 33%
        place, is_inexact = Fraction(1), last_place(old.figure) < Fraction(1, 1000)
    else:
        place, is_inexact = last_place(new.figure), 1 not in (ratio.numerator, ratio.denominator)
    return is_inexact and gap <= abs(new.figure) * _ROUNDING and gap <= place / 2


def _is_spread_differently(old: Measure, new: Measure) -> bool:
    """10 mg a day is not 70 mg a week, nor 3 judges out of 4 the same as 6 out of 8."""
    if old.dimension == SHARE:
        return old.name.startswith("in ") and new.name.startswith("in ")
    periods = [measure.name.split("/")[1:] for measure in (old, new)]
    return periods[0] != periods[1] and old.dimension.endswith("/time")


def _compare_dimensions(old: Quantity, new: Quantity) -> Judgement:
    if _leaves_out_unit(old, new) or _leaves_out_unit(new, old):
        return compare_values(old, new).doubted(_NO_UNIT)
    if new.dimension.startswith(f"{old.dimension}/"):
        return _compare_dimensions(new, old).converse
    if old.dimension.startswith(f"{new.dimension}/"):  # "20 mg a day" and "20 mg"
        # 5 mg/kg is a dose of far more than 5 mg, 2% a month is far more than 2%, and 15 m/s is
        # no distance.
        name, _, period = old.measure.name.rpartition("/")
        is_a_share = new.dimension == SHARE
        if old.dimension != f"{new.dimension}/time" or period not in _PERIODS or is_a_share:
            return by_rule(Relation.INDEPENDENCE, "rate")
        measure = old.measure._replace(dimension=old.dimension.rpartition("/")[0], name=name)
        judgement = compare_units(replace(old, measure=measure), new)
        relation = join(Relation.FORWARD_ENTAILMENT, judgement.relation)
        return replace(judgement, relation=relation, rule="rate", granted_by="").doubted(_ONE_RATE)
    if old.dimension.partition("/")[0] == new.dimension.partition("/")[0]:
        return _OTHER_RATE
    numerators = {side.dimension.partition("/")[0] for side in (old, new)}
    return _clash(old, new, UNRELATED.rule) if any(numerators <= g for g in _RIVALS) else UNRELATED


def _leaves_out_unit(bare: Quantity, full: Quantity) -> bool:
    """As "25 degrees" does, and "aged 67", and "earned 20 million"."""
    if bare.dimension != NUMBER or bare.is_count:
        return (bare.dimension, full.dimension) == ("degrees", "temperature")
    return full.measure.name == "year" or (full.dimension == MONEY and bare.scale > 1)


def _clash(old: Quantity, new: Quantity, rule: str) -> Judgement:
    """The same figure in a unit that does not convert is more likely a slip than a second fact."""
    if old.interval != new.interval:
        return by_rule(Relation.INDEPENDENCE, rule)
    return by_rule(Relation.ALTERNATION, rule).doubted(_COINCIDENCE)
