"""Checks claims about what several of one row's things cost."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nnl_allennlp.language.knowledge.quantities.quantity import MONEY, NUMBER, PLAIN
from nnl_allennlp.proving.arithmetic.columns import (
    count_column,
    known_in,
    one_column,
)
from nnl_allennlp.proving.arithmetic.figures import in_cell
from nnl_allennlp.proving.arithmetic.known import (
    Known,
    computed,
    in_unit,
)
from nnl_allennlp.proving.arithmetic.testing import claimed, tested
from nnl_allennlp.proving.records.claims import Stated
from nnl_allennlp.proving.records.findings import Finding
from nnl_allennlp.proving.records.inquiry import Choice, Inquiry, Scope
from nnl_allennlp.proving.records.naming import naming_of
from nnl_allennlp.proving.records.tables import Table
from nnl_allennlp.proving.records.words import term


def multiple_findings(inquiry: Inquiry, scope: Scope) -> Iterator[Finding]:
    """As in "Two desk lamps cost $70" and "Six months of Plus cost $54"."""
    claim, targets = inquiry.claim, inquiry.targets_in(scope.own)
    prices = [stated for stated in targets if stated.dimension == MONEY]
    counts = [
        stated for stated in targets if stated.dimension in (NUMBER, "time") and stated.amount
    ]
    if len(prices) != 1 or len(counts) != 1 or claim.with_form(scope.own, "each", "apiece", "per"):
        return
    choice = one_column(inquiry, scope, prices[0])
    if len(choice.cells) != 1 or "total" in choice.column.key.words:
        return
    price, count = known_in(inquiry, choice.cells[0]), claimed(claim, counts[0])
    if not _multiplies(inquiry, counts[0], choice, price):
        return
    if price.period:
        price = in_unit(price, price.measure, count.measure.name or price.period)
    product = computed("product", [count, price], price.measure).doubted(*choice.doubts)
    finding = tested(claim, prices[0], product, "The total")
    periods = claim.with_term(term(price.period), counts[0].noun)
    words = choice.tokens | counts[0].tokens | periods | claim.of_class("sum", scope.own)
    yield finding.with_words(words)
    is_definite = claim.tags[max(counts[0].start - 1, 0)] in ("DT", "PRP$")  # "the two lamps"
    is_stated = is_definite or claim.syntax.deps[max(counts[0].noun, default=0)] == "dobj"
    if is_stated and (column := count_column(choice)):
        yield from (
            in_cell(inquiry, cell, counts[0]) for cell in replace(choice, column=column).cells
        )


def _multiplies(inquiry: Inquiry, count: Stated, choice: Choice, price: Known) -> bool:
    if count.quantity.is_bounded:
        return False
    if count.dimension == "time" or inquiry.claim.with_term(term(price.period), count.noun):
        return bool(price.period)
    table: Table = choice.selection.table
    is_a_column = any(
        naming_of(c, inquiry.claim, count.noun).has_own
        for c in table.columns
        if c not in table.naming
    )
    return (
        bool(count.noun & choice.selection.tokens)
        and not is_a_column
        and price.measure.dimension in (MONEY, PLAIN.dimension)
    )
