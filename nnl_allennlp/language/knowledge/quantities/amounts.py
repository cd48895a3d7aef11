"""A figure with its sign and unit, a range of two, and the bounds around either."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from nnl_allennlp.language.knowledge.quantities.bounds import last_place, with_bound
from nnl_allennlp.language.knowledge.quantities.cursor import LEMMAS, Cursor
from nnl_allennlp.language.knowledge.quantities.figures import Figure, read_figure
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.measures import (
    converter,
    read_currency,
    read_units,
)
from nnl_allennlp.language.knowledge.quantities.quantity import (
    FRACTION,
    PLAIN,
    SHARE,
    TIMES,
    Measure,
    Quantity,
)
from nnl_allennlp.language.knowledge.quantities.rates import read_denominators


def read_amount(cursor: Cursor) -> Quantity | None:
    currency = read_currency(cursor)
    bound = cursor.take("bound") or cursor.take("place") or ""
    is_between = not bound and cursor.skip("between")
    may_be_range = is_between or cursor.peek(-1) != "from"
    amount = _read_one(cursor, currency, is_expected=bool(bound))
    if amount is None:
        return None
    if may_be_range:
        amount = _with_range(cursor, amount, is_between)
    if is_between and amount.bound != "range":
        return None
    if not bound and not amount.bound and (bound := _read_bound_after(cursor)):
        amount = _with_unit(cursor, amount)  # "3 or more days"
    measures = [reading.measure for reading in amount.readings]
    if amount.measure != PLAIN:
        denominators = read_denominators(cursor, only_times=amount.dimension == SHARE)
        measures = [measure.per(*denominators) for measure in measures]
    return with_bound(amount, bound or _read_bound_after(cursor)).in_units(measures)


def _read_bound_after(cursor: Cursor) -> str:
    start = cursor.at
    bound = cursor.take("bound after")
    # In "5 or more than 9" and "5 and over 9" the bound belongs to the second figure.
    if not bound or cursor.peek() == "than" or cursor.tag() in ("CD", "$"):
        cursor.at = start
        return ""
    return bound


def _read_one(cursor: Cursor, currency: Measure | None, is_expected: bool) -> Quantity | None:
    sign = _read_sign(cursor)
    currency = currency or read_currency(cursor)
    sign *= _read_sign(cursor)
    start = cursor.at
    figure = read_figure(cursor, is_money=currency is not None)
    if figure is None:
        cursor.at = start
        return None if currency or sign < 0 else _read_wordy(cursor, is_expected)
    value = sign * figure.value
    place = Fraction(figure.scale, 10**figure.decimals) if figure.decimals else last_place(value)
    amount = replace(_exactly(value, currency or PLAIN), scale=figure.scale, place=place)
    return amount if currency and not figure.out_of else _measured(cursor, amount, figure)


def _measured(cursor: Cursor, amount: Quantity, figure: Figure) -> Quantity | None:
    start = cursor.at
    if figure.is_fraction:  # "half an hour"
        cursor.skip("of")
        cursor.skip("a", "an")
    measured = _with_unit(cursor, amount)
    if measured.dimension in ("temperature", "degrees") and cursor.peek(1) == "zero":
        if cursor.skip_all("below", "zero"):
            return _exactly(-figure.value, measured.measure)
        cursor.skip_all("above", "zero")
    if measured.measure != PLAIN:
        if figure.out_of:  # "3 out of 5 days" is a share of the days
            cursor.at = start
        else:
            return _with_lesser_unit(cursor, measured)
    cursor.at = start
    if figure.out_of:
        return replace(amount, measure=Measure(SHARE, f"in {figure.out_of}", 1 / figure.out_of))
    return replace(amount, measure=FRACTION) if figure.is_fraction else amount


def _read_sign(cursor: Cursor) -> int:
    if cursor.is_joined(1) and not cursor.is_joined() and cursor.skip("-", "+"):
        return -1 if cursor.peek(-1) == "-" else 1
    return int(cursor.take("sign") or 1)


def _read_wordy(cursor: Cursor, is_expected: bool) -> Quantity | None:
    """An amount with no figure: "twice", "thousands of", "for an hour"."""
    word, before = cursor.peek(), cursor.token(-1)
    if times := cursor.take("times"):
        amount = _exactly(int(times), Measure(TIMES, TIMES))
        start = cursor.at
        has_rate = bool(read_denominators(cursor))
        cursor.at = start
        return amount if word != "once" or has_rate or is_expected else None  # "once a king"
    if scale := cursor.take("plural scale"):
        least = Interval.closed(int(scale))
        start = cursor.at
        units = read_units(cursor) if cursor.skip("of") else []
        cursor.at = cursor.at if units else start
        likely = Interval.closed(2 * int(scale)).bounded(">=")
        many = Quantity(likely, PLAIN, bound="~", scale=int(scale), outer=least.bounded(">="))
        return many.in_units(units or [PLAIN])
    is_expected = is_expected or (
        before >= 0 and cursor.syntax.lemmas[before] in LEMMAS["measuring"]
    )
    if is_expected and cursor.skip("a", "an") and (units := read_units(cursor)):
        is_unit = cursor.tag(-1) == "NN" and not cursor.tag().startswith(("NN", "HYPH", "RP"))
        if is_unit and units[0].dimension not in (TIMES, "degrees"):
            return _with_lesser_unit(cursor, _exactly(1, units[0]).in_units(units))
    return None


def _exactly(value: Fraction | int, measure: Measure) -> Quantity:
    return Quantity(Interval.closed(value), measure, figure=Fraction(value))


def _with_unit(cursor: Cursor, amount: Quantity) -> Quantity:
    units = read_units(cursor) if amount.measure == PLAIN else []
    return amount.in_units(units) if units else amount


def _with_lesser_unit(cursor: Cursor, amount: Quantity) -> Quantity:
    """Read "5 feet 10 inches", "an hour and 30 minutes" and "2 hours and a half"."""
    start, value = cursor.at, amount.figure
    assert value is not None
    if cursor.skip_all("and", "a", "half"):
        measures = [reading.measure for reading in amount.readings]
        return _exactly(value + Fraction(1, 2), amount.measure).in_units(measures)
    cursor.skip("and")
    figure = read_figure(cursor, is_money=False)
    unit = next(iter(read_units(cursor)), None) if figure else None
    if figure and unit and unit != amount.measure and unit.dimension == amount.dimension:
        convert = converter(amount.measure, unit)
        ratio = convert(Fraction(1)) if convert else Fraction(0)
        if ratio.denominator == 1 and figure.value < ratio and value.denominator == 1:
            return _exactly(value * ratio + figure.value, unit)
    cursor.at = start
    return amount


def _with_range(cursor: Cursor, first: Quantity, is_between: bool) -> Quantity:
    start, word = cursor.at, cursor.peek()
    is_margin = cursor.take("margin") is not None
    if is_margin or cursor.skip("and" if is_between else "or") or cursor.take("range") is not None:
        second = _read_one(cursor, None, is_expected=False)
        if second and first.figure is not None and second.figure is not None:
            low, high = first.figure, second.figure
            if is_margin:
                low, high = low - high, low + high
            elif first.scale == 1 and low * second.scale < high:  # "5 to 7 million"
                low *= second.scale
            measures = {first.measure, second.measure} - {PLAIN}
            # "Two or three" leaves nothing out, and "2-3" with no noun after it may be a score.
            is_list = word == "or" and high - low != 1
            is_score = word in "-–" and not measures and cursor.tag() != "NNS"
            if low < high and len(measures) < 2 and not is_list and not is_score:
                readings = (first if second.measure == PLAIN else second).readings
                stretch = Quantity(Interval.closed(low, high), PLAIN, bound="range")
                return stretch.in_units([reading.measure for reading in readings])
    cursor.at = start
    return first
