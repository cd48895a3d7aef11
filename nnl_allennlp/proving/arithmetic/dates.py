"""Checks a claim's dates against cells, and its stretches of time against pairs of dates."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from fractions import Fraction

from nnl_allennlp.language.knowledge.quantities import Quantity, compare
from nnl_allennlp.language.knowledge.quantities.calendar import DATED
from nnl_allennlp.language.knowledge.quantities.quantity import CLOCK, NUMBER, Measure
from nnl_allennlp.logic.calculation import CLAIM, DATE, PREMISE, Figure, Test
from nnl_allennlp.logic.calculation_figures import may_name_day
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.proving.arithmetic.known import DAY, Incomparable, Known, computed, constant
from nnl_allennlp.proving.arithmetic.testing import claimed, spelled, tested
from nnl_allennlp.proving.records.cells import clocks_in, dates_in
from nnl_allennlp.proving.records.claims import Stated, Wording
from nnl_allennlp.proving.records.findings import Finding, Unsure
from nnl_allennlp.proving.records.inquiry import Choice, Inquiry, Scope
from nnl_allennlp.proving.records.tables import Cell, Column, Table
from nnl_allennlp.proving.records.values import Amount
from nnl_allennlp.proving.records.wording import sentence_of, value_of

_DAYS, _MONTHS = Measure("time", "day"), Measure("time", "month", note="calendar")
_YEARS = Measure("time", "year", note="calendar")
_SAMPLE = 20


def _holding(read: Callable[[Cell], list[Quantity]]) -> Callable[[Column, Table], float | None]:
    def fit(column: Column, table: Table) -> float | None:
        cells = (cell for row in table.rows[:_SAMPLE] for cell in row.cells.get(column, ()))
        return 0 if any(not cell.is_prose and read(cell) for cell in cells) else None

    return fit


def moment_finding(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding | None:
    """A date or a time that no word ties to a column can agree with one, but cannot conflict."""
    read = clocks_in if stated.dimension == CLOCK else dates_in
    found: list[Finding] = []
    for choice in inquiry.choices(scope, _holding(read)):
        cells = choice.cells if len(choice.cells) <= _SAMPLE else []
        is_one = len(cells) == 1 and len(read(cells[0])) == 1
        doubts = () if is_one else (Unsure.GUESSED_ROW("There are several dates."),)
        findings = (_in_cell(inquiry, cell, each, stated) for cell in cells for each in read(cell))
        found += [
            finding.with_words(choice.tokens, *choice.doubts, *doubts)
            for finding in findings
            if finding.agrees or choice.naming.score > 0
        ]
    return min(found, key=lambda each: [True, None, False].index(each.agrees), default=None)


def _in_cell(inquiry: Inquiry, cell: Cell, given: Quantity, stated: Stated) -> Finding:
    judgement = compare(given, stated.quantity)
    agrees = {"entailment": True, "contradiction": False}.get(judgement.relation.label)
    denials = frozenset(t for t in inquiry.claim.denials_of(stated.start) if t < stated.start)
    if denials and agrees is not None:
        agrees = not agrees
    doubts = () if judgement.is_certain else (Unsure.ROUNDED("The dates can be read in two ways."),)
    statement, says, evidence = sentence_of([cell]), value_of(cell), inquiry.evidence([cell])
    kind = Unsure.FIGURE_DIFFERS if agrees is False else Unsure.MORE_SAID
    return Finding(
        agrees, stated.tokens | denials, stated.figure, statement, says, kind, evidence, (), doubts
    )


def is_elapsed(claim: Wording, stated: Stated) -> bool:
    """Whether the figure may be a stretch of time, as "4 nights" and "the age of 71" are."""
    is_nights = bool(claim.with_form(stated.noun, "night", "nights"))
    return stated.dimension == "time" or is_nights or _is_age(claim, stated)


def _is_age(claim: Wording, stated: Stated) -> bool:
    lead = range(max(stated.start - 2, 0), stated.start)
    is_old = claim.syntax.form(stated.quantity.end) == "old"
    is_when = not stated.noun and claim.syntax.form(stated.quantity.end) == "when"
    return is_old or is_when or bool(claim.with_form(lead, "age", "aged"))


def elapsed_finding(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding | None:
    """Between two dates of a row, or the two ends of a cell's range."""
    claim, holds_dates = inquiry.claim, _holding(dates_in)
    choices = inquiry.choices(scope, holds_dates)
    if not choices or len(choices[0].selection.rows) != 1:
        return None
    first, is_age = choices[0], _is_age(claim, stated)

    def is_other(column: Column, table: Table) -> float | None:
        is_new = column is not first.column and table is first.selection.table
        is_birth = not {"born", "birth"}.isdisjoint(column.key.words)
        return holds_dates(column, table) if is_new and (is_birth or not is_age) else None

    is_range = sum(len(dates_in(cell)) for cell in first.cells) > 1
    if is_age and not {"born", "birth"}.isdisjoint(first.column.key.words):
        first = next(iter(choices[1:]), first)
    choices = [first] if is_range else [first, *inquiry.choices(scope, is_other)]
    dates = [(each, cell) for choice in choices for cell in choice.cells for each in dates_in(cell)]
    is_named = any(choice.naming.score > 0 for choice in choices)
    is_asked = any(claim.lemmas[token] in ("last", "stay", "live") for token in scope.own)
    if len(dates) != 2 or not (is_named or is_asked):
        return None
    ends = [(each, inquiry.cite(cell)) for each, cell in dates]
    finding = time_between(
        inquiry.claim, stated, [(each, cited.text, cited) for each, cited in ends]
    )
    words = inquiry.claim.of_class("elapsed", scope.own).union(*(each.tokens for each in choices))
    if all(choice.naming.has_own for choice in choices):  # so neither is the other's rival
        doubts = choices[0].selection.doubts
    else:
        doubts = tuple(doubt for choice in choices for doubt in choice.doubts)
    return _with_order(inquiry.claim, finding, choices, dates).with_words(words, *doubts)


def _with_order(
    claim: Wording, finding: Finding, choices: list[Choice], dates: list[tuple[Quantity, Cell]]
) -> Finding:
    """In "paid 3 days after delivery", what follows "after" must be the earlier."""
    links = claim.with_form(claim.tokens, "after", "before")
    if len(choices) < 2 or len(links) != 1:
        return finding
    link = min(links)
    earlier = min(dates, key=lambda pair: pair[0].interval.low)[1].column
    anchors = [c.column for c in choices if c.naming.tokens and min(c.naming.tokens) > link]
    if len(anchors) == 1 and (anchors[0] is earlier) == (claim.forms[link] == "after"):
        return finding
    if len(anchors) == 1 and finding.agrees:
        says = "before" if claim.forms[link] == "after" else "after"
        return replace(finding, agrees=None, fault=links, says=says)
    return finding.with_words((), Unsure.GUESSED_OPERATION("The order of the dates is a guess."))


def time_between(
    claim: Wording, stated: Stated, ends: list[tuple[Quantity, str, Evidence]]
) -> Finding:
    """`ends` are two dates, each with its words and its evidence. Two years are subtracted."""
    ends = sorted(ends, key=lambda end: end[0].interval.low)
    if any(each.measure != DATED or each.is_bounded for each, _, _ in ends):
        raise Incomparable
    if claim.syntax.form(stated.quantity.end) == "ago":
        raise Incomparable
    is_age = _is_age(claim, stated)
    if stated.dimension == NUMBER and stated.amount:
        amount = Amount(stated.amount.value, _YEARS if is_age else _DAYS)
        stated = replace(stated, tokens=stated.tokens | stated.noun, amount=amount)
    unit = stated.amount.measure if stated.amount else stated.quantity.measure
    if all(_is_a_day(each) for each, _, _ in ends):
        days = [known_day(*end) for end in ends]
        if unit.note != "calendar":
            elapsed = computed("days between", days, _DAYS)
        else:
            elapsed = computed("months between", days, _MONTHS)
            if unit.name == "year":
                elapsed = computed("ratio", [elapsed, constant(12, "months in a year")], _YEARS)
    elif unit.name == "year":
        years = [
            Known(Figure(Fraction(_day(e).year), PREMISE, words, cited)) for e, words, cited in ends
        ]
        elapsed = computed("difference", [spelled(year) for year in reversed(years)], _YEARS)
        elapsed = elapsed.doubted(Unsure.ROUNDED("Only the years are compared."))
    else:
        raise Incomparable
    if any(each.rival and each.rival.is_time for each, _, _ in ends):
        elapsed = elapsed.doubted(Unsure.ROUNDED("The dates can be read in two ways."))
    finding = tested(claim, stated, elapsed, "The time between")
    figure = stated.amount.value if stated.amount and elapsed.measure == unit else None
    is_near = figure is not None and abs(elapsed.value - figure) <= 1
    if is_age and not stated.quantity.bound and all(_is_a_day(each) for each, _, _ in ends):
        test = Test("rounds down to", (elapsed.expression, claimed(claim, stated).expression))
        words = claim.with_form(claim.tokens, "age", "aged", "old", "when")
        if not claim.denials_of(stated.start):
            finding = replace(finding, agrees=test.passes, tests=(test,), doubts=elapsed.doubts)
        return finding.with_words(words)
    if finding.agrees is False and is_near and (elapsed.doubts or not stated.quantity.bound):
        return replace(finding, agrees=None, kind=Unsure.ROUNDED)  # both end days may be counted
    return finding


def known_day(day: Quantity, words: str, evidence: Evidence | None = None) -> Known:
    """A day that the source names, or with no `evidence` one that the claim does."""
    value = Fraction(day.interval.low[0])
    if not _is_a_day(day) or not may_name_day(words, value):
        raise Incomparable
    return Known(Figure(value, PREMISE if evidence else CLAIM, words, evidence, DATE), DAY)


def _is_a_day(quantity: Quantity) -> bool:
    return quantity.measure == DATED and quantity.interval.high[0] - quantity.interval.low[0] == 1


def _day(quantity: Quantity) -> date:
    return date.fromordinal(int(quantity.interval.low[0]))
