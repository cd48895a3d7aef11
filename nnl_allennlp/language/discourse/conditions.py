"""Finds the conditions, exceptions and deadlines that a sentence puts on what it says."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from nnl_allennlp.language.knowledge.quantities import find_quantities
from nnl_allennlp.language.parsing.clauses import ancestors, tense_of, verb_above
from nnl_allennlp.language.parsing.syntax import Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.tables import read_table, word_class
from nnl_allennlp.language.text.words import join_words

_OPENERS = {
    tuple(phrase.split()): row["kind"]
    for row in read_table("restrictions")
    for phrase in row["phrases"].split("|")
}
_LONGEST_OPENER = max(map(len, _OPENERS))
_GRANTING = word_class("conditional adjective") | {"may", "can", "accept", "allow", "permit"}
_RELATIVE_TO_CASES = ("free", "safe", "legal", "valid", "mandatory", "optional", "refundable")
_WISHES = ("want", "wish", "like", "choose", "prefer")  # "if you wish" limits nothing
_DUTIES = ("must", "shall", "should", "payable", "due", "need", "have", "require")


class Limit(Enum):
    CONDITION = "condition"
    EXCEPTION = "exception"
    DEADLINE = "deadline"  # of a duty, which stands without it; that of a right is a condition too


@dataclass(frozen=True, slots=True)
class Restriction:
    """A `phrase` that limits a `clause`. `rest` is the whole sentence without the phrase."""

    limit: Limit
    phrase: str
    predicate: str
    clause: str
    rest: str
    is_deadline: bool = False


def restrictions_of(marked: MarkedSentence) -> Iterator[Restriction]:
    """As "unless it rains", "except gift cards", "on orders over $50" and "within 30 days"."""
    syntax = syntax_of(marked.sentence)
    for start, kind in _openers(syntax):
        phrase = _phrase_from(syntax, start)
        verb = _limited_verb(syntax, phrase)
        if limit := _limit(syntax, kind, start, verb):
            yield _restriction(syntax, limit, phrase, verb, kind == "deadline")
    for phrase in (*_inversions(syntax), *_beneficiaries(syntax)):
        yield _restriction(syntax, Limit.CONDITION, phrase, _limited_verb(syntax, phrase))
    for quantity in find_quantities(syntax):
        if quantity.bound in ("<", "<=", ">", ">=") and _is_a_threshold(syntax, quantity.start):
            phrase = set(range(quantity.start, quantity.end))
            verb = _limited_verb(syntax, phrase)
            if tense_of(syntax, verb) != "past":
                yield _restriction(syntax, Limit.CONDITION, phrase, verb)


def has_restriction(words: list[str]) -> bool:
    """Whether words in lower case hold any phrase that may open a condition or an exception."""
    return any(kind in ("condition", "exception", "time") for _, kind in _openers_in(words))


def _openers(syntax: Syntax) -> Iterator[tuple[int, str]]:
    for start, kind in _openers_in(syntax.forms):
        is_whether = syntax.lemmas[start - 1] in word_class("asking verb") and start > 0
        is_verb = syntax.forms[start] == "provided" and not _has_a_clause(syntax, start)
        is_idle = syntax.form(start + 1) == "you" and syntax.form(start + 2) in _WISHES
        if not (is_whether or is_verb or is_idle) and syntax.form(start - 1) not in (
            "even",
            "as",
            "not",
        ):
            yield start, kind


def _openers_in(forms: list[str]) -> Iterator[tuple[int, str]]:
    end = 0
    for start in range(len(forms)):
        lengths = range(_LONGEST_OPENER, 0, -1) if start >= end else ()
        for phrase in (tuple(forms[start : start + length]) for length in lengths):
            if phrase in _OPENERS:
                end = start + len(phrase)
                yield start, _OPENERS[phrase]
                break


def _inversions(syntax: Syntax) -> Iterator[set[int]]:
    """As "Should the tenant leave early", which is a condition without "if"."""
    is_inverted = syntax.forms[0] in ("should", "had", "were") and syntax.forms[-1] != "?"
    if is_inverted and "," in syntax.forms:
        yield set(range(syntax.forms.index(",")))


def _beneficiaries(syntax: Syntax) -> Iterator[set[int]]:
    """As "for members" in "Delivery is free for members", where it may not be for others."""
    for adjective in range(len(syntax)):
        if syntax.deps[adjective] == "acomp" and syntax.lemmas[adjective] in _RELATIVE_TO_CASES:
            heads = (adjective, syntax.heads[adjective])
            for phrase in (p for head in heads for p in syntax.dependents(head, "prep")):
                if syntax.forms[phrase] in word_class("conditional preposition"):
                    yield syntax.subtree(phrase)


def _has_a_clause(syntax: Syntax, provided: int) -> bool:
    is_set_off = provided == 0 or syntax.form(provided - 1) == ","
    return syntax.form(provided + 1) != "by" and (is_set_off or syntax.form(provided + 1) == "that")


def _phrase_from(syntax: Syntax, start: int) -> set[int]:
    """From its opener to the end of its subtree, and on to a pause if no main verb follows."""
    head = syntax.heads[start] if syntax.deps[start] in ("mark", "advmod") else start
    is_main = syntax.heads[head] == head or head < start
    last = start if is_main else max(syntax.subtree(head))
    stops = (t for t in range(last + 1, len(syntax)) if syntax.forms[t] in (",", ";", ")", "but"))
    is_last = not any(syntax.heads[token] == token for token in range(last + 1, len(syntax)))
    return set(range(start, next(stops, len(syntax)) if is_last or is_main else last + 1))


def _limited_verb(syntax: Syntax, phrase: set[int]) -> int:
    outside = (t for t in ancestors(syntax, min(phrase)) if t not in phrase)
    verbs = (t for t in range(len(syntax)) if syntax.is_verb(t) and t not in phrase)
    verb = verb_above(syntax, next(outside, next(verbs, 0)))
    is_participle = syntax.deps[verb] in ("acl", "relcl")  # "returns made within 10 days are free"
    return verb_above(syntax, syntax.heads[verb]) if is_participle else verb


def _limit(syntax: Syntax, kind: str, start: int, verb: int) -> Limit | None:
    """Only a rule has conditions of time or place. A report of the past just has details."""
    if kind in ("condition", "exception"):
        return Limit(kind)
    if tense_of(syntax, verb) == "past":
        return None
    words = {syntax.lemmas[t] for t in (verb, *syntax.dependents(verb, "aux", "acomp", "attr"))}
    if kind == "time":
        is_elliptic = syntax.tags[min(start + 1, len(syntax) - 1)] == "VBN"
        return Limit.CONDITION if is_elliptic or words & _GRANTING - {"may", "can"} else None
    if not any(tag == "CD" for tag in syntax.tags[start : start + 5]):
        return None
    if words & _GRANTING:
        return Limit.CONDITION
    return Limit.DEADLINE if words.intersection(_DUTIES) else None


def _is_a_threshold(syntax: Syntax, start: int) -> bool:
    """Whether a bound picks out some of a plural, as in "orders over $50"."""
    before = start - 1 - (syntax.form(start - 1) in ("of", "aged", "worth", "weighing"))
    is_plural = before >= 0 and syntax.tags[before] == "NNS" and syntax.forms[before] != "times"
    return is_plural and syntax.deps[before] != "ROOT"


def _restriction(
    syntax: Syntax, limit: Limit, phrase: set[int], verb: int, is_deadline: bool = False
) -> Restriction:
    def words(tokens: set[int]) -> str:
        return join_words(syntax.words[token] for token in sorted(tokens)).strip(" ,.")

    predicate = {verb, *syntax.dependents(verb, "acomp", "attr", "xcomp")}
    clause, rest = syntax.clause(verb) - phrase, set(range(len(syntax))) - phrase
    return Restriction(
        limit, words(phrase), words(predicate), words(clause), words(rest), is_deadline
    )
