"""Where a claim repeats the value of some cells, such as a row's name."""

from __future__ import annotations

import calendar
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from nnl_allennlp.language.knowledge.quantities import Quantity, compare
from nnl_allennlp.language.knowledge.quantities.quantity import DATE, NUMBER
from nnl_allennlp.language.text.stems import is_stop_word
from nnl_allennlp.proving.records.cells import dates_in
from nnl_allennlp.proving.records.claims import Wording
from nnl_allennlp.proving.records.findings import Tokens
from nnl_allennlp.proving.records.naming import naming_of
from nnl_allennlp.proving.records.tables import Cell, Column, Table
from nnl_allennlp.proving.records.words import pieces_of, words_of

_LONGEST = 12  # pieces in a value
_MONTHS = {name[:3].lower(): name.lower() for name in calendar.month_name if name}
_QUARTERS = {"first": "1", "second": "2", "third": "3", "fourth": "4"}

Pieces = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Mention:
    tokens: Tokens
    column: Column
    cells: tuple[Cell, ...]  # all that have the value
    is_partial: bool = False  # "the lamp" for "Desk lamp"
    is_bound: bool = True  # the words around it give it its column's role

    @property
    def table(self) -> Table:
        return self.cells[0].row.table

    @property
    def start(self) -> int:
        return min(self.tokens)


class ValueIndex:
    """The short texts of one table, so that finding them takes no longer for more rows."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._whole: dict[Pieces, dict[Column, list[Cell]]] = defaultdict(dict)
        self._parts: dict[Pieces, dict[Column, list[Cell]]] = defaultdict(dict)
        for column in table.columns:
            for cell in table.cells(column):
                if cell.is_label and cell.truth is None:
                    self._add(cell)

    def _add(self, cell: Cell) -> None:
        text = str(cell.value)
        items = [re.sub(r"\(.*?\)", "", text), *re.split(r"[,;]\s", text)]
        for pieces in {_plain(pieces_of(item)) for item in (text, *items)} - {()}:
            self._whole[pieces].setdefault(cell.column, []).append(cell)
        if cell.column in self._table.naming[:1] and (pieces := _plain(pieces_of(text)))[1:]:
            for piece in {pieces[0], pieces[-1]}:
                if len(piece) > 2 and not is_stop_word(piece):
                    self._parts[piece,].setdefault(cell.column, []).append(cell)
            if quarter := re.search(r"\b([QH])([1-4])\b", text):  # "Q1" for "Q1 2024"
                key = quarter[1].lower(), quarter[2]
                self._parts[key].setdefault(cell.column, []).append(cell)

    def mentions(self, claim: Wording) -> list[Mention]:
        """The longest first, so that "New York" is not also "York"."""
        pieces, found, taken = list(_pieces(claim)), [], frozenset[int]()
        for index, longest in ((self._whole, _LONGEST), (self._parts, 2)):
            for length in range(longest, 0, -1):
                for start in range(len(pieces) - length + 1):
                    run = pieces[start : start + length]
                    tokens = frozenset(range(run[0][1], run[-1][1] + 1))
                    columns = _look_up(index, run, claim) if tokens.isdisjoint(taken) else None
                    mentions = [
                        Mention(tokens, column, tuple(cells), index is self._parts)
                        for column, cells in (columns or {}).items()
                        if _is_meant(tokens, cells[0], claim)
                    ]
                    if mentions:
                        found.append(mentions)
                        taken |= tokens
        chosen = [self._likeliest(mentions, claim, len(found) > 1) for mentions in found]
        return [*chosen, *self._dates(claim, taken)]

    def _likeliest(self, mentions: list[Mention], claim: Wording, has_company: bool) -> Mention:
        """Of a name that is both an employee's and a manager's, the role that the claim gives."""
        mentions = [
            replace(each, is_bound=has_role(each.tokens, each.column, claim)) for each in mentions
        ]
        naming = self._table.naming

        def rank(mention: Mention) -> tuple[bool, bool, bool]:
            is_in_role = mention.column.is_role and mention.is_bound and has_company
            return is_in_role, mention.column in naming[:1], mention.column in naming

        best = max(mentions, key=rank)
        is_alone = sum(rank(each) == rank(best) for each in mentions) == 1
        is_own_name = best.column in naming[:1] and not any(c.is_role for c in naming[1:])
        is_own_name = is_own_name and words_of("role key").isdisjoint(best.column.key.words)
        return replace(best, is_bound=is_alone and (best.is_bound or is_own_name))

    def _dates(self, claim: Wording, taken: Tokens) -> Iterator[Mention]:
        """Where rows are named by dates, "in March" mentions those that fall in March."""
        for stated in claim.stated:
            if stated.dimension == DATE and taken.isdisjoint(stated.figure):
                for column, dates in self._dated.items():
                    cells = [cell for date, cell in dates if _falls_in(date, stated.quantity)]
                    if cells:
                        yield Mention(stated.tokens, column, tuple(cells))

    @cached_property
    def _dated(self) -> dict[Column, list[tuple[Quantity, Cell]]]:
        columns = self._table.columns[:1] if len(self._table.rows) > 1 else []
        columns += [c for c in self._table.columns[1:] if c.key.words == ("date",) and columns]
        return {
            c: [(d, cell) for cell in self._table.cells(c) for d in dates_in(cell)] for c in columns
        }


def _falls_in(date: Quantity, stretch: Quantity) -> bool:
    if date.measure == stretch.measure:
        return stretch.interval.holds(date.interval)
    return compare(date, stretch).relation.label == "entailment"


def _plain(pieces: list[str]) -> Pieces:
    return tuple(_MONTHS.get(piece, piece) for piece in pieces if piece not in ("and", "the"))


def _pieces(claim: Wording) -> Iterator[tuple[str, int]]:
    for token, form in enumerate(claim.forms):
        if form in _QUARTERS and claim.syntax.form(token + 1) == "quarter":
            yield "q", token
        elif form == "quarter" and claim.syntax.form(token - 1) in _QUARTERS:
            yield _QUARTERS[claim.forms[token - 1]], token
        else:
            yield from ((piece, token) for piece in _plain(pieces_of(claim.syntax.words[token])))


def _look_up(
    index: dict[Pieces, dict[Column, list[Cell]]], run: list[tuple[str, int]], claim: Wording
) -> dict[Column, list[Cell]] | None:
    """The last word may be in the other number: "desk lamps" for "Desk lamp"."""
    *first, (last, token) = run
    is_noun = last == claim.forms[token] and claim.tags[token] in ("NN", "NNS", "NNPS")
    endings = (
        (last, claim.lemmas[token], last.removesuffix("s"), f"{last}s") if is_noun else (last,)
    )
    keys = ((*(piece for piece, _ in first), ending) for ending in endings)
    return next((index[key] for key in keys if key in index), None)


def _is_meant(tokens: Tokens, cell: Cell, claim: Wording) -> bool:
    """The "IT" of a department is not the pronoun, nor the 2 of an id that of "2 lamps"."""
    written, start = claim.quote(tokens), min(tokens)
    if claim.syntax.form(start - 1) == "-" and claim.spans[start - 1][1] == claim.spans[start][0]:
        return False
    if is_stop_word(written) or len(written) == 1 and written.isalpha():
        return written in str(cell.value) and (start > 0 or len(written) > 1)
    if not written.replace(".", "").isdigit():
        return any(map(str.isalpha, written)) or written in str(cell.value)
    stated = next((each for each in claim.stated if start in each.tokens), None)
    is_amount = stated and (
        stated.dimension not in (NUMBER, DATE) or stated.quantity.bound in ("<", "<=", ">", ">=")
    )
    lead = frozenset({start - 1, start - 2}) & claim.tokens
    is_led = bool(naming_of(cell.column, claim, lead).tokens or claim.with_form(lead, "#"))
    return not is_amount and (is_led or len(written) > 3)


def has_role(name: Tokens, column: Column, claim: Wording) -> bool:
    """Bob has the role in "Ann's manager is Bob" and "managed by Bob", but not "Bob's manager"."""
    if not column.is_role:
        return True
    syntax, head = claim.syntax, max(name)
    named = naming_of(column, claim, claim.tokens - name).tokens
    while syntax.deps[head] == "conj" and not syntax.is_verb(syntax.heads[head]):
        head = syntax.heads[head]
    before = claim.before(min(*name, head, *syntax.dependents(head, "compound")))
    if not named or syntax.form(max(name) + 1) in ("'s", "'"):
        return False
    last = column.key.words[-1]
    if last in words_of("preposition") and last != "by":
        return syntax.form(before) == last
    if any(syntax.is_verb(token) for token in named):
        is_agent = syntax.deps[head] == "nsubj" and syntax.heads[head] in named
        return is_agent or syntax.form(before) == "by"
    if all(claim.tags[token] in ("IN", "TO") for token in named):
        return before in named
    return syntax.form(before) not in ("of", "for", "to")
