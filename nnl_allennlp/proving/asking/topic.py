"""Whether two sentences are about the same thing, without which they cannot contradict."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from nnl_allennlp.language.knowledge.wordnet import PARTS_OF_SPEECH, link
from nnl_allennlp.language.knowledge.wordnet_entries import CACHED_TERMS, look_up
from nnl_allennlp.language.parsing.clauses import determiners_of, own_subject, roots
from nnl_allennlp.language.parsing.syntax import Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.relations import Relation

_COMMON_SENSES = 4
_ROOT_LETTERS = 4  # that "Britain" shares with "British", and "marry" with "marriage"
_OWNERS = {"my": "i", "your": "you", "his": "he", "her": "she", "our": "we", "their": "they"}


class Bond(IntEnum):
    """What ties two sentences together."""

    NONE = 0
    WEAK = 1  # a pronoun, a word that any sentence may have, or two words that WordNet links
    STRONG = 2  # a content word
    CLOSE = 3  # most of the hypothesis's content words


class _Senses(NamedTuple):
    own: frozenset[str]
    near: frozenset[str]  # with their opposites and likes


def bond_between(premise: MarkedSentence, hypothesis: MarkedSentence) -> Bond:
    if _have_other_subjects(premise, hypothesis):
        return Bond.NONE
    ours, theirs = (set(stems_of(side)) - {""} for side in (premise, hypothesis))
    if shared := ours & theirs:
        return Bond.CLOSE if len(shared) > max(1, len(theirs) / 2) else Bond.STRONG
    if _light_words(premise) & _light_words(hypothesis):
        return Bond.WEAK
    senses = product(_senses_in(premise), _senses_in(hypothesis))
    return Bond(any(a.own & b.near or a.near & b.own for a, b in senses))


def stems_of(marked: MarkedSentence) -> list[str]:
    """For each token its stem, or nothing if it is no content word."""
    return list(map(_stem, marked.words, marked.sentence.lemmas))


@lru_cache(maxsize=CACHED_TERMS)
def _stem(word: str, lemma: str) -> str:
    stemmer, stop_words = _english()
    is_content = any(map(str.isalnum, word)) and stop_words.isdisjoint((word.lower(), lemma))
    return stemmer.stem(lemma) if is_content else ""


@cache
def _english() -> tuple[Any, set[str]]:
    from nltk.stem.porter import PorterStemmer
    from spacy.lang.en.stop_words import STOP_WORDS

    return PorterStemmer(), STOP_WORDS


def _have_other_subjects(premise: MarkedSentence, hypothesis: MarkedSentence) -> bool:
    """Whether each may speak of its own thing: Ann and Bob, the cat and the dog, a man and a man."""
    found = [_subject(side) for side in (premise, hypothesis)]
    if not (found[0] and found[1]):
        return False
    (ours, old), (theirs, new) = found[0], found[1]
    sides = (premise, old, hypothesis), (hypothesis, new, premise)
    denies = any(s.signature.polarity == "down" for side, *_ in sides for s in side.scopes)
    if not denies and _is_indefinite(ours, old) and _is_indefinite(theirs, new):
        return True
    for side, noun, other in sides:
        stems, syntax = stems_of(side), syntax_of(side.sentence)
        if {stems[t] for t in syntax.subtree(noun)} & set(stems_of(other)) - {""}:
            return False
    if ours.tags[old].startswith("NNP") and theirs.tags[new].startswith("NNP"):
        return True
    known = link(ours.lemmas[old], theirs.lemmas[new], "n")
    return bool(known and known.relation is Relation.ALTERNATION)


def _subject(marked: MarkedSentence) -> tuple[Syntax, int] | None:
    syntax = syntax_of(marked.sentence)
    noun = own_subject(syntax, roots(syntax)[0])
    return (syntax, noun) if noun is not None and syntax.tags[noun].startswith("NN") else None


def _is_indefinite(syntax: Syntax, noun: int) -> bool:
    return not determiners_of(syntax, noun).isdisjoint(("a", "an", "some", "several"))


def _light_words(marked: MarkedSentence) -> set[str]:
    sentence = marked.sentence
    return {
        _OWNERS.get(lemma, lemma)[:_ROOT_LETTERS]
        for lemma, tag, dep in zip(sentence.lemmas, sentence.tags, sentence.deps, strict=True)
        if tag[:2] in (*PARTS_OF_SPEECH, "PR", "CD")
        and dep not in ("aux", "auxpass", "neg")
        and lemma not in ("be", "have")
    }


def _senses_in(marked: MarkedSentence) -> Iterator[_Senses]:
    sentence = marked.sentence
    for stem, lemma, tag in zip(stems_of(marked), sentence.lemmas, sentence.tags, strict=True):
        part = PARTS_OF_SPEECH.get(tag[:2])
        if stem and part and (entry := look_up(lemma, part)):
            own, *others = (
                frozenset(name for name, rank in table.items() if rank < _COMMON_SENSES)
                for table in (entry.senses, entry.opposites, entry.similar)
            )
            yield _Senses(own, own.union(*others))
