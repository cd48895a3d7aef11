"""Checks one figure of a claim against cells: a look-up, a sum or an average."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from nnl_allennlp.language.knowledge.quantities import compare
from nnl_allennlp.language.knowledge.quantities.quantity import NUMBER, SHARE, TIMES
from nnl_allennlp.proving.arithmetic.columns import (
    count_column,
    figure_columns,
    is_additive,
    known_in,
    knowns_in,
    quantity_column,
    summing,
    total_in,
    unit_tokens,
)
from nnl_allennlp.proving.arithmetic.comparisons import change_word
from nnl_allennlp.proving.arithmetic.known import (
    Incomparable,
    computed,
    gathered,
)
from nnl_allennlp.proving.arithmetic.pairs import pair_finding
from nnl_allennlp.proving.arithmetic.shares import share_finding
from nnl_allennlp.proving.arithmetic.testing import tested
from nnl_allennlp.proving.records.cells import amount_in, aside_of, quantity_in
from nnl_allennlp.proving.records.claims import Stated, Wording
from nnl_allennlp.proving.records.findings import UNNAMED_ROW, Finding, Tokens, Unsure
from nnl_allennlp.proving.records.inquiry import Choice, Inquiry, Scope
from nnl_allennlp.proving.records.naming import Naming
from nnl_allennlp.proving.records.tables import Cell, Column, Table
from nnl_allennlp.proving.records.wording import sentence_of, subject_of, value_of
from nnl_allennlp.proving.records.words import words_of

_MOST_TIED = 4  # columns that the claim names equally well
_MOST_TRIED = 12  # rows; among more, that one has the figure is no sign that it is meant


def figure_finding(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding | None:
    """The words around the figure choose one operation. The figure itself has no say in that."""
    choices, counted = figure_columns(inquiry, scope, stated), _quantities(inquiry, scope, stated)
    if counted and all(choice.column is counted[0].column for choice in choices):
        choices = counted
    if stated.dimension == SHARE and not any(_holds_shares(choice) for choice in choices):
        return share_finding(inquiry, scope, stated)
    if finding := pair_finding(inquiry, scope, stated):
        return finding
    if not choices or len(choices) > _MOST_TIED:
        return None
    found = []
    choices = [*choices, *_of_the_owner(inquiry, scope, choices[0])]
    for choice in sorted((c for c in choices if c.cells), key=lambda c: bool(c.cells[1:])):
        with suppress(Incomparable):
            finding = _of_one_column(inquiry, scope, choice, stated)
            if finding.agrees:
                return finding
            is_tied = _is_tied(inquiry, scope, choice, stated, is_alone=not choices[1:])
            if is_tied and not _asks_more(inquiry.claim, scope.own - finding.tokens, stated):
                found.append(finding)
    return next(iter(found), None)


def _of_the_owner(inquiry: Inquiry, scope: Scope, choice: Choice) -> list[Choice]:
    """A shop's own `stars` may be what is meant by "an average of 4 stars in its reviews"."""
    selection, owner = choice.selection, choice.selection.rows[0].parent
    if not owner or is_additive(choice.column) or not selection.rows[1:]:
        return []

    def fit(column: Column, table: Table) -> float | None:
        return (
            0
            if table is owner.table and column.key.words[-1:] == choice.column.key.words[-1:]
            else None
        )

    return inquiry.choices(scope, fit)


def _quantities(inquiry: Inquiry, scope: Scope, stated: Stated) -> list[Choice]:
    """In "lists 120 steel hinges", the figure is the quantity of the row that it counts."""
    for mention in inquiry.mentions:
        is_counted = stated.dimension == NUMBER and max(stated.noun, default=-1) in mention.tokens
        if is_counted and (column := quantity_column(mention.table)):
            selection = inquiry.select(mention.table, Scope(mention.tokens, scope.others))
            naming = Naming(0, stated.noun, stated.noun, has_own=True)
            return [Choice(selection, column, naming, 0, selection.doubts)]
    return []


def _asks_more(claim: Wording, left: Tokens, stated: Stated) -> bool:
    """Whether words that are left name another operation, as "grew by" and "largest" do."""
    is_change = change_word(claim, left) and stated.quantity.aspect != "to"
    is_extreme = claim.gathering(left) - claim.of_class("sum", left)
    return bool(is_change or is_extreme or claim.with_form(left, "than"))


def _is_tied(
    inquiry: Inquiry, scope: Scope, choice: Choice, stated: Stated, is_alone: bool
) -> bool:
    """Whether the claim ties the figure to the column firmly enough for a cell to refute it."""
    naming = choice.naming
    if stated.dimension == TIMES or inquiry.claim.syntax.form(stated.quantity.end) == "of":
        return naming.has_own and stated.dimension not in (NUMBER, TIMES)  # "one of the teams"
    if naming.own & stated.noun or unit_tokens(inquiry, choice, stated):
        return True
    if stated.dimension != NUMBER:
        return naming.score > 0 or is_alone
    return naming.has_own and (not stated.noun or naming.own <= scope.own)


def _of_one_column(inquiry: Inquiry, scope: Scope, choice: Choice, stated: Stated) -> Finding:
    claim, free = inquiry.claim, scope.own - choice.tokens - stated.tokens
    if (words := claim.of_class("average", free)) and choice.cells[1:]:
        average = gathered("average", knowns_in(inquiry, choice, stated))
        words |= claim.of_class("each", free) | claim.of_class("sum", free)
        return tested(claim, stated, average, "The average").with_words(words | choice.tokens)
    words = summing(claim, free)
    if words and is_additive(choice.column):
        return _total(inquiry, choice, stated).with_words(words)
    return _look_up(inquiry, scope, choice, stated).with_words(
        words if not choice.cells[1:] else ()
    )


def _holds_shares(choice: Choice) -> bool:
    amounts = (amount_in(cell) for cell in choice.cells[:1])
    is_share = any(amount and amount.measure.dimension == SHARE for amount in amounts)
    return is_share or not words_of("share key").isdisjoint(choice.column.key.words)


def _total(inquiry: Inquiry, choice: Choice, stated: Stated) -> Finding:
    """Where rows have a quantity and a price, what they cost in all is the sum of the products."""
    knowns, count = knowns_in(inquiry, choice, stated), count_column(choice)
    if count and len(knowns) == len(choice.selection.rows):
        counts = knowns_in(inquiry, replace(choice, column=count))
        pairs = zip(counts, knowns, strict=True)
        knowns = [computed("product", [n, price], price.measure) for n, price in pairs]
    total, claim = gathered("sum", knowns), inquiry.claim
    is_of_key = claim.syntax.form(min(choice.naming.tokens, default=0) - 1) == "total"
    if is_of_key and not (knowns[1:] or count):
        total = total.doubted(Unsure.GUESSED_OPERATION("One cell is taken to be the total."))
    words = claim.with_form(claim.tokens, "all", "both")
    return tested(claim, stated, total, "The total").with_words(choice.tokens | words)


def _look_up(inquiry: Inquiry, scope: Scope, choice: Choice, stated: Stated) -> Finding:
    each, cells = inquiry.is_about_each(choice.selection, scope), choice.cells
    tokens = choice.tokens | unit_tokens(inquiry, choice, stated) | (each or frozenset())
    if {"price", "cost", "fee", "per"} & {
        *choice.column.key.words
    } and "total" not in choice.column.key.words:
        tokens |= inquiry.claim.with_form({max(stated.tokens) + 1} & scope.own, "each", "apiece")
    if each is not None and len(cells) == len(choice.selection.rows):
        found = [in_cell(inquiry, cell, stated) for cell in cells]
        failing = [finding for finding in found if not finding.agrees]
        tests = tuple(test for finding in found for test in finding.tests)
        evidence = tuple(cited for finding in found for cited in finding.evidence)
        doubts = tuple(dict.fromkeys(doubt for finding in found for doubt in finding.doubts))
        whole = replace(found[0], tests=tests, evidence=evidence, doubts=doubts)
        return (failing[0] if failing else whole).with_words(tokens, *choice.doubts)
    doubt = UNNAMED_ROW
    tried = [in_cell(inquiry, cell, stated) for cell in cells if len(cells) <= _MOST_TRIED]
    if agreeing := [finding for finding in tried if finding.agrees]:
        return agreeing[0].with_words(tokens, doubt, *choice.doubts)
    if is_additive(choice.column) or not tried:
        total = total_in(inquiry, choice, scope)
        finding = tested(inquiry.claim, stated, total, "The total").with_words(tokens)
        if finding.agrees or not tried:
            return finding
    says = " or ".join(dict.fromkeys(each.says for each in tried))
    return replace(tried[0], says=says).with_words(tokens, doubt, *choice.doubts)


def in_cell(inquiry: Inquiry, cell: Cell, stated: Stated) -> Finding:
    evidence, kind = inquiry.evidence([cell]), Unsure.FIGURE_DIFFERS
    if cell.value is None:
        statement = f"{subject_of(cell)} is not given."
        return Finding(
            None, stated.tokens, stated.figure, statement, "nothing", Unsure.STATED_NULL, evidence
        )
    try:
        known = known_in(inquiry, cell, stated)
        return replace(tested(inquiry.claim, stated, known, subject_of(cell)), evidence=evidence)
    except Incomparable:  # a range, a bound, another currency, or a word such as "unlimited"
        quantity = quantity_in(cell)
    judgement = compare(quantity, stated.quantity) if quantity else None
    label = judgement.relation.label if judgement else "neutral"
    is_plain = not aside_of(cell) and not inquiry.claim.denials_of(stated.start)
    is_sure = judgement and judgement.is_certain and is_plain
    doubts = () if is_sure else (Unsure.UNIT_NOT_GIVEN("The two figures may not be comparable."),)
    agrees = {"entailment": True, "contradiction": False}.get(label)
    statement, says = sentence_of([cell]), value_of(cell)
    return Finding(
        agrees, stated.tokens, stated.figure, statement, says, kind, evidence, (), doubts
    )
