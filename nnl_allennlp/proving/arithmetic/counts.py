"""Checks claims about how many rows, values or items there are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from nnl_allennlp.language.knowledge.quantities.quantity import NUMBER, PLAIN, SHARE
from nnl_allennlp.logic.calculation import PREMISE, Figure, Test
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.arithmetic.columns import figure_columns, known_in, knowns_in
from nnl_allennlp.proving.arithmetic.known import Known, computed, constant, proportion
from nnl_allennlp.proving.arithmetic.testing import tested
from nnl_allennlp.proving.records.claims import Stated
from nnl_allennlp.proving.records.findings import EMPTY_CELLS, Finding, Tokens, Unsure
from nnl_allennlp.proving.records.inquiry import Inquiry, Scope
from nnl_allennlp.proving.records.mentions import Mention
from nnl_allennlp.proving.records.naming import naming_of
from nnl_allennlp.proving.records.tables import Cell, Row, Table
from nnl_allennlp.proving.records.truths import denials_of, named_truths
from nnl_allennlp.proving.records.wording import sentence_of
from nnl_allennlp.proving.records.words import term

_ANY_ROW = ("row", "record", "entry")


def count_findings(inquiry: Inquiry, scope: Scope) -> Iterator[Finding]:
    """As in "Two rooms have a projector", "3 of the 5 staff earn over $50" and "has 4 children"."""
    targets = inquiry.targets_in(scope.own)
    for stated in targets:
        if stated.dimension in (NUMBER, SHARE) and (noun := _noun_of(inquiry, scope, stated)):
            is_a_figure = any(
                c.naming.has_own and c.naming.own & noun
                for c in figure_columns(inquiry, scope, stated)
            )
            finding = None if is_a_figure else _count(inquiry, scope, stated, noun)
            if finding:
                yield finding
                return


def none_findings(inquiry: Inquiry, scope: Scope) -> Iterator[Finding]:
    """As in "Chen had no absences" and "Tea is out of stock", against a column of figures."""
    claim = inquiry.claim
    outs = (t for t in claim.with_form(scope.own, "out") if claim.syntax.form(t + 1) == "of")
    words = claim.with_form(scope.own, "no").union(*({t, t + 1} for t in outs))
    for choice in figure_columns(inquiry, scope)[:1] if words else ():
        is_denied = choice.naming.has_own and max(words) + 1 in choice.naming.tokens
        is_denied = is_denied and max(words) - min(words) <= 1
        if is_denied and len(choice.cells) == 1 and not inquiry.targets_in(scope.own):
            [known] = knowns_in(inquiry, choice)
            test = Test("equals", (known.expression, constant(0, "none").expression))
            statement, kind = sentence_of(choice.cells), Unsure.FIGURE_DIFFERS
            tokens = words | choice.tokens
            yield Finding(
                test.passes, tokens, words, statement, str(known), kind, (), (test,), known.doubts
            )


def _noun_of(inquiry: Inquiry, scope: Scope, stated: Stated) -> Tokens:
    """What is counted: in "3 rooms", "3 of the 5 rooms" or "the number of rooms is 3"."""
    claim, start = inquiry.claim, stated.quantity.end
    if stated.noun:
        return stated.noun
    if claim.syntax.form(start) != "of":
        start = max(claim.with_form(scope.own, "number", "count"), default=len(claim.forms)) + 1
    following = range(start + 1, min(start + 5, len(claim.forms)))
    plurals = [token for token in following if claim.tags[token] == "NNS"]
    return frozenset(plurals[:1] if claim.syntax.form(start) == "of" else ())


def _count(inquiry: Inquiry, scope: Scope, stated: Stated, noun: Tokens) -> Finding | None:
    claim = inquiry.claim
    for table in inquiry.tables:
        selection = inquiry.select(table, scope)
        for column in table.columns:  # the items of one row's list
            naming = naming_of(column, claim, noun)
            cells = selection.rows[0].cells.get(column, []) if len(selection.rows) == 1 else []
            if naming.has_own and cells[1:] and stated.dimension == NUMBER:
                finding = tested(claim, stated, _counted(inquiry, cells), "The number")
                return finding.with_words(naming.tokens | selection.tokens, *selection.doubts)
        if len(table.rows) > 1 and (of_rows := _of_rows(inquiry, scope, stated, noun, table)):
            return of_rows
    return None


def _of_rows(
    inquiry: Inquiry, scope: Scope, stated: Stated, noun: Tokens, table: Table
) -> Finding | None:
    claim = inquiry.claim
    column = next((c for c in table.text_columns if naming_of(c, claim, noun).has_own), None)
    words = [*table.words, *_ANY_ROW]
    is_named = inquiry.kind_tokens(table, noun) or any(
        claim.with_term(term(w), noun) for w in words
    )
    selection = inquiry.select(table, Scope(scope.own))
    rows, tokens, doubts = _filtered(inquiry, scope, stated, list(selection.rows))
    is_narrowed = len(rows) < len(table.plain_rows) or bool(tokens)
    if not is_named and not column:
        is_only = len([each for each in inquiry.tables if each.rows[1:]]) == 1
        is_subject = stated.start <= min(scope.own) + 3 and (is_narrowed or "there" in claim.forms)
        if not is_only or not is_subject or any(_names_row(m) for m in selection.mentions):
            return None
        doubts.append(Unsure.GUESSED_COLUMN(f"The rows are taken to be “{claim.quote(noun)}”."))
    cells = [row.cell(column) if column else _first_cell(row) for row in rows]
    counted = list({cell.value if column else cell.row: cell for cell in cells if cell}.values())
    count, everything = _counted(inquiry, counted), [_first_cell(row) for row in table.plain_rows]
    if stated.dimension == SHARE:
        count = proportion("ratio", count, _counted(inquiry, everything))
    finding = tested(
        claim, stated, count, "The share" if stated.dimension == SHARE else "The number"
    )
    tokens |= selection.tokens | claim.of_class("sum", scope.own) | {max(noun)}
    is_narrowed_otherwise = claim.unexplained(
        t for t in scope.own - tokens if t >= stated.quantity.end
    )
    if is_narrowed_otherwise and stated.amount and stated.amount.value < count.value:
        return None  # "two guests complained" counts only some of the guests
    if not rows:
        doubts.append(Unsure.GUESSED_ROW("No row fits."))
    return finding.with_words(tokens, *selection.doubts, *doubts)


def _names_row(mention: Mention) -> bool:
    return len(mention.cells) == 1 and mention.column in mention.table.naming[:1]


def _filtered(
    inquiry: Inquiry, scope: Scope, stated: Stated, rows: list[Row]
) -> tuple[list[Row], Tokens, list[Doubt]]:
    """The rows that also pass the scope's bounds and its yes-or-no fields."""
    claim, tokens, doubts = inquiry.claim, frozenset[int](), list[Doubt]()
    for bound in inquiry.targets_in(scope.own - stated.tokens):
        for choice in figure_columns(inquiry, Scope(scope.own - stated.noun), bound)[:1]:
            if rows and choice.selection.table is rows[0].table:
                cells = [cell for row in rows if (cell := row.cell(choice.column))]
                found = {
                    c.row: tested(claim, bound, known_in(inquiry, c, bound), "") for c in cells
                }
                rows = [row for row, finding in found.items() if finding.agrees]
                tokens = tokens.union(
                    choice.tokens, *(finding.tokens for finding in found.values())
                )
                doubts += [
                    *choice.doubts,
                    *{d for finding in found.values() for d in finding.doubts},
                ]
    for choice in named_truths(inquiry, Scope(scope.own), tokens | stated.tokens):
        if rows and choice.selection.table is rows[0].table and choice.naming.own:
            denials = denials_of(choice, claim)
            cells = [cell for row in rows if (cell := row.cell(choice.column))]
            if len(cells) < len(rows):
                doubts.append(EMPTY_CELLS)
            rows = [cell.row for cell in cells if (cell.truth is False) == (len(denials) % 2 == 1)]
            tokens, doubts = tokens | choice.tokens | denials, [*doubts, *choice.doubts]
    return rows, tokens, doubts


def _first_cell(row: Row) -> Cell:
    return (row.naming_cells or next(iter(row.cells.values())))[0]


def _counted(inquiry: Inquiry, cells: Sequence[Cell]) -> Known:
    if not cells:
        return constant(0, "none")
    figures = (Figure(Fraction(1), PREMISE, each.text, each) for each in inquiry.evidence(cells))
    return computed("row count", [Known(figure) for figure in figures], PLAIN)
