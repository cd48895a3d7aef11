"""What follows "is": an adjective, a noun, a place, a comparison or another name."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from nnl_allennlp.language.knowledge.wordnet_entries import may_name_a_colour
from nnl_allennlp.logic.first_order.formulas import Formula, conjoin, every, negate
from nnl_allennlp.proving.chaining.reading import (
    arguments,
    comparisons,
    individuals,
    noun_phrases,
    nouns,
)
from nnl_allennlp.proving.chaining.reading.coordination import coordinated
from nnl_allennlp.proving.chaining.reading.notes import (
    IT,
    ROUGH,
    TOGETHER,
    WIDE,
    being,
    doubted,
    has_note,
    noted,
    peel,
    said_of,
)
from nnl_allennlp.proving.chaining.reading.scales import pole_of, positive_of
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    CLASSES,
    PREPOSITIONS,
    SEPARATORS,
    bases,
    singular,
)
from nnl_allennlp.proving.chaining.reading.words import Verbhood, Words, after, forms


@lru_cache(maxsize=4096)
def complement(tense: str, words: Words) -> Formula | None:
    def read(part: Words, is_last: bool) -> Formula | None:
        # In "afraid of cats and dogs" and "taller than Ann and Bob" the list is further down.
        opens_list = any(word.form in (*PREPOSITIONS, "than", "as") for word in part)
        following = words[part[-1].place - words[0].place + 1 :]
        rest = following[
            next((n for n, w in enumerate(following) if w.form not in SEPARATORS), 0) :
        ]
        if opens_list and not is_last and _opens_object(rest):
            return None
        part = after(part, "idle") or part
        is_denied = part[0].form == "not"
        found = _single(tense, part[is_denied:]) if part[is_denied:] else None
        if found is None or has_note(found, ROUGH) or any(w.form in SEPARATORS for w in part):
            return None
        return negate(found) if is_denied else found

    several = coordinated(words, read)
    if several and not _shares_words(several.pieces):
        if several.word == "and" and all(peel(part)[0][0] == "same" for part in several.parts):
            return None  # "the winners are Ann and Bob"
        if several.word != "and":
            return several.join(several.parts)
        is_mixed = all(may_name_a_colour(piece[-1].form) for piece in several.pieces)
        doubt = "What is red and white may be only partly each." * is_mixed
        return doubted(noted(several.join(several.parts), (WIDE, True)), doubt)
    return _single(tense, words)


def _opens_object(words: Words) -> bool:
    end = next((n for n, word in enumerate(words) if word.form in SEPARATORS), len(words))
    return noun_phrases.noun_phrase(words[:end]) is not None


def _shares_words(pieces: Sequence[Words]) -> bool:
    """ "red and blue cars" share a noun, and "a former pilot and spy" may share "former"."""
    first, last = pieces[0], pieces[-1]
    is_bare = last[-1].tag in ("NN", "NNS") and not any(word.is_function for word in last)
    is_modified = sum(not word.is_function for word in first) > 1
    return is_bare and (is_modified or first[-1].tag == "JJ" and len(last) > 1)


def _single(tense: str, words: Words) -> Formula | None:
    if not words:
        return None
    formula = comparisons.comparison(f"{tense} be", words) or _noun(tense, words)
    if formula and arguments.is_joint(words):
        return noted(formula, (TOGETHER, True))
    return formula or arguments.with_arguments(f"{tense} be", words)


def _noun(tense: str, words: Words) -> Formula | None:
    first = words[0].form
    if first in ("a", "an") and len(words) > 1:
        return _compared(tense, words[1:]) or nouns.noun(words[1:], tense, True)
    if (
        first == "no"
        and words[-1].form != "thing"
        and (noun := nouns.simple_noun(words[1:], tense))
    ):
        return negate(noun)
    if forms(words[:2]) == ["the", "only"] and (noun := nouns.noun(words[2:], tense)):
        variable = f"?x{words[0].place}"
        alone = every(variable, said_of(noun, variable), ("same", variable, IT))
        return None if nouns.is_plural(words[-1]) else conjoin(noun, alone)
    if forms(words[:2]) == ["one", "of"]:
        return individuals.definite_noun(words[2:], tense)
    head = words[nouns.head_length(words) - 1]
    if words[-1].form == "'s" and (owner := individuals.individual(words[:-1])):
        return owner.apply(lambda term: being("of _", IT, term, tense=tense))
    if "'s" in forms(words[:-1]) or first in ("my", "your", "our"):
        return individuals.definite_noun(words, tense)
    if (other := individuals.individual(words)) and not _is_quality(words):
        is_superlative = first == "the" and comparisons.superlative(tense, words[1:])
        if is_superlative or tense != "present" and other.terms[0][0].islower():
            return is_superlative or None
        if first == "the" and "of" not in forms(words) and head is not words[-1]:
            return nouns.noun(words[1:], tense)
        return other.apply(lambda term: ("same", IT, term))
    is_verb = words[0].tag.startswith("VB") and singular(head.form) not in CLASSES["thing"]
    if nouns.is_plural(head) and not is_verb:
        return nouns.noun(words, tense, True)
    has_verb = any(word.verbhood >= Verbhood.LIKELY for word in words[1:-1])
    if len(words) > 1 and (words[0].tag.startswith("VB") or has_verb):
        return None
    return nouns.simple_noun(words, tense, is_counted=False)


def _is_quality(words: Words) -> bool:
    """ "German", "Germans" and the "B" of "all A are B" name no individual."""
    [word, *others] = words
    is_class = len(word.text) == 1 or bool(bases(word.form, "a")) and word.tag != "NNP"
    is_people = bool(bases(singular(word.form), "a")) and word.form.endswith(
        ("an", "ans", "ese", "sh", "ch")
    )
    return (
        not others
        and not word.is_function
        and (is_class or is_people or word.tag in ("NNS", "NNPS"))
    )


def _compared(tense: str, words: Words) -> Formula | None:
    """ "a taller boy than Bob" and "a 4 feet tall boy"."""
    end = forms(words).index("than") if "than" in forms(words) else len(words)
    noun = nouns.simple_noun(words[end - 1 : end], tense)
    graded = words[end - 2].form if end > 1 else ""
    pole = pole_of(positive_of(graded, "er") or graded) if graded else None
    frame = pole and nouns.frame_for(pole, tense, words[end - 1])
    degree = frame and comparisons.comparison(frame, words[: end - 1] + words[end:])
    return conjoin(noun, degree) if noun and degree else None
