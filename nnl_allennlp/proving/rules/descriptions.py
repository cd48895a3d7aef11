"""Whether a noun still holds without a word before it. A red car is a car; a stone lion is none."""

from __future__ import annotations

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.grants import (
    Grant,
    Use,
    all_of,
    grant,
    is_granted,
    is_listed,
    is_warning,
)
from nnl_allennlp.language.knowledge.sorts import (
    is_amount,
    is_tangible,
    may_be_tangible,
    sort_of,
    sorts_of,
)
from nnl_allennlp.language.knowledge.wordnet import base_of_past, is_kind_of_its_head, names_a_place
from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.licences import LICENCES


def description_grant(syntax: Syntax, word: int) -> Grant:
    """What lets an adjective, a participle or a noun be dropped from before its noun."""
    form, noun = _whole_word(syntax, word), syntax.heads[word]
    head = syntax.forms[noun]
    if syntax.is_verb(noun):
        return DoubtKind.PARSE(f"“{form.capitalize()}” seems to describe a verb.")
    if syntax.tags[noun].startswith("NNP") and not syntax.words[noun].islower():
        kind = DoubtKind.TITLE if syntax.words[word].istitle() else DoubtKind.OTHER_REFERENT
        renamed = kind(f"Without “{syntax.words[word]}”, the name may be another's.")
        return all_of([grant(Use.THING, form, syntax.words[noun]), renamed])
    if syntax.tags[word] in ("JJR", "RBR", "JJS"):
        return DoubtKind.UNLISTED_MODIFIER(
            f"“{form.capitalize()}” compares this thing with others."
        )
    found = next(filter(None, (finder(syntax, word, form) for finder in _FINDERS)), None)
    return found or DoubtKind.UNLISTED_MODIFIER(
        f"It is not known whether “{form}” only adds detail to “{head}”."
    )


def _whole_word(syntax: Syntax, word: int) -> str:
    """The tokeniser cuts "self-styled" in three."""
    start = end = word
    while syntax.form(start - 1) == "-" and start > 1:
        start -= 2
    while syntax.form(end + 1) == "-" and end + 2 < syntax.heads[word]:
        end += 2
    return "".join(syntax.forms[start : end + 1])


def _as_another_one(syntax: Syntax, word: int, form: str) -> Grant | None:
    """Her old school is not her school, and an old boss is no boss."""
    noun = syntax.heads[word]
    is_tied = syntax.dependents(noun, "poss") or syntax.lemmas[noun] in word_class("tie")
    if is_tied and form in word_class("adjective of a past tie"):
        return DoubtKind.OTHER_REFERENT(
            f"Without “{form}”, another {syntax.lemmas[noun]} may be meant."
        )
    return None


def _as_part_of_a_total(syntax: Syntax, word: int, form: str) -> Grant | None:
    """A heavy loss is a loss, but a firm with a quarterly loss may have made a profit."""
    noun = syntax.heads[word]
    lemma, head = syntax.lemmas[noun], syntax.forms[noun]
    warning = grant(Use.MEASURE, lemma, head)
    return warning and (grant(Use.IDEA, form, head) or warning)


def _as_a_likeness(syntax: Syntax, word: int, form: str) -> Grant | None:
    """No living thing is made of anything, whereas a bridge may be made of what you like."""
    noun = syntax.heads[word]
    lemma = syntax.lemmas[noun]
    if is_granted(Use.MADE_THING, lemma):
        return grant(Use.MATERIAL, form)
    sorts = sorts_of(lemma, "n")
    is_alive = not {"animal", "plant", "person"}.isdisjoint(sorts) and sorts[0] != "artifact"
    is_edible = sorts[:1] != ("food",) and sort_of(form, "n") == "food"
    has_another_use = look_up(form, "a") or is_granted(Use.COMPOUND, form)
    is_stuff = is_listed(Use.LIKENESS, form) or not has_another_use
    if (is_alive or is_edible) and is_stuff and not is_kind_of_its_head(form, lemma):
        return grant(Use.LIKENESS, form, syntax.forms[noun])
    return None


def _as_an_adjective(syntax: Syntax, word: int, form: str) -> Grant | None:
    noun = syntax.heads[word]
    lemma, head = syntax.lemmas[noun], syntax.forms[noun]
    if is_granted(Use.MATERIAL, form):  # "wooden" is also a way to act, and "golden" a colour
        return None
    if is_tangible(syntax, noun):
        return grant(Use.THING, form, head)
    return grant(Use.IDEA, form, head) or (
        grant(Use.THING, form) if may_be_tangible(lemma) else None
    )


def _as_a_term(syntax: Syntax, word: int, form: str) -> Grant | None:
    is_kind = is_kind_of_its_head(form, syntax.lemmas[syntax.heads[word]])
    return LICENCES["kind of its noun"] if is_kind else None


def _as_an_origin(syntax: Syntax, word: int, form: str) -> Grant | None:
    is_proper = syntax.words[word].istitle() and names_a_place(form)
    return LICENCES["origin"] if is_proper else None


def _as_a_noun(syntax: Syntax, word: int, form: str) -> Grant | None:
    """A mountain hut is a hut. The names of animals and plants are less literal: mountain lion."""
    noun = syntax.heads[word]
    found = grant(Use.COMPOUND, form, syntax.forms[noun]) if look_up(form, "n") else None
    is_alive = sort_of(syntax.lemmas[noun], "n") in ("animal", "plant")
    return None if (is_alive or is_amount(syntax.lemmas[noun])) and not is_warning(found) else found


def _as_a_sort(syntax: Syntax, word: int, form: str) -> Grant | None:
    """A financial adviser is an adviser, whereas a financial storm is a figure of speech."""
    if not (licence := grant(Use.SORTED_NOUN, syntax.lemmas[syntax.heads[word]])):
        return None
    is_noun = syntax.tags[word] in ("NN", "NNS") and look_up(form, "n") and not look_up(form, "a")
    if is_noun and not is_granted(Use.MATERIAL, form):
        return licence
    return grant(Use.FIELD, form)


def _as_a_verb(syntax: Syntax, word: int, form: str) -> Grant | None:
    """A washed car is a car. A participle may undo an idea or a role: "a toppled king"."""
    is_participle = syntax.tags[word] in ("VBN", "VBG") or form.endswith(("ed", "ing"))
    if not is_participle or not is_tangible(syntax, syntax.heads[word]):
        return None
    verb, is_a_role = (
        base_of_past(form),
        sort_of(syntax.lemmas[syntax.heads[word]], "n") == "person",
    )
    is_of_the_person = is_listed(Use.PARTICIPLE, verb) or sort_of(verb, "v") in ("body", "emotion")
    may_end_the_role = is_a_role and not is_of_the_person and not form.endswith("ing")
    return None if may_end_the_role else grant(Use.PARTICIPLE, verb)


_FINDERS = (
    _as_another_one,
    _as_part_of_a_total,
    _as_a_likeness,
    _as_an_adjective,
    _as_a_term,
    _as_an_origin,
    _as_a_noun,
    _as_a_sort,
    _as_a_verb,
)
