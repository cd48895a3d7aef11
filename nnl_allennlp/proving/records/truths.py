"""Looks up what a claim affirms or denies in fields that say yes, no or nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nnl_allennlp.proving.records.claims import Wording
from nnl_allennlp.proving.records.findings import UNNAMED_ROW, Finding, Tokens, Unsure
from nnl_allennlp.proving.records.inquiry import Choice, Inquiry, Scope
from nnl_allennlp.proving.records.naming import Naming, naming_of
from nnl_allennlp.proving.records.tables import Cell, Column, Table
from nnl_allennlp.proving.records.wording import sentence_of
from nnl_allennlp.proving.records.words import is_participle, term, words_of

_RELATIONS = ("allowing", "including", "providing")


def truth_findings(inquiry: Inquiry, scope: Scope, taken: Tokens) -> Iterator[Finding]:
    """One for each such field that the scope names, unless its words are `taken` for another."""
    for choice in named_truths(inquiry, scope, taken):
        if finding := _finding(inquiry, scope, choice):
            yield _against_prose(inquiry, finding)


def named_truths(inquiry: Inquiry, scope: Scope, taken: Tokens) -> Iterator[Choice]:
    """Of keys that the same words name, as "parking" does, those that are named best."""
    claim, named = inquiry.claim, []
    free = scope.own - taken - {t for m in inquiry.mentions if len(m.tokens) > 1 for t in m.tokens}
    for table in inquiry.tables:
        for column in table.truth_columns:
            naming = naming_of(column, claim, free)
            if naming.has_own and (naming.is_whole or _stands_alone(column, claim, naming.tokens)):
                named.append((naming.own, column))
    for tokens in dict.fromkeys(tokens for tokens, _ in named):
        if not any(tokens < other for other, _ in named):
            columns = [column for other, column in named if other == tokens]

            def fit(column: Column, _: Table, columns: list[Column] = columns) -> float | None:
                return 0 if column in columns else None

            yield from inquiry.choices(Scope(scope.own - taken, scope.others), fit)[:1]
    yield from _named_by_opposites(inquiry, scope, free)


def _named_by_opposites(inquiry: Inquiry, scope: Scope, among: Tokens) -> Iterator[Choice]:
    """As `furnished` is by "unfurnished"."""
    for table in inquiry.tables:
        for column in (c for c in table.truth_columns if not c.outer):
            tokens = _opposites(column, inquiry.claim, among)
            if tokens and (selection := inquiry.select(table, scope)).rows:
                naming = Naming(1, tokens, tokens, has_own=True, is_whole=True)
                yield Choice(selection, column, naming, 1, selection.doubts)


def _opposites(column: Column, claim: Wording, among: Tokens) -> Tokens:
    word = " ".join(word for word in column.key.words if word != "is")
    prefixes = ("un", "non", "in") if word in words_of("denied by in") else ("un", "non")
    return claim.with_form(among, *(prefix + word for prefix in prefixes))


def denials_of(choice: Choice, claim: Wording) -> Tokens:
    """Those of a chosen key, with the "un" of "unpaid" and the "out" of "out of stock"."""
    first, tokens = min(choice.naming.own), choice.naming.tokens
    is_out = claim.syntax.form(first - 2) == "out" and claim.syntax.form(first - 1) == "of"
    denials = claim.denials_of(first, tokens) | _opposites(choice.column, claim, tokens)
    return denials | {first - 2} if is_out else denials


def _stands_alone(column: Column, claim: Wording, tokens: Tokens) -> bool:
    """An adjective needs no outer key, as in "it is casual". A noun does: "a lot" is no parking."""
    is_phrase = len(column.key.words) > 1
    return not column.outer or is_phrase or all(claim.tags[t] in ("JJ", "VBN") for t in tokens)


def _finding(inquiry: Inquiry, scope: Scope, choice: Choice) -> Finding | None:
    claim, cells, own = inquiry.claim, choice.cells, choice.naming.own & scope.own
    if (
        not cells
        or not own
        or (choice.naming.is_hinted and all(cell.value is None for cell in cells))
    ):
        return None
    denials = denials_of(choice, claim)
    is_affirmed = len(denials) % 2 == 0
    each = inquiry.is_about_each(choice.selection, scope)
    is_general = not claim.unexplained(scope.own - choice.tokens - denials)
    if each is None and is_general and not is_affirmed:  # "There is no projector"
        each = frozenset()
    fitting = [cell for cell in cells if _says(cell) == is_affirmed]
    failing = [cell for cell in cells if _says(cell) is (not is_affirmed)]
    silent = [cell for cell in cells if _says(cell) is None]
    shown = failing or silent or fitting if each is not None else fitting[:1] or silent or failing
    agrees = None if _says(shown[0]) is None else _says(shown[0]) == is_affirmed
    tokens = choice.tokens | denials | (each or frozenset())
    if denials:
        tokens |= claim.with_form(scope.own, "or", "nor")
    if silence := _silence(claim, scope, denials):
        agrees, tokens = (True if agrees is None else None), tokens | silence
    finding = Finding(
        agrees,
        tokens,
        own,
        " ".join(map(_statement, shown[:3])),
        "nothing" if shown[0].value is None else _statement(shown[0]),
        Unsure.FLIPPED_BOOLEAN if agrees is False else Unsure.STATED_NULL,
        inquiry.evidence(shown if agrees else shown[:3]),
        doubts=choice.doubts,
    )
    if each is None:
        return finding.with_words((), UNNAMED_ROW)
    is_alike = _keeps_order(choice.column, claim, own) and _relates_alike(
        choice.column, claim, scope
    )
    if silence or len(denials) > 1 or not is_alike:
        return finding.with_words((), Unsure.GUESSED_COLUMN("The key may mean something else."))
    if _is_of_another_time(choice, claim, scope):
        return finding.with_words(
            (), Unsure.WORD_LEFT_OVER("The field may tell only of the present.")
        )
    return _with_only(inquiry, scope, choice, finding, is_affirmed) if agrees else finding


def _is_of_another_time(choice: Choice, claim: Wording, scope: Scope) -> bool:
    """`smoker: false` does not say that somebody never was one. `paid` is about the past."""
    is_past = any(claim.tags[t] == "VBD" or claim.forms[t] == "been" for t in scope.own)
    is_event = any(word.endswith("d") and is_participle(word) for word in choice.column.key.words)
    is_dated = is_event or choice.selection.table.is_timed
    return bool(claim.with_form(scope.own, "never")) or (is_past and not is_dated)


def _relates_alike(column: Column, claim: Wording, scope: Scope) -> bool:
    """A hotel that allows dogs does not have them, and what is available may not be included."""
    keyed = {name for name in _RELATIONS if not words_of(name).isdisjoint(column.key.words)}
    said = {name for name in _RELATIONS if claim.of_class(name, scope.own)}
    return not keyed or keyed - {"providing"} == said - {"providing"}


def _with_only(
    inquiry: Inquiry, scope: Scope, choice: Choice, finding: Finding, is_affirmed: bool
) -> Finding:
    """In "Only Pro has SSO" and "Pro is the only plan with SSO", every other row must differ."""
    claim, selection = inquiry.claim, choice.selection
    starts = {mention.start for mention in selection.mentions}
    words = frozenset(
        t
        for t in claim.with_form(scope.own, "only")
        if t in map(claim.before, starts) or claim.syntax.form(t - 1) == "the"
    )
    rest = [row for row in selection.table.plain_rows if row not in selection.rows] if words else []
    others = [cell for row in rest if (cell := row.cell(choice.column))]
    is_by_name = all(m.column in selection.table.naming[:1] for m in selection.mentions)
    if not rest or len(others) < len(rest) or not is_by_name:
        return finding
    if rival := next((cell for cell in others if _says(cell) == is_affirmed), None):
        says, evidence = _statement(rival), inquiry.evidence([rival])
        finding = replace(finding, agrees=False, fault=words, statement=says, says=says)
        return replace(finding, kind=Unsure.FLIPPED_BOOLEAN, evidence=evidence).with_words(words)
    evidence = (*finding.evidence, *inquiry.evidence(others))
    return replace(finding, evidence=evidence).with_words(words)


def _says(cell: Cell) -> bool | None:
    """A value such as "free", in a column where others say "no", affirms its key."""
    return cell.truth if cell.value is None or cell.truth is not None else True


def _statement(cell: Cell) -> str:
    return f"“{cell.column.header}” is not given." if cell.value is None else sentence_of([cell])


def _silence(claim: Wording, scope: Scope, denials: Tokens) -> Tokens:
    """The words of "there is no information on" and "it is unclear whether"."""
    words = claim.of_class("silence", scope.own)
    is_said = any(
        claim.forms[t].startswith(("un", "null")) or any(0 < t - denial <= 6 for denial in denials)
        for t in words
    )
    return words if is_said else frozenset()


def _keeps_order(column: Column, claim: Wording, tokens: Tokens) -> bool:
    """`buyer_paid_seller` is not "the seller paid the buyer"."""
    words = [word for word in column.key.words if word not in words_of("idle key word")]
    places = [min(found) for word in words if (found := claim.with_term(term(word), tokens))]
    return len(words) < 3 or places == sorted(places)


def _against_prose(inquiry: Inquiry, finding: Finding) -> Finding:
    """A review may speak of the music where the field for it is empty."""
    claim = inquiry.claim
    is_in_prose = all(term(claim.forms[t]) in inquiry.records.prose_terms for t in finding.fault)
    if finding.agrees or claim.denials_of(min(finding.fault)):
        return finding
    is_reported = inquiry.records.long_texts and claim.is_reported(claim.tokens)
    if (is_in_prose and is_reported) or (finding.agrees is None and (is_in_prose or is_reported)):
        return replace(finding, agrees=None, kind=Unsure.PROSE_DIFFERS)
    if not is_in_prose:
        return finding
    return finding.with_words((), Unsure.PROSE_DIFFERS("A text in the source speaks of it too."))
