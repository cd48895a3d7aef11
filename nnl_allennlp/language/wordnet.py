"""What WordNet says of two terms."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from nnl_allennlp.language.resources import open_wordnet
from nnl_allennlp.language.tables import read_table
from nnl_allennlp.logic.relations import Relation

Synset = Any  # NLTK has no type stubs

_CACHED_TERMS = 50_000
_DEFINED_SENSES = 4
_NARROW_KIND = 35  # direct hyponyms
_PHRASE_ENDS = frozenset(
    re.findall(r"\S+", "; of in on at by to for from with that which who where whose used as than")
)
_PLACES = "noun.location"
_SEXES = ("male.n.02", "female.n.02")
_THINGS = ("noun.animal", "noun.artifact", "noun.plant", "noun.food")
# Kinds in these files exclude their siblings; roles, acts and ideas overlap theirs.
_DISJOINT_KINDS = (*_THINGS, "noun.body", "noun.time", _PLACES, "noun.substance")
_EVERYDAY: dict[str, list[str]] = defaultdict(list)
for _row in read_table("everyday_names"):
    _EVERYDAY[_row["word"]].append(_row["sense"])


class Link(NamedTuple):
    """A relation between some sense of each term. Rank 0 is a term's commonest sense."""

    relation: Relation
    kind: str
    rank: int


class Entry(NamedTuple):
    """Each maps a synset's name to the best rank among the senses that lead to it."""

    senses: dict[str, int]
    ancestors: dict[str, int]
    opposites: dict[str, int]
    similar: dict[str, int]
    defined_by: dict[str, int]  # not synsets but words: those that open its definitions
    kinds: dict[str, int]  # the near ancestors of its commonest sense, by distance
    is_broad: bool  # "flower" is filed apart from "rose", yet overlaps it


def _name(synset: Synset) -> str:
    return str(synset.name())


@lru_cache(maxsize=_CACHED_TERMS)
def _ancestors(synset: Synset) -> dict[str, int]:
    """Every synset above this one, with its distance."""
    distances: dict[str, int] = {}
    level, distance = [synset], 0
    while level:
        distance += 1
        level = [parent for child in level for parent in _parents(child)]
        level = [parent for parent in level if _name(parent) not in distances]
        distances.update((_name(parent), distance) for parent in level)
    return distances


@lru_cache(maxsize=_CACHED_TERMS)
def _parents(synset: Synset) -> list[Synset]:
    return [*synset.hypernyms(), *synset.instance_hypernyms()]


@lru_cache(maxsize=_CACHED_TERMS)
def look_up(term: str, part_of_speech: str) -> Entry | None:
    """`term` has underscores for spaces, and may be inflected. The parts are n, v, a and r."""
    wordnet = open_wordnet()
    synsets = wordnet.synsets(term, part_of_speech)
    synsets = synsets or wordnet.synsets(term.replace("_", "-"), part_of_speech)
    if not synsets and part_of_speech == "n" and len(term) > 5:
        term += "s"  # lemmatisers cut "clothes" to "clothe"
        synsets = wordnet.synsets(term, "n")
    if not synsets:
        return None
    ranked = list(enumerate(synsets))
    if part_of_speech == "n":
        ranked = [(0, wordnet.synset(name)) for name in _EVERYDAY.get(term, ())] + ranked
    is_thing = synsets[0].lexname() in _THINGS and term not in ("male", "female")
    entry = Entry({}, {}, {}, {}, {}, {}, len(synsets[0].hyponyms()) > _NARROW_KIND)
    for rank, synset in reversed(ranked):
        if is_thing and synset.lexname() == "noun.person":
            continue  # calling a man a dog is a figure of speech
        entry.senses[_name(synset)] = rank
        entry.ancestors.update(dict.fromkeys(_ancestors(synset), rank))
        if synset.lexname() == _PLACES and synset.instance_hypernyms():
            regions = synset.closure(lambda place: place.part_holonyms())  # Lyon is in France
            entry.ancestors.update((_name(region), rank) for region in regions)
        if rank < _DEFINED_SENSES:
            entry.defined_by.update(dict.fromkeys(_genus(synset.definition()), rank))
        heads = synset.similar_tos() if synset.pos() == "s" else []  # "rotten" is a way of "stale"
        entry.similar.update((_name(head), rank) for head in heads)
        for sense in (*heads, synset):
            antonyms = (other for lemma in sense.lemmas() for other in lemma.antonyms())
            distance = rank + (sense is not synset)
            entry.opposites.update((_name(other.synset()), distance) for other in antonyms)
    if synsets[0].lexname() in _DISJOINT_KINDS:
        entry.kinds.update(_ancestors(synsets[0]))
    return entry


def _genus(definition: str) -> list[str]:
    """The first phrase of a definition, which names the kind: "dish on which food is served"."""
    words = re.findall(r"[a-z-]+|[;,]", re.sub(r"\(.*?\)", "", definition.lower()))
    return list(takewhile(lambda word: word not in _PHRASE_ENDS, words[:6]))


def _is_colour(word: str) -> bool:
    entry = look_up(word, "n")
    return bool(entry and entry.ancestors.get("color.n.01", 9) <= 1)


def _sex(entry: Entry) -> str | None:
    return next((sex for sex in _SEXES if entry.ancestors.get(sex) == 0), None)


def _rank(targets: dict[str, int], senses: dict[str, int]) -> int | None:
    """How rare the commonest pair of senses is that links two terms; the first term counts most."""
    ranks = [2 * targets[name] + rank for name, rank in senses.items() if name in targets]
    return min(ranks, default=None)


@lru_cache(maxsize=4 * _CACHED_TERMS)
def link(left: str, right: str, part_of_speech: str) -> Link | None:
    """The relation that holds between the commonest related senses."""
    first, second = look_up(left, part_of_speech), look_up(right, part_of_speech)
    if not first or not second:
        return None
    shared = [r + second.senses[name] for name, r in first.senses.items() if name in second.senses]
    found = [
        Link(relation, kind, rank)
        for relation, kind, rank in (
            (Relation.EQUIVALENCE, "synonym", min(shared, default=None)),
            (Relation.FORWARD_ENTAILMENT, "hypernym", _rank(first.ancestors, second.senses)),
            (Relation.REVERSE_ENTAILMENT, "hyponym", _rank(second.ancestors, first.senses)),
            (Relation.ALTERNATION, "antonym", _rank(first.opposites, second.senses)),
            (Relation.ALTERNATION, "antonym", _rank(second.opposites, first.senses)),
            (Relation.FORWARD_ENTAILMENT, "similar", _rank(first.similar, second.senses)),
            (Relation.REVERSE_ENTAILMENT, "similar", _rank(second.similar, first.senses)),
        )
        if rank is not None
    ]
    if part_of_speech == "a" and _is_colour(left) and _is_colour(right):
        shade = link(left, right, "n")
        return shade if shade and shade.rank <= 2 else Link(Relation.ALTERNATION, "co-hyponym", 0)
    if found:
        return min(found, key=lambda candidate: candidate.rank)
    for relation, entry, word in (
        (Relation.FORWARD_ENTAILMENT, first, right),
        (Relation.REVERSE_ENTAILMENT, second, left),
    ):
        if word in entry.defined_by:
            return Link(relation, "definition", entry.defined_by[word])
    if {_sex(first), _sex(second)} == set(_SEXES):
        return Link(Relation.ALTERNATION, "antonym", 0)
    if all("vertebrate.n.01" in entry.kinds for entry in (first, second)):
        return Link(Relation.ALTERNATION, "co-hyponym", 4)  # species are apart, however distant
    paths = [
        near + second.kinds[name] for name, near in first.kinds.items() if name in second.kinds
    ]
    if paths and min(paths) <= 5 and not first.is_broad and not second.is_broad:
        return Link(Relation.ALTERNATION, "co-hyponym", min(paths) - 2)
    return None


def is_idiom(compound: str, noun: str) -> bool:
    """Whether a compound is not what its head is: a sea lion is no lion, New York is not York."""
    entry, senses = look_up(noun, "n"), open_wordnet().synsets(compound, "n")
    is_place = bool(senses and senses[0].instance_hypernyms()) and senses[0].lexname() == _PLACES
    if not entry or not (is_place or "animal.n.01" in entry.kinds):
        return False
    found = link(compound, noun, "n")
    if found and found.kind != "co-hyponym" and found.rank <= 3:
        return False
    return not any(noun in sense.definition() for sense in senses)


def base_of_past(form: str) -> str:
    """The verb that a past form belongs to: "bite" for "bit", "see" for "saw"."""
    bases = open_wordnet()._morphy(form, "v")  # `morphy` would stop at the verb "to saw"
    return str(bases[-1]) if bases else form
