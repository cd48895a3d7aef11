"""Whether a statement about a noun phrase also holds of a wider one.

That turns on the determiner, and on the word that takes the phrase. One who patched a rotten beam
patched a beam, but what precludes a mild infection need not preclude an infection.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.grants import Grant, Use, all_of, grant, is_listed, is_warning
from nnl_allennlp.language.knowledge.sorts import is_amount, is_animate, is_tangible, sorts_of
from nnl_allennlp.language.knowledge.wordnet import is_name
from nnl_allennlp.language.parsing.clauses import determiners_of, first_conjunct, subject_of
from nnl_allennlp.language.parsing.genres import Genre, genre_of
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.licences import LICENCES, Licence
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.settings import only_locates, setting_grant
from nnl_allennlp.proving.rules.verbs import verb_grant

_IDEAS = frozenset({"act", "cognition", "state", "attribute", "feeling"})
_PARTICLES = ("out", "off", "away")


class Reference(Enum):
    """How a noun phrase picks things out."""

    QUANTIFIED = "quantified"  # every dog, some dogs, Rex
    INDEFINITE = "indefinite"  # a dog
    DEFINITE = "definite"  # the dog, my dog
    BARE = "bare"  # dogs, water


def reference_of(side: Side, noun: int) -> Reference:
    syntax = side.syntax
    is_pronoun = not syntax.tags[noun].startswith("NN") or side.has_operator_at(noun)
    if is_pronoun or is_name(syntax, noun) or _is_in_a_restrictor(side, noun):
        return Reference.QUANTIFIED
    found = determiners_of(syntax, noun) or determiners_of(syntax, first_conjunct(syntax, noun))
    if not found:
        return Reference.BARE
    if found <= word_class("definite article"):
        return Reference.DEFINITE
    return Reference.INDEFINITE if found <= {"a", "an", "another"} else Reference.QUANTIFIED


def _is_in_a_restrictor(side: Side, noun: int) -> bool:
    """Whether an operator is the noun's own determiner, or that of "some of the dogs"."""
    syntax = side.syntax
    return any(
        trigger[0] < noun
        and not syntax.is_verb(trigger[0])
        and syntax.deps[trigger[-1]] not in ("neg", "mark", "prep", "amod", "cc")
        and _is_own_or_partitive(syntax, syntax.noun_of(trigger[0], trigger[-1] + 1), noun)
        for scope in side.marked.scopes_over(noun)
        if (trigger := scope.trigger)
    )


def _is_own_or_partitive(syntax: Syntax, counted: int, noun: int) -> bool:
    first = first_conjunct(syntax, noun)
    above = syntax.heads[first]
    return counted in (noun, first) or (syntax.forms[above], syntax.heads[above]) == ("of", counted)


def subject_grant(side: Side, noun: int, reference: Reference) -> Grant:
    """In a report the subject is some such thing. Elsewhere it may be any such thing."""
    syntax, verb = side.syntax, side.syntax.heads[noun]
    genre = genre_of(syntax, verb)
    if reference is Reference.DEFINITE:
        is_one = genre is Genre.REPORT or only_locates(syntax, verb)
        return LICENCES["definite phrase"] if is_one else _may_be_a_kind(syntax, noun)
    is_passive = syntax.deps[noun] == "nsubjpass"
    is_located = only_locates(syntax, verb)
    if is_located and reference is Reference.INDEFINITE and genre in (Genre.REPORT, Genre.GENERAL):
        return LICENCES["indefinite phrase"]
    found = (
        _taken_by(syntax, verb, noun, reference)
        if is_passive
        else verb_grant(syntax, verb, Use.SUBJECT)
    )
    is_act = isinstance(found, Licence) and is_animate(syntax, noun) and not is_passive
    is_plain = not syntax.dependents(noun, "relcl") and not syntax.dependents(verb, "neg")
    if genre is Genre.GENERAL and is_act and is_plain and reference is Reference.INDEFINITE:
        return _any_such(syntax, noun)
    is_countable = is_tangible(syntax, noun) and syntax.tags[noun] == "NNS"
    is_some = reference is Reference.INDEFINITE or is_countable
    if genre is Genre.REPORT and is_some and syntax.lemmas[verb] not in word_class("verb of state"):
        of_totals = word_class("verb of amount") | word_class("verb of outcome")
        if reference is Reference.BARE and syntax.lemmas[verb] in of_totals:
            return _generic(syntax, noun)
        is_unplaced = reference is Reference.BARE and not _is_one_occasion(syntax, verb)
        is_unplaced = is_unplaced or bool(syntax.dependents(verb, "neg"))  # "was not accepted"
        return all_of([found, _any_such(syntax, noun) if is_unplaced else None])
    return all_of([_generic(syntax, noun), found])


def _is_one_occasion(syntax: Syntax, verb: int) -> bool:
    """Sick workers "got full pay" as a rule, but "blocked the gate" or "met yesterday" once."""
    objects = syntax.dependents(verb, "dobj")
    return (
        syntax.tags[verb] == "VBG"
        or any(is_name(syntax, noun) or determiners_of(syntax, noun) == {"the"} for noun in objects)
        or any(syntax.forms[word] in word_class("day") for word in syntax.children[verb])
    )


def _any_such(syntax: Syntax, noun: int) -> Grant:
    return DoubtKind.HABIT(f"The sentence may be about any such {syntax.lemmas[noun]}.")


def _generic(syntax: Syntax, noun: int) -> Grant:
    return DoubtKind.GENERIC(
        f"The sentence may be about this whole kind of {syntax.lemmas[noun]}, "
        "and need not hold of a wider kind."
    )


def _may_be_a_kind(syntax: Syntax, noun: int) -> Grant:
    return DoubtKind.OTHER_REFERENT(
        f"Another description may pick out another {syntax.lemmas[noun]}."
    )


def object_grant(side: Side, noun: int, reference: Reference) -> Grant:
    syntax, verb = side.syntax, side.syntax.heads[noun]
    if reference is Reference.DEFINITE and is_animate(syntax, noun):
        return LICENCES["definite phrase"]
    return all_of(
        [
            _taken_by(syntax, verb, noun, reference),
            _figure_of_speech(syntax, verb, noun),
            _outside_a_report(side, verb, noun, reference),
        ]
    )


def _outside_a_report(side: Side, verb: int, noun: int, reference: Reference) -> Grant | None:
    """One who must wear a yellow hat must wear a hat. "Must wash a dirty plate" means any such."""
    syntax = side.syntax
    is_open = reference in (Reference.INDEFINITE, Reference.BARE)
    is_affirmed = side.marked.signatures[noun].polarity == "up"
    if not (is_open and is_affirmed) or genre_of(syntax, verb) is Genre.REPORT:
        return None
    return grant(Use.OBJECT_OF_A_RULE, syntax.lemmas[verb]) or _any_such(syntax, noun)


def _taken_by(syntax: Syntax, verb: int, noun: int, reference: Reference) -> Grant:
    return all_of(verb_grant(syntax, verb, use) for use in _uses(syntax, noun, reference))


def _uses(syntax: Syntax, noun: int, reference: Reference) -> Iterator[Use]:
    yield Use.OBJECT if is_tangible(syntax, noun) else Use.ABSTRACT_OBJECT
    if reference is Reference.BARE:
        yield Use.BARE_OBJECT


def _figure_of_speech(syntax: Syntax, verb: int, noun: int) -> Grant | None:
    """A merger hits no real wall, and one who has a green thumb is not said to have a thumb."""
    subject, sorts = subject_of(syntax, verb), sorts_of(syntax.lemmas[noun], "n")[:1]
    is_abstract = (
        subject is not None
        and not is_tangible(syntax, subject)
        and set(sorts_of(syntax.lemmas[subject], "n")[:1]) & _IDEAS
    )
    is_had = sorts == ("body",) and syntax.lemmas[verb] in ("have", "get", "keep", "give", "lend")
    if is_had or (is_abstract and sorts in (("artifact",), ("animal",), ("body",), ("food",))):
        return DoubtKind.SENSE(f"“{syntax.words[noun]}” may be a figure of speech here.")
    return None


def predicate_grant(side: Side, noun: int, reference: Reference) -> Grant:
    """Rex is a friendly dog, and so a dog. The senator who is a loose cannon is no cannon."""
    syntax, verb = side.syntax, side.syntax.heads[noun]
    if syntax.lemmas[verb] not in ("be", "become", "remain"):
        return verb_grant(syntax, verb, Use.OBJECT)
    subject = subject_of(syntax, verb)
    if (
        subject is not None
        and syntax.tags[subject] in ("NN", "NNS")
        and not is_name(syntax, subject)
    ):
        ours, theirs = (set(sorts_of(syntax.lemmas[word], "n")) for word in (subject, noun))
        if ours and theirs and is_tangible(syntax, noun) and not ours & theirs:
            is_vague = {syntax.lemmas[subject], syntax.lemmas[noun]} & word_class("general noun")
            if not is_vague and not side.has_operator_at(subject, *_quantifiers(syntax, subject)):
                return DoubtKind.SENSE(f"“{syntax.words[noun]}” may be a figure of speech here.")
    return LICENCES["predicate"]


def _quantifiers(syntax: Syntax, noun: int) -> list[int]:
    return [t for t in syntax.dependents(noun, "det") if syntax.forms[t] not in ("the", "this")]


def preposition_grant(side: Side, noun: int, reference: Reference) -> Grant:
    """The object of a preposition, which the word before the preposition may govern."""
    syntax, preposition = side.syntax, side.syntax.heads[noun]
    form, host = syntax.forms[preposition], syntax.heads[preposition]
    if syntax.deps[host] in ("prep", "prt", "advmod") and syntax.forms[host] in _PARTICLES:
        form, host = syntax.forms[host], syntax.heads[host]  # "ran out of"
    if syntax.deps[preposition] in ("agent", "dative"):
        is_report = genre_of(syntax, host) is Genre.REPORT or reference is Reference.DEFINITE
        return LICENCES["participant"] if is_report else _generic(syntax, noun)
    word = syntax.forms[host] if syntax.tags[host] in ("JJ", "VBN") else syntax.lemmas[host]
    for phrase in dict.fromkeys((f"{word} {form}", f"{syntax.lemmas[host]} {form}")):
        listed = [grant(use, phrase) for use in _uses(syntax, noun, reference)]
        if all(listed) and is_listed(Use.OBJECT, phrase):
            return all_of(listed)
    found = grant(Use.OF, syntax.lemmas[host]) if syntax.tags[host].startswith("NN") else None
    if found and (form == "of" or is_warning(found)):
        return found
    unlisted = DoubtKind.UNLISTED_LINK(
        f"It is not known whether “{syntax.words[host]} {form}” also holds of a wider kind."
    )
    if form in ("of", "for", "about") and reference is not Reference.DEFINITE:
        return all_of([unlisted, _warning_of(syntax, host)])
    if syntax.tags[host] == "RB" and syntax.forms[host] != "next":  # "apart from", "ahead of"
        return unlisted
    if form == "against":
        return DoubtKind.BLOCKING_WORD("What works against one kind need not against a wider one.")
    found = setting_grant(side, preposition)
    if not isinstance(found, Licence):
        return unlisted if found.kind == DoubtKind.UNLISTED_MODIFIER.value else found
    is_real = is_tangible(syntax, noun) or (
        form not in ("from", "off") and reference is not Reference.BARE
    )
    return LICENCES["participant"] if is_real else unlisted


def _warning_of(syntax: Syntax, host: int) -> Grant | None:
    if syntax.tags[host].startswith("JJ"):
        return DoubtKind.RESPECT(f"“{syntax.words[host]}” need not hold of a wider kind.")
    found = verb_grant(syntax, host, Use.OBJECT) if syntax.is_verb(host) else None
    return found if is_warning(found) else None


def definite_grant(side: Side, noun: int, edited: int) -> Grant:
    """The tall man is the man, but the junior title is not the title."""
    syntax = side.syntax
    if edited != noun and not is_tangible(syntax, noun):
        is_measure = is_amount(syntax.lemmas[noun]) or is_warning(
            grant(Use.OF, syntax.lemmas[noun])
        )
        if is_measure:
            return DoubtKind.PART_FOR_WHOLE(
                f"The {syntax.forms[noun]} of a part need not be that of the whole."
            )
    selects = edited != noun and (syntax.deps[noun] == "attr" or not is_tangible(syntax, noun))
    is_close = noun in (edited, syntax.heads[edited])
    is_affirmed = side.marked.signatures[noun].polarity == "up"
    if syntax.tags[noun] == "NN" and is_close and is_affirmed and not selects:
        return LICENCES["definite phrase"]
    return _may_be_a_kind(syntax, noun)
