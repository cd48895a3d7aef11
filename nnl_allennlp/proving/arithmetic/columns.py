"""The amounts in the column that some words of a claim name."""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.language.knowledge.quantities.quantity import EACH, MONEY, NUMBER, PLAIN, SHARE
from nnl_allennlp.logic.calculation import PERCENT, PREMISE
from nnl_allennlp.proving.arithmetic.known import (
    KINDRED,
    PROPORTION,
    Incomparable,
    Known,
    computed,
    constant,
    gathered,
)
from nnl_allennlp.proving.arithmetic.testing import spelled
from nnl_allennlp.proving.records.cells import amount_in, aside_of, quantity_in
from nnl_allennlp.proving.records.claims import Stated, Wording
from nnl_allennlp.proving.records.findings import EMPTY_CELLS, Tokens, Unsure
from nnl_allennlp.proving.records.inquiry import Choice, Inquiry, Scope
from nnl_allennlp.proving.records.naming import naming_of
from nnl_allennlp.proving.records.tables import Cell, Column, Table
from nnl_allennlp.proving.records.values import without_period
from nnl_allennlp.proving.records.words import pieces_of, term, words_of

_SAME_UNIT, _COUNTED, _SAME_PERIOD = 0.5, 0.8, 0.3  # what these add to a column's score
_SAMPLE = 20  # cells that show what a column holds


def figure_columns(inquiry: Inquiry, scope: Scope, stated: Stated | None = None) -> list[Choice]:
    """The columns of figures that the scope names best, of the kind of `stated` if it is given."""

    def fit(column: Column, table: Table) -> float | None:
        kinds = _kinds(table, column)
        if not kinds or stated is None:
            return 0 if kinds else None
        fits = [bonus for kind in kinds if (bonus := _fit(column, kind, stated)) is not None]
        is_counted = naming_of(column, inquiry.claim, stated.noun).own
        return max(fits) + (_COUNTED if is_counted else 0) if fits else None

    choices = inquiry.choices(scope, fit)
    is_telling = stated is not None and stated.dimension != NUMBER
    return [
        choice
        for choice in choices
        if choice.naming.score > 0
        or (is_telling and (fit(choice.column, choice.selection.table) or 0) >= _SAME_UNIT)
        or (stated and unit_tokens(inquiry, choice, stated))
    ]


def _kinds(table: Table, column: Column) -> set[tuple[str, str]]:
    """The dimensions and periods of a column's figures."""
    kinds = set()
    for row in table.rows[:_SAMPLE]:
        cell = row.cell(column)
        if cell and not cell.is_label and (amount := amount_in(cell)):
            kinds.add((amount.measure.dimension, amount.period))
        elif cell and (quantity := quantity_in(cell)) and not quantity.is_time:
            measure, period = without_period(quantity.measure)
            kinds.add((measure.dimension, period))
    return kinds


def _fit(column: Column, kind: tuple[str, str], stated: Stated) -> float | None:
    (dimension, period), wanted = kind, stated.dimension
    bonus = _SAME_PERIOD if period and stated.amount and period == stated.amount.period else 0
    if dimension in (wanted, f"{wanted}/{EACH}") or {dimension, wanted} in KINDRED:
        return bonus + (0 if wanted == NUMBER else _SAME_UNIT)
    if dimension == NUMBER:
        is_share = not words_of("share key").isdisjoint(column.key.words)
        if wanted == MONEY and is_share and not column.is_money and column.key.words[1:]:
            return None  # a tax rate is no amount of tax
        is_fitting = {MONEY: column.is_money, SHARE: is_share}.get(wanted)
        return _SAME_UNIT if is_fitting else -_SAME_UNIT
    return -_SAME_UNIT if wanted == NUMBER else None


def unit_tokens(inquiry: Inquiry, choice: Choice, stated: Stated) -> Tokens:
    """The "seats" of a claim's "8 seats", where the cell says "8 seats" too."""
    words = {piece for cell in choice.cells[:1] for piece in pieces_of(str(cell.value))}
    return frozenset(t for word in words for t in inquiry.claim.with_term(term(word), stated.noun))


def known_in(inquiry: Inquiry, cell: Cell, stated: Stated | None = None) -> Known:
    """The cell's amount. Against a percentage, a bare 0.025 is 2.5%, and a bare 15 may be 15%."""
    amount, evidence = amount_in(cell), inquiry.cite(cell)
    if amount is None:
        raise Incomparable
    known = spelled(Known.of(amount, PREMISE, evidence.text, evidence), " ".join(evidence.context))
    if aside := aside_of(cell):
        known = known.doubted(Unsure.GUESSED_COLUMN(f"The cell adds {aside} to its figure."))
    if stated is None or stated.dimension != SHARE or known.measure != PLAIN:
        return known
    doubt = Unsure.UNIT_NOT_GIVEN(f"“{cell.column.header}” is taken to be a percentage.")
    if abs(known.value) > 1:
        return computed("ratio", [known, constant(100, "percent per whole")], PROPORTION).doubted(
            doubt
        )
    known = replace(known, expression=replace(known.expression, form=PERCENT), measure=PROPORTION)
    is_share = known.value != 1 and not words_of("share key").isdisjoint(cell.column.key.words)
    return known if is_share else known.doubted(doubt)


def knowns_in(inquiry: Inquiry, choice: Choice, stated: Stated | None = None) -> list[Known]:
    """Those of the chosen cells. An empty cell among them makes what is computed unsure."""
    given = [cell for cell in choice.cells if cell.value is not None]
    knowns = [known_in(inquiry, cell, stated) for cell in given]
    if not knowns:
        raise Incomparable
    if len(given) < len(choice.selection.rows):
        knowns[0] = knowns[0].doubted(EMPTY_CELLS)
    return [knowns[0].doubted(*choice.doubts), *knowns[1:]]


def total_in(inquiry: Inquiry, choice: Choice, scope: Scope) -> Known:
    """The one chosen amount, or the sum of several, which is a guess unless a word asks for it."""
    knowns = knowns_in(inquiry, choice)
    if knowns[1:] and not is_additive(choice.column):
        raise Incomparable
    total = gathered("sum", knowns)
    if knowns[1:] and not inquiry.claim.of_class("sum", scope.own.union(*scope.others)):
        return total.doubted(Unsure.GUESSED_OPERATION("The claim is taken to mean the rows' sum."))
    return total


def summing(claim: Wording, among: Tokens) -> Tokens:
    """The words that ask for a sum, as "across all plans" does and "all plans cost $4" does not."""
    each = claim.with_form(among, "all", "both")
    each -= {token for token in each if claim.syntax.form(token - 1) in ("in", "across", "over")}
    return claim.of_class("sum", among) - each


def is_additive(column: Column) -> bool:
    """Whether a sum of its figures means anything, as one of ratings does not."""
    return column.is_money or words_of("level key").isdisjoint(column.key.words[-1:])


def quantity_column(table: Table) -> Column | None:
    counts = (c for c in table.columns if c.key.words and {*c.key.words} <= words_of("count key"))
    return next(counts, None)


def count_column(choice: Choice) -> Column | None:
    """The column of quantities that the chosen one gives the price for."""
    words = set(choice.column.key.words)
    is_price = words & {"price", "cost", "rate", "fee"} and not words & {"total", "line"}
    return quantity_column(choice.selection.table) if is_price else None


def one_column(inquiry: Inquiry, scope: Scope, stated: Stated | None = None) -> Choice:
    """The best column. Where none is named, a table's only column of figures will do."""
    choices = figure_columns(inquiry, scope, stated)
    if not choices:
        choices = inquiry.choices(scope, lambda column, table: 0 if _kinds(table, column) else None)
        if len(choices) != 1 or not choices[0].selection.mentions:
            raise Incomparable
    return choices[0]
