"""Whether two sentences are about the same thing, without which they cannot contradict."""

from __future__ import annotations

from enum import IntEnum
from functools import cache, lru_cache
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
    FAINT = 1  # one names no subject, and so may speak of the other's: "Took forever."
    WEAK = 2  # a pronoun, a word that any sentence may have, or two words that WordNet links
    STRONG = 3  # a content word
    CLOSE = 4  # most of the hypothesis's content words


class _Senses(NamedTuple):
    own: frozenset[str]
    near: frozenset[str]  # with their opposites and likes


def bond_between(premise: MarkedSentence, hypothesis: MarkedSentence) -> Bond:
    if _have_other_subjects(premise, hypothesis):
        return Bond.NONE
    ours, theirs = (set(stems_of(side)) - {""} for side in (premise, hypothesis))
    if shared := ours & theirs:
        return Bond.CLOSE if len(shared) > max(1, len(theirs) / 2) else Bond.STRONG
    if _light_words(premise) & _light_words(hypothesis) or related_tokens(premise, hypothesis):
        return Bond.WEAK
    if _may_stand_for(premise, hypothesis):
        return Bond.WEAK
    return Bond.NONE if _subject(premise) and _subject(hypothesis) else Bond.FAINT


def related_tokens(premise: MarkedSentence, hypothesis: MarkedSentence) -> set[int]:
    """The premise's words that the hypothesis has too, or has a synonym or an opposite of."""
    wanted = {stem[:_ROOT_LETTERS] for stem in stems_of(hypothesis) if stem}
    theirs = _senses_in(hypothesis).values()
    shared = {t for t, stem in enumerate(stems_of(premise)) if stem[:_ROOT_LETTERS] in wanted}
    return shared | {
        token
        for token, ours in _senses_in(premise).items()
        if any(ours.own & other.near or ours.near & other.own for other in theirs)
    }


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
    """Whether each has its own subject: Ann and Bob, the cat and the dog, a man and a man."""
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


def _may_stand_for(premise: MarkedSentence, hypothesis: MarkedSentence) -> bool:
    """Whether evidence about "he" or "she" meets a claim about someone by name."""
    syntax, named = syntax_of(premise.sentence), _subject(hypothesis)
    subject = own_subject(syntax, roots(syntax)[0])
    is_pronoun = subject is not None and syntax.forms[subject] in ("he", "she")
    return is_pronoun and named is not None and named[0].tags[named[1]] == "NNP"


def _is_indefinite(syntax: Syntax, noun: int) -> bool:
    """A title is not, nor the subject of a definition: "A floppy is a disk"."""
    verb = syntax.heads[noun]
    is_defined = syntax.tags[verb] == "VBZ" and syntax.dependents(verb, "attr")
    if is_defined or syntax.tags[noun] == "NNP":
        return False
    return not determiners_of(syntax, noun).isdisjoint(("a", "an", "some", "several"))


def _light_words(marked: MarkedSentence) -> set[str]:
    sentence = marked.sentence
    return {
        _OWNERS.get(lemma, lemma)
        for lemma, tag, dep in zip(sentence.lemmas, sentence.tags, sentence.deps, strict=True)
        if tag[:2] in (*PARTS_OF_SPEECH, "PR", "CD")
        and dep not in ("aux", "auxpass", "neg")
        and lemma not in ("be", "have")
    }


def _senses_in(marked: MarkedSentence) -> dict[int, _Senses]:
    """For each content word that WordNet knows, its common senses."""
    sentence = marked.sentence
    return {
        token: _senses(sentence.lemmas[token], part)
        for token, stem in enumerate(stems_of(marked))
        if stem and (part := PARTS_OF_SPEECH.get(sentence.tags[token][:2]))
    }


@lru_cache(maxsize=CACHED_TERMS)
def _senses(lemma: str, part_of_speech: str) -> _Senses:
    entry = look_up(lemma, part_of_speech)
    tables = (entry.senses, entry.opposites, entry.similar) if entry else ({},)
    own, *others = (frozenset(s for s, rank in t.items() if rank < _COMMON_SENSES) for t in tables)
    return _Senses(own, own.union(*others))
