"""What follows a verb or an adjective: objects, and phrases led by prepositions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from nnl_allennlp.language.text.words import starts_number
from nnl_allennlp.logic.first_order.formulas import Formula, Term, holds, some
from nnl_allennlp.proving.chaining.reading import individuals, noun_phrases, nouns
from nnl_allennlp.proving.chaining.reading.notes import (
    DOUBT,
    IT,
    ROUGH,
    SAME_PRONOUN,
    TOGETHER,
    WIDE,
    Note,
    noted,
    said_of,
)
from nnl_allennlp.proving.chaining.reading.phrase import NounPhrase
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    CLASSES,
    DETERMINERS,
    MODALS,
    PREPOSITIONS,
    PRONOUNS,
    SEPARATORS,
    singular,
    verb_base,
)
from nnl_allennlp.proving.chaining.reading.words import (
    Verbhood,
    Word,
    Words,
    forms,
    has_phrase,
)

_VAGUE = {"some", "many", "several", "most", "few"}
_DAYS = ("today", "yesterday", "tomorrow")
_OPENERS = (PREPOSITIONS - {"of"}) | DETERMINERS | PRONOUNS
_UNFINISHED = SEPARATORS | (DETERMINERS - PRONOUNS) | {"of"}


@lru_cache(maxsize=4096)
def with_arguments(frame: str, words: Words) -> Formula:
    """`frame` is a tense and a verb, as in "past give"."""
    tense, *verbs = frame.split()
    said = {*verbs, *(verb_base(w.form) for w in words[:1] if w.tag.startswith("VB"))}
    is_together = bool(said & CLASSES["combining"]) or is_joint(words)
    # "Touched any cat" is about some cat. Where nothing licenses it, the reader notes a doubt.
    items = _items(tuple(w.turned("a") if w.form == "any" else w for w in words))
    is_reported = bool(said & CLASSES["reporting"]) and _has_clause(words)
    is_rough = is_reported or verbs == ["do"] or any(map(_is_rough, _plain(items)))
    kinds = {item.kind for item in items if isinstance(item, NounPhrase)} - {"individual", "bare"}
    # "May take any seat", "can have tea or coffee" and "can seat at most six" say what is allowed.
    is_choice = "number" in kinds or any(word.form in ("any", "or") for word in words)
    is_allowance = is_choice and tense in MODALS - {"will"}
    if kinds and (is_rough or is_allowance or is_together and kinds != {"some"}):
        items, is_rough = _items(words, {"individual"}), True
    elif kinds - {"and"} and (said & CLASSES["seeking"] or tense in MODALS - {"will", "can"}):
        items, is_rough = _items(words, {"individual", "every"}), True  # "wants a unicorn"
    notes: list[Note] = [(TOGETHER, True)] * (is_together or bool(said & CLASSES["mutual"]))
    left = _plain(items)
    if any(word.form in CLASSES["possessive"] | CLASSES["pronoun"] for word in left):
        notes.append((DOUBT, SAME_PRONOUN))
    if "and" in (*kinds, *forms(left)) or _VAGUE & set(forms(words)) or has_phrase(left, "scoping"):
        notes.append((WIDE, True))
    return noted(_filled(frame, items, [], [], is_rough), *notes)


def _plain(items: Sequence[Word | NounPhrase]) -> Words:
    return tuple(item for item in items if isinstance(item, Word))


def is_joint(words: Words) -> bool:
    return has_phrase(words, "joint") or any(singular(w.form) in CLASSES["joint"] for w in words)


def _has_clause(words: Words) -> bool:
    return not words or any(word.verbhood for word in words[1:])


def _is_rough(word: Word) -> bool:
    """Whether a word that stays in the predicate may hide a clause, a quantifier or a list."""
    is_verb = word.verbhood >= Verbhood.LIKELY and word.tag != "VBN" or word.tag == "VB"
    is_odd = not word.text[0].isalnum() or starts_number(word.form)
    return is_verb or is_odd or word.is_function and word.form not in PREPOSITIONS


def _items(words: Words, kinds: set[str] | None = None) -> list[Word | NounPhrase]:
    """Noun phrases, of the given kinds if any, and the words between them."""
    items: list[Word | NounPhrase] = []
    while words:
        for end in _ends(words):
            phrase = noun_phrases.noun_phrase(words[:end])
            is_cut_short = phrase and end < len(words) and phrase.kind in ("every", "only")
            if is_cut_short and words[end].form in PREPOSITIONS - {"to"}:
                continue  # "every cat in the box" says which cats
            if phrase and phrase.kind == "number" and items:
                continue  # "won by three goals" counts no goals that were won by
            if phrase and (kinds is None or phrase.kind in kinds):
                items.append(phrase)
                words = words[end:]
                break
        else:
            first, words = words[0], words[1:]
            items.append(first)
            is_head = len(items) == 1 and not first.is_function
            if _is_rough(first) and not is_head or first.form == "to" and _is_infinitive(words):
                return [*items, *words]
    return items


def _is_infinitive(words: Words) -> bool:
    return bool(words) and words[0].tag == "VB"


def _ends(words: Words) -> list[int]:
    """Where the first noun phrase may end, from the nearest place on."""
    if words[0].form in PREPOSITIONS and not any(starts_number(w.form) for w in words[1:3]):
        return []
    ends = []
    for end, word in enumerate(words[1:], start=1):
        if word.form in CLASSES["relative"] and not individuals.individual(words[end:]):
            break
        before = words[end - 1].form
        is_result = (
            word.tag == "JJ" and end == len(words) - 1 and before != "her"
        )  # "paints it red"
        opens = word.form in _OPENERS or word.tag == "RB" or word.form in _DAYS or is_result
        if opens and before not in _UNFINISHED:
            ends.append(end)
    return [*ends, len(words)]


def _key(word: Word) -> str:
    """ "Every clerk lost their key" has to match "Kim lost her key"."""
    return "their" if word.form in CLASSES["possessive"] - {"its"} else word.key


def _filled(
    frame: str,
    items: Sequence[Word | NounPhrase],
    phrase: list[str],
    terms: list[Term],
    is_rough: bool,
) -> Formula:
    if not items:
        predicate = " ".join([frame, *phrase])
        return noted(holds(predicate, IT, *terms), *[(ROUGH, predicate)] * is_rough)
    first, rest = items[0], items[1:]
    if isinstance(first, Word):
        return _filled(frame, rest, [*phrase, _key(first)], terms, is_rough)

    def scope(term: Term) -> Formula:
        if not isinstance(term, tuple):
            return _filled(frame, rest, [*phrase, "_"], [*terms, term], is_rough)
        _, text, words = term
        noun = nouns.simple_noun(words, is_counted=nouns.is_plural(words[-1]))
        if noun and frame.split()[-1] in CLASSES["having"] and not (phrase or is_rough):
            variable = f"?x{words[-1].place}"
            return some(variable, said_of(noun, variable), scope(variable))
        return _filled(frame, rest, [*phrase, text], terms, is_rough)

    return first.apply(scope)
