"""Whether a text can be read at all: it is English, and none of its words is garbled.

A negation that is not recognised turns a verdict round, so it is what is looked for hardest.
Names, technical terms, loanwords and other typos are readable.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.text.cleaning import NEGATED_AUXILIARIES
from nnl_allennlp.language.text.stems import is_stop_word
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.doubts import Doubt

UNREADABLE, NOT_ENGLISH = "unreadable word", "not English"

_LANGUAGES = read_table("languages")
_FOREIGN_NEGATIONS = frozenset(word for row in _LANGUAGES for word in row["negations"].split("|"))
_FOREIGN_WORDS = _FOREIGN_NEGATIONS.union(*(row["words"].split("|") for row in _LANGUAGES))
_NEGATIONS = (
    *("never", "cannot", "nothing", "nobody", "nowhere", "neither", "without"),
    *(f"{auxiliary}'t" for auxiliary in NEGATED_AUXILIARIES),
)

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_ADDRESS = re.compile(r"://|www\.|\w@\w|\?\w+=")
_ESCAPE = r"\\+u[0-9a-f]{4}|(?:\\+x|%|=)[0-9a-f]{2}|&\w+"
_GARBLED = re.compile(
    "|".join(
        (
            r"[^\W\d][\x80-\x9f\ufffd]|[\x80-\x9f\ufffd][a-z]",  # a byte that was lost
            r"[a-z][À-ÖØ-ÞŒŠŽ](?:[a-z]{0,2})\b",  # the wrong code page: "JohnÕs", "cafŽ"
            r"[A-Za-z]\?+(?:[stdm]|re|ve|ll)\b",  # a question mark for an apostrophe
            r"[A-Za-z][а-яіѕј]|[а-яіѕј][A-Za-z]|[a-z]ο",  # Cyrillic or Greek that passes for Latin
            rf"(?i:\b(?:{'|'.join(NEGATED_AUXILIARIES)})(?!'t\b)(?:{_ESCAPE}|[^a-z]){{1,9}}t\b(?!-))",
            r"\b[Nn](?:[^\x00-\x7f]|[0*?_#])t\b|\b(?:n0|nto|nott|noot|nnot)\b",
        )
    )
)
# A short word where "not" would stand, and the word after it.
_IN_THE_PLACE_OF_NOT = re.compile(
    r"\b(?:is|are|was|were|does|do|did|can|could|will|would|must|should|may)"
    r" (?=([a-z]{3,5}|[a-z][^\w\s'&/-][a-z]) ([a-z]+)\b)"
)
_INFORMAL = ("gonna", "gotta", "wanna", "kinda", "sorta", "uber", "i.e", "e.g")
_PUNCTUATION = ".,;:!?¿¡'\"()[]"
_NAME_PARTICLES = ("de", "del", "della", "da", "di", "du", "la", "van", "von", "der", "al", "el")
_MOST_NAMED = 3


@lru_cache(maxsize=4096)
def reading_doubts(text: str) -> tuple[Doubt, ...]:
    """Why a cleaned sentence cannot be read, or nothing if it can.

    "The drug isnÕt safe." has an unreadable word, and "Het medicijn is veilig." is not English.
    """
    if _is_foreign(text):
        excerpt = text if len(text) <= 60 else f"{text[:57]}..."
        return (Doubt(NOT_ENGLISH, f"“{excerpt}” is not English, the only language that is read."),)
    negations = (*_hidden_negations(_WORD.findall(text)), *_in_the_place_of_not(text))
    unreadable = list(dict.fromkeys((*_garbled(text), *negations)))
    return tuple(
        Doubt(UNREADABLE, f"The word “{word}” cannot be read, and may change what is said.")
        for word in unreadable[:_MOST_NAMED]
    )


def _is_foreign(text: str) -> bool:
    """Half of its plain words are not English, and its function words are another language's."""
    if not text.isascii() and _is_in_another_script(text):
        return True
    words = _plain_words(text)
    foreign, english = sum(w in _FOREIGN_WORDS for w in words), sum(map(is_stop_word, words))
    if english > foreign or not (foreign or (len(words) > 2 and "," not in text)):
        return False
    unknown = [word for word in words if word in _FOREIGN_WORDS or not _is_english(word)]
    needed = max(2, len(words) / 2) if foreign else len(words)
    return len(unknown) >= needed and any(len(word) > 2 for word in unknown[1:])


def _plain_words(text: str) -> list[str]:
    """Those that tell a language: no name, symbol or unit, nor the "de" of a name."""
    quiet = text.lower() if text.isupper() else text
    chunks = [chunk.strip(_PUNCTUATION) for chunk in quiet.replace(" .", ".").split()]
    plain = [chunk.lower() for chunk in chunks[:1]] + [
        chunk
        for before, chunk in pairwise(chunks)
        if chunk.islower() and not before[-1:].isdigit() and chunk not in _NAME_PARTICLES
    ]
    return [word for word in plain if _WORD.fullmatch(word) and (len(word) > 1 or word > "z")]


def _is_in_another_script(text: str) -> bool:
    scripts = Counter(unicodedata.name(c, "").startswith("LATIN") for c in text if c.isalpha())
    return scripts[False] > scripts[True]


def _garbled(text: str) -> Iterator[str]:
    for chunk in text.split():
        is_plain = chunk.isascii() and chunk.isalpha() and len(chunk) > 4
        if not is_plain and _GARBLED.search(chunk) and not _ADDRESS.search(chunk):
            yield chunk.strip(_PUNCTUATION)


def _hidden_negations(words: Sequence[str]) -> Iterator[str]:
    """Those that are misspelt or, outside a foreign phrase such as a title, in another language."""
    for place, word in enumerate(words):
        if word in _FOREIGN_NEGATIONS:
            neighbours = [*words[max(place - 1, 0) : place], *words[place + 1 : place + 2]]
            if all(_is_english(other.lower()) for other in neighbours):
                yield word
        elif (word.islower() or "'" in word) and _is_misspelt_negation(word.lower()):
            yield word


def _in_the_place_of_not(text: str) -> Iterator[str]:
    """The unknown word of "is xqzt safe". That of "is lidar data" or "is liked by" is no adverb."""
    for word, following in _IN_THE_PLACE_OF_NOT.findall(text):
        if word in _INFORMAL or _is_english(word):
            continue
        is_predicate = look_up(following, "a") or look_up(following, "v")
        if following in ("a", "an", "the", "be") or (is_predicate and not is_stop_word(following)):
            yield word


@lru_cache(maxsize=50_000)
def _is_misspelt_negation(word: str) -> bool:
    """ "Doesnt" is no such word, since the parser knows it."""
    if word in _NEGATIONS or f"{word[:-1]}'t" in _NEGATIONS or word.endswith("'s") or len(word) < 4:
        return False
    return any(_is_one_slip(word, meant) for meant in _NEGATIONS) and not _is_english(word)


def _is_one_slip(word: str, meant: str) -> bool:
    if abs(len(word) - len(meant)) > 1 or word[0] != meant[0]:
        return False
    from nltk.metrics.distance import edit_distance  # slow to import

    return bool(edit_distance(word, meant, transpositions=True) == 1)


def _is_english(word: str) -> bool:
    """WordNet's words of two letters are mostly symbols, such as "el" and "de"."""
    word = word.removesuffix("'s")
    if is_stop_word(word) or word in _NEGATIONS:
        return True
    return len(word) > 2 and any(look_up(word, part) for part in "nvar")
