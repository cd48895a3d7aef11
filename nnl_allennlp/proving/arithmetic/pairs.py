"""Checks a figure that is computed from two columns: their sum, difference or ratio."""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.proving.arithmetic.columns import figure_columns, summing, total_in
from nnl_allennlp.proving.arithmetic.known import computed, gathered
from nnl_allennlp.proving.arithmetic.testing import tested
from nnl_allennlp.proving.records.claims import Stated
from nnl_allennlp.proving.records.findings import Finding, Unsure
from nnl_allennlp.proving.records.inquiry import Choice, Inquiry, Scope
from nnl_allennlp.proving.records.naming import Naming
from nnl_allennlp.proving.records.words import words_of

_OPERATORS = {"per": "ratio", "minus": "difference", "plus": "sum", "and": "sum"}


def pair_finding(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding | None:
    """As in "revenue per unit" and "tax and shipping come to $9 together"."""
    claim = inquiry.claim
    for link in sorted(claim.with_form(scope.own - stated.tokens, *_OPERATORS)):
        is_asked = claim.forms[link] != "and" or summing(claim, scope.own)
        if is_asked and (pair := _on_both_sides(inquiry, scope, link)):
            totals = [total_in(inquiry, choice, scope) for choice in pair]
            operator = _OPERATORS[claim.forms[link]]
            is_ratio = operator == "ratio"
            result = (
                computed(operator, totals, totals[0].measure)
                if is_ratio
                else gathered(operator, totals)
            )
            words = claim.of_class("sum", scope.own) | claim.of_class("average", scope.own) | {link}
            finding = tested(claim, stated, result, "The result")
            return finding.with_words(words | pair[0].tokens | pair[1].tokens)
    return _profit(inquiry, scope, stated)


def _on_both_sides(inquiry: Inquiry, scope: Scope, link: int) -> tuple[Choice, Choice] | None:
    before = frozenset(token for token in scope.own if token < link)
    rows = tuple(m.tokens for m in inquiry.mentions if m.tokens <= scope.own)
    found = [figure_columns(inquiry, Scope(side, rows)) for side in (before, scope.own - before)]
    if not all(found):
        return None
    left, right = found[0][0], found[1][0]
    are_named = left.naming.has_own and right.naming.tokens and "per" not in left.column.key.words
    return (left, right) if are_named and left.column is not right.column else None


def _profit(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding | None:
    """Where no column gives it, a profit is taken to be the revenue less the costs."""
    words = inquiry.claim.with_form(scope.own, "profit", "profits") - inquiry.key_tokens
    for table in inquiry.tables if words else ():
        columns = [
            [c for c in table.columns if " ".join(c.key.words) in words_of(kind)]
            for kind in ("takings key", "outlay key")
        ]
        if [len(each) for each in columns] == [1, 1]:
            selection = inquiry.select(table, scope)
            takings = Choice(selection, columns[0][0], Naming(), 0, selection.doubts)
            pair = (takings, replace(takings, column=columns[1][0]))
            result = gathered("difference", [total_in(inquiry, each, scope) for each in pair])
            doubt = Unsure.GUESSED_OPERATION("The profit is taken to be revenue less costs.")
            words |= selection.tokens | summing(inquiry.claim, scope.own)
            return tested(inquiry.claim, stated, result, "The profit").with_words(words, doubt)
    return None
