"""Finds the rows and the column that some words of a claim are about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from nnl_allennlp.documents.document import Document
from nnl_allennlp.language.knowledge.quantities.quantity import MONEY, NUMBER, SHARE
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.proving.records.claims import Stated, Wording
from nnl_allennlp.proving.records.findings import Tokens, Unsure
from nnl_allennlp.proving.records.gathering import tables_of
from nnl_allennlp.proving.records.mentions import Mention, ValueIndex
from nnl_allennlp.proving.records.naming import Naming, naming_of
from nnl_allennlp.proving.records.notes import note_doubts
from nnl_allennlp.proving.records.tables import Cell, Column, Row, Table
from nnl_allennlp.proving.records.wording import context_of, name_of, written_value
from nnl_allennlp.proving.records.words import pieces_of, term, words_of

_ROW_NAMED, _ROW_UNNAMED, _KIND_NAMED = 0.6, -0.6, 0.3  # what a table adds to a column's score
_CLOSE = 0.25  # scores that differ by less are a tie


class Records:
    """The tables of a document, indexed once for any number of claims."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.indexes = {table: ValueIndex(table) for table in tables_of(document)}

    @cached_property
    def long_texts(self) -> list[str]:
        cells = (cell for table in self.indexes for c in table.columns for cell in table.cells(c))
        return [str(cell.value) for cell in cells if cell.is_prose]

    @cached_property
    def prose_terms(self) -> frozenset[str]:
        """Those of the long texts in cells, and of the text around the records."""
        texts = [*self.long_texts, *(b.text for b in self.document.blocks if not b.fields)]
        return frozenset(term(piece) for text in texts for piece in pieces_of(text))


class Scope(NamedTuple):
    """Some tokens of a claim, and the stretches that supply what they leave out, nearest first."""

    own: Tokens
    others: tuple[Tokens, ...] = ()

    def narrowed(self, own: Tokens, *others: Tokens) -> Scope:
        return Scope(own, (*others, *self.others))


@dataclass(frozen=True, slots=True)
class Selection:
    """The rows of a table that have the values that a claim mentions."""

    table: Table
    rows: tuple[Row, ...]
    mentions: tuple[Mention, ...]
    tokens: Tokens
    doubts: tuple[Doubt, ...]

    @property
    def is_listed(self) -> bool:
        """Whether the claim names each of the rows, as in "Basic and Plus"."""
        columns = [mention.column for mention in self.mentions]
        return len(self.rows) <= max(map(columns.count, columns), default=1)


@dataclass(frozen=True, slots=True)
class Choice:
    selection: Selection
    column: Column
    naming: Naming
    score: float
    doubts: tuple[Doubt, ...]

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.selection.rows for cell in row.cells.get(self.column, ())]

    @property
    def tokens(self) -> Tokens:
        return self.selection.tokens | self.naming.tokens


class Inquiry:
    """One claim against the records. `cite` gives the evidence for a block's field."""

    def __init__(
        self, claim: Wording, records: Records, cite: Callable[[int, int], Evidence]
    ) -> None:
        self.claim, self.records, self._cite = claim, records, cite
        self.tables = list(records.indexes)
        self.mentions = [
            each for index in records.indexes.values() for each in index.mentions(claim)
        ]
        self._selections: dict[tuple[Table, Scope], Selection] = {}

    @cached_property
    def targets(self) -> list[Stated]:
        """The quantities that the claim asserts, and that are no part of a name or of a key."""
        claim, columns = self.claim, (c for table in self.tables for c in table.columns)
        figures = {word for column in columns for word in column.key.words if not word.isalpha()}
        named = {token for mention in self.mentions for token in mention.tokens}
        named |= {token for token in claim.tokens if claim.forms[token] in figures}
        named |= {token for table in self.tables for token in self._tallies(table)}
        return [stated for stated in claim.stated if not _is_covered(stated, named, claim)]

    def _tallies(self, table: Table) -> Tokens:
        """The tokens of "the four years" or "all 4 teams", if the table has that many rows."""
        claim, named = self.claim, {t for mention in self.mentions for t in mention.tokens}
        return frozenset(
            token
            for stated in claim.stated
            if stated.amount and stated.amount.value == len(table.plain_rows) > 1
            if claim.syntax.form(stated.start - 1) in ("the", "all", "these")
            if stated.dimension in (NUMBER, "time") and named.isdisjoint(stated.noun)
            for token in stated.tokens
        )

    @cached_property
    def key_tokens(self) -> Tokens:
        """Those that spell a key or a value in full, as "highest" does in `highest_bid`."""
        claim, columns = self.claim, (c for table in self.tables for c in table.columns)
        keys = (c.key.words for c in columns if c.key.words)
        found = ([claim.with_term(term(word), claim.tokens) for word in words] for words in keys)
        spelt = (tokens for each in found if all(each) for tokens in each)
        return frozenset().union(*spelt, *(mention.tokens for mention in self.mentions))

    def targets_in(self, tokens: Tokens) -> list[Stated]:
        return [stated for stated in self.targets if stated.figure <= tokens]

    def mentions_in(self, tokens: Tokens, table: Table) -> list[Mention]:
        """Those of the table's values, or of the values of the records that its rows lie in."""
        tables = [row.table for row in table.rows[0].lineage]
        return [m for m in self.mentions if m.tokens <= tokens and m.table in tables]

    def kind_tokens(self, table: Table, among: Tokens) -> Tokens:
        """The words for a table's rows: those of its heading, its key and its naming columns."""
        words = set(pieces_of(table.heading))
        for row in table.rows[0].lineage:
            words |= {*row.table.words, *(w for c in row.table.naming for w in c.key.words)}
        return frozenset(t for word in words for t in self.claim.with_term(term(word), among))

    def select(self, table: Table, scope: Scope) -> Selection:
        if (table, scope) not in self._selections:
            self._selections[table, scope] = self._select(table, scope)
        return self._selections[table, scope]

    def _select(self, table: Table, scope: Scope) -> Selection:
        mentions = self.mentions_in(scope.own, table)
        for stretch in scope.others:
            columns = {mention.column for mention in mentions}
            mentions += [m for m in self.mentions_in(stretch, table) if m.column not in columns]
        mentions = [
            mention for mention in mentions if len(mention.table.rows) > 1 or _names(mention)
        ]
        if any(not mention.cells[0].row.is_total for mention in mentions if mention.table is table):
            mentions = [mention for mention in mentions if not mention.cells[0].row.is_total]
        rows = _rows_with(table, mentions)
        if not rows:
            mentions = [mention for mention in mentions if _names(mention)]
            rows = _rows_with(table, mentions)
        tokens = self.kind_tokens(table, self.claim.tokens).union(*(m.tokens for m in mentions))
        if tallies := self._tallies(table):
            is_pool = self.claim.syntax.form(self.claim.before(min(tallies))) == "of"
            tokens |= tallies if is_pool or len(rows) == len(table.plain_rows) else frozenset()
        for mention in mentions:
            tokens |= naming_of(mention.column, self.claim, scope.own).tokens
        doubts = tuple(doubt for mention in mentions for doubt in self._doubts(mention))
        return Selection(table, rows, tuple(mentions), tokens, (*doubts, *note_doubts(table)))

    def _doubts(self, mention: Mention) -> Iterator[Doubt]:
        if mention.is_partial or not mention.is_bound:
            words, name = self.claim.quote(mention.tokens), name_of(mention.cells[0].row)
            yield Unsure.GUESSED_ROW(f"“{words}” is taken to pick out {name or 'the record'}.")

    def choices(self, scope: Scope, fit: Callable[[Column, Table], float | None]) -> list[Choice]:
        """The best columns, several only if they tie. `fit` adds to a score, or rules one out."""
        found = []
        for table in self.tables:
            for column in table.columns:
                if (bonus := fit(column, table)) is not None:
                    found.append(self._choice(table, column, scope, bonus))
        found = [choice for choice in found if choice.selection.rows]
        best = max((choice.score for choice in found), default=0)
        close = sorted((c for c in found if best - c.score < _CLOSE), key=lambda c: -c.score)
        plain = {c.column.key for c in close if c.naming.is_whole and not c.column.outer}
        close = [c for c in close if c.naming.is_whole or c.column.key not in plain]
        return [self._doubted(choice, len(close) > 1) for choice in close]

    def _choice(self, table: Table, column: Column, scope: Scope, bonus: float) -> Choice:
        selection = self.select(table, scope)
        mentioned = frozenset().union(*(m.tokens for m in selection.mentions if not m.is_partial))
        others = frozenset().union(*scope.others) - mentioned
        naming = naming_of(column, self.claim, scope.own - mentioned, others)
        if len(naming.tokens) == 1 and _is_about_the_row(column, table):
            naming = naming._replace(score=naming.score * _KIND_NAMED, is_hinted=True)
        is_kind_named = bool(self.kind_tokens(table, scope.own) - mentioned)
        score = naming.score + bonus + (_KIND_NAMED if is_kind_named else 0)
        if len(table.rows) > 1 and any(mention.table is table for mention in selection.mentions):
            score += _ROW_NAMED
        elif len(table.rows) > 1 and not (is_kind_named and self.claim.gathering(scope.own)):
            score += _ROW_UNNAMED
        return Choice(selection, column, naming, score, selection.doubts)

    def _doubted(self, choice: Choice, has_rival: bool) -> Choice:
        if choice.naming.is_sure and not has_rival:
            return choice
        header, dropped = choice.column.header, choice.naming.dropped
        doubt = Unsure.GUESSED_COLUMN(f"The claim is taken to be about “{header}”.")
        if dropped:
            doubt = Unsure.QUALIFIER_DROPPED(f"The claim leaves out the “{dropped}” of “{header}”.")
        return replace(choice, doubts=(*choice.doubts, doubt))

    def cite(self, cell: Cell) -> Evidence:
        text, field = written_value(cell, self.records.document), cell.field
        context = tuple(dict.fromkeys([*context_of(cell), *cell.unit_names]))
        cited = self._cite(cell.block, cell.number)
        return replace(cited, text=text, span=field.span, place=field.place, context=context)

    def evidence(self, cells: Iterable[Cell]) -> tuple[Evidence, ...]:
        return tuple(map(self.cite, cells))

    def is_about_each(self, selection: Selection, scope: Scope) -> Tokens | None:
        """The words that make the claim hold of each row, if it does: "every", or none for one."""
        claim = self.claim
        if not selection.rows[1:]:
            return frozenset()
        words = claim.of_class("each", scope.own)
        kinds = self.kind_tokens(selection.table, scope.own)
        is_none = any(token + 1 in kinds for token in claim.with_form(scope.own, "no"))
        return words if words or is_none or selection.is_listed else None


def _is_covered(stated: Stated, named: set[int], claim: Wording) -> bool:
    if stated.amount and stated.amount.measure.dimension in (MONEY, SHARE):
        return stated.figure <= named
    digits = {t for t in stated.tokens if any(map(str.isdigit, claim.forms[t]))}
    plain = {t for t in stated.figure if claim.forms[t] not in words_of("light word")}
    return (digits or plain) <= named


def _is_about_the_row(column: Column, table: Table) -> bool:
    """Beside an `order_id`, the word "order" alone is no sign that `order_date` is meant."""
    kinds = {word for each in table.naming if each is not column for word in each.key.words}
    telling = set(column.key.words) - words_of("idle key word")
    return bool(telling) and telling <= kinds


def _names(mention: Mention) -> bool:
    return mention.column in mention.table.naming


def _rows_with(table: Table, mentions: list[Mention]) -> tuple[Row, ...]:
    """Two values of one column give the rows with either, and of two columns those with both."""
    allowed: dict[tuple[Table, Column], set[Row]] = {}
    for mention in mentions:
        rows = allowed.setdefault((mention.table, mention.column), set())
        rows.update(cell.row for cell in mention.cells)
    own = [rows for (owner, _), rows in allowed.items() if owner is table]
    pool = sorted(set.intersection(*own), key=lambda row: row.number) if own else table.plain_rows
    return tuple(
        r for r in pool if all(not rows.isdisjoint(r.lineage) for rows in allowed.values())
    )
