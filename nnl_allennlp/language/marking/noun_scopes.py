"""The arguments of the operators that stand in a noun phrase, or govern one."""

from __future__ import annotations

from itertools import takewhile

from nnl_allennlp.language.marking.arguments import (
    Arguments,
    after,
    inverts,
    predicate,
    scope_only,
)
from nnl_allennlp.language.marking.operators import Match
from nnl_allennlp.language.parsing.clauses import determiners_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class

_PERIODS = word_class("period")


_UNIVERSALS = word_class("universal pronoun")


def determiner(syntax: Syntax, match: Match) -> Arguments | None:
    first, form = match.start, syntax.forms[match.start]
    noun = syntax.noun_of(match.start, match.end)
    if (
        match.number is not None
        and syntax.form(match.end) == "-"
        and syntax.form(match.end + 1).endswith("ed")
    ):
        return None  # "four-legged"
    if match.end == first + 1:
        if syntax.deps[first] == "mark" or syntax.tags[first] == "WDT":
            return None
        if form == "both" and syntax.deps[first] == "preconj" and "and" in syntax.forms[first:]:
            return None
        if form == "no" and syntax.form(first + 1) in (",", ".", "!", ""):
            return None
        if syntax.tags[first] in ("IN", "RBS") and syntax.tags[noun][:2] != "NN":
            return None
        if form == "most" and syntax.form(first - 1) == "the":
            return None
        if form == "each" and syntax.form(first + 1) == "other":
            return None
        if form == "one" and syntax.tags[first] != "CD":
            return None
        if form == "neither" and ("nor" in syntax.forms[first:] or inverts(syntax, first)):
            return None
    restrictor = after(syntax.noun_phrase(noun), match)
    if (
        match.operator.meaning == "definite"
    ):  # in "all the cats except Tom", "all" has the exception
        exceptions = [child for child in syntax.children[noun] if syntax.forms[child] == "except"]
        restrictor -= syntax.subtree(*exceptions)
    if match.number is not None and not restrictor and match.operator.meaning == "numeral":
        return None  # a year, a label or a score counts nothing
    rate = max(restrictor, default=first) + 1  # "three pills a day"
    if (
        match.number
        and syntax.form(rate) in ("a", "an", "per")
        and syntax.form(rate + 1) in _PERIODS
    ):
        restrictor |= {rate, rate + 1}
    return Arguments(restrictor, predicate(syntax, noun))


def pronoun(syntax: Syntax, match: Match) -> Arguments | None:
    noun = syntax.tops(match.start, match.end)[-1]
    if match.end > match.start + 1 and syntax.form(match.end) == "of":
        return None  # "every body of water"
    if syntax.form(match.end) == "but" and syntax.forms[match.start] == "nothing":
        # "Nothing but tea" affirms the tea.
        return Arguments(set(), set())
    own_noun = set(range(match.start + 1, match.end))  # "every thing", "no one"
    return Arguments(own_noun | after(syntax.noun_phrase(noun), match), predicate(syntax, noun))


def absence(syntax: Syntax, match: Match) -> Arguments | None:
    """ "Severe pain is absent" denies its subject, unless that names particular things."""
    is_adjective = syntax.deps[match.start] == "acomp"
    verb = syntax.heads[match.start] if is_adjective else match.start
    subjects = syntax.dependents(verb, "nsubj" if is_adjective else "nsubjpass")
    if not subjects or not determiners_of(syntax, subjects[0]) <= {"a", "an"}:
        return None
    is_kind = syntax.tags[subjects[0]] in ("NN", "NNS") and not syntax.dependents(verb, "neg")
    return scope_only(syntax.noun_phrase(subjects[0])) if is_kind else None


def focus(syntax: Syntax, match: Match) -> Arguments | None:
    if syntax.form(match.start - 1) in ("the", "not") or syntax.form(match.end) == "if":
        return None
    if match.start and syntax.tags[match.start - 1] in ("PRP$", "POS"):
        return None
    noun = syntax.noun_of(match.start, match.end)
    if syntax.deps[noun] not in SUBJECTS or noun == match.start:
        return None
    return Arguments(after(syntax.noun_phrase(noun), match), predicate(syntax, noun))


def exceptive(syntax: Syntax, match: Match) -> Arguments | None:
    """ "But" means "except" straight after a universal pronoun."""
    pronoun = match.start - 1
    words = syntax.form(pronoun), syntax.form(pronoun - 1) + syntax.form(pronoun)
    if _UNIVERSALS.isdisjoint(words):
        return None
    return scope_only(after(syntax.subtree(pronoun), match))


def comparison(syntax: Syntax, match: Match) -> Arguments | None:
    """ "Fewer dogs than cats sleep"."""
    noun = syntax.noun_of(match.start, match.end)
    if noun == match.start or syntax.form(noun + 1) != "than" or syntax.tags[noun][:2] != "NN":
        return None
    rest = {t for t in range(noun + 2, len(syntax)) if syntax.is_word(t)}
    if syntax.deps[noun] != "ROOT":
        rest = predicate(syntax, noun)
    return Arguments(set(range(match.end, noun + 1)), rest - standard(syntax, noun + 1))


def standard(syntax: Syntax, than: int) -> set[int]:
    """The bare noun phrase after "than"."""
    nominal = takewhile(lambda t: syntax.tags[t][:2] in ("JJ", "NN"), range(than + 1, len(syntax)))
    return set(nominal)


def superlative(syntax: Syntax, match: Match) -> Arguments | None:
    if syntax.deps[match.start] != "amod" or syntax.forms[match.start] in ("most", "least"):
        return None
    noun = syntax.heads[match.start]
    if not syntax.dependents(noun, "det", "poss"):
        return None  # "last night"
    return Arguments(after(syntax.noun_phrase(noun), match), set())
