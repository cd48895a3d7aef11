"""The fragment's syntax trees, and the operators above each place in one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from nnl_allennlp.generators.fragment.vocabulary import Word
from nnl_allennlp.logic.projectivity import Signature, compose


@dataclass(eq=False)
class Slot:
    """A place in a tree that an edit can fill, empty or change. It outlives its value."""

    value: Any = None


@dataclass(eq=False)
class NounPhrase:
    kind: str
    referent: int  # the entity that a name or `the` picks out
    depth: int  # how many more levels of modifier may hang from it
    determiner: Slot
    noun: Slot
    adjective: Slot = field(default_factory=Slot)
    alternative: Slot = field(default_factory=Slot)  # "or" and a second noun
    modifier: Slot = field(default_factory=Slot)  # a relative clause or a prepositional phrase
    after_preposition: bool = False


@dataclass(eq=False)
class Prepositional:
    preposition: Word
    negated: Slot  # true turns "with" into "without"
    object: NounPhrase


@dataclass(eq=False)
class Coordination:
    conjunction: Slot  # "and" or "or"
    word: Slot


@dataclass(eq=False)
class Predicate:
    kind: str  # of its subject
    head: Slot  # a verb, or an adjective or noun after "be"
    object: NounPhrase | None = None
    auxiliary: Slot = field(default_factory=Slot)  # only marks where "be" stands
    negation: Slot = field(default_factory=Slot)  # "not", "n't" or "never"
    coordination: Slot = field(default_factory=Slot)
    adverbial: Slot = field(default_factory=Slot)  # a word or a prepositional phrase


@dataclass(eq=False)
class Clause:
    subject: NounPhrase
    predicate: Predicate


@dataclass(eq=False)
class Statement:
    tense: str
    main: Clause
    condition: Clause | None = None


class Operator(NamedTuple):
    name: str  # empty for plain intersection with a modifier
    signature: Signature | None  # None: nothing under it is edited
    same_referent: bool = False
    restricts: bool = False


Context = tuple[Operator, ...]  # innermost first


class Site(NamedTuple):
    """A slot, the field of its owner that holds it, and the operators above it."""

    slot: Slot
    role: str
    owner: Any
    context: Context

    @property
    def signature(self) -> Signature:
        return signature_of(self.context)


@lru_cache(maxsize=4096)
def signature_of(context: Context) -> Signature:
    return compose(Signature.NONE if o.signature is None else o.signature for o in context)


_INTERSECTION = Operator("", Signature.MULTIPLICATIVE)
_CONJUNCTIONS = {
    "and": Operator("and", Signature.MULTIPLICATIVE),
    "or": Operator("or", Signature.ADDITIVE),
}


def sites(statement: Statement) -> Iterator[Site]:
    """Every slot, with its context in the sentence as it stands. Scope follows word order."""
    if statement.condition:
        yield from _clause(statement.condition, (Operator("if", Signature.ANTITONE),))
        yield from _clause(statement.main, (Operator("", Signature.MONOTONE),))
    else:
        yield from _clause(statement.main, ())


def _clause(clause: Clause, context: Context) -> Iterator[Site]:
    yield from _noun_phrase(clause.subject, context)
    yield from _predicate(clause.predicate, _in_scope_of(clause.subject, context))


def _in_scope_of(phrase: NounPhrase, context: Context) -> Context:
    determiner = phrase.determiner.value
    return (Operator(determiner.operator, determiner.scope, determiner.same_referent), *context)


def _negated(name: str, context: Context) -> Context:
    return (Operator(name, Signature.ANTI_ADDITIVE_MULTIPLICATIVE), *context)


def _noun_phrase(phrase: NounPhrase, context: Context) -> Iterator[Site]:
    yield Site(phrase.determiner, "determiner", phrase, context)
    word = phrase.determiner.value
    context = (Operator(word.operator, word.restrictor, word.same_referent, True), *context)
    modified = (_INTERSECTION, *context)
    nouns = modified if phrase.adjective.value or phrase.modifier.value else context
    yield Site(phrase.adjective, "adjective", phrase, modified)
    joined = (_CONJUNCTIONS["or"], *nouns) if phrase.alternative.value else nouns
    yield Site(phrase.noun, "noun", phrase, joined)
    yield Site(phrase.alternative, "alternative", phrase, nouns)
    yield Site(phrase.modifier, "modifier", phrase, context)
    if isinstance(phrase.modifier.value, Predicate):
        yield from _predicate(phrase.modifier.value, modified)
    elif phrase.modifier.value:
        yield from _prepositional(phrase.modifier.value, modified)


def _prepositional(phrase: Prepositional, context: Context) -> Iterator[Site]:
    yield Site(phrase.negated, "negated", phrase, context)
    context = _negated("without", context) if phrase.negated.value else context
    yield from _noun_phrase(phrase.object, context)


def _predicate(predicate: Predicate, context: Context) -> Iterator[Site]:
    yield Site(predicate.auxiliary, "auxiliary", predicate, context)
    yield Site(predicate.negation, "negation", predicate, context)
    if predicate.negation.value:
        context = _negated(predicate.negation.value.replace("n't", "not"), context)
    if predicate.object:
        yield from _noun_phrase(predicate.object, context)
        context = _in_scope_of(predicate.object, context)
    yield Site(predicate.coordination, "coordination", predicate, context)
    yield Site(predicate.adverbial, "adverbial", predicate, context)
    if coordination := predicate.coordination.value:
        yield Site(coordination.conjunction, "conjunction", coordination, context)
        context = (_CONJUNCTIONS[coordination.conjunction.value], *context)
        yield Site(coordination.word, "conjunct", predicate, context)
    if predicate.adverbial.value:
        context = (_INTERSECTION, *context)
        if isinstance(predicate.adverbial.value, Prepositional):
            yield from _prepositional(predicate.adverbial.value, context)
    yield Site(predicate.head, "head", predicate, context)
