"""What the grammar learns beside a phrase's meaning. Notes travel inside the formula."""

from __future__ import annotations

from itertools import islice
from typing import Any

from nnl_allennlp.logic.first_order.formulas import (
    BINDERS,
    Formula,
    Term,
    conjoin,
    disjoin,
    holds,
    negate,
    parts_of,
    substitute,
)

Note = tuple[str, Any]

DOUBT = "doubt"  # why this reading may be the wrong one
ROUGH = "rough"  # a predicate whose words hold more than the grammar took apart
SUBJECT = "subject"  # a clause's subject, for pronouns to refer to
GRANTED = "granted"  # a formula that the wording takes for granted
STRONGER = "stronger"  # a formula, what it may also be meant to say, and the doubt about that
FORM = "form"  # a base form, and the form that the text used
PLURAL = "plural"  # an individual that takes a plural verb
COMMON = "common"  # a name that may be a common noun, as "Water" is
TOGETHER = "together"  # the phrase may hold of a group and not of its members
ACTION = "action"  # a clause's verb phrase, for a later "so did Bob" to repeat
BARE = "bare"  # the variable of a bare plural
UNION = "union"  # "cats and dogs" was read as "cat or dog", which is right only after "all"
WIDE = "wide"  # some word of the phrase may take scope over a negation
GRADED = "graded"  # a gradable word, its scale, and whether it points up

SAME_PRONOUN = "A pronoun is taken to refer the same way wherever it stands."

REPEATED = "present do so"  # stands for the verb phrase before, as in "Bob did too"
IT = "?"  # the subject, in the formula of a verb phrase or a noun


MAX_PARTS = 3000  # of one formula; lists within lists multiply


class Unreadable(Exception):
    """The phrases fit together, but what they mean cannot be written, or not in little space."""


def noted(formula: Formula, *notes: Note) -> Formula:
    if any(islice(parts_of(formula), MAX_PARTS, None)):
        raise Unreadable
    return ("noted", ("notes", *notes), formula) if notes else formula


def doubted(formula: Formula, doubt: str) -> Formula:
    return noted(formula, (DOUBT, doubt)) if doubt else formula


def peel(formula: Formula) -> tuple[Formula, list[Note]]:
    """The bare formula, and its notes from the outside in and from left to right."""
    notes: list[Note] = []

    def bare(part: Formula) -> Formula:
        head = part[0]
        if head == "noted":
            notes.extend(part[1][1:])
            return bare(part[2])
        if head in BINDERS:
            return (head, part[1], bare(part[2]))
        if head == "not":
            return negate(bare(part[1]))
        if head == "if":
            condition, result = bare(part[1]), bare(part[2])
            return result if condition == conjoin() else (head, condition, result)
        if head in ("and", "or"):
            return (conjoin if head == "and" else disjoin)(*map(bare, part[1:]))
        return part

    return bare(formula), notes


def values(notes: list[Note], kind: str) -> list[Any]:
    return list(dict.fromkeys(value for name, value in notes if name == kind))


def has_note(formula: Formula, kind: str) -> bool:
    return bool(values(peel(formula)[1], kind))


def repeats(formula: Formula) -> list[Formula]:
    return [part for part in parts_of(formula) if part[:2] == ("is", REPEATED)]


def said_of(formula: Formula, term: Term) -> Formula:
    return substitute(formula, {IT: term})


def being(phrase: str, *terms: Term, tense: str = "present") -> Formula:
    return holds(f"{tense} be {phrase}", *(terms or [IT]))
