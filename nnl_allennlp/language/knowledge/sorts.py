"""Broad sorts of words, from the files in which WordNet keeps their commonest senses."""

from __future__ import annotations

from functools import lru_cache

from nnl_allennlp.language.knowledge.wordnet_entries import CACHED_TERMS, look_up
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import word_class

_TANGIBLE = frozenset(
    {"animal", "artifact", "body", "food", "location", "object", "person", "plant", "substance"}
)
_AMOUNTS = frozenset({"attribute", "possession", "quantity", "relation"})
_PEOPLE = frozenset({"people", "someone", "somebody", "everyone", "everybody", "nobody"})
_ALL_SENSES = 8
_SENSES = 2  # WordNet's first "table" holds figures, and its first "yard" is a length


@lru_cache(maxsize=CACHED_TERMS)
def sorts_of(word: str, part_of_speech: str) -> tuple[str, ...]:
    """Those of its commonest senses, in order: ("animal", "person") for the noun "dog"."""
    entry = look_up(word, part_of_speech)
    return tuple(entry.sorts(_SENSES)) if entry else ()


def sort_of(word: str, part_of_speech: str) -> str:
    """That of its commonest sense, or nothing if WordNet lacks the word."""
    return next(iter(sorts_of(word, part_of_speech)), "")


def is_common_noun(syntax: Syntax, token: int) -> bool:
    return syntax.tags[token] in ("NN", "NNS")


def is_tangible(syntax: Syntax, noun: int) -> bool:
    """Whether it names a thing, a being or a place, as names and pronouns are taken to do."""
    if not is_common_noun(syntax, noun) or _is_general(syntax, noun):
        return True
    return not _TANGIBLE.isdisjoint(sorts_of(syntax.lemmas[noun], "n"))


def may_be_tangible(noun: str) -> bool:
    """Whether any sense names a thing. WordNet's van is first a vanguard, and its tap a sound."""
    entry = look_up(noun, "n")
    return bool(entry and not _TANGIBLE.isdisjoint(entry.sorts(_ALL_SENSES)))


def is_animate(syntax: Syntax, noun: int) -> bool:
    """Whether it names a person or an animal, as a name is taken to do."""
    if not is_common_noun(syntax, noun):
        return syntax.forms[noun] not in ("it", "this", "that", "which")
    lemma = syntax.lemmas[noun]
    return sort_of(lemma, "n") in ("person", "animal") or _is_general(syntax, noun)


def _is_general(syntax: Syntax, noun: int) -> bool:
    lemma = syntax.lemmas[noun]
    return lemma in word_class("general noun") or lemma in _PEOPLE


def is_amount(noun: str) -> bool:
    """As "profit", "size" and "share" are."""
    return sort_of(noun, "n") in _AMOUNTS
