"""What WordNet says of two terms."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

from nnl_allennlp.language.resources import open_wordnet
from nnl_allennlp.language.tables import read_table
from nnl_allennlp.logic.relations import Relation

Synset = Any  # NLTK has no type stubs

_CACHED_TERMS = 50_000
_SEXES = ("male.n.02", "female.n.02")
_THINGS = ("noun.animal", "noun.artifact", "noun.plant", "noun.food")
# Kinds in these files exclude their siblings; roles, acts and ideas overlap theirs.
_DISJOINT_KINDS = (*_THINGS, "noun.body", "noun.time", "noun.location", "noun.substance")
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
    kinds: dict[str, int]  # the near ancestors of its commonest sense, by distance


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
        synsets = wordnet.synsets(f"{term}s", "n")  # lemmatisers cut "arbutus" to "arbutu"
    if not synsets:
        return None
    ranked = list(enumerate(synsets))
    if part_of_speech == "n":
        ranked = [(0, wordnet.synset(name)) for name in _EVERYDAY.get(term, ())] + ranked
    is_thing = synsets[0].lexname() in _THINGS and term not in ("male", "female")
    entry = Entry({}, {}, {}, {}, {})
    for rank, synset in reversed(ranked):
        if is_thing and synset.lexname() == "noun.person":
            continue  # calling a man a dog is a figure of speech
        entry.senses[_name(synset)] = rank
        entry.ancestors.update(dict.fromkeys(_ancestors(synset), rank))
        if synset.lexname() == "noun.location" and synset.instance_hypernyms():
            regions = synset.closure(lambda place: place.part_holonyms())  # Lyon is in France
            entry.ancestors.update((_name(region), rank) for region in regions)
        for lemma in synset.lemmas():
            entry.opposites.update((_name(other.synset()), rank) for other in lemma.antonyms())
        if synset.pos() == "s":
            entry.similar.update((_name(head), rank) for head in synset.similar_tos())
    if synsets[0].lexname() in _DISJOINT_KINDS:
        entry.kinds.update(_ancestors(synsets[0]))
    return entry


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
            (Relation.FORWARD_ENTAILMENT, "similar", _rank(first.similar, second.senses)),
            (Relation.REVERSE_ENTAILMENT, "similar", _rank(second.similar, first.senses)),
        )
        if rank is not None
    ]
    if found:
        return min(found, key=lambda candidate: candidate.rank)
    if {_sex(first), _sex(second)} == set(_SEXES):
        return Link(Relation.ALTERNATION, "antonym", 0)
    # A specific kind and a general one are more often filed apart than really apart.
    paths = [
        near + second.kinds[name]
        for name, near in first.kinds.items()
        if name in second.kinds and abs(near - second.kinds[name]) <= 2
    ]
    if paths and min(paths) <= 6:
        return Link(Relation.ALTERNATION, "co-hyponym", min(paths) - 2)
    return None


def is_idiom(compound: str, noun: str) -> bool:
    """Whether a compound of an animal's name is something else, as a sea lion is no lion."""
    entry = look_up(noun, "n")
    if not entry or "animal.n.01" not in entry.kinds:
        return False
    found = link(compound, noun, "n")
    if found and found.kind != "co-hyponym" and found.rank <= 3:
        return False
    return not any(noun in sense.definition() for sense in open_wordnet().synsets(compound, "n"))
