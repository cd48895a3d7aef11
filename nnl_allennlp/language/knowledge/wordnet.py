"""What WordNet says of two terms."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import NamedTuple

from nnl_allennlp.language.knowledge.wordnet_entries import CACHED_TERMS, PLACES, Entry, look_up
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.language.text.stems import stem
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation

PARTS_OF_SPEECH = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}  # by the start of a Penn tag

_PARTITIONED = ("vertebrate.n.01", "vehicle.n.01")  # their kinds are apart, however distant
_SEXES = ("male.n.02", "female.n.02")
_PLACE_SENSES = 3
_YOUNG = frozenset({"boy", "girl", "lady", "child", "people"})
_END_OF_THE_GENUS = re.compile(r";|\b(?:like|resembl|similar|substitute|imitat|shape)")
_SEXED = re.compile("(?P<role>.*?)(?P<sex>woman|man)")


class Link(NamedTuple):
    """A relation between some sense of each term. Rank 0 is a term's commonest sense."""

    relation: Relation
    kind: str
    rank: int


def _is_colour(word: str) -> bool:
    entry = look_up(word, "n")
    return bool(entry and entry.ancestors.get("color.n.01", 9) <= 1)


def _sex(entry: Entry) -> str | None:
    return next((sex for sex in _SEXES if entry.ancestors.get(sex) == 0), None)


def _by_sex(left: str, right: str) -> Link | None:
    """WordNet files a policewoman under policeman, and neither under man or woman."""
    first, second = _SEXED.fullmatch(left), _SEXED.fullmatch(right)
    if not first or not second or left == right:
        return None
    roles = {first["role"], second["role"]} - {""}
    if len(roles) != 1 or not all(look_up(f"{min(roles)}{s}", "n") for s in ("man", "woman")):
        return None
    if first["sex"] != second["sex"]:
        return Link(Relation.ALTERNATION, "antonym", 0)
    if first["role"]:
        return Link(Relation.FORWARD_ENTAILMENT, "hypernym", 0)
    return Link(Relation.REVERSE_ENTAILMENT, "hyponym", 0)


def _rank(targets: dict[str, int], senses: dict[str, int]) -> int | None:
    """How rare the commonest pair of senses is that links two terms; the first term counts most."""
    ranks = [2 * targets[name] + rank for name, rank in senses.items() if name in targets]
    return min(ranks, default=None)


@lru_cache(maxsize=4 * CACHED_TERMS)
def link(left: str, right: str, part_of_speech: str) -> Link | None:
    """The relation that holds between the commonest related senses."""
    first, second = look_up(left, part_of_speech), look_up(right, part_of_speech)
    if not first or not second:
        return None
    if part_of_speech == "n" and (by_sex := _by_sex(left, right)):
        return by_sex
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
    if any(kind in first.kinds and kind in second.kinds for kind in _PARTITIONED):
        return Link(Relation.ALTERNATION, "co-hyponym", 4)
    paths = [
        near + second.kinds[name] for name, near in first.kinds.items() if name in second.kinds
    ]
    if paths and min(paths) <= 5 and not first.is_broad and not second.is_broad:
        return Link(Relation.ALTERNATION, "co-hyponym", min(paths) - 2)
    return None


def is_idiom(compound: str, noun: str) -> bool:
    """Whether a compound is not what its head is: a sea lion is no lion, New York is not York."""
    entry, senses = look_up(noun, "n"), open_wordnet().synsets(compound, "n")
    is_place = bool(senses and senses[0].instance_hypernyms()) and senses[0].lexname() == PLACES
    if not entry or not (is_place or "animal.n.01" in entry.kinds):
        return False
    found = link(compound, noun, "n")
    if found and found.kind != "co-hyponym" and found.rank <= 3:
        return False
    return not any(noun in sense.definition() for sense in senses)


def is_phrasal_idiom(verb: str, particle: str) -> bool:
    """Whether a particle gives its verb another meaning: to give up is not to give."""
    found = link(f"{verb}_{particle}", verb, "v")
    is_kind = found and found.kind in ("synonym", "hypernym", "definition")
    return bool(look_up(f"{verb}_{particle}", "v")) and not is_kind


@cache
def _phrases() -> frozenset[str]:
    names = open_wordnet().all_lemma_names()
    return frozenset(name for name in names if "_" in name)


def is_kind_of_its_head(modifier: str, noun: str) -> bool:
    """Whether WordNet lists the two words together, as a kind of the second: "police dog"."""
    term = f"{modifier}_{noun}"
    found = link(term, noun, "n") if term in _phrases() else None
    return bool(found and found.kind in ("hypernym", "synonym") and found.rank <= 1)


def is_set_phrase(term: str) -> bool:
    """Whether WordNet lists the words together, in a sense that is not theirs: "red_tape"."""
    if term not in _phrases():
        return False
    words, sense = term.split("_"), open_wordnet().synsets(term)[0]
    if sense.pos() != "n":
        return len(words) > 2 or sense.pos() == "v"
    is_literal = is_kind_of_its_head("_".join(words[:-1]), words[-1])
    what_it_is = _END_OF_THE_GENUS.split(sense.definition())[0]
    is_literal = is_literal or stem(words[-1]) in map(stem, what_it_is.split())
    return not is_literal and words[-1] not in word_class("general noun") | _YOUNG


def names_a_place(word: str) -> bool:
    """Whether it is the name of a place, or the adjective of one: "Rome", "Danish"."""
    senses = open_wordnet().synsets(word)[:_PLACE_SENSES]
    sources = [s.synset() for sense in senses for each in sense.lemmas() for s in each.pertainyms()]
    return any(
        sense.lexname() in (PLACES, "noun.object") and sense.instance_hypernyms()
        for sense in (*senses, *sources)
    )


@lru_cache(maxsize=CACHED_TERMS)
def is_common_word(word: str) -> bool:
    """Whether it is first of all a word in lower case, as "pride" is and "Bob" is not."""
    lemmas = open_wordnet().lemmas(open_wordnet().morphy(word) or word)
    is_a_name = word in word_class("first name") or names_a_place(word)
    return bool(lemmas) and lemmas[0].name().islower() and not is_a_name


@lru_cache(maxsize=CACHED_TERMS)
def adjective_of(adverb: str) -> str:
    """ "Truthful" for "truthfully", or nothing."""
    lemmas = open_wordnet().lemmas(adverb, "r")[:1]
    return next((str(source.name()) for lemma in lemmas for source in lemma.pertainyms()), "")


@lru_cache(maxsize=CACHED_TERMS)
def sense_taken(word: str, other: str, part_of_speech: str) -> str:
    """The definition under which a word is related to another, unless all its senses are."""
    senses, entry = open_wordnet().synsets(word, part_of_speech), look_up(other, part_of_speech)
    ours = look_up(word, part_of_speech)
    if not entry or not ours:
        return ""
    targets = entry.senses.keys() | entry.opposites.keys()
    related = [
        s
        for s, classes in zip(senses, ours.classes(len(senses)), strict=False)
        if classes & targets
    ]
    if not related or len(related) == len(senses):
        return ""
    return str(re.sub(r"\s*\(.*?\)", "", related[0].definition()).split(";")[0].strip())


def is_name(syntax: Syntax, token: int) -> bool:
    """A first word's capital tells the tagger nothing, so it may take "Ann" for a common noun."""
    tag = syntax.tags[token]
    return tag.startswith("NNP") or (token, tag) == (0, "NN") and not look_up(syntax.forms[0], "n")


def differ_in_degree(left: str, right: str) -> bool:
    """WordNet files "taller" under "tall"."""
    first, second = sorted((left, right), key=len)
    return first != second and second.endswith(("er", "est")) and second.startswith(first[:-1][:4])


def base_of_past(form: str) -> str:
    """The verb that a past form belongs to: "bite" for "bit", "see" for "saw"."""
    bases = open_wordnet()._morphy(form, "v")  # `morphy` would stop at the verb "to saw"
    return str(bases[-1]) if bases else form
