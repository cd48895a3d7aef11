"""What follows a noun and narrows it: "that Ann owns", "taller than Bob", "in Rome"."""

from __future__ import annotations

from nnl_allennlp.logic.first_order.formulas import Formula, conjoin
from nnl_allennlp.proving.chaining.reading import (
    arguments,
    clauses,
    comparisons,
    individuals,
    verb_phrases,
)
from nnl_allennlp.proving.chaining.reading.notes import (
    ROUGH,
    has_note,
    repeats,
)
from nnl_allennlp.proving.chaining.reading.nouns import compound, name_of
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    CLASSES,
    PREPOSITIONS,
)
from nnl_allennlp.proving.chaining.reading.words import (
    Verbhood,
    Words,
    forms,
    text_of,
)

_DENYING = frozenset(["no", "none", "neither", "nobody", "nothing"])


def modifier(head: Words, words: Words, tense: str, is_predicate: bool) -> Formula | None:
    first = words[0]
    if first.form in CLASSES["relative"]:
        found = verb_phrases.verb_phrase(words[1:], None) or clauses.with_gap(words[1:])
        return None if found and repeats(found) else found
    compared = comparisons.comparison(f"{tense} be", words)
    if compared or first.form not in PREPOSITIONS:
        return compared or arguments.with_arguments(f"{tense} be", words)
    for cut, word in enumerate(words):
        # In "friend of Ann who sings" it is the friend who sings, since Ann needs no telling.
        if cut > 1 and word.form in CLASSES["relative"] and name_of(words[1:cut]):
            phrase = modifier(head, words[:cut], tense, is_predicate)
            relative = modifier(head, words[cut:], tense, is_predicate)
            return phrase and relative and conjoin(phrase, relative)
    if len(words) == 1 or any(word.verbhood is Verbhood.AUXILIARY for word in words):
        return None
    if first.form == "with" and not individuals.individual(words[1:]):
        return arguments.with_arguments("present have", words[1:])
    if is_predicate and not _DENYING.isdisjoint(forms(words)):
        return None  # partners "at no time" are no partners
    relation = arguments.with_arguments(f"{tense} be {compound(head) or text_of(head)}", words)
    if has_note(relation, ROUGH) and not is_predicate and _has_clause(words):
        return None
    if first.form not in CLASSES["place"]:
        return relation
    place = arguments.with_arguments(f"{tense} be", words)
    # A winner in Rome who is a loser in Oslo is no loser in Rome.
    return conjoin(place, relation) if is_predicate else place


def _has_clause(words: Words) -> bool:
    return any(word.verbhood >= Verbhood.LIKELY for word in words) and "to" not in forms(words)
