"""Looks up the days and the opening hours that a claim gives."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nnl_allennlp.proving.records.cells import Opening, openings_of
from nnl_allennlp.proving.records.findings import Finding, Tokens, Unsure
from nnl_allennlp.proving.records.hours import WEEK, Days, Hours, days_in, hours_in, name_days
from nnl_allennlp.proving.records.inquiry import Inquiry, Scope, Selection
from nnl_allennlp.proving.records.wording import hours_sentence

_ABOUT_HOURS = re.compile(r"\b(?:open|close|hour|operat)", re.IGNORECASE)
_EXCEPT = re.compile(
    r"\b(?:except|apart from|other than|excluding|exception of"
    r"|(?:extended|longer|shorter|reduced|later) hours)\b[a-z ]*$"
)
_JOINED = re.compile(r"(?:[\s,&/]|\band\b|\bon\b|\bfrom\b|\bas well as\b)*")
_MOST_ROWS = 50  # a table with more that the claim leaves open is no timetable of one place


def hours_findings(inquiry: Inquiry) -> Iterator[Finding]:
    """One for each run of days in the claim, with the hours that go with it."""
    claim = inquiry.claim
    days, hours = list(days_in(claim.text)), list(hours_in(claim.text))
    if not (days or hours) or not (_ABOUT_HOURS.search(claim.text) or (days and hours)):
        return
    for table in inquiry.tables:
        names = {
            t
            for m in inquiry.mentions
            if not list(days_in(claim.quote(m.tokens)))
            for t in m.tokens
        }
        selection = inquiry.select(table, Scope(frozenset(names)))
        rows = selection.rows if len(selection.rows) <= _MOST_ROWS else ()
        if openings := [opening for row in rows for opening in openings_of(row)]:
            for group, given in _pairs(claim.text, days, hours):
                yield _finding(inquiry, selection, openings, group, given)
            return


def _pairs(text: str, days: list[Days], hours: list[Hours]) -> list[tuple[list[Days], list[Hours]]]:
    """A sentence gives the days before their hours, or after them, and keeps to that."""
    runs: list[list[Days | Hours]] = []
    items: list[Days | Hours] = [*days, *hours]
    for item in sorted(items, key=lambda item: item.span):
        last = runs[-1][-1] if runs else None
        gap = text[last.span[1] : item.span[0]] if last else ""
        is_alike = last and type(last) is type(item) and _JOINED.fullmatch(gap)
        if is_alike and not any(isinstance(e, Hours) and e.is_closed for e in (last, item)):
            runs[-1].append(item)
        else:
            runs.append([item])
    pairs = []
    while runs:
        run = runs.pop(0)
        if runs and type(runs[0][0]) is not type(run[0]) and not _is_preamble(run, runs, text):
            run += runs.pop(0)
        pairs.append(
            ([e for e in run if isinstance(e, Days)], [e for e in run if isinstance(e, Hours)])
        )
    return _with_exceptions(pairs, text)


def _is_preamble(run: list[Days | Hours], rest: list[list[Days | Hours]], text: str) -> bool:
    """As "daily" is in "open daily, 9-5 on weekdays"."""
    following = rest[0][0]
    if not isinstance(run[0], Days) or len(rest) < 2 or not isinstance(rest[1][0], Days):
        return False
    is_bound = re.fullmatch(
        r"[\s.]*(?:on |from |every |during |the )*", text[rest[0][-1].span[1] : rest[1][0].span[0]]
    )
    is_closing = isinstance(following, Hours) and following.is_closed
    return bool(is_bound) and (is_closing or len(rest) % 2 == 0 or run[0].days == WEEK)


def _with_exceptions(
    pairs: list[tuple[list[Days], list[Hours]]], text: str
) -> list[tuple[list[Days], list[Hours]]]:
    """Days that a later pair names are taken out of a wider run that it makes an exception to."""
    kept = []
    for place, (group, given) in enumerate(pairs):
        own = frozenset(day for each in group for day in each.days)
        for later, later_hours in pairs[place + 1 :]:
            named = frozenset(day for each in later for day in each.days)
            is_excepted = later and _EXCEPT.search(text[: later[0].span[0]])
            if not named >= own and (
                is_excepted or (later_hours and (given or later_hours[0].is_closed))
            ):
                group = [each._replace(days=each.days - named) for each in group]
        is_excepted = group and _EXCEPT.search(text[: group[0].span[0]])
        is_aside = (
            not given
            and place > 0
            and not re.search(r"open\W+(\w+ ){0,2}$", text[: group[0].span[0]])
        )
        if given or not (is_excepted or is_aside):
            kept.append((group, given))
    return kept


def _finding(
    inquiry: Inquiry,
    selection: Selection,
    openings: list[Opening],
    group: list[Days],
    given: list[Hours],
) -> Finding:
    claim = inquiry.claim
    day_tokens = frozenset().union(*(claim.tokens_in(each.span) for each in group))
    hour_tokens = frozenset().union(*(claim.tokens_in(each.span) for each in given))
    denials = claim.denials_of(min(day_tokens | hour_tokens)) if not given else frozenset()
    if denials:
        given = [Hours(frozenset(), frozenset(), is_closed=True)]
    days = frozenset(day for each in group for day in each.days)
    results = {day: _on_day([o for o in openings if day in o.days], given) for day in days or WEEK}
    agrees = _overall(results, days, group, openings, given)
    wrong = {day for day, result in results.items() if result is agrees} or set(results)
    shown = [opening for opening in openings if opening.days & wrong]
    alike = [
        [o for o in shown if str(o.hours) == text]
        for text in dict.fromkeys(str(o.hours) for o in shown)
    ]
    statement = (
        " ".join(map(hours_sentence, alike)) or f"No hours are given for {name_days(wrong)}."
    )
    doubts = selection.doubts
    if not days or len({o.cells[0].row for o in openings if o.days & set(wrong)}) > len(wrong):
        doubts += (Unsure.GUESSED_ROW("The claim does not say which days or which row it means."),)
    is_unclear = any(opening.hours.is_unclear for opening in shown) or not shown
    if is_unclear or any(len(each.opens) > 1 or len(each.closes) > 1 for each in given):
        doubts += (Unsure.GUESSED_COLUMN("The hours can be read in two ways."),)
    tokens: Tokens = day_tokens | hour_tokens | denials | claim.of_class("hours word", claim.tokens)
    fault = hour_tokens if agrees is False and hour_tokens else day_tokens or hour_tokens
    kind = Unsure.HOURS_DIFFER if agrees is False else Unsure.STATED_NULL
    evidence = inquiry.evidence(cell for opening in shown or openings for cell in opening.cells)
    return Finding(
        agrees, tokens | selection.tokens, fault, statement, statement, kind, evidence, (), doubts
    )


def _on_day(openings: list[Opening], given: list[Hours]) -> bool | None:
    """A day that a timetable leaves out is taken to be a closed one, but that is no proof."""
    if not openings:
        return True if given and given[0].is_closed else None
    if not given:
        return not openings[0].hours.is_closed
    if given[0].is_closed and openings[0].hours.is_unclear:
        return True
    return all(any(opening.hours.allows(hours) for opening in openings) for hours in given)


def _overall(
    results: dict[int, bool | None],
    days: frozenset[int],
    group: list[Days],
    openings: list[Opening],
    given: list[Hours],
) -> bool | None:
    if days:
        return False if False in results.values() else None if None in results.values() else True
    if group and group[0].tally:
        return sum(result is True for result in results.values()) == group[0].tally
    ends = [Hours(h.opens, frozenset()) for h in given] + [
        Hours(frozenset(), h.closes) for h in given
    ]
    is_range = all(any(opening.hours.allows(end) for opening in openings) for end in ends)
    return True in results.values() or is_range  # "hours range from 9 am to 11 pm"
