"""Goes through a claim clause by clause, and finds what the records make of each thing it says."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from nnl_allennlp.language.knowledge.quantities.quantity import CLOCK, CODE, DATE, RANK
from nnl_allennlp.language.parsing.syntax import SUBJECTS
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.arithmetic.comparisons import change_findings, comparison_findings
from nnl_allennlp.proving.arithmetic.counts import count_findings, none_findings
from nnl_allennlp.proving.arithmetic.dates import elapsed_finding, is_elapsed, moment_finding
from nnl_allennlp.proving.arithmetic.extremes import extreme_findings
from nnl_allennlp.proving.arithmetic.figures import figure_finding
from nnl_allennlp.proving.arithmetic.known import Incomparable
from nnl_allennlp.proving.arithmetic.multiples import multiple_findings
from nnl_allennlp.proving.records.claims import Stated
from nnl_allennlp.proving.records.findings import Finding, Tokens, Unsure
from nnl_allennlp.proving.records.inquiry import Inquiry, Scope
from nnl_allennlp.proving.records.openings import hours_findings
from nnl_allennlp.proving.records.texts import text_findings
from nnl_allennlp.proving.records.truths import truth_findings
from nnl_allennlp.proving.records.weekdays import day_findings

_OPERATIONS: tuple[Callable[[Inquiry, Scope], Iterator[Finding]], ...] = (
    change_findings,
    comparison_findings,
    extreme_findings,
    multiple_findings,
    count_findings,
    none_findings,
)
_JOINTS = ((",", "and", "including"), ("to", "with", "at", "for", "versus"))


def cell_findings(inquiry: Inquiry) -> list[Finding]:
    findings = list(hours_findings(inquiry))
    for scope in _scopes(inquiry.claim.clauses, Scope(frozenset())):
        figures = _operation(inquiry, scope)
        taken = _taken([*findings, *figures])
        targets = [stated for stated in inquiry.targets_in(scope.own) if not stated.figure <= taken]
        for stated, part in zip(targets, _around(inquiry, scope, targets), strict=True):
            with suppress(Incomparable):
                figures += filter(None, [_of_figure(inquiry, part, stated)])
        findings += _unless_reported(inquiry, scope, figures)
        findings += day_findings(inquiry, scope, _taken(findings))
        findings += truth_findings(inquiry, scope, _taken(findings) - _row_tokens(inquiry))
        texts = text_findings(inquiry, scope, _taken(findings))
        findings += _unless_reported(inquiry, scope, texts)
    doubts = list(_other_subjects(inquiry, _taken(findings)))
    return [finding.with_words((), *doubts) for finding in findings]


def _other_subjects(inquiry: Inquiry, taken: Tokens) -> Iterator[Doubt]:
    """Where a record has a key `father`, "her father" is not the record's own subject."""
    claim = inquiry.claim
    outer = {word for table in inquiry.tables for column in table.columns for word in column.outer}
    for token in claim.with_form(claim.tokens - taken, *outer):
        if claim.syntax.deps[token] in SUBJECTS:
            yield Unsure.MORE_SAID(
                f"The cells that are cited are not under “{claim.forms[token]}”."
            )


def _unless_reported(inquiry: Inquiry, scope: Scope, findings: Iterable[Finding]) -> list[Finding]:
    """What "one guest" says may stand in a long text, so a field cannot refute it."""
    is_reported = inquiry.claim.is_reported(scope.own) and inquiry.records.long_texts
    return [finding for finding in findings if finding.agrees or not is_reported]


def _operation(inquiry: Inquiry, scope: Scope) -> list[Finding]:
    """What the first operation that the clause's words name makes of it."""
    for operation in _OPERATIONS:
        with suppress(Incomparable):
            if found := list(operation(inquiry, scope)):
                return found
    return []


def _of_figure(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding | None:
    if stated.dimension in (DATE, CLOCK):
        return moment_finding(inquiry, scope, stated)
    if stated.quantity.is_time or stated.dimension in (CODE, RANK):
        return None
    is_between = inquiry.claim.syntax.form(stated.quantity.end) in ("after", "before", "later")
    steps = [figure_finding]
    if is_elapsed(inquiry.claim, stated):
        steps.insert(0 if is_between else 1, elapsed_finding)
    return next(filter(None, (step(inquiry, scope, stated) for step in steps)), None)


def _taken(findings: Iterable[Finding]) -> Tokens:
    return frozenset().union(*(finding.tokens for finding in findings))


def _row_tokens(inquiry: Inquiry) -> Tokens:
    """A row that has been named for one finding is named for the next too."""
    return frozenset(t for m in inquiry.mentions if m.column in m.table.naming for t in m.tokens)


def _scopes(stretches: list[Tokens], outer: Scope) -> list[Scope]:
    """Each stretch draws on those before it, the nearest first, and then on those after it."""
    return [
        outer.narrowed(own, *reversed(stretches[:place]), *stretches[place + 1 :])
        for place, own in enumerate(stretches)
    ]


def _around(inquiry: Inquiry, scope: Scope, targets: list[Stated]) -> list[Scope]:
    """The clause, cut between its figures: "Basic costs $4 | and Plus $9"."""
    claim, cuts = inquiry.claim, [min(scope.own)]
    if targets[1:] and claim.with_form(scope.own, "respectively"):
        return _respectively(inquiry, scope, targets)
    for earlier, later in zip(targets, targets[1:], strict=False):
        between = range(max(earlier.tokens) + 1, later.start + 1)
        joints = (claim.with_form(between, *forms) for forms in _JOINTS)
        cuts.append(
            min(next(filter(None, joints), {max(earlier.tokens | earlier.noun) + 1, later.start}))
        )
    ends = zip(cuts, [*cuts[1:], max(scope.own) + 1], strict=True)
    return _scopes([frozenset(range(*pair)) for pair in ends], scope)[: len(targets)]


def _respectively(inquiry: Inquiry, scope: Scope, targets: list[Stated]) -> list[Scope]:
    """Each figure goes with the name that has its place in the list."""
    mentions = sorted((m for m in inquiry.mentions if m.tokens <= scope.own), key=lambda m: m.start)
    lists = ([m for m in mentions if m.column is each.column] for each in mentions)
    names = next((names for names in lists if len(names) == len(targets)), [])
    rest = scope.own.difference(*(n.tokens for n in names), *(t.tokens for t in targets))
    if not names:
        return [scope] * len(targets)
    return [scope.narrowed(rest | n.tokens | t.tokens) for n, t in zip(names, targets, strict=True)]
