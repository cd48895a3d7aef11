"""The classes of words in logic_words.tsv, and the base forms of other words."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache

from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.language.text.tables import read_table

CLASSES: dict[str, set[str]] = defaultdict(set)
for _row in read_table("logic_words"):
    CLASSES[_row["class"]].update(_row["words"].split("|"))
CLASSES = dict(CLASSES)

BE = {"is": "present", "are": "present", "am": "present", "was": "past", "were": "past"}
DO = {"do": "present", "does": "present", "did": "past"}
HAVE = {"have": "present", "has": "present", "had": "past"}
MODALS = CLASSES["modal"] | CLASSES["narrow modal"]
AUXILIARIES = {*BE, *DO, *HAVE, *MODALS}
PREPOSITIONS = CLASSES["place"] | CLASSES["preposition"]
COORDINATORS = {"and", "or", "but", "nor"}
SEPARATORS = {*COORDINATORS, ","}
QUANTIFIERS = {
    phrase
    for name in ("every", "some", "no", "many", "few")
    for phrase in CLASSES[name]
    if " " not in phrase
}
DETERMINERS = QUANTIFIERS | CLASSES["definite"] | CLASSES["possessive"]
PRONOUNS = CLASSES["pronoun"] | CLASSES["speaker"] | CLASSES["reflexive"]
LINKS = CLASSES["if"] | CLASSES["unless"] | CLASSES["subordinator"] | CLASSES["relative"]
FUNCTION_WORDS = {
    *AUXILIARIES,
    *PREPOSITIONS,
    *SEPARATORS,
    *DETERMINERS,
    *PRONOUNS,
    *LINKS,
    *("not", "never", "only", "except", "either", "there", "'s", "be", "more", "less", "fewer"),
}

_NOT_PLURAL = re.compile(r"(ss|us|is)$|[^s]$|^.{1,2}$")
_SINGULARS = {"people": "person", "things": "thing"}  # WordNet has them as nouns of their own


@lru_cache(maxsize=50_000)
def bases(form: str, part_of_speech: str) -> tuple[str, ...]:
    """The entries of WordNet that a form may belong to; the form itself, if it is one, first."""
    return tuple(open_wordnet()._morphy(form, part_of_speech))


def is_known(form: str) -> bool:
    return any(bases(form, part) for part in "nvar")


def _without_s(form: str) -> str:
    return re.sub(r"(?<=..)ies$", "y", re.sub(r"(?<=(?:.[xz]|[cs]h|[su]s))es$|(?<!ie)s$", "", form))


@lru_cache(maxsize=50_000)
def singular(form: str) -> str:
    if form in _SINGULARS or form.endswith("men") and bases(f"{form[:-2]}an", "n"):
        return _SINGULARS.get(form, f"{form[:-2]}an")
    others = [base for base in bases(form, "n") if base != form]
    if _NOT_PLURAL.search(form):
        is_irregular = others and not form.endswith("s") and not bases(form, "a")
        return others[0] if is_irregular else form
    if others:
        return _without_s(form) if _without_s(form) in others else others[0]
    return form if is_known(form) else _without_s(form)


def verb_base(form: str) -> str:
    """The verb behind an inflected form, also if WordNet lacks it."""
    others = [base for base in bases(form, "v") if base != form]
    if others:
        # "hoped" may come from "hope" or "hop", but the second would be "hopped".
        return max(others, key=len)
    return form if bases(form, "v") else _without_s(form).removesuffix("ed")
