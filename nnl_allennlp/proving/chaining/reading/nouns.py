"""Names, and nouns with their modifiers, as in "red car that Ann owns"."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from nnl_allennlp.language.text.words import starts_number
from nnl_allennlp.logic.first_order.formulas import TRUE, Formula, Term, conjoin, disjoin
from nnl_allennlp.proving.chaining.reading.coordination import coordinated
from nnl_allennlp.proving.chaining.reading.forward import Forward
from nnl_allennlp.proving.chaining.reading.notes import (
    FORM,
    IT,
    UNION,
    being,
    doubted,
    noted,
)
from nnl_allennlp.proving.chaining.reading.scales import Pole, is_gradable
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    CLASSES,
    PREPOSITIONS,
    bases,
    is_known,
    singular,
)
from nnl_allennlp.proving.chaining.reading.words import (
    Verbhood,
    Word,
    Words,
    after,
    forms,
    text_of,
)

PERSON = being("person")
# A modifier may hold a clause, and so nouns again. This is the one place where phrases recur.
MODIFIER = Forward[[Words, Words, str, bool], Formula | None]()

_IN_NAMES = {"of", "the", "&", "de", "del", "la", "du", "upon", "von", "van"}


def name_of(words: Words) -> str | None:
    words = words[1:] if forms(words[:1]) == ["the"] else words
    if not words or not words[0].is_capital or words[0].is_function:
        return None
    if not (words[-1].is_capital or words[-1].text[0].isdigit() or "'" in words[-1].text[1:]):
        return None
    first = words[0]
    is_word = not first.place and first.tag != "NNP" and is_known(first.form)
    if is_word and (words[1:] or first.form.endswith(("ing", "ly", "ed")) and first.form[5:]):
        return None  # "Perhaps Ann" and "Excluding" owe their capital to the start of the sentence
    is_name = all(word.is_capital or word.form in _IN_NAMES for word in words[1:-1])
    return " ".join(word.text for word in words) if is_name and words[-1].text != "I" else None


def is_plural(word: Word) -> bool:
    return singular(word.form) != word.form


def frame_for(pole: Pole, tense: str, head: Word) -> str:
    """A taller boy is taller, but a better singer is better only as a singer."""
    is_absolute = is_gradable(pole.scale) and pole.scale != "good"
    return f"{tense} be" if is_absolute else f"{tense} be {singular(head.form)}"


def head_length(words: Words) -> int:
    """How many words come before the first modifier that follows the noun."""
    for number, word in enumerate(words[1:], start=1):
        following = words[number + 1].form if number + 1 < len(words) else ""
        is_participle = word.tag in ("VBN", "VBG") and following in PREPOSITIONS
        is_compared = following == "than" and word.form.endswith("er")
        if word.form in PREPOSITIONS | CLASSES["relative"] or is_participle or is_compared:
            return number
    return len(words)


def compound(words: Words) -> str | None:
    """The key of a noun and the words before it: "gold ring" for "Gold rings"."""
    if any(b.form == "," and not bases(a.form, "a") for a, b in pairwise(words)):
        return None
    words = tuple(word for word in words if word.form != ",")
    if not words or any(word.is_function or not word.text[0].isalpha() for word in words):
        return None
    if any(
        starts_number(word.form.split("-")[0]) and "-" not in word.form or word.tag == "CD"
        for word in words
    ):
        return None
    if any(word.verbhood >= Verbhood.LIKELY and word.tag != "VBN" for word in words[1:-1]):
        return None
    if len(words) > 1 and words[0].verbhood >= Verbhood.LIKELY and words[1].is_capital:
        return None
    keys = [word.text.lower() for word in words]
    head = -2 if len(words) > 1 and len(keys[-1]) == 1 else -1  # "vitamins C"
    keys[head] = singular(keys[head])
    return " ".join(keys)


def simple_noun(words: Words, tense: str = "present", is_counted: bool = True) -> Formula | None:
    if (rest := after(words, "kind of")) and not is_plural(words[0]):
        words = rest
    head = singular(words[-1].form) if words else ""
    if head in CLASSES["person"] | CLASSES["thing"]:
        qualities = _qualities(words[:-1], tense)
        person = noted(PERSON, (FORM, ("be person", "a person")))
        kind = TRUE if head in CLASSES["thing"] else person
        return None if qualities is None else conjoin(*qualities, kind)
    if (key := compound(words)) is None:
        return None
    capitals = [word.key[0].isupper() for word in words if word.form != ","]
    written = [k.capitalize() if c else k for k, c in zip(key.split(), capitals, strict=True)]
    article = ["an" if key[0] in "aeiou" else "a"] * (is_counted and len(key) > 1)
    return noted(being(key, tense=tense), (FORM, (f"be {key}", " ".join(article + written))))


def _qualities(words: Words, tense: str) -> list[Formula] | None:
    """ "Big, very red things" are big and are very red."""
    qualities, start = [], 0
    for number, word in enumerate(words):
        if word.form in (",", "and"):
            start = number + 1
        elif word.is_function or not word.text[0].isalnum():
            return None
        elif word.form not in CLASSES["very"] and (word.tag != "RB" or bases(word.form, "a")):
            phrase = " ".join(each.text.lower() for each in words[start : number + 1])
            qualities.append(being(phrase, tense=tense))
            start = number + 1
    return qualities if start == len(words) else None


def owned(words: Words, owner: Term, tense: str = "present") -> Formula | None:
    """ "Ann's friend" is "friend of Ann"."""
    end = head_length(words)
    key, rest = compound(words[:end]), noun(words, tense)
    if key is None or rest is None:
        return None
    return conjoin(rest, being(f"{key} of _", IT, owner, tense=tense))


@lru_cache(maxsize=4096)
def noun(words: Words, tense: str = "present", is_predicate: bool = False) -> Formula | None:
    if rest := after(words, "kind of"):
        return noun(rest, tense, is_predicate)
    if forms(words[-1:]) == ["'s"] and "of" in forms(words):  # "friend of Ann's"
        words = words[:-1]
    end = head_length(words)
    head = simple_noun(words[:end], tense) or _either(words[:end], tense)
    if head is None or end == len(words):
        return head
    modifier = MODIFIER(words[:end], words[end:], tense, is_predicate)
    return modifier and doubted(conjoin(head, modifier), _may_change(words[end - 1], words[end:]))


def _may_change(head: Word, phrase: Words) -> str:
    """The doubt about a phrase that names no thing, as in "a father in name only"."""
    if phrase[0].form not in PREPOSITIONS - {"with"} or not phrase[1:]:
        return ""
    first = phrase[1]
    if (
        first.is_function
        or first.is_capital
        or first.tag == "CD"
        or any(map(is_plural, phrase[1:]))
    ):
        return ""
    return f"“{text_of(phrase)}” may change what “{head.text}” means."


def _either(words: Words, tense: str) -> Formula | None:
    """ "All cats and dogs" speaks of whatever is a cat or a dog."""
    nouns = coordinated(words, lambda part, _: simple_noun(part, tense))
    if not nouns or nouns.word == "nor":
        return None
    are_plural = {is_plural(piece[-1]) for piece in nouns.pieces}
    if are_plural != {True} and not (nouns.word == "or" and len(nouns.pieces[-1]) == 1):
        return None
    union = noted(disjoin(*nouns.parts), *[(UNION, True)] * (nouns.word == "and"))
    is_shared = len(nouns.pieces[0]) > len(nouns.pieces[-1])  # "old men and women"
    return doubted(union, "A modifier is taken to belong to the first noun alone." * is_shared)
