"""Noun phrases that stand for one individual."""

from __future__ import annotations

from functools import lru_cache

from nnl_allennlp.logic.first_order.formulas import (
    Formula,
    Term,
    parts_of,
    substitute,
)
from nnl_allennlp.proving.chaining.reading import nouns
from nnl_allennlp.proving.chaining.reading.notes import (
    COMMON,
    GRANTED,
    IT,
    PLURAL,
    Note,
    noted,
    peel,
    said_of,
)
from nnl_allennlp.proving.chaining.reading.phrase import NounPhrase
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    CLASSES,
    is_known,
)
from nnl_allennlp.proving.chaining.reading.words import (
    Verbhood,
    Words,
    forms,
    text_of,
)

GAP = "?gap"  # the missing object in "that Ann owns"
_CASES = {"him": "he", "her": "she", "them": "they", "me": "i", "us": "we"}


def _individual(term: Term, is_plural: bool | None, *notes: Note) -> NounPhrase:
    return NounPhrase("individual", lambda scope: noted(scope(term), *notes), is_plural, (term,))


@lru_cache(maxsize=4096)
def individual(words: Words) -> NounPhrase | None:
    """A pronoun, a name or a definite description."""
    if not words:
        return None
    first = words[0].form
    if len(words) == 1 and (words[0].is_function or first == GAP):
        case = _CASES.get(first, first)
        if first in CLASSES["pronoun"] | CLASSES["speaker"]:
            term = f"?{case}" if first in CLASSES["pronoun"] else case
            return _individual(term, case not in ("he", "she", "it"))
        reflexive = IT if first in CLASSES["reflexive"] else None
        return _individual(reflexive or GAP, None) if reflexive or first == GAP else None
    if name := nouns.name_of(words):
        is_common = not words[0].place and words[0].tag != "NNP" and is_known(name.lower())
        may_be_plural = None if name.endswith("s") else False
        return _individual(name, may_be_plural, *[(COMMON, name)] * is_common)
    return _description(words)


def _description(words: Words) -> NounPhrase | None:
    """It is known by its words, and "the son of Ann" by those of "Ann's son"."""
    first = words[0].form
    is_pointed = first in ("this", "that") and words[-1].form in ("here", "there")
    noun = definite_noun(words[:-1] if is_pointed else words)
    if noun is None or any(word.form in ("and", "or") for word in words):
        return None
    bare, notes = peel(noun)
    if any(part[0] == "all" for part in parts_of(bare)):  # "the owner of every car" is no one man
        return None
    term = text_of(words)
    if first == "the" and "of" in forms(words):
        cut = forms(words).index("of")
        owner = nouns.name_of(words[cut + 1 :])
        term = f"{owner}'s {text_of(words[1:cut])}" if owner else term
    elif "'s" in forms(words) and first != "the":
        term = words[0].text + term[len(words[0].text) :]
    is_plural = nouns.is_plural(words[nouns.head_length(words) - 1])
    notes += [(GRANTED, said_of(bare, term)), *[(PLURAL, term)] * is_plural]
    return _individual(term, is_plural or None, *notes)


def definite_noun(words: Words, tense: str = "present") -> Formula | None:
    """The noun of "the friends of Ann", "Ann's friends" or "my friends"."""
    cuts = [cut for cut in range(1, nouns.head_length(words) - 1) if words[cut].form == "'s"]
    if cuts:
        owner, owned = individual(words[: cuts[-1]]), nouns.owned(words[cuts[-1] + 1 :], GAP, tense)
        return owner and owned and owner.apply(lambda term: substitute(owned, {GAP: term}))
    if len(words) < 2 or words[0].form not in CLASSES["definite"]:
        return None
    if owner_term := {"my": "i", "your": "you", "our": "we"}.get(words[0].form):
        return nouns.owned(words[1:], owner_term, tense)
    return nouns.noun(words[1:], tense)


def stuff(words: Words) -> NounPhrase | None:
    """A subject such as "cold water", which is treated as a name."""
    if len(words) == 1 and words[0].text.isdigit():
        return _individual(words[0].text, False)
    key = nouns.compound(words)
    if key is None or words[-1].tag != "NN" or nouns.is_plural(words[-1]) or "," in forms(words):
        return None
    if any(word.verbhood >= Verbhood.LIKELY or word.is_capital and word.place for word in words):
        return None
    return _individual(key.capitalize(), False, (COMMON, key.capitalize()))
