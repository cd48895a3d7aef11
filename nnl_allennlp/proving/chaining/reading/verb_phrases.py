"""Verb phrases, as formulas about their subject."""

from __future__ import annotations

from functools import lru_cache

from nnl_allennlp.logic.first_order.formulas import Formula, conjoin, holds, negate, substitute
from nnl_allennlp.proving.chaining.reading import (
    arguments,
    comparisons,
    complements,
    noun_phrases,
)
from nnl_allennlp.proving.chaining.reading.coordination import coordinated
from nnl_allennlp.proving.chaining.reading.notes import (
    FORM,
    IT,
    REPEATED,
    ROUGH,
    WIDE,
    doubted,
    has_note,
    noted,
)
from nnl_allennlp.proving.chaining.reading.verbs import (
    DENIALS,
    FLOATING,
    Verb,
    has_s,
    is_adverb,
    is_participle,
    verb_at,
)
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    BE,
    CLASSES,
    HAVE,
    PREPOSITIONS,
    verb_base,
)
from nnl_allennlp.proving.chaining.reading.words import Verbhood, Word, Words, forms


@lru_cache(maxsize=4096)
def verb_phrase(words: Words, is_plural: bool | None) -> Formula | None:
    opening = words[bool(words) and words[0].form in ("either", "neither", "both") :]

    def read(part: Words, is_last: bool) -> Formula | None:
        verb = next((word for word in part if not is_adverb(word)), None)
        if verb is None or part[0] is not opening[0] and not _starts_afresh(verb, opening):
            return None
        found = _single(part, is_plural)
        return None if found and has_note(found, ROUGH) and not is_last else found

    several = coordinated(words, read)
    return several.join(several.parts) if several else _single(words, is_plural)


def _starts_afresh(verb: Word, whole: Words) -> bool:
    """In "sings and dances" the second verb stands alone. In "can sing and dance" it does not."""
    first = whole[0]
    if verb.verbhood is Verbhood.AUXILIARY and verb.form != "have":
        return True
    if first.verbhood is not Verbhood.AUXILIARY:
        is_verb = verb.verbhood >= Verbhood.LIKELY or bool(verb.verbhood) and verb is whole[-1]
        return is_verb and not is_adverb(first)  # "never jogs or naps"
    if verb.verbhood < Verbhood.LIKELY:
        return False
    is_base = verb_base(verb.form) == verb.form
    if has_s(verb) or first.form in BE:
        return has_s(verb) or is_base or verb.tag == "VBD" and not is_participle(whole[1])
    if first.form in HAVE:
        return is_base or not is_participle(whole[1])
    return not is_base or "but" in forms(whole) and first.form == "do"


def _opaque(*words: str) -> Formula:
    predicate = " ".join(words)
    return noted(holds(predicate, IT), (ROUGH, predicate), (WIDE, True))


def _single(words: Words, is_plural: bool | None) -> Formula | None:
    verb = verb_at(words, is_plural)
    if verb is None:
        return None
    said = forms(verb.adverbs)
    if "not" in said[:-1] and said[-1] in ("necessarily", *FLOATING):
        return None
    adverbs = tuple(word for word in verb.adverbs if word.form not in CLASSES["idle"] | FLOATING)
    denial = adverbs[0].form if adverbs and adverbs[0].form in DENIALS else ""
    adverbs = adverbs[bool(denial) :]
    formula = None if DENIALS & set(forms(adverbs)) else _affirmed(verb, adverbs)
    if formula is None:
        return None
    formula = noted(formula, *[(FORM, (verb.base, verb.past))] * bool(verb.past))
    if not denial:
        return formula
    if verb.tense in CLASSES["narrow modal"]:
        # "Must not stay" says more than that one need not stay, and "might not" says less.
        own = _opaque(verb.tense, denial, verb.base, *(w.key for w in (*adverbs, *verb.rest)))
        return own if verb.tense in ("may", "might") else conjoin(own, negate(formula))
    doubt = "The negation is taken to cover all that follows it." * has_note(formula, WIDE)
    return doubted(negate(formula), doubt)


def _affirmed(verb: Verb, adverbs: Words) -> Formula | None:
    if not verb.base or verb.base == "be" and not verb.rest:
        return None if adverbs else holds(REPEATED, IT)
    frame, rest = f"{verb.tense} {verb.base}", verb.rest
    if not adverbs and forms(rest[:1]) == ["only"] and PREPOSITIONS & set(forms(rest[1:2])):
        adverbs, rest = rest[:1], rest[1:]
    if forms(adverbs) == ["only"] and rest:  # "has only seen Rome" is "has seen only Rome"
        start = rest[0].form in PREPOSITIONS
        rest = (*rest[:start], *adverbs, *rest[start:])
        is_read = noun_phrases.noun_phrase(rest[start:])
        return arguments.with_arguments(frame, rest) if is_read else None
    if adverbs:
        return _opaque(frame, *(word.key for word in (*rest, *adverbs)))
    if verb.base == "be":
        return _passive(verb) or complements.complement(verb.tense, rest)
    return comparisons.comparison(frame, rest) or arguments.with_arguments(frame, rest)


def _passive(verb: Verb) -> Formula | None:
    """ "Is chased by the dog" is what the dog does to it."""
    if len(verb.rest) < 3 or verb.rest[1].form != "by" or not is_participle(verb.rest[0]):
        return None
    agent, base = noun_phrases.noun_phrase(verb.rest[2:]), verb_base(verb.rest[0].form)
    if not agent or not agent.terms or base in CLASSES["seeking"] and not agent.is_named:
        return None
    active = holds(f"{verb.tense} {base} _", "?agent", IT)
    return agent.apply(lambda term: substitute(active, {"?agent": term}))
