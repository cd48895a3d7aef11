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
_PHYSICAL = frozenset(
    {"body", "consumption", "contact", "creation", "motion", "perception", "possession", "weather"}
)
# The heads of WordNet's clusters of adjectives that deny their noun, or put it off.
_UNREAL = frozenset(
    f"{head}.a.01"
    for head in (
        *("artificial", "counterfeit", "declared", "false", "future", "imitative", "past"),
        *("potential", "prospective", "questionable", "theoretical", "undeveloped", "unreal"),
        "unsuccessful",
    )
)
_SENSES = 2  # WordNet's first "table" holds figures, and its first "yard" is a length


@lru_cache(maxsize=CACHED_TERMS)
def sorts_of(word: str, part_of_speech: str) -> tuple[str, ...]:
    """Those of its commonest senses, in order: ("animal", "person") for the noun "dog"."""
    entry = look_up(word, part_of_speech)
    return tuple(entry.sorts(_SENSES)) if entry else ()


def sort_of(word: str, part_of_speech: str) -> str:
    """That of its commonest sense, or nothing if WordNet lacks the word."""
    return next(iter(sorts_of(word, part_of_speech)), "")


def is_tangible(syntax: Syntax, noun: int) -> bool:
    """Whether it names a thing, a being or a place, as names and pronouns are taken to do."""
    if syntax.tags[noun] not in ("NN", "NNS"):
        return True
    sorts = sorts_of(syntax.lemmas[noun], "n")
    is_general = syntax.lemmas[noun] in word_class("general noun") | {"people"}
    return is_general or not _TANGIBLE.isdisjoint(sorts)


def is_amount(noun: str) -> bool:
    """As "profit", "size" and "share" are."""
    return sort_of(noun, "n") in _AMOUNTS


def is_physical(verb: str) -> bool:
    """Whether it says what is done to a particular thing, as "eat" does and "abolish" does not."""
    return verb in word_class("particular verb") or sort_of(verb, "v") in _PHYSICAL


def may_be_unreal(adjective: str) -> bool:
    """Whether it is of a kind with "faux", "mythical" and "upcoming"."""
    entry = look_up(adjective, "a")
    ranks = {**entry.similar, **entry.senses} if entry else {}
    return any(ranks.get(head) == 0 for head in _UNREAL)
