"""Checks claims about the largest or the smallest figure of a column, or the row that has it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nnl_allennlp.language.knowledge.quantities.quantity import RANK
from nnl_allennlp.logic.calculation import Test
from nnl_allennlp.proving.arithmetic.columns import knowns_in, one_column, total_in
from nnl_allennlp.proving.arithmetic.comparisons import TOPS, degree_of
from nnl_allennlp.proving.arithmetic.known import Known, gathered, in_unit
from nnl_allennlp.proving.arithmetic.shares import subjects_among
from nnl_allennlp.proving.arithmetic.testing import tested
from nnl_allennlp.proving.records.findings import EMPTY_CELLS, Finding, Unsure
from nnl_allennlp.proving.records.inquiry import Choice, Inquiry, Scope
from nnl_allennlp.proving.records.mentions import Mention
from nnl_allennlp.proving.records.tables import Row

_SUPERLATIVES = ("JJS", "RBS")


def extreme_findings(inquiry: Inquiry, scope: Scope) -> Iterator[Finding]:
    """As in "Basic is the cheapest plan" and "The highest price is $25"."""
    claim, targets = inquiry.claim, inquiry.targets_in(scope.own)
    free = scope.own - {token for stated in targets for token in stated.tokens} - inquiry.key_tokens
    has_word = any(claim.tags[t] in _SUPERLATIVES or claim.lemmas[t] in TOPS for t in free)
    if not has_word or any(stated.dimension == RANK for stated in targets):
        return
    stated = next(iter(targets), None)
    named = one_column(inquiry, Scope(scope.own), stated)
    own = tuple(m for m in named.selection.mentions if m.table is named.selection.table)
    subjects = subjects_among(inquiry, own, has_fallback=stated is None)
    rest = scope.own.difference(*(mention.tokens for mention in subjects))
    pool = replace(named, selection=inquiry.select(named.selection.table, Scope(rest)))
    degree = degree_of(claim, named, free, _SUPERLATIVES)
    if not degree or len(pool.selection.rows) < 2 or len(subjects) > 1:
        return
    word, sign, words = degree
    operator = "largest" if sign > 0 else "smallest"
    words |= named.tokens | claim.of_class("sum", free) | claim.with_form(free, "among") | {word}
    if subjects:
        yield _winner(inquiry, scope, named, pool, subjects[0], operator).with_words(words)
    elif stated:
        best = gathered(operator, knowns_in(inquiry, pool, stated))
        yield tested(claim, stated, best, f"The {operator}").with_words(words)


def _winner(
    inquiry: Inquiry, scope: Scope, named: Choice, pool: Choice, subject: Mention, operator: str
) -> Finding:
    """The rows with one value in the subject's column count together, as a region's quarters do."""
    groups: dict[object, list[Row]] = {}
    for row in pool.selection.rows:
        if (name := row.cell(subject.column)) and row.cell(pool.column):
            groups.setdefault(name.value, []).append(row)
    amounts: dict[object, Known] = {
        name: total_in(
            inquiry, replace(pool, selection=replace(pool.selection, rows=tuple(rows))), scope
        )
        for name, rows in groups.items()
    }
    best = gathered(operator, list(amounts.values()))
    own = in_unit(total_in(inquiry, named, scope), best.measure, best.period)
    winners = [
        str(n)
        for n, a in amounts.items()
        if in_unit(a, best.measure, best.period).value == best.value
    ]
    denials = inquiry.claim.denials_of(subject.start)
    test = Test("equals", (own.expression, best.expression), len(denials) % 2 == 1)
    doubts = best.doubts
    if sum(map(len, groups.values())) < len(pool.selection.rows):
        doubts += (EMPTY_CELLS,)
    if winners[1:] and own.value == best.value:
        doubts += (Unsure.GUESSED_ROW("Another row has the same figure."),)
    says = f"{' and '.join(winners[:3])}, with {best}"
    statement, kind = f"The {operator} is that of {says}.", Unsure.VALUE_DIFFERS
    return Finding(test.passes, denials, subject.tokens, statement, says, kind, (), (test,), doubts)
