"""Tells a report of an event from a general statement, a rule, a forecast or a possibility."""

from __future__ import annotations

from enum import Enum

from nnl_allennlp.language.parsing.clauses import (
    ancestors,
    determiners_of,
    finite_word,
    marks_of,
    own_subject,
)
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import word_class


class Genre(Enum):
    """Detail can be left out of a report. In the other genres it may be a condition."""

    REPORT = "report"  # The pipe burst, has burst, is bursting.
    GENERAL = "general"  # The pipe bursts, always burst.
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
    is_report = (is_past or is_perfect_or_progressive) and not _is_habitual(syntax, verb)
    return Genre.REPORT if is_report else Genre.GENERAL


def _is_habitual(syntax: Syntax, verb: int) -> bool:
    """Whether a clause says what used to happen: "always", "on Sundays", "under the law"."""
    adverbials = syntax.dependents(verb, "advmod", "npadvmod", "prep", "advcl")
    for noun in syntax.dependents(verb, "dobj", "acomp"):  # parsers often hang them here
        adverbials += syntax.dependents(noun, "prep")
    return any(_marks_a_habit(syntax, verb, word) for word in adverbials)


def _marks_a_habit(syntax: Syntax, verb: int, word: int) -> bool:
    form = syntax.forms[word]
    if syntax.deps[word] == "advcl":  # "Prisoners were flogged when they escaped."
        subject, marks = own_subject(syntax, verb), map(syntax.form, marks_of(syntax, word))
        is_plural = subject is not None and syntax.tags[subject] == "NNS"
        return is_plural and "when" in marks and not determiners_of(syntax, subject or 0)
    [noun, *_] = [*syntax.dependents(word, "pobj"), word]
    if form == "under":
        return syntax.lemmas[noun] in word_class("noun of regulation")
    determiners = determiners_of(syntax, noun)
    is_recurring = form in ("on", "in") and syntax.forms[noun].endswith(("days", "weekends"))
    return (
        form in word_class("adverb of habit")
        or (form == "until" and word < verb)
        or (is_recurring and determiners <= {"those"})
        or (syntax.deps[word] == "npadvmod" and bool(determiners & {"every", "each"}))
    )
