"""The verb group at the start of a verb phrase: its tense, its main verb and its adverbs."""

from __future__ import annotations

from typing import NamedTuple

from nnl_allennlp.proving.chaining.reading.vocabulary import (
    BE,
    CLASSES,
    DO,
    HAVE,
    MODALS,
    bases,
    verb_base,
)
from nnl_allennlp.proving.chaining.reading.words import Verbhood, Word, Words, forms

FLOATING = {"all", "each", "both"}
DENIALS = {"not", "never"}

_OF_CLAUSES = CLASSES["idle"] | CLASSES["scoping"] | DENIALS


class Verb(NamedTuple):
    tense: str  # present, past or a modal
    base: str  # "" where it is left out, as in "Bob did too"
    adverbs: Words  # those before it, with "not"
    rest: Words
    past: str = ""  # its past form, where the text gives one


def is_adverb(word: Word) -> bool:
    is_listed = word.form in _OF_CLAUSES or word.form == "only"
    return is_listed or word.tag == "RB" and word.form.endswith("ly")


def has_s(word: Word) -> bool:
    return word.form.endswith("s") and verb_base(word.form) != word.form


def is_participle(word: Word) -> bool:
    is_past = verb_base(word.form) != word.form and not word.form.endswith(("s", "ing"))
    return word.form == "been" or not word.is_capital and (is_past or word.tag == "VBN")


def is_plural_verb(word: Word) -> bool:
    if word.verbhood is Verbhood.AUXILIARY:
        return word.form in ("are", "were", "do", "have")
    return verb_base(word.form) == word.form and word.form not in CLASSES["same in the past"]


def verb_at(words: Words, is_plural: bool | None) -> Verb | None:
    before, words = _adverbs(words)
    if not words or not words[0].verbhood or "not" in forms(before):
        return None
    first = words[0].form
    between, rest = _adverbs(words[1:])
    if first in BE:
        # Other adverbs belong to the complement: "is highly toxic", "is only 4 feet tall".
        kept = (word.form in _OF_CLAUSES | FLOATING for word in between)
        end = [*kept, False].index(False)
        return Verb(BE[first], "be", before + between[:end], words[1 + end :])
    adverbs = before + between
    if not rest and (first in MODALS or first in DO or first in HAVE):
        return Verb(DO.get(first, first), "", adverbs, ())
    if (first in MODALS or first in DO) and _is_base(rest[0]):
        return Verb(DO.get(first, first), rest[0].form, adverbs, rest[1:])
    if first in HAVE and is_participle(rest[0]) and not _opens_noun(rest):
        past = rest[0].form if rest[0].form.endswith("ed") else f"has {rest[0].form}"
        return Verb("past", verb_base(rest[0].form), adverbs, rest[1:], past)
    tense = "" if first in MODALS else _tense(words[0], is_plural)
    if tense == "past":
        return Verb(tense, verb_base(first), before, words[1:], first)
    return (
        Verb(tense, verb_base(first) if has_s(words[0]) else first, before, words[1:])
        if tense
        else None
    )


def _adverbs(words: Words) -> tuple[Words, Words]:
    """The adverbs that open the words, and the rest. The "slowly" that ends a clause is rest."""
    end = [*(is_adverb(word) or word.form in FLOATING for word in words), False].index(False)
    if end == len(words):
        end = int(forms(words) == ["not"])
    return words[:end], words[end:]


def _opens_noun(words: Words) -> bool:
    """ "has limited funds"."""
    return len(words) > 1 and words[0].tag == "JJ" and words[1].tag in ("NN", "NNS")


def _is_base(word: Word) -> bool:
    if word.is_capital or word.is_function:
        return word.text in ("be", "do", "have")
    known = bases(word.form, "v")
    return word.form in known or bool(word.verbhood) and not known


def _tense(word: Word, is_plural: bool | None) -> str:
    """The tense of a main verb, or "" if it does not agree with its subject."""
    is_inflected = verb_base(word.form) != word.form
    if has_s(word):
        return "" if is_plural else "present"
    if is_inflected and word.form.endswith("ing"):
        return ""
    may_be_past = is_inflected or word.form in CLASSES["same in the past"]
    may_be_base = word.form in bases(word.form, "v") and is_plural is not False
    if may_be_past and (not may_be_base or word.tag in ("VBD", "VBN")):
        return "past"
    return "" if is_plural is False else "present"
