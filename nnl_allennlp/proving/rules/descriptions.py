"""Whether a noun still holds without a word before it. A red car is a car; a stone lion is none."""

from __future__ import annotations

from nnl_allennlp.language.knowledge.sorts import (
    is_amount,
    is_physical,
    may_be_unreal,
    sort_of,
    sorts_of,
)
from nnl_allennlp.language.knowledge.wordnet import base_of_past, link
from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import word_class

_MATERIALS = {"substance", "food"}
_OTHER_MEDIA = {"artifact", "object", "communication"}  # silk, stone, cartoon
_COMMON_SENSES = 1


def why_not_a_description(syntax: Syntax, word: int) -> str:
    form, noun = syntax.forms[word], syntax.heads[word]
    if syntax.tags[noun].startswith("NNP"):
        return "Part of a name may name something else."
    if syntax.tags[word] != "NNP" and not any(look_up(form, part) for part in "anv"):
        return "The word is not known, so neither is its effect."
    if (
        form in word_class("limiting adjective")
        or syntax.tags[word] in ("JJR", "RBR")
        or may_be_unreal(form)
        or _is_a_standing(form)
        or (is_amount(syntax.lemmas[noun]) and syntax.tags[word] != "JJ")  # "an operating loss"
    ):
        return "This word may change what its noun refers to."
    if _may_be_a_likeness(syntax, word, noun):
        return "The phrase may name a likeness of the thing, or one who is not yet such."
    if _is_a_term_of_its_own(form, syntax.lemmas[noun]):
        return "The two words together have a meaning of their own."
    return ""


def _is_a_standing(form: str) -> bool:
    """A washed car was washed, but "accused", "failed" and "retired" say how a title stands."""
    verb = base_of_past(form) if form.endswith("ed") else form
    if verb == form:
        return False
    sort = sort_of(verb, "v")
    return sort == "perception" or not (is_physical(verb) or sort in ("change", "emotion"))


def _may_be_a_likeness(syntax: Syntax, word: int, noun: int) -> bool:
    """No living thing is made of anything, and one person's title may qualify another."""
    form, sorts = syntax.forms[word], sorts_of(syntax.lemmas[noun], "n")
    is_creature = not {"animal", "plant"}.isdisjoint(sorts) and sorts[0] != "artifact"
    if not (is_creature or sorts[:1] == ("person",)):
        return False
    if form in word_class("material adjective"):
        return True
    is_noun = syntax.tags[word].startswith("NN") or not look_up(form, "a")
    suspect = _MATERIALS | (_OTHER_MEDIA if is_creature else {"person"})
    is_listed = look_up(f"{form}_{syntax.lemmas[noun]}", "n")
    return is_noun and not is_listed and sort_of(form, "n") in suspect


def _is_a_term_of_its_own(form: str, noun: str) -> bool:
    """WordNet lists "hot dog", and not as a kind of dog."""
    term = f"{form}_{noun}"
    if not look_up(term, "n"):
        return False
    found = link(term, noun, "n")
    return not (found and found.kind in ("hypernym", "synonym") and found.rank <= _COMMON_SENSES)
