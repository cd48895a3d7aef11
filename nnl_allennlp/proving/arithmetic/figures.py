"""Checks one figure of a claim against cells: a look-up, a sum, an average or a ratio."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from nnl_allennlp.language.knowledge.quantities import compare
from nnl_allennlp.language.knowledge.quantities.quantity import NUMBER, SHARE
from nnl_allennlp.proving.arithmetic.columns import (
    count_column,
    figure_columns,
    is_additive,
    known_in,
    knowns_in,
    quantity_column,
    total_in,
    unit_tokens,
)
from nnl_allennlp.proving.arithmetic.known import (
    Incomparable,
    computed,
    gathered,
)
from nnl_allennlp.proving.arithmetic.shares import share_finding
from nnl_allennlp.proving.arithmetic.testing import tested
from nnl_allennlp.proving.records.cells import amount_in, quantity_in
from nnl_allennlp.proving.records.claims import Stated
from nnl_allennlp.proving.records.findings import Finding, Tokens, Unsure
from nnl_allennlp.proving.records.inquiry import Choice, Inquiry, Scope
from nnl_allennlp.proving.records.naming import Naming
from nnl_allennlp.proving.records.tables import Cell
from nnl_allennlp.proving.records.wording import sentence_of, subject_of, value_of
from nnl_allennlp.proving.records.words import words_of

_MOST_TIED = 4  # columns that the claim names equally well
_MOST_TRIED = 12  # rows; among more, that one has the figure is no sign that it is meant


def figure_finding(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding | None:
    """The words around the figure choose one operation. The figure itself has no say in that."""
    choices = figure_columns(inquiry, scope, stated) or _quantities(inquiry, scope, stated)
    if stated.dimension == SHARE and not any(_holds_shares(choice) for choice in choices):
        return share_finding(inquiry, scope, stated)
    if not choices or len(choices) > _MOST_TIED:
        return None
    if finding := _of_two_columns(inquiry, scope, stated):
        return finding
    found = []
    for choice in sorted((c for c in choices if c.cells), key=lambda c: bool(c.cells[1:])):
        with suppress(Incomparable):
            finding = _of_one_column(inquiry, scope, choice, stated)
            if finding.agrees:
                return finding
            if _may_conflict(inquiry, scope, choice, stated, is_alone=not choices[1:]):
                found.append(finding)
    return next(iter(found), None)


def _quantities(inquiry: Inquiry, scope: Scope, stated: Stated) -> list[Choice]:
    """In "lists 120 steel hinges", the figure is the quantity of the row that it counts."""
    for mention in inquiry.mentions:
        is_counted = stated.dimension == NUMBER and max(stated.noun, default=-1) in mention.tokens
        if is_counted and (column := quantity_column(mention.table)):
            selection = inquiry.select(mention.table, Scope(mention.tokens, scope.others))
            naming = Naming(tokens=stated.noun, has_own=True)
            return [Choice(selection, column, naming, 0, selection.doubts)]
    return []


def _may_conflict(
    inquiry: Inquiry, scope: Scope, choice: Choice, stated: Stated, is_alone: bool
) -> bool:
    """Whether the claim ties the figure to the column firmly enough for a cell to refute it."""
    naming = choice.naming
    if naming.tokens & stated.noun or unit_tokens(inquiry, choice, stated):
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
    words = claim.of_class("sum", free) - _distributing(inquiry, scope)
    if words and is_additive(choice.column):
        return _total(inquiry, choice, stated).with_words(words)
    return _look_up(inquiry, scope, choice, stated).with_words(
        words if not choice.cells[1:] else ()
    )


def _holds_shares(choice: Choice) -> bool:
    amounts = (amount_in(cell) for cell in choice.cells[:1])
    is_share = any(amount and amount.measure.dimension == SHARE for amount in amounts)
    return is_share or not words_of("share key").isdisjoint(choice.column.key.words)


def _distributing(inquiry: Inquiry, scope: Scope) -> Tokens:
    """In "all plans cost $4" the word is about each row, and in "across all plans" their sum."""
    claim = inquiry.claim
    words = claim.with_form(scope.own, "all", "both")
    return frozenset(t for t in words if claim.syntax.form(t - 1) not in ("in", "across", "over"))


def _total(inquiry: Inquiry, choice: Choice, stated: Stated) -> Finding:
    """Where rows have a quantity and a price, what they cost in all is the sum of the products."""
    knowns, count = knowns_in(inquiry, choice, stated), count_column(choice)
    if count and len(knowns) == len(choice.selection.rows):
        counts = knowns_in(inquiry, replace(choice, column=count))
        pairs = zip(counts, knowns, strict=True)
        knowns = [computed("product", [n, price], price.measure) for n, price in pairs]
    total = gathered("sum", knowns)
    words = inquiry.claim.with_form(inquiry.claim.tokens, "all", "both")
    return tested(inquiry.claim, stated, total, "The total").with_words(choice.tokens | words)


def _look_up(inquiry: Inquiry, scope: Scope, choice: Choice, stated: Stated) -> Finding:
    each, cells = inquiry.is_about_each(choice.selection, scope), choice.cells
    tokens = choice.tokens | unit_tokens(inquiry, choice, stated) | (each or frozenset())
    if each is not None and len(cells) == len(choice.selection.rows):
        found = [in_cell(inquiry, cell, stated) for cell in cells]
        failing = [finding for finding in found if not finding.agrees]
        tests = tuple(test for finding in found for test in finding.tests)
        evidence = tuple(cited for finding in found for cited in finding.evidence)
        doubts = tuple(dict.fromkeys(doubt for finding in found for doubt in finding.doubts))
        whole = replace(found[0], tests=tests, evidence=evidence, doubts=doubts)
        return (failing[0] if failing else whole).with_words(tokens, *choice.doubts)
    doubt = Unsure.GUESSED_ROW("The claim does not say which row it means.")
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
    is_sure = judgement and judgement.is_certain and not inquiry.claim.denials_of(stated.start)
    doubts = () if is_sure else (Unsure.UNIT_NOT_GIVEN("The two figures may not be comparable."),)
    agrees = {"entailment": True, "contradiction": False}.get(label)
    statement, says = sentence_of([cell]), value_of(cell)
    return Finding(
        agrees, stated.tokens, stated.figure, statement, says, kind, evidence, (), doubts
    )


def _of_two_columns(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding | None:
    """As in "revenue per unit" and "tax and shipping come to $9 together"."""
    claim = inquiry.claim
    links = claim.with_form(scope.own - stated.tokens, "per", "plus", "and", "minus")
    for link in links:
        is_asked = claim.forms[link] != "and" or claim.of_class("sum", scope.own) - _distributing(
            inquiry, scope
        )
        sides = [
            frozenset(t for t in scope.own if (t < link) == is_left) for is_left in (True, False)
        ]
        rows = tuple(m.tokens for m in inquiry.mentions if m.tokens <= scope.own)
        found = [figure_columns(inquiry, Scope(side, (*rows,))) for side in sides]
        if not is_asked or not all(found) or found[0][0].column is found[1][0].column:
            continue
        left, right = found[0][0], found[1][0]
        if not left.naming.has_own or not right.naming.tokens or "per" in left.column.key.words:
            continue
        totals = [total_in(inquiry, choice, scope) for choice in (left, right)]
        if claim.forms[link] == "per":
            result = computed("ratio", totals, totals[0].measure)
        else:
            result = gathered("difference" if claim.forms[link] == "minus" else "sum", totals)
        words = claim.of_class("sum", scope.own) | claim.of_class("average", scope.own) | {link}
        return tested(claim, stated, result, "The result").with_words(
            left.tokens | right.tokens | words
        )
    return None
