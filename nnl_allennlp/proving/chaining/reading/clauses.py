"""A subject with its verb phrase."""

from __future__ import annotations

from functools import lru_cache

from nnl_allennlp.logic.first_order.formulas import (
    TRUE,
    Formula,
    conjoin,
    free_variables,
    holds,
    negate,
    some,
    substitute,
)
from nnl_allennlp.proving.chaining.reading import (
    complements,
    individuals,
    noun_phrases,
    predication,
    verb_phrases,
)
from nnl_allennlp.proving.chaining.reading.notes import (
    ACTION,
    IT,
    ROUGH,
    SAME_PRONOUN,
    SUBJECT,
    UNION,
    doubted,
    has_note,
    noted,
    peel,
    said_of,
)
from nnl_allennlp.proving.chaining.reading.phrase import NounPhrase
from nnl_allennlp.proving.chaining.reading.verbs import is_adverb, is_plural_verb
from nnl_allennlp.proving.chaining.reading.vocabulary import AUXILIARIES, CLASSES
from nnl_allennlp.proving.chaining.reading.words import Word, Words, after, forms, text_of

_BEFORE_VERBS = ("either", "neither", "both", "all", "each")


def whole(words: Words) -> Formula:
    """A clause that is not taken apart. It matches the same words, and nothing else."""
    text = text_of(words)
    has_pronoun = any(w.form in CLASSES["pronoun"] | CLASSES["possessive"] for w in words)
    doubt = SAME_PRONOUN * has_pronoun
    return doubted(noted(holds(text), (ROUGH, text)), doubt)


@lru_cache(maxsize=4096)
def clause(words: Words) -> Formula | None:
    """Tries the likeliest verb first, and takes the first cut at which both halves are read."""
    words = _without_afterthought(words)
    said = forms(words)
    if len(words) > 2 and said[0] == "there" and said[1] in ("is", "are", "exist", "exists"):
        return _existential(words[2:])
    if len(words) > 2 and said[0] in ("so", "neither", "nor") and said[1] in AUXILIARIES:
        denial = [words[0].turned("not")] * (said[0] != "so")
        return clause((*words[2:], words[1], *denial))
    verbs = [number for number, word in enumerate(words) if number and word.verbhood]
    for position in sorted(verbs, key=lambda number: -words[number].verbhood):
        cut = position
        while cut > 1 and (is_adverb(words[cut - 1]) or said[cut - 1] in _BEFORE_VERBS):
            cut -= 1
        subject = _subject(words[:cut], words[position])
        action = subject and verb_phrases.verb_phrase(words[cut:], subject.is_plural)
        found = subject and action and predication.of(subject, action, words[:cut], words[cut:])
        if found:
            return found
    return None


def _without_afterthought(words: Words) -> Words:
    for cut in range(max(len(words) - 2, 2), len(words)):
        if after(words[cut:], "afterthought") == ():
            return words[: cut - (words[cut - 1].form == ",")]
    return words


def _subject(words: Words, verb: Word) -> NounPhrase | None:
    if words[-1].form == "," and "," in forms(words[:-1]):
        cut = forms(words).index(",")
        return _with_aside(words[:cut], words[cut + 1 : -1])
    is_one_word = len(words) == 1 and not words[0].is_function
    if is_one_word and is_plural_verb(verb):  # "Sheep are", whatever the tagger makes of it
        return noun_phrases.kind_of(words)
    subject = noun_phrases.noun_phrase(words, True)
    if subject and subject.kind in ("and", "bare") and verb.form in ("is", "was", "has", "does"):
        return individuals.individual(words)  # "Athens is" speaks of one
    return subject


def _with_aside(words: Words, aside: Words) -> NounPhrase | None:
    """ "Tom, who is a cat," and "Tom, a cat,"."""
    subject = individuals.individual(words)
    if subject is None or len(aside) < 2:
        return None
    if aside[0].form in CLASSES["relative"]:
        fact = verb_phrases.verb_phrase(aside[1:], subject.is_plural)
    else:
        fact = complements.complement("present", aside) if aside[0].form in ("a", "an") else None
    if fact is None:
        return None
    return subject._replace(
        apply=lambda scope: subject.apply(lambda term: conjoin(said_of(fact, term), scope(term)))
    )


def _existential(words: Words) -> Formula | None:
    is_denied = words[0].form == "not"
    phrase = noun_phrases.noun_phrase(words[is_denied:], True)
    if not phrase or phrase.is_named or phrase.kind in ("every", "only"):
        return None
    if phrase.kind == "bare" and phrase.noun:
        if has_note(phrase.noun, UNION):
            return None
        formula = some(phrase.terms[0], said_of(phrase.noun, phrase.terms[0]))
    else:
        formula = phrase.apply(lambda term: TRUE)
    return negate(formula) if is_denied else noted(formula, *((SUBJECT, t) for t in phrase.terms))


def with_gap(words: Words) -> Formula | None:
    """A clause that lacks its object: "Ann owns", in "the car that Ann owns"."""
    if not words or not words[-1].verbhood and words[-1].tag not in ("IN", "RP", "TO"):
        return None
    gap = individuals.GAP
    found = clause((*words, Word(gap, gap, "PRP", words[-1].place + 1)))
    if found is None:
        return None
    formula, notes = peel(found)
    kept = [note for note in notes if note[0] not in (SUBJECT, ACTION)]
    return noted(substitute(formula, {gap: IT}), *kept) if gap in free_variables(formula) else None
