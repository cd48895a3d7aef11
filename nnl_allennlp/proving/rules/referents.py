"""Whether two sentences speak of the same things, as they must if one is to deny the other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.wordnet import is_name
from nnl_allennlp.language.parsing.clauses import (
    ancestors,
    coordinators,
    determiners_of,
    marks_of,
    roots,
    subject_of,
    verb_above,
)
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.aligning.units import Role, Side, Unit
from nnl_allennlp.proving.rules.case import Case, Phrase

_SPINE = ("ROOT", "conj", "acomp", "attr", "neg", "aux", "auxpass", "xcomp", "ccomp", "advcl")


def exclusion_doubts(case: Case) -> Iterator[Doubt]:
    """Why two phrases that exclude each other may not make their sentences do so."""
    yield from filter(None, map(_why_not_exclusive, case.phrases))
    if any(_indefinite_subject(side, token) is not None for side, token in case.places):
        yield DoubtKind.OTHER_REFERENT("The two sentences may speak of different things.")


def _why_not_exclusive(phrase: Phrase) -> Doubt | None:
    """None if the phrase is said of the same things, in the same place, in both sentences."""
    syntax, head = phrase.side.syntax, phrase.head
    is_quantifier = phrase.units[0].role in (Role.DETERMINER, Role.PRONOUN)
    verb = verb_above(syntax, head)
    above = syntax.heads[head]  # as in "weighs 5 kg" and "is 4 feet tall"
    is_measure = phrase.units[0].role is Role.QUANTITY and (
        above == verb or syntax.deps[above] == "acomp"
    )
    is_on_verb = is_quantifier or is_measure or syntax.deps[head] in ("advmod", "preconj")
    is_on_verb |= (
        syntax.deps[head] == "amod"
        and syntax.deps[syntax.heads[head]] == "attr"
        and syntax.tags[0] != "EX"
    )
    path = ancestors(syntax, verb if is_on_verb else head)
    noun = syntax.noun_of(phrase.units[0].start, phrase.units[0].end) if is_quantifier else verb
    is_nested = syntax.deps[noun] in ("pobj", "poss") and not syntax.is_verb(
        syntax.heads[syntax.heads[noun]]
    )
    if is_nested or any(syntax.deps[token] not in _SPINE for token in path):
        return DoubtKind.BOTH_MAY_HOLD("The two sentences may describe two different things.")
    later = [t for t in syntax.clause(verb) if t > head and t not in phrase.tokens]
    if any(syntax.forms[token] in word_class("existential") for token in later):
        return DoubtKind.SCOPE("“Some” may reach over the negation, or stay under it.")
    if any(syntax.forms[t] in ("and", "because") for t in later) and not is_quantifier:
        return DoubtKind.SCOPE("The negation may reach over all that follows it, or over a part.")
    hosts = {verb, head} if syntax.tags[head] == "JJ" else {verb}  # "partly full"
    earlier = [
        t for h in hosts for t in syntax.dependents(h, "advmod", "prep", "npadvmod") if t < head
    ]
    if any(
        syntax.tags[t] == "DT" or (syntax.tags[t] == "RB" and not phrase.side.has_operator_at(t))
        for t in syntax.subtree(*earlier)
        if syntax.forms[t] != "the"
    ):
        return DoubtKind.BOTH_MAY_HOLD("An earlier phrase may let both hold, at different times.")
    return None


def _indefinite_subject(side: Side, token: int) -> int | None:
    """The subject that a word is said of, if that is bare or has "a" or "or"."""
    syntax = side.syntax
    subject = subject_of(syntax, verb_above(syntax, token))
    if subject is None or subject in ancestors(syntax, token):
        return None
    determiners = determiners_of(syntax, subject)
    is_bare = (
        not determiners and syntax.tags[subject] in ("NN", "NNS") and not is_name(syntax, subject)
    )
    is_bare = is_bare and not side.has_operator_at(subject, *syntax.children[subject])
    is_either = "or" in coordinators(syntax, subject)
    return subject if is_bare or is_either or determiners & {"a", "an"} else None


def is_beside_a_clause(side: Side, units: Sequence[Unit]) -> bool:
    """Whether the sentence asserts another clause too, with no operator to say how."""
    syntax = side.syntax
    if sum(map(syntax.is_verb, roots(syntax))) > 1:
        return True
    verb = verb_above(syntax, units[0].start)
    own = syntax.clause(verb)
    for token in ancestors(syntax, verb):
        beside = [
            c
            for c in syntax.dependents(token, "advcl", "parataxis")
            if c not in own or c < units[0].start
        ]
        beside += [token] * (syntax.deps[token] in ("advcl", "parataxis"))
        if any(not side.has_operator_at(*marks_of(syntax, clause)) for clause in beside):
            return True
    return False


def same_referent(phrase: Phrase, excludes: bool) -> str:
    """The assumption that an edit needs about what "the" or "a" refers to, if it needs one."""
    syntax = phrase.side.syntax
    nouns = list(ancestors(syntax, phrase.head))
    if excludes:
        nouns.append(subject_of(syntax, verb_above(syntax, phrase.head)) or phrase.head)
    articles = word_class("definite article") | ({"a", "an"} if excludes else set())
    for noun in nouns:
        determiners = determiners_of(syntax, noun)
        is_changed = phrase.units[0].role is Role.DETERMINER and syntax.heads[phrase.head] == noun
        if (
            determiners
            and determiners <= articles
            and not is_changed
            and syntax.deps[noun] != "attr"
        ):
            return f"Both sentences speak of the same {syntax.forms[noun]}."
    return ""
