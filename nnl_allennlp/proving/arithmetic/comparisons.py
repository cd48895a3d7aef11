"""Checks claims that compare cells: a change, a difference or a ratio."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from nnl_allennlp.language.knowledge.quantities.quantity import SHARE, TIMES
from nnl_allennlp.logic.calculation import CLAIM, Figure, Test
from nnl_allennlp.proving.arithmetic.columns import one_column, total_in
from nnl_allennlp.proving.arithmetic.known import (
    PROPORTION,
    Incomparable,
    Known,
    gathered,
    proportion,
)
from nnl_allennlp.proving.arithmetic.testing import in_direction, joined, tested
from nnl_allennlp.proving.records.claims import Stated, Wording
from nnl_allennlp.proving.records.findings import Finding, Tokens, Unsure
from nnl_allennlp.proving.records.inquiry import Choice, Inquiry, Scope
from nnl_allennlp.proving.records.naming import direction_of
from nnl_allennlp.proving.records.tables import Column, Row

TOPS = ("top", "peak")  # superlatives without the form of one
SIZES = (SHARE, TIMES, "points")  # what a change may be given in, whatever changes
_FACTORS = {"double": Fraction(2), "triple": Fraction(3), "halve": Fraction(1, 2)}


def margin_finding(
    claim: Wording, word: int, sign: int, new: Known, old: Known, size: Stated | None
) -> Finding:
    """Whether `new` lies on the side of `old` that the word says, and by the `size` claimed."""
    if claim.lemmas[word] in _FACTORS:
        return _by_factor(claim, word, new, old)
    is_ratio = size is not None and (size.dimension == TIMES or claim.forms[word] == "as")
    if size and is_ratio:
        pair = (new, old) if sign > 0 else (old, new)
        ratio = proportion("ratio", *pair)
        if size.dimension != SHARE:
            ratio = Known(replace(ratio.expression, form=""), doubts=ratio.doubts)
        return tested(claim, size, ratio, "The ratio").with_words({word})
    direction = in_direction(claim, word, new, old, sign)
    if size is None:
        return direction
    difference = gathered("difference", [new, old] if sign > 0 else [old, new])
    finding = tested(claim, size, difference, "The difference") if size.dimension != SHARE else None
    if finding is None:
        change = proportion("increase" if sign > 0 else "decrease", new, old)
        finding = tested(claim, size, change, f"The {'rise' if sign > 0 else 'fall'}")
        if old.measure == PROPORTION:
            doubt = Unsure.GUESSED_OPERATION("The percentage may be meant as percentage points.")
            in_points = tested(claim, size, difference, "The difference")
            finding = in_points.with_words((), doubt) if in_points.agrees else finding
    return joined(direction, finding) if not claim.denials_of(word) else finding.with_words({word})


def _by_factor(claim: Wording, word: int, new: Known, old: Known) -> Finding:
    ratio, tokens = proportion("ratio", new, old), frozenset({word})
    value = replace(ratio.expression, form="")
    factor = Figure(_FACTORS[claim.lemmas[word]], CLAIM, claim.quote(tokens))
    lead = frozenset(range(max(word - 2, 0), word))
    more, about = (
        claim.with_form(lead, "more", "than"),
        claim.with_form(lead, "nearly", "almost", "roughly", "about"),
    )
    name = (
        (">" if factor.value > 1 else "<") if len(more) == 2 else "is about" if about else "equals"
    )
    test, doubts = Test(name, (value, factor)), ratio.doubts
    if (
        name == "equals"
        and not test.passes
        and abs(value.value / factor.value - 1) < Fraction(1, 20)
    ):
        test, doubts = (
            Test("is about", (value, factor)),
            (*doubts, Unsure.ROUNDED("The ratio is rounded.")),
        )
    says = f"{Known(value)} times as much"
    kind, words = Unsure.FIGURE_DIFFERS, tokens | more | about
    return Finding(test.passes, words, tokens, f"It is {says}.", says, kind, (), (test,), doubts)


def change_word(claim: Wording, among: Tokens) -> tuple[int, int] | None:
    """The word for a change, and its direction."""
    stated = {token for each in claim.stated for token in each.tokens}
    stated -= {token for token in stated if claim.lemmas[token] in _FACTORS}
    for name, sign in (("rise", 1), ("fall", -1)):
        for token in sorted(claim.of_class(name, among - stated)):
            is_adverb = claim.forms[token] in ("up", "down")
            if not is_adverb or claim.lemmas[token - 1] in ("be", "go", ","):
                return token, sign
    return None


def sides_of_change(claim: Wording, among: Tokens, word: int) -> tuple[Tokens, Tokens]:
    """The tokens of "from $4 in May" and of "to $5 in June"."""
    old: set[int] = set()
    new: set[int] = set()
    side = None
    for token in sorted(among):
        form = claim.forms[token]
        is_bound = any(s.start == token and s.quantity.bound in (">", "<") for s in claim.stated)
        if token in claim.of_class("baseline", {token}) and not is_bound:
            side = old
        elif (
            form == "to"
            and claim.lemmas[token - 1] != "compare"
            or form == "and"
            and claim.with_form(old, "between")
        ):
            side = new
        elif form in (",", "by") or token == word:
            side = None
        if side is not None:
            side.add(token)
    return frozenset(old), frozenset(new)


def change_findings(inquiry: Inquiry, scope: Scope) -> Iterator[Finding]:
    """As in "North's revenue grew 25% from Q1 to Q2"."""
    claim = inquiry.claim
    if not (found := change_word(claim, scope.own - inquiry.key_tokens)):
        return
    word, sign = found
    sides = sides_of_change(claim, scope.own, word)
    rest = scope.own - sides[0] - sides[1]
    levels = [next(iter(inquiry.targets_in(side)), None) for side in sides]
    size = next(iter(inquiry.targets_in(rest)), None)
    model = next(filter(None, levels), None) or (
        size if size and size.dimension not in SIZES else None
    )
    old, new = (one_column(inquiry, scope.narrowed(side, rest), model) for side in sides)
    old, new = _in_order(old, new)
    amounts = [total_in(inquiry, choice, scope) for choice in (old, new)]
    words = old.tokens | new.tokens | claim.of_class("baseline", sides[0])
    words |= claim.with_form(scope.own, "to", "by") | claim.of_class("sum", scope.own)
    yield margin_finding(claim, word, sign, amounts[1], amounts[0], size).with_words(words)
    for level, amount in zip(levels, amounts, strict=True):
        if level:
            yield tested(claim, level, amount, "The figure")


def _in_order(old: Choice, new: Choice) -> tuple[Choice, Choice]:
    """Where the claim does not say from when, the row or column before is taken."""
    if old.cells != new.cells:
        return old, new
    doubt = Unsure.GUESSED_ROW("The rows are taken to be in the order of time.")
    rows, table = list(new.selection.rows), new.selection.table
    if len(rows) == 1:
        lasting = [
            c for c in table.naming[:-1] if any(m.column is c for m in new.selection.mentions)
        ]
        earlier = [
            row for row in table.rows[: rows[0].number - 1] if _is_alike(row, rows[0], lasting)
        ]
        rows = [*earlier[-1:], *rows]
    if len(rows) != 2 or not table.is_timed:
        raise Incomparable
    first, last = (
        replace(new, selection=replace(new.selection, rows=(row,)), doubts=(*new.doubts, doubt))
        for row in rows
    )
    return first, last


def _is_alike(row: Row, other: Row, columns: list[Column]) -> bool:
    return all(row.cells[c][0].value == other.cells[c][0].value for c in columns)


def comparison_findings(inquiry: Inquiry, scope: Scope) -> Iterator[Finding]:
    """As in "Plus costs $5 more than Basic" and "North sold twice as many as South"."""
    claim = inquiry.claim
    free = scope.own - {token for stated in inquiry.targets for token in stated.tokens}
    if (link := _link(inquiry, scope, free)) is None:
        return
    left, form = frozenset(token for token in scope.own if token < link), claim.forms[link]
    size = next(iter(inquiry.targets_in(left if form in ("than", "as") else scope.own)), None)
    model = size if size and size.dimension not in SIZES else None
    sides = ((left, scope.own - left), (scope.own - left, left))
    first, second = (one_column(inquiry, scope.narrowed(*pair), model) for pair in sides)
    if first.cells == second.cells:
        return
    ours, theirs = (total_in(inquiry, choice, scope) for choice in (first, second))
    words = first.tokens | second.tokens | claim.of_class("sum", scope.own) | {link}
    if form == "and" and size:
        gap = gathered("difference", sorted([ours, theirs], key=lambda each: -each.value))
        words |= claim.with_form(free, "difference", "gap", "between")
        yield tested(claim, size, gap, "The difference").with_words(words)
    elif form == "the":
        yield margin_finding(claim, link, 1, ours, theirs, size).with_words(words)
    elif verb := comparing_verb(claim, frozenset({link})):
        words |= claim.with_form(free, "by")
        yield margin_finding(claim, *verb, ours, theirs, size).with_words(words)
    elif degree := degree_of(claim, first, left & free, ("JJR", "RBR"), size):
        word, sign, used = degree
        if size is None or claim.forms[word] != "as" or size.dimension in (SHARE, TIMES):
            yield margin_finding(claim, word, sign, ours, theirs, size).with_words(words | used)


def _link(inquiry: Inquiry, scope: Scope, free: Tokens) -> int | None:
    """The word between the two things that are compared."""
    claim = inquiry.claim
    links = sorted(claim.with_form(free, "than")) or sorted(claim.with_form(free, "as"))[1:]
    if not links and claim.with_form(free, "difference", "gap"):
        links = sorted(claim.with_form(free, "and"))
    for factor in inquiry.targets_in(scope.own) if not links else ():
        if factor.dimension == TIMES and claim.syntax.form(factor.quantity.end) == "the":
            links = [factor.quantity.end]  # "twice the rent"
    verb = comparing_verb(claim, free - inquiry.key_tokens)
    return links[0] if links else verb[0] if verb else None


def comparing_verb(claim: Wording, among: Tokens) -> tuple[int, int] | None:
    """A verb such as "exceeded", and 1 if its subject has more than its object, or else -1."""
    for name, sign in (("exceeding", 1), ("trailing", -1)):
        for token in claim.of_class(name, among):
            if claim.syntax.is_verb(token) and claim.syntax.dependents(token, "dobj"):
                return token, sign
    return None


def degree_of(
    claim: Wording, choice: Choice, among: Tokens, tags: tuple[str, ...], size: Stated | None = None
) -> tuple[int, int, Tokens] | None:
    """The word that compares, its direction for the column, and any other words that it takes."""
    for token in sorted(among):
        is_equative = claim.forms[token] == "as" and size is not None
        if claim.tags[token] not in tags and not is_equative and claim.lemmas[token] not in TOPS:
            continue
        following = token + 1 if token + 1 in among else token
        if not is_equative and (sign := direction_of(choice.column, claim, token)):
            return token, sign, frozenset()
        up, down = (claim.of_class(name, {token}) for name in ("more", "less"))
        if up or down or is_equative:
            sign = direction_of(choice.column, claim, following)
            used = claim.with_form({following}, "much", "many") | claim.of_class(
                "more", {following}
            )
            if claim.lemmas[token] in ("good", "well", "bad") and not _is_merit(choice):
                return None
            return token, (sign or 1) * (-1 if down else 1), used
    return None


def _is_merit(choice: Choice) -> bool:
    return not {"rating", "score", "stars", "sales", "sold", "revenue"}.isdisjoint(
        choice.column.key.words
    )
