"""Gradable words, and which way they point."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from nnl_allennlp.language.knowledge import scales
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.proving.chaining.reading.vocabulary import bases

_IRREGULAR = {"better": "good", "best": "good", "well": "good", "worse": "bad", "worst": "bad"}


class Pole(NamedTuple):
    scale: str  # named after the end where there is more: "tall"
    is_upper: bool


ORDERS = {
    phrase: Pole(row["scale"], column == "more")
    for row in read_table("orders")
    for column in ("more", "less")
    for phrase in row[column].split("|")
}
_LISTED = {
    word for row in read_table("scales") for cell in row.values() for word in cell.split("|")
}


def is_gradable(form: str) -> bool:
    return form in _LISTED


def positive_of(form: str, ending: str) -> str | None:
    """ "tall" for "taller" or "tallest"."""
    if form in _IRREGULAR:
        return (
            _IRREGULAR[form]
            if form != "well" and form.endswith("st") == (ending == "est")
            else None
        )
    others = [base for part in "ar" for base in bases(form, part) if base != form]
    return max(others, key=len) if others and form.endswith(ending) else None


@lru_cache(maxsize=4096)
def pole_of(form: str) -> Pole | None:
    """An adverb shares the scale of its adjective."""
    if not (bases(form, "a") or bases(form, "r")):
        return None
    stems = [_IRREGULAR.get(form, form)]
    if form.endswith("ly") and not bases(form, "a"):
        stems = [re.sub("ily$", "y", form).removesuffix("ly"), f"{form[:-1]}e", form]
    word = next((stem for stem in stems if bases(stem, "a")), form)
    if is_gradable(word):
        scale, direction = scales.pole_of(word)
        return Pole(scale, direction > 0)
    opposite = _antonym(word)
    is_lower = opposite and _antonym(opposite) == word and not is_gradable(opposite)
    if opposite and is_lower and (len(opposite), opposite) < (len(word), word):
        return Pole(opposite, False)
    return Pole(word, True)


def adjective_for(noun: str) -> str | None:
    """ "old" for "age"."""
    senses = open_wordnet().synsets(noun, "n")
    words = [value.lemma_names()[0] for sense in senses for value in sense.attributes()]
    upper = [word for word in words if is_gradable(word) and scales.pole_of(word)[1] > 0]
    return "tall" if "tall" in upper else next(iter(upper), None)


def are_opposite(word: str, other: str) -> bool:
    antonyms = (each for lemma in open_wordnet().lemmas(word, "a") for each in lemma.antonyms())
    return any(antonym.name() == other for antonym in antonyms)


def _antonym(word: str) -> str | None:
    lemmas = open_wordnet().lemmas(word, "a")[:1]
    return next((str(other.name()) for lemma in lemmas for other in lemma.antonyms()), None)
