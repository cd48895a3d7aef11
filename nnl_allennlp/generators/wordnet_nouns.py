"""Nouns that can stand in for a noun, by the usual WordNet sense of each."""

from __future__ import annotations

import re
from typing import Any

from nnl_allennlp.generators.fragment.vocabulary import add_s
from nnl_allennlp.logic.relations import Relation

_CONCRETE = {f"noun.{name}" for name in ("person", "animal", "artifact", "food", "plant", "Tops")}
_LEVELS = 3  # of hypernyms and hyponyms
_MOST_ABSTRACT_DEPTH = 4  # above it lie "whole", "object" and "entity"
# WordNet lists slurs and insults among its kinds of person, and marks only some of them.
_OFFENSIVE = re.compile(r"offensive|derogatory|insult|vulgar|disparag|slur|slang|obscen|contempt")
_ROLES = {
    f"{name}.n.{sense:02}"
    for name, sense in (
        ("professional", 1),
        ("skilled_worker", 1),
        ("creator", 2),
        ("scientist", 1),
        ("entertainer", 1),
        ("athlete", 1),
        ("writer", 1),
        ("relative", 1),
    )
}
_SPECIES = {"noun.animal", "noun.plant", "noun.food"}


class NounSubstitutes:
    def __init__(self, wordnet: Any) -> None:
        self._wordnet = wordnet
        with wordnet.open("noun.exc") as exceptions:
            rows = [line.split() for line in exceptions]
        self._plurals = {"person": "people"} | {row[1]: row[0] for row in rows}
        self._senses: dict[str, Any] = {}
        self._found: dict[str, dict[Relation, list[str]]] = {}

    def of(self, lemma: str) -> dict[Relation, list[str]]:
        """The substitutes, by the relation of `lemma` to them."""
        if lemma not in self._found:
            singular = "person" if lemma == "people" else lemma
            sense = self._usual_sense(singular)
            words = {
                relation: sorted({w for s in synsets for w in self._words(s)} - {singular})
                for relation, synsets in (_neighbours(sense) if sense else {}).items()
            }
            self._found[lemma] = {relation: found for relation, found in words.items() if found}
        return self._found[lemma]

    def plural(self, lemma: str) -> str:
        if lemma.endswith("man") and lemma != "human":
            return lemma[:-3] + "men"
        return self._plurals.get(lemma) or add_s(lemma)

    def _words(self, synset: Any) -> list[str]:
        """Its common single words that a reader would take in this sense."""
        if synset.usage_domains() or _OFFENSIVE.search(synset.definition()):
            return []
        return [
            word
            for lemma in synset.lemmas()
            if (word := lemma.name()).isalpha() and word.islower() and len(word) > 2
            if not word.endswith(("body", "one", "s"))  # pronouns, and plurals
            if _count(lemma) != 0 and self._usual_sense(word) == synset
        ]

    def _usual_sense(self, word: str) -> Any:
        """The first sense, if it is a concrete thing and commoner than all others together."""
        if word not in self._senses:
            first, *others = self._wordnet.lemmas(word, "n") or [None]
            usual = first is not None and _is_concrete(first.synset())
            if usual and others and (count := _count(first)) is not None:
                usual = count > sum(_count(other) or 0 for other in others)
            self._senses[word] = first.synset() if usual else None
        return self._senses[word]


def _is_concrete(synset: Any) -> bool:
    return synset.lexname() in _CONCRETE and synset.max_depth() > _MOST_ABSTRACT_DEPTH


def _count(lemma: Any) -> int | None:
    try:
        return lemma.count()
    except OSError:  # this copy of WordNet has no counts
        return None


def _neighbours(sense: Any) -> dict[Relation, list[Any]]:
    above, below = _reach(sense, "hypernyms"), _reach(sense, "hyponyms")
    opposites = [other.synset() for lemma in sense.lemmas() for other in lemma.antonyms()]
    # The deepest is the taxonomic one: a dog is a canine first, and also a domestic animal.
    parents = sorted(sense.hypernyms(), key=lambda parent: (parent.max_depth(), parent.name()))
    sisters = [
        sister
        for parent in parents[-1:]
        for sister in parent.hyponyms()
        if sister != sense and sister not in (*above, *below, *opposites)
    ]
    # No dog is a fox, but one person can be a teacher and a lawyer. Artifacts go either way.
    kind = sense.lexname()
    below, sisters = ([s for s in found if _is_neutral(s)] for found in (below, sisters))
    return {
        Relation.EQUIVALENCE: [sense],
        Relation.FORWARD_ENTAILMENT: above,
        Relation.REVERSE_ENTAILMENT: below,
        Relation.ALTERNATION: opposites + (sisters if kind in _SPECIES else []),
        Relation.INDEPENDENCE: sisters if kind == "noun.person" else [],
    }


def _is_neutral(synset: Any) -> bool:
    """Whether it is no kind of person, or names an occupation or a relative."""
    if synset.lexname() != "noun.person":
        return True
    return any(above.name() in _ROLES for path in synset.hypernym_paths() for above in path)


def _reach(sense: Any, link: str) -> list[Any]:
    found, level = [], [sense]
    for _ in range(_LEVELS):
        level = [other for synset in level for other in getattr(synset, link)()]
        found += level
    return found
