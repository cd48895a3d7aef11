"""Looks up the texts that a claim gives for a row: its carrier, its manager, its colour."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.parsing.syntax import SUBJECTS
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.records.cells import dates_in
from nnl_allennlp.proving.records.claims import Wording
from nnl_allennlp.proving.records.findings import UNNAMED_ROW, Finding, Tokens, Unsure
from nnl_allennlp.proving.records.inquiry import Inquiry, Scope, Selection
from nnl_allennlp.proving.records.mentions import Mention, has_role
from nnl_allennlp.proving.records.naming import naming_of
from nnl_allennlp.proving.records.tables import Cell, Column, Table
from nnl_allennlp.proving.records.wording import sentence_of, value_of
from nnl_allennlp.proving.records.words import pieces_of, words_of

_TWO_NAMES = Unsure.VALUE_DIFFERS("The two names are taken to stand for different things.")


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
    claim, column = inquiry.claim, mention.column
    selection = _owners(inquiry, scope, mention)
    denials = _denials(claim, mention)
    if not selection.rows or denials is None:
        return None
    naming = naming_of(column, claim, scope.own - mention.tokens)
    is_in_place = denials or (naming.is_whole and mention.is_bound)
    if not is_in_place and (misplaced := _misplaced(inquiry, scope, mention, selection)):
        return misplaced
    having = {cell.row: cell for cell in mention.cells}
    each = inquiry.is_about_each(selection, scope)
    lacking = {row for row in selection.rows if (row in having) == bool(denials)}
    agrees = not lacking if each is not None else len(lacking) < len(selection.rows)
    rows = [row for row in selection.rows if (row not in lacking) == agrees]
    cells = [having[rows[0]]] if rows[0] in having else rows[0].cells.get(column, [])
    if not cells or cells[0].value is None or (each is None and not (agrees or selection.mentions)):
        return None
    is_named = naming.is_sure and (column.is_role or not all(map(claim.syntax.is_verb, naming.own)))
    doubts = [*selection.doubts, *_column_doubts(claim, mention, is_named, cells[0])]
    if each is None:
        doubts.append(UNNAMED_ROW)
    if rows[0] not in having and (cells[1:] or "," in str(cells[0].value)):
        doubts.append(Unsure.GUESSED_COLUMN("The list may leave something out."))
    tokens = selection.tokens | mention.tokens | naming.tokens | denials | (each or frozenset())
    cited = [having[row] for row in rows if row in having] if agrees and each else cells
    return _finding(inquiry, agrees, tokens, mention.tokens, cited or cells, tuple(doubts))


def _owners(inquiry: Inquiry, scope: Scope, mention: Mention) -> Selection:
    """The rows that the claim says the value of."""
    mentions = inquiry.mentions
    same = {t for other in mentions if other.column is mention.column for t in other.tokens}
    names = {t for m in mentions if m.column in m.table.naming for t in m.tokens} - same
    others = tuple(stretch - same for stretch in scope.others)
    return inquiry.select(mention.table, Scope(scope.own & names or scope.own - same, others))


def _denials(claim: Wording, mention: Mention) -> Tokens | None:
    """Those of the value itself, or None where a denial may be about something else.

    A subject only refers: "The restaurant has no Wi-Fi" does not deny that it is a restaurant.
    """
    denials = claim.denials_of(mention.start, mention.tokens)
    key = naming_of(mention.column, claim, claim.tokens - mention.tokens).tokens
    is_subject = claim.syntax.deps[max(mention.tokens)] in (*SUBJECTS, "poss")
    is_referring = is_subject or claim.syntax.form(mention.start - 1) in ("the", "this")
    if not denials or (is_referring and claim.tags[max(mention.tokens)] == "NN" and not key):
        return frozenset()
    first, last = min(*denials, mention.start), max(*denials, mention.start)
    between = frozenset(range(first, last)) - denials - mention.tokens - key
    return None if claim.unexplained(between) else denials


def _misplaced(
    inquiry: Inquiry, scope: Scope, mention: Mention, selection: Selection
) -> Finding | None:
    """The value is given for another key: the previous owner as "the owner", or "from" for "to"."""
    claim, own = inquiry.claim, mention.column
    filled = {m.column for m in inquiry.mentions if m.is_bound and m is not mention}
    for column in mention.table.text_columns if len(selection.rows) == 1 else ():
        is_kindred = column.is_role or column.key.words[-1:] == own.key.words[-1:]
        if column is own or column in filled or not is_kindred:
            continue
        naming = naming_of(column, claim, scope.own - mention.tokens)
        cell = selection.rows[0].cell(column)
        is_given = naming.is_sure and has_role(mention.tokens, column, claim)
        if is_given and cell and str(mention.cells[0].value) not in str(cell.value):
            tokens = selection.tokens | mention.tokens | naming.tokens
            return _finding(inquiry, False, tokens, mention.tokens, [cell], (_TWO_NAMES,))
    return None


def _column_doubts(claim: Wording, mention: Mention, is_named: bool, cell: Cell) -> list[Doubt]:
    """A colour needs no key in "the lamp is red", nor a city in "the shop is in Oslo"."""
    column, lead = mention.column, claim.syntax.form(claim.before(mention.start))
    key = " ".join([*column.outer, *column.key.words])
    is_object = claim.syntax.deps[max(mention.tokens)] in ("dobj", "pobj", "dative")
    is_quality = key in words_of("quality key") and not is_object
    is_place = key in words_of("place key") and lead in ("in", "at", ",")
    is_whole = "(" not in str(cell.value) or "(" in claim.quote(mention.tokens)
    is_told = is_named or is_quality or is_place
    if mention.is_bound and is_whole and not mention.is_partial and is_told:
        return []
    words = claim.quote(mention.tokens)
    return [Unsure.GUESSED_COLUMN(f"“{words}” is taken to be given as the “{column.header}”.")]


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
        is_one = len(choice.selection.rows) == 1 and choice.cells and _is_a_name(choice.cells[0])
        is_plain = all(claim.syntax.is_verb(t) or claim.tags[t] == "IN" for t in rest - names)
        if choice.naming.is_sure and is_one and names and is_new and is_plain:
            return _finding(
                inquiry, False, choice.tokens | names, names, choice.cells, (_TWO_NAMES,)
            )
    return None


def _is_a_name(cell: Cell) -> bool:
    """A short form such as "CA" may stand for the claim's name, and a date is no name."""
    return bool(cell.value) and not str(cell.value).isupper() and not dates_in(cell)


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
