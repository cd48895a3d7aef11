"""Dates in prose: the time between two of them, and the date on which a stretch of time ends."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.quantities import Quantity
from nnl_allennlp.language.knowledge.quantities.calendar import DATED
from nnl_allennlp.logic.calculation import Test
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.proving.arithmetic.dates import is_elapsed, known_day, time_between
from nnl_allennlp.proving.arithmetic.known import (
    DAY,
    Incomparable,
    Known,
    computed,
    constant,
    in_unit,
)
from nnl_allennlp.proving.arithmetic.prose.told import Problem, Told, terms_in
from nnl_allennlp.proving.records.claims import Wording
from nnl_allennlp.proving.records.findings import Finding, Unsure
from nnl_allennlp.proving.records.values import dates_of, quantities_in

Date = tuple[Quantity, str, Evidence]
_UNITS = {"day": "1 day", "week": "1 day", "month": "1 month", "year": "1 month"}


def dates_among(sentences: Sequence[tuple[Wording, Evidence]], terms: frozenset[str]) -> list[Date]:
    """The different dates, or of more than two those in the sentence with most of the terms."""
    dates = _dates(sentences)
    if len(dates) <= 2:
        return dates
    return _dates([max(sentences, key=lambda each: len(terms & terms_in(each[0], each[0].tokens)))])


def _dates(sentences: Sequence[tuple[Wording, Evidence]]) -> list[Date]:
    """Each has its words. "From May 1 to May 9, 2025" gives two."""
    found = {
        date.interval: (date, words, evidence)
        for sentence, evidence in sentences
        for stated in sentence.stated
        if stated.quantity.measure == DATED
        and (words := sentence.quote(stated.tokens)) in evidence.text
        for date in dates_of(stated.quantity)
    }
    return list(found.values())


def elapsed(problem: Problem, dates: Sequence[Date]) -> Finding:
    """As in "opened in 1990 and closed in 2015", for "was open for 25 years"."""
    target = problem.target
    if not target or not is_elapsed(problem.claim, target.stated) or len(dates) != 2:
        raise Incomparable
    terms = terms_in(problem.claim, problem.claim.tokens - target.stated.tokens)
    given = (figure for figure in problem.figures if figure.stated.dimension == "time")
    if any(figure.shares(terms) or dates[0][1] in figure.sentence.text for figure in given):
        raise Incomparable
    return time_between(problem.claim, target.stated, list(dates))


def deadline(problem: Problem, dates: Sequence[Date]) -> Finding:
    """As in "starts on 1 April 2025 and lasts 12 months", for "ends on 31 March 2026"."""
    claim = problem.claim
    stated = [each for each in claim.stated if each.quantity.measure == DATED]
    own = [(date, each) for each in stated for date in dates_of(each.quantity)]
    known = {date.interval for date, _, _ in dates}
    new = [(date, each) for date, each in own if date.interval not in known]
    starts = [d for d in dates if any(d[0].interval == date.interval for date, _ in own)] or dates
    lengths = [f for f in problem.figures if f.known.measure.name in _UNITS and not f.known.period]
    if len(new) != 1 or len(starts) != 1 or not lengths:
        raise Incomparable
    beside = [f for f in lengths if starts[0][1] in f.sentence.text]
    length, (date, words) = problem.best(beside or lengths, claim.tokens), new[0]
    end = _after(known_day(*starts[0]), length)
    figure = known_day(date, claim.quote(words.tokens)).expression
    if figure.value == end.value - 1:  # the last day of the stretch, where the first one counts
        end = computed("difference", [end, constant(1, "the first day")], DAY)
    test = Test("equals", (end.expression, figure))
    return Finding(
        test.passes,
        words.tokens,
        words.figure,
        f"The date is {end}.",
        str(end),
        Unsure.FIGURE_DIFFERS,
        tests=(test,),
    )


def _after(start: Known, length: Told) -> Known:
    unit = quantities_in(_UNITS[length.known.measure.name])[0].measure
    count = in_unit(length.known, unit)
    if count.value.denominator > 1 or not 0 < count.value < 10_000:
        raise Incomparable
    if unit.name == "month":
        return computed("months after", [start, count], DAY)
    is_before = length.sentence.syntax.form(length.stated.quantity.end) in ("before", "prior")
    return computed("difference" if is_before else "sum", [start, count], DAY)
