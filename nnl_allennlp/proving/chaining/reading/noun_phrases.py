"""Noun phrases with determiners, lists of them, and bare nouns."""

from __future__ import annotations

from functools import lru_cache

from nnl_allennlp.logic.first_order.formulas import (
    Formula,
    conjoin,
    disjoin,
    every,
    negate,
    some,
)
from nnl_allennlp.proving.chaining.reading import individuals, nouns
from nnl_allennlp.proving.chaining.reading.coordination import Coordination, coordinated
from nnl_allennlp.proving.chaining.reading.notes import (
    GRANTED,
    UNION,
    has_note,
    noted,
    peel,
    said_of,
)
from nnl_allennlp.proving.chaining.reading.phrase import NounPhrase, Scope
from nnl_allennlp.proving.chaining.reading.quantifiers import determiner_at
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    SEPARATORS,
    bases,
    is_known,
)
from nnl_allennlp.proving.chaining.reading.words import (
    Words,
    after,
    forms,
    text_of,
)


@lru_cache(maxsize=4096)
def noun_phrase(words: Words, is_subject: bool = False) -> NounPhrase | None:
    if not words:
        return None
    is_common = is_subject and not words[nouns.head_length(words) - 1].key[0].isupper()
    found = is_common and _bare_plural(words) or _single(words, is_subject)
    return found or _list(words, is_subject) or _only(words)


def _single(words: Words, is_subject: bool) -> NounPhrase | None:
    return (
        individuals.individual(words)
        or _quantified(words)
        or (individuals.stuff if is_subject else _mass)(words)
    )


def _list(words: Words, is_subject: bool) -> NounPhrase | None:
    def read(part: Words, is_last: bool) -> NounPhrase | None:
        if any(word.form in SEPARATORS for word in part):
            return None
        label = _first_part(words)
        if len(part) == 1 == len(part[0].text) == len(label[-1].text) and part[0] is not label[-1]:
            part = label[:-1] + part  # "type A or B"
        return _single(part, is_subject) or (_bare_plural(part) if is_subject else None)

    found: Coordination[NounPhrase] | None = coordinated(words, read)
    if not found:
        return None
    last = found.pieces[-1][0]
    is_complete = last.is_function or last.is_capital or determiner_at(found.pieces[-1])
    if not is_complete and (found.pieces[0][0].is_function or determiner_at(found.pieces[0])):
        return None  # in "no money or time" and "a former pilot and teacher" the words are shared
    is_named = all(part.kind == "individual" for part in found.parts)
    return NounPhrase(
        found.word,
        lambda scope: found.join([part.apply(scope) for part in found.parts]),
        found.word == "and" or None,
        tuple(part.terms[0] for part in found.parts) if is_named else (),
    )


def _first_part(words: Words) -> Words:
    start = words[0].form in ("either", "both", "neither")
    end = next(number for number, word in enumerate(words) if word.form in SEPARATORS)
    return words[start:end] or words


def _variable(words: Words) -> str:
    return f"?x{words[0].place}"


def _mass(words: Words) -> NounPhrase | None:
    """An object such as "tea" or "red cars", which becomes part of the predicate."""
    key = nouns.compound(words)
    if key is None or not (words[-1].tag.startswith("NN") or len(words[-1].text) == 1):
        return None
    phrase = key if len(words[-1].text) == 1 else text_of(words)
    return NounPhrase("bare", lambda scope: scope(("words", phrase, words)))


def _bare_plural(words: Words) -> NounPhrase | None:
    head = words[nouns.head_length(words) - 1]
    if words[0].form == "those" and len(words) > 2 and words[1].form == "who":
        words, head = (words[0].turned("people"), *words[1:]), words[0].turned("people")
    # "Contractors" is a plural whatever the tagger says, but "Jones" and "Williams" are names.
    is_common = not head.place and is_known(head.form) and head.form not in bases(head.form, "n")
    return kind_of(words) if nouns.is_plural(head) and (head.tag != "NNP" or is_common) else None


def kind_of(words: Words) -> NounPhrase | None:
    """A plural noun with no determiner."""
    noun = nouns.noun(words)
    if noun is None:
        return None
    variable = _variable(words)
    restriction = said_of(noun, variable)
    return NounPhrase(
        "bare", lambda scope: every(variable, restriction, scope(variable)), True, (variable,), noun
    )


def _quantified(words: Words) -> NounPhrase | None:
    determiner = determiner_at(words)
    if not determiner or not determiner.rest:
        return None
    rest, excepted = determiner.rest, None
    if determiner.kind in ("every", "no"):
        rest, excepted = _exception(rest)
    noun = individuals.definite_noun(rest[1:]) if rest[0].form == "of" else nouns.noun(rest)
    is_owned = nouns.name_of(rest[: forms(rest).index("'s")]) if "'s" in forms(rest) else None
    if noun is None and (is_owned or words[0].form in ("all", "both")):
        noun = individuals.definite_noun(rest)  # "all the cats", "all Ann's cats"
    if noun is None or has_note(noun, UNION) and determiner.kind not in ("every", "no"):
        return None
    variable = _variable(words)
    restriction = said_of(noun, variable)

    def apply(scope: Scope) -> Formula:
        if excepted is None:
            return determiner.apply(variable, restriction, scope(variable))
        is_excepted = _among(excepted, variable)
        others = conjoin(restriction, negate(is_excepted))
        opposite = negate if determiner.kind == "every" else conjoin
        formula = conjoin(
            determiner.apply(variable, others, scope(variable)),
            excepted.apply(lambda term: opposite(scope(term))),
        )
        return noted(formula, (GRANTED, peel(some(variable, restriction, is_excepted))[0]))

    is_plural: bool | None = nouns.is_plural(rest[nouns.head_length(rest) - 1]) or None
    if words[0].form in ("every", "each", "a", "an", "one") and determiner.kind != "many":
        is_plural = False if len(determiner.rest) == len(words) - 1 else None
    elif rest[0].form == "of":
        is_plural = None
    return NounPhrase(determiner.kind, apply, is_plural, (variable,), None if excepted else noun)


def _exception(words: Words) -> tuple[Words, NounPhrase | None]:
    for cut in range(1, len(words)):
        rest = after(words[cut:], "except")
        found = noun_phrase(rest, True) if rest else None
        if found and (found.is_named and found.kind != "or" or found.kind == "bare"):
            return words[:cut], found
    return words, None


def _among(group: NounPhrase, variable: str) -> Formula:
    if group.noun:
        return said_of(group.noun, variable)
    return disjoin(*(("same", variable, term) for term in group.terms))


def _only(words: Words) -> NounPhrase | None:
    rest = after(words, "only")
    group = noun_phrase(rest, True) if rest else None
    if not group or group.kind not in ("individual", "and", "bare") or not group.terms:
        return None
    variable = _variable(words)

    def apply(scope: Scope) -> Formula:
        no_others = every(variable, scope(variable), _among(group, variable))
        return no_others if group.noun else conjoin(group.apply(scope), no_others)

    return NounPhrase("only", apply, group.is_plural)
