"""Tells a report of an event from a general statement, a rule, a forecast or a possibility."""

from __future__ import annotations

from enum import Enum

from nnl_allennlp.language.parsing.clauses import ancestors, finite_word
from nnl_allennlp.language.parsing.syntax import Syntax


class Genre(Enum):
    """Detail can be left out of a report. In the other genres it may be a condition."""

    REPORT = "report"  # The pipe burst, has burst, is bursting.
    GENERAL = "general"  # The pipe bursts.
    RULE = "rule"  # The pipe must be lagged.
    FUTURE = "future"  # The pipe will burst.
    POSSIBILITY = "possibility"  # The pipe may burst, would burst.


_MODALS = {"will": Genre.FUTURE} | dict.fromkeys(("must", "shall", "should", "ought"), Genre.RULE)


def genre_of(syntax: Syntax, verb: int) -> Genre:
    """That of a verb's clause. A conjunct or an infinitive has that of the verb above it."""
    for token in ancestors(syntax, verb):
        finite = finite_word(syntax, token)
        if finite is not None:
            return _genre_by_form(syntax, token, finite)
        if syntax.deps[token] not in ("conj", "xcomp"):
            break
    is_participle = syntax.tags[token] in ("VBG", "VBN") and syntax.deps[token] in ("acl", "ROOT")
    return Genre.REPORT if is_participle else Genre.GENERAL


def _genre_by_form(syntax: Syntax, verb: int, finite: int) -> Genre:
    if syntax.tags[finite] == "MD":
        return _MODALS.get(syntax.forms[finite], Genre.POSSIBILITY)
    helpers = syntax.dependents(verb, "aux")
    is_perfect_or_progressive = any(syntax.lemmas[word] in ("have", "be") for word in helpers)
    is_past = syntax.tags[finite] in ("VBD", "VBN")
    return Genre.REPORT if is_past or is_perfect_or_progressive else Genre.GENERAL
