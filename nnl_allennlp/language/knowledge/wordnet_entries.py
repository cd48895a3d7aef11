"""A term's senses in WordNet, and the synsets around them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any

from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.language.text.tables import read_table

Synset = Any  # NLTK has no type stubs

CACHED_TERMS = 50_000
PLACES = "noun.location"

_DEFINED_SENSES = 4
_NARROW_KIND = 35  # direct hyponyms
_PHRASE_ENDS = frozenset(
    re.findall(r"\S+", "; of in on at by to for from with that which who where whose used as than")
)
_THINGS = ("noun.animal", "noun.artifact", "noun.plant", "noun.food")
# Kinds in these files exclude their siblings; roles, acts and ideas overlap theirs.
_DISJOINT_KINDS = (*_THINGS, "noun.body", "noun.time", PLACES, "noun.substance")
_EVERYDAY: dict[str, list[str]] = defaultdict(list)
for _row in read_table("everyday_names"):
    _EVERYDAY[_row["word"]].append(_row["sense"])


class Entry:
    """Each table maps a synset's name to the best rank among the senses that lead to it.

    Reading a synset is slow and most terms are only checked for presence, so tables are built on
    first use.
    """

    def __init__(self, term: str, part_of_speech: str) -> None:
        self._term, self._part = term, part_of_speech

    @cached_property
    def senses(self) -> dict[str, int]:
        return self._best_ranks(lambda synset: [synset.name()])

    @cached_property
    def ancestors(self) -> dict[str, int]:
        return self._best_ranks(lambda synset: [*_ancestors(synset), *_regions(synset)])

    @cached_property
    def similar(self) -> dict[str, int]:
        return self._best_ranks(lambda synset: (head.name() for head in _heads(synset)))

    @cached_property
    def opposites(self) -> dict[str, int]:
        return {
            other.synset().name(): rank + (sense is not synset)
            for rank, synset in self._rarest_first
            for sense in (*_heads(synset), synset)
            for lemma in sense.lemmas()
            for other in lemma.antonyms()
        }

    @cached_property
    def defined_by(self) -> dict[str, int]:
        """Not synsets but words: those that open its definitions."""
        ranks = self._best_ranks(lambda synset: _genus(synset.definition()))
        return {word: rank for word, rank in ranks.items() if rank < _DEFINED_SENSES}

    @cached_property
    def kinds(self) -> dict[str, int]:
        """The ancestors of its commonest sense, by distance, if that excludes its siblings."""
        commonest = self._synsets[0]
        return _ancestors(commonest) if commonest.lexname() in _DISJOINT_KINDS else {}

    @cached_property
    def is_broad(self) -> bool:
        """Whether it overlaps its siblings, as "flower" does "rose"."""
        return len(self._synsets[0].hyponyms()) > _NARROW_KIND

    def sorts(self, senses: int) -> list[str]:
        """Where WordNet files its commonest senses, as "animal" or "motion"."""
        names = (synset.lexname().partition(".")[2] for synset in self._synsets[:senses])
        # The topmost nouns have a file of their own, and those that head a file bear its name.
        return [self._term if name == "Tops" else name for name in names]

    def classes(self, senses: int) -> list[set[str]]:
        """For each of its commonest senses: its file, itself, and the synsets above it."""
        return [
            {
                synset.lexname(),
                synset.name(),
                *_ancestors(synset),
                *(h.name() for h in _heads(synset)),
            }
            for synset in self._synsets[:senses]
        ]

    @cached_property
    def _synsets(self) -> list[Synset]:
        return list(open_wordnet().synsets(self._term, self._part))

    @cached_property
    def _rarest_first(self) -> list[tuple[int, Synset]]:
        everyday = _EVERYDAY.get(self._term, []) if self._part == "n" else []
        ranked = [*((0, open_wordnet().synset(n)) for n in everyday), *enumerate(self._synsets)]
        if self._synsets[0].lexname() in _THINGS and self._term not in ("male", "female"):
            # Calling a man a dog is a figure of speech.
            ranked = [sense for sense in ranked if sense[1].lexname() != "noun.person"]
        return ranked[::-1]

    def _best_ranks(self, names: Callable[[Synset], Iterable[str]]) -> dict[str, int]:
        return {name: rank for rank, synset in self._rarest_first for name in names(synset)}


@lru_cache(maxsize=CACHED_TERMS)
def look_up(term: str, part_of_speech: str) -> Entry | None:
    """`term` has underscores for spaces, and may be inflected. The parts are n, v, a and r."""
    spellings = [term, term.replace("_", "-")]
    if part_of_speech == "n" and len(term) > 5:
        spellings.append(f"{term}s")  # lemmatisers cut "clothes" to "clothe"
    for spelling in spellings:
        if open_wordnet().morphy(spelling.lower(), part_of_speech):
            return Entry(spelling, part_of_speech)
    return None


@lru_cache(maxsize=CACHED_TERMS)
def _ancestors(synset: Synset) -> dict[str, int]:
    """Every synset above this one, with its distance."""
    distances: dict[str, int] = {}
    level, distance = [synset], 0
    while level:
        distance += 1
        level = [parent for child in level for parent in _parents(child)]
        level = [parent for parent in level if parent.name() not in distances]
        distances.update((parent.name(), distance) for parent in level)
    return distances


@lru_cache(maxsize=CACHED_TERMS)
def _parents(synset: Synset) -> list[Synset]:
    return [*synset.hypernyms(), *synset.instance_hypernyms()]


def _regions(synset: Synset) -> list[str]:
    """Lyon is in France."""
    if synset.lexname() != PLACES or not synset.instance_hypernyms():
        return []
    return [region.name() for region in synset.closure(lambda place: place.part_holonyms())]


def _heads(synset: Synset) -> list[Synset]:
    """What a satellite adjective is a way of being: "stale", for "rotten"."""
    return list(synset.similar_tos()) if synset.pos() == "s" else []


def _genus(definition: str) -> list[str]:
    """The first phrase of a definition, which names the kind: "dish on which food is served"."""
    words = re.findall(r"[a-z-]+|[;,]", re.sub(r"\(.*?\)", "", definition.lower()))
    if words[:1] == ["the"] and words[2:3] == ["of"]:
        return []  # a relation and not a kind: "the father of your father" is not your father
    return list(takewhile(lambda word: word not in _PHRASE_ENDS, words[:6]))


def may_name_a_colour(word: str) -> bool:
    """Whether any sense of a word is a colour, however rare."""
    entry = look_up(word, "n")
    return bool(entry and "color.n.01" in entry.ancestors)


def names_a_person(noun: str) -> bool:
    """Whether its commonest sense does."""
    entry = look_up(noun, "n")
    return bool(entry and entry.ancestors.get("person.n.01") == 0)
