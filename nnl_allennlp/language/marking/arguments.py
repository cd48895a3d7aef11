"""An operator's arguments, and the parts of a clause that they are made of."""

from __future__ import annotations

from typing import NamedTuple

from nnl_allennlp.language.marking.operators import Match
from nnl_allennlp.language.parsing.clauses import determiners_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class

_OBJECTS = ("dobj", "attr", "dative", "oprd", "npadvmod", "advmod", "acomp")


class Arguments(NamedTuple):
    restrictor: set[int]
    scope: set[int]


def after(tokens: set[int], match: Match) -> set[int]:
    return {token for token in tokens if token >= match.end}


def scope_only(tokens: set[int]) -> Arguments | None:
    return Arguments(set(), tokens) if tokens else None


def inverts(syntax: Syntax, word: int) -> bool:
    """Whether an auxiliary and then its subject follow, as in "neither did she sing"."""
    if word + 2 >= len(syntax) or syntax.deps[word + 1] != "aux":
        return False
    return any(subject > word for subject in syntax.dependents(syntax.heads[word + 1], *SUBJECTS))


def predicate(syntax: Syntax, noun: int) -> set[int]:
    """What a sentence says of a noun phrase: the rest of its clause, from the verb on."""
    deps, heads = syntax.deps, syntax.heads
    own = syntax.subtree(noun)
    while deps[noun] in ("conj", "poss"):
        if deps[noun] == "conj":
            return set()  # the predicate is shared with a conjunct that we do not govern
        noun = heads[noun]
    if deps[noun] in SUBJECTS:
        first = min(own)
        return {t for t in syntax.clause(heads[noun], shares_subject=True) - own if t > first}
    if deps[noun] == "pobj":
        noun = heads[noun]
        if syntax.forms[noun] in word_class("enclosing preposition"):
            return set()  # "left with no money" still says that someone left
        while deps[noun] in ("prep", "pcomp") and syntax.tags[heads[noun]] in ("IN", "RB"):
            noun = heads[noun]
    elif deps[noun] not in _OBJECTS:
        return set()
    verb = heads[noun]
    if deps[verb] == "acomp":
        verb = heads[verb]
    if not syntax.is_verb(verb):
        return set()
    wider = [c for c in syntax.children[verb] if verb < c < noun and _outscopes(syntax, c)]
    wider += [  # "said nothing all day"
        time
        for time in syntax.dependents(verb, "npadvmod")
        if time > noun and "all" in determiners_of(syntax, time)
    ]
    manner = {child for child in syntax.dependents(verb, "advmod") if child == verb - 1}
    manner = {child for child in manner if syntax.forms[child].endswith("ly")}
    rest = syntax.clause(verb) - own - syntax.subtree(*wider)
    return {token for token in rest if token >= verb} | manner


def _outscopes(syntax: Syntax, argument: int) -> bool:
    """Whether it is over the later arguments, as a particular indirect object always is."""
    if syntax.deps[argument] == "dative" and any(
        syntax.forms[t] in ("a", "an", "the") for t in syntax.dependents(argument, "det")
    ):
        return True
    return any(syntax.forms[t] in word_class("wide quantifier") for t in syntax.subtree(argument))
