"""Checks one figure of a claim against cells: a look-up, a sum, an average, a share or a product."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nnl_allennlp.language.knowledge.quantities import compare
from nnl_allennlp.language.knowledge.quantities.quantity import MONEY, NUMBER, PLAIN, SHARE
from nnl_allennlp.proving.arithmetic.columns import (
    figure_columns,
    known_in,
    knowns_in,
    one_column,
    total_in,
    unit_tokens,
)
from nnl_allennlp.proving.arithmetic.known import (
    Incomparable,
    Known,
    computed,
    gathered,
    in_unit,
    proportion,
)
from nnl_allennlp.proving.arithmetic.testing import claimed, tested
from nnl_allennlp.proving.records.cells import amount_in, quantity_in
from nnl_allennlp.proving.records.claims import Stated
from nnl_allennlp.proving.records.findings import Finding, Tokens, Unsure
from nnl_allennlp.proving.records.inquiry import Choice, Inquiry, Scope
from nnl_allennlp.proving.records.mentions import Mention
from nnl_allennlp.proving.records.naming import naming_of
from nnl_allennlp.proving.records.tables import Cell, Column, Table
from nnl_allennlp.proving.records.wording import sentence_of, subject_of, value_of
from nnl_allennlp.proving.records.words import words_of

_MOST_TRIED = 12  # rows; among more, that one has the figure is no sign that it is meant


def figure_finding(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding | None:
    """The words around the figure choose one operation. The figure itself has no say in that."""
    claim = inquiry.claim
    choices = figure_columns(inquiry, scope, stated)
    free = scope.own - (choices[0].tokens if choices else frozenset()) - stated.tokens
    if stated.dimension == SHARE and not any(_holds_shares(choice) for choice in choices):
        return _share(inquiry, scope, stated)
    if not choices:
        return None
    if finding := _of_two_columns(inquiry, scope, stated):
        return finding
    if (words := claim.of_class("average", free)) and choices[0].cells[1:]:
        average = gathered("average", knowns_in(inquiry, choices[0], stated))
        words |= claim.of_class("each", free) | claim.of_class("sum", free)
        return tested(claim, stated, average, "The average").with_words(words | choices[0].tokens)
    if words := claim.of_class("sum", free) - _distributing(inquiry, scope):
        return _total(inquiry, choices[0], stated).with_words(words)
    found = [_look_up(inquiry, scope, choice, stated) for choice in choices if choice.cells]
    return next((finding for finding in found if finding.agrees), found[0] if found else None)


def _holds_shares(choice: Choice) -> bool:
    amounts = (amount_in(cell) for cell in choice.cells[:1])
    is_share = any(amount and amount.measure.dimension == SHARE for amount in amounts)
    return is_share or not words_of("share key").isdisjoint(choice.column.key.words)


def _distributing(inquiry: Inquiry, scope: Scope) -> Tokens:
    """In "all plans cost $4" the word speaks of each row, and in "across all plans" of their sum."""
    claim = inquiry.claim
    words = claim.with_form(scope.own, "all", "both")
    return frozenset(t for t in words if claim.syntax.form(t - 1) not in ("in", "across", "over"))


def _total(inquiry: Inquiry, choice: Choice, stated: Stated) -> Finding:
    """Where rows have a quantity and a price, what they cost in all is the sum of the products."""
    knowns, count = knowns_in(inquiry, choice, stated), _count_column(choice)
    if count and len(knowns) == len(choice.selection.rows):
        counts = knowns_in(inquiry, replace(choice, column=count))
        pairs = zip(counts, knowns, strict=True)
        knowns = [computed("product", [n, price], price.measure) for n, price in pairs]
    total = gathered("sum", knowns)
    words = inquiry.claim.with_form(inquiry.claim.tokens, "all", "both")
    return tested(inquiry.claim, stated, total, "The total").with_words(choice.tokens | words)


def _count_column(choice: Choice) -> Column | None:
    words = set(choice.column.key.words)
    if not words & {"price", "cost", "rate", "fee"} or words & {"total", "line"}:
        return None
    columns = choice.selection.table.columns
    return next(
        (c for c in columns if c.key.words and {*c.key.words} <= words_of("count key")), None
    )


def _look_up(inquiry: Inquiry, scope: Scope, choice: Choice, stated: Stated) -> Finding:
    each, cells = inquiry.is_about_each(choice.selection, scope), choice.cells
    tokens = choice.tokens | unit_tokens(inquiry, choice, stated) | (each or frozenset())
    if each is not None and len(cells) == len(choice.selection.rows):
        found = [_in_cell(inquiry, cell, stated) for cell in cells]
        failing = [finding for finding in found if not finding.agrees]
        tests = tuple(test for finding in found for test in finding.tests)
        evidence = tuple(cited for finding in found for cited in finding.evidence)
        doubts = tuple(dict.fromkeys(doubt for finding in found for doubt in finding.doubts))
        whole = replace(found[0], tests=tests, evidence=evidence, doubts=doubts)
        return (failing[0] if failing else whole).with_words(tokens, *choice.doubts)
    doubt = Unsure.GUESSED_ROW("The claim does not say which row it means.")
    tried = [_in_cell(inquiry, cell, stated) for cell in cells if len(cells) <= _MOST_TRIED]
    if agreeing := [finding for finding in tried if finding.agrees]:
        return agreeing[0].with_words(tokens, doubt, *choice.doubts)
    total = total_in(inquiry, choice, scope)
    finding = tested(inquiry.claim, stated, total, "The total").with_words(tokens)
    if finding.agrees or not tried:
        return finding
    says = " or ".join(dict.fromkeys(each.says for each in tried))
    return replace(tried[0], says=says).with_words(tokens, doubt, *choice.doubts)


def _in_cell(inquiry: Inquiry, cell: Cell, stated: Stated) -> Finding:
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


def _share(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding:
    """As in "North made up 57% of revenue", or "returns were 3% of units sold"."""
    claim = inquiry.claim
    after = frozenset(token for token in scope.own if token >= stated.quantity.end)
    if not claim.with_form(after, "of") and not claim.with_form(scope.own, "share"):
        raise Incomparable
    part = one_column(inquiry, scope.narrowed(scope.own - after, after))
    subjects = subjects_among(inquiry, part.selection.mentions)
    whole = one_column(inquiry, scope.narrowed(after, scope.own - after))
    if whole.column is part.column:
        named = frozenset().union(*(mention.tokens for mention in subjects))
        whole = one_column(inquiry, Scope(scope.own - named))
    if whole.cells == part.cells:
        raise Incomparable
    totals = [gathered("sum", knowns_in(inquiry, choice)) for choice in (part, whole)]
    finding = tested(claim, stated, proportion("ratio", *totals), "The share")
    return finding.with_words(part.tokens | whole.tokens | claim.of_class("share", scope.own))


def subjects_among(
    inquiry: Inquiry, mentions: tuple[Mention, ...], has_fallback: bool = True
) -> list[Mention]:
    """The mentions that something is said of. Those after "in", or before a noun, only narrow it."""
    claim = inquiry.claim

    def narrows(mention: Mention) -> bool:
        last = max(mention.tokens)
        is_led = claim.syntax.form(claim.before(mention.start)) in words_of("preposition") | {
            "among"
        }
        is_kind = inquiry.kind_tokens(mention.table, frozenset({last + 1}))
        is_before_noun = claim.tags[last + 1 : last + 2] in (("NN",), ("NNS",), ("POS",))
        return is_led or (is_before_noun and not is_kind)

    return [mention for mention in mentions if not narrows(mention)] or list(
        mentions[-1:] if has_fallback else ()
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
        price = in_unit(price, price.measure, count.measure.name)
    product = computed("product", [count, price], price.measure).doubted(*choice.doubts)
    finding = tested(claim, prices[0], product, "The total")
    yield finding.with_words(choice.tokens | counts[0].tokens | claim.of_class("sum", scope.own))
    if (column := _count_column(choice)) and claim.tags[max(counts[0].start - 1, 0)] in (
        "DT",
        "PRP$",
    ):
        yield from (
            _in_cell(inquiry, cell, counts[0]) for cell in replace(choice, column=column).cells
        )


def _multiplies(inquiry: Inquiry, count: Stated, choice: Choice, price: Known) -> bool:
    if count.quantity.is_bounded:
        return False
    if count.dimension == "time":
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
