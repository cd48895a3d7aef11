"""Looks up the days of the week that a claim gives, in a cell such as "Monday to Friday"."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.proving.records.findings import Finding, Tokens, Unsure
from nnl_allennlp.proving.records.hours import days_in, only_days
from nnl_allennlp.proving.records.inquiry import Inquiry, Scope
from nnl_allennlp.proving.records.tables import Column, Table
from nnl_allennlp.proving.records.wording import sentence_of, value_of

_BARE_KEYS = (("day",), ("days",), ("schedule",))  # these fit whatever happens on the days


def day_findings(inquiry: Inquiry, scope: Scope, taken: Tokens) -> Iterator[Finding]:
    """None or one. A day that the cell leaves out is a conflict, but that is no proof."""
    claim = inquiry.claim
    spans = [(each.days, claim.tokens_in(each.span)) for each in days_in(claim.text)]
    spans = [(days, tokens) for days, tokens in spans if days and tokens <= scope.own - taken]
    if not spans:
        return
    days = frozenset(day for some, _ in spans for day in some)
    tokens = frozenset(token for _, some in spans for token in some)
    rest = Scope(scope.own - tokens, scope.others)
    for choice in inquiry.choices(rest, _holds_days)[:1]:
        is_meant = choice.naming.has_own or choice.column.key.words in _BARE_KEYS
        cells = [cell for cell in choice.cells if cell.value]
        if not is_meant or not cells or choice.selection.rows[1:]:
            return
        given = frozenset(day for cell in cells for day in only_days(str(cell.value)))
        denials = claim.denials_of(min(tokens), choice.naming.tokens)
        closed = claim.with_form(rest.own - choice.naming.tokens, "closed")
        is_denied = len(denials | closed) % 2 == 1
        agrees = days.isdisjoint(given) if is_denied else days <= given
        doubts = choice.doubts
        if agrees == is_denied:
            doubts += (Unsure.GUESSED_COLUMN("The cell may leave some days out."),)
        words = tokens | choice.tokens | denials | closed | claim.with_form(rest.own, "day", "days")
        says = ", ".join(map(value_of, cells))
        kind, evidence = Unsure.VALUE_DIFFERS, inquiry.evidence(cells)
        yield Finding(agrees, words, tokens, sentence_of(cells), says, kind, evidence, (), doubts)


def _holds_days(column: Column, table: Table) -> float | None:
    first = next((cell.value for cell in table.cells(column) if cell.value), None)
    is_days = isinstance(first, str) and only_days(first)
    return 0 if is_days and column not in table.naming else None
