"""Looks up the texts that a claim gives for a row: its carrier, its manager, its colour."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.records.claims import Wording
from nnl_allennlp.proving.records.findings import Finding, Tokens, Unsure
from nnl_allennlp.proving.records.inquiry import Inquiry, Scope
from nnl_allennlp.proving.records.mentions import Mention
from nnl_allennlp.proving.records.naming import naming_of
from nnl_allennlp.proving.records.tables import Cell, Column, Table
from nnl_allennlp.proving.records.wording import sentence_of, value_of
from nnl_allennlp.proving.records.words import pieces_of, words_of


def text_findings(inquiry: Inquiry, scope: Scope, taken: Tokens) -> Iterator[Finding]:
    """One for each value in the scope that is not `taken` to pick out a row."""
    mentions = [m for m in inquiry.mentions if m.tokens <= scope.own and not m.tokens <= taken]
    for tokens in dict.fromkeys(mention.tokens for mention in mentions):
        alike = (m for m in mentions if m.tokens == tokens and m.column not in m.table.naming[:1])
        found = [finding for m in alike if (finding := _mentioned(inquiry, scope, m))]
        yield from sorted(found, key=lambda finding: (not finding.agrees, len(finding.doubts)))[:1]
    if finding := _other_name(inquiry, scope, taken):
        yield finding


def _mentioned(inquiry: Inquiry, scope: Scope, mention: Mention) -> Finding | None:
    claim, table, column = inquiry.claim, mention.table, mention.column
    same = {t for other in inquiry.mentions if other.column is column for t in other.tokens}
    names = {t for m in inquiry.mentions if m.column in m.table.naming for t in m.tokens} - same
    others = tuple(stretch - same for stretch in scope.others)
    selection = inquiry.select(table, Scope(scope.own & names or scope.own - same, others))
    if not selection.rows:
        return None
    having = {cell.row: cell for cell in mention.cells}
    each = inquiry.is_about_each(selection, scope)
    denials = claim.denials_of(mention.start, mention.tokens)
    lacking = [row for row in selection.rows if (row in having) == bool(denials)]
    agrees = not lacking if each is not None else len(lacking) < len(selection.rows)
    rows = [row for row in selection.rows if row not in lacking] if agrees else lacking
    cells = [having[rows[0]]] if rows[0] in having else rows[0].cells.get(column, [])
    if not cells or cells[0].value is None:
        return None
    naming = naming_of(column, claim, scope.own - mention.tokens)
    doubts = [*selection.doubts, *_column_doubts(claim, mention, naming.is_whole, cells[0])]
    if each is None:
        if not agrees and not selection.mentions:
            return None
        doubts.append(Unsure.GUESSED_ROW("The claim does not say which row it means."))
    if rows[0] not in having and (cells[1:] or "," in str(cells[0].value)):
        doubts.append(Unsure.GUESSED_COLUMN("The list may leave something out."))
    tokens = selection.tokens | mention.tokens | naming.tokens | denials | (each or frozenset())
    cited = [having[row] for row in rows if row in having] if agrees and each else cells
    return _finding(inquiry, agrees, tokens, mention.tokens, cited or cells, tuple(doubts))


def _column_doubts(claim: Wording, mention: Mention, is_named: bool, cell: Cell) -> list[Doubt]:
    """A colour needs no key in "the lamp is red", nor a city in "the shop is in Oslo"."""
    lead, last = claim.syntax.form(claim.before(mention.start)), mention.column.key.words[-1:]
    is_quality = not words_of("quality key").isdisjoint(last) and lead not in words_of(
        "preposition"
    )
    is_place = not words_of("place key").isdisjoint(last) and lead in ("in", "at", ",")
    is_whole = "(" not in str(cell.value) or "(" in claim.quote(mention.tokens)
    if mention.is_bound and is_whole and not mention.is_partial:
        if is_named or (
            not mention.column.outer
            and len(mention.column.key.words) == 1
            and (is_quality or is_place)
        ):
            return []
    words, header = claim.quote(mention.tokens), mention.column.header
    return [Unsure.GUESSED_COLUMN(f"“{words}” is taken to be given as the “{header}”.")]


def _other_name(inquiry: Inquiry, scope: Scope, taken: Tokens) -> Finding | None:
    """The claim names a key, and gives a name that no cell has: "The carrier is Swiftpost"."""
    claim = inquiry.claim
    mentioned = {token for mention in inquiry.mentions for token in mention.tokens}
    stated = {token for each in claim.stated for token in each.tokens}
    free = scope.own - taken - mentioned - stated
    given = {mention.column for mention in inquiry.mentions}

    def fit(column: Column, table: Table) -> float | None:
        return 0 if column in table.text_columns and column not in given else None

    for choice in inquiry.choices(scope, fit)[:1]:
        rest = free - choice.tokens - claim.of_class("light word", free)
        rest = frozenset(token for token in rest if claim.syntax.is_word(token))
        names = frozenset(t for t in rest if claim.syntax.words[t][0].isupper() and t > 0)
        known = {piece for cell in choice.cells for piece in pieces_of(str(cell.value))}
        is_new = known.isdisjoint(piece for t in names for piece in pieces_of(claim.forms[t]))
        is_one = len(choice.selection.rows) == 1 and choice.cells and choice.cells[0].value
        is_plain = all(claim.syntax.is_verb(t) or claim.tags[t] == "IN" for t in rest - names)
        if choice.naming.is_whole and is_one and names and is_new and is_plain:
            doubt = Unsure.VALUE_DIFFERS("The two names are taken to stand for different things.")
            return _finding(inquiry, False, choice.tokens | names, names, choice.cells, (doubt,))
    return None


def _finding(
    inquiry: Inquiry,
    agrees: bool,
    tokens: Tokens,
    fault: Tokens,
    cells: list[Cell],
    doubts: tuple[Doubt, ...],
) -> Finding:
    first = [cell for cell in cells if cell.row is cells[0].row]
    says, evidence = ", ".join(map(value_of, first)), inquiry.evidence(cells)
    kind = Unsure.VALUE_DIFFERS
    return Finding(agrees, tokens, fault, sentence_of(first), says, kind, evidence, doubts=doubts)
