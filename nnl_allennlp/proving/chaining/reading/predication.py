"""Applies a subject to its verb phrase, and notes where English allows another reading."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.logic.first_order.formulas import (
    Formula,
    conjoin,
    constants_of,
    every,
    parts_of,
    some,
)
from nnl_allennlp.proving.chaining.reading import noun_phrases
from nnl_allennlp.proving.chaining.reading.notes import (
    ACTION,
    BARE,
    DOUBT,
    GRANTED,
    STRONGER,
    SUBJECT,
    TOGETHER,
    UNION,
    Note,
    has_note,
    noted,
    peel,
    said_of,
)
from nnl_allennlp.proving.chaining.reading.phrase import NounPhrase
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    BE,
    CLASSES,
    MODALS,
    verb_base,
)
from nnl_allennlp.proving.chaining.reading.words import Words, forms

_ALL = "A bare plural is taken to speak of all of its kind."
_SOME = "A bare plural is taken to speak of some of its kind."
_ANY = "“A” is taken to mean “any”."
_ONE = "“A” is taken to mean “some”, though it may mean “any”."
_EACH = "What is said of several is taken to hold of each."
_SCOPE = "The quantifiers and negations are taken in the order in which they stand."
_MAKING_UP = {"form", "make", "constitute", "compose", "become"}
_SPECIFIC = {"certain", "particular"}


def of(subject: NounPhrase, action: Formula, who: Words, what: Words) -> Formula | None:
    """`who` and `what` are the words of the subject and of the verb phrase."""
    bare = peel(action)[0]
    if subject.terms == ("?it",) and CLASSES["weather"] & {verb_base(what[-1].form), what[-1].form}:
        return said_of(action, "it")
    is_each = bool({"all", "each", "both"} & {*forms(what[:2]), who[0].form})
    is_each = is_each and forms(what[1:3]) != ["each", "other"]
    is_summed = any(word.tag == "CD" for word in what) and what[0].form not in BE
    is_joint = has_note(action, TOGETHER) or is_summed
    if subject.kind == "and" and is_joint and not is_each:
        return None  # "Ann and Bob met", "Ann and Bob ate three pies"
    if subject.kind == "individual" and subject.is_plural and is_each:
        subject = noun_phrases.noun_phrase((who[0].turned("all"), *who), True) or subject
    notes: list[Note] = [*((SUBJECT, term) for term in subject.terms[:1]), (ACTION, bare)]
    if subject.noun and subject.kind == "bare" and not is_each and _is_episode(bare, what):
        variable = subject.terms[0]
        formula = some(variable, said_of(conjoin(subject.noun, action), variable))
        return None if has_note(formula, UNION) else noted(formula, *notes, (DOUBT, _SOME))
    notes += ((DOUBT, doubt) for doubt in _doubts(subject, action, who, what, is_each))
    formula = subject.apply(lambda term: said_of(action, term))
    return noted(formula, *notes, *_implied(subject, formula, bare, who, what))


def _has(formula: Formula, head: str) -> bool:
    return any(part[0] == head for part in parts_of(formula))


def _is_episode(action: Formula, words: Words) -> bool:
    """ "Dogs barked" and "dogs are barking" are about some dogs."""
    if words[0].form in BE:
        return any(word.tag == "VBG" for word in words[1:2])
    is_past = any(part[0] == "is" and part[1].startswith("past") for part in parts_of(action))
    return is_past and action[0] != "not"


def _doubts(
    subject: NounPhrase, action: Formula, who: Words, what: Words, is_each: bool
) -> Iterator[str]:
    bare, kind = peel(action)[0], subject.kind
    if kind == "bare" and not is_each:
        yield _ALL
    is_described = who[0].form in ("a", "an") and len(who) > 2 and who[1].form not in _SPECIFIC
    if kind == "some" and is_described and not _is_episode(bare, what):
        yield _ONE  # "A driver who speeds is fined"
    is_group = subject.is_plural and kind not in ("individual", "and")
    is_of_subject = bare[0] == "is" and len(bare) == 3 or verb_base(what[0].form) in _MAKING_UP
    if is_group and has_note(action, TOGETHER) and is_of_subject:
        yield _EACH  # "All the guests met", "All the players form a team"
    has_object = what[0].form not in BE and len(what) > 1 and "not" not in forms(what)
    if kind == "and" and not is_each and has_object and not _has(bare, "all"):
        yield _EACH  # "Ann and Bob own a car"
    if kind in ("every", "number", "many") and "not" in forms(what[:2]) and who[0].form != "any":
        yield _SCOPE  # "All that glitters is not gold"
    if kind in ("some", "number") and {"every", "each"} & set(forms(what)):
        yield _SCOPE  # "A guard stands at every door"


def _implied(
    subject: NounPhrase, formula: Formula, action: Formula, who: Words, what: Words
) -> Iterator[Note]:
    if subject.noun is None:
        return
    noun, variable = peel(subject.noun)[0], subject.terms[0]
    # "Every cat purrs" takes for granted that there are cats; "any trespasser will pay" does not.
    is_lawlike = who[0].form == "any" or what[0].form in MODALS - {"can"}
    if subject.kind in ("every", "no", "bare") and not is_lawlike:
        yield GRANTED, some("?x", said_of(noun, "?x"))
    if subject.kind == "bare":
        yield BARE, variable
    is_indefinite = who[0].form in ("a", "an") or forms(who[:3]) == ["some", "person", "who"]
    is_specific = constants_of(noun) or _SPECIFIC & set(forms(who))
    if (
        is_indefinite
        and subject.kind == "some"
        and not is_specific
        and not _is_episode(action, what)
    ):
        generic = every(variable, said_of(noun, variable), said_of(action, variable))
        yield STRONGER, (peel(formula)[0], generic, _ANY)
