"""Says a formula in English."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from nnl_allennlp.logic.first_order.formulas import (
    COUNTED,
    ZERO,
    Formula,
    Term,
    free_variables,
    is_constant,
    negate,
    substitute,
)

DENIAL = "It is not true that "
GAP = "_"

_LETTERS = "XYZUVW"
_ANYONE = ("Kim", "Lee", "Pat", "Sam")
_OBJECTS = {"i": "me", "we": "us", "he": "him", "she": "her", "they": "them"}
_COMPARATIVES = {"good": "better", "much": "more", "far": "farther"}
_BE = {"present": ("is", "are"), "past": ("was", "were")}


def _present_of(verb: str) -> str:
    """The form that follows "she"."""
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if re.search(r"(s|x|z|ch|sh|[^o]o)$", verb) else f"{verb}s"


def _comparative_of(word: str) -> str:
    first, *rest = word.split()
    if first in _COMPARATIVES or len(re.findall("[aeiou]+", word.rstrip("ey"))) > 1:
        return " ".join([_COMPARATIVES.get(first, f"more {first}"), *rest])
    doubled = re.sub(r"^([^aeiou]+[aeiou])([dgmnt])$", r"\1\2\2", word)
    return f"{re.sub('y$', 'i', doubled).removesuffix('e')}er"


def _as_sentence(words: str) -> str:
    words = re.sub(r"(?<=[$€£]) | (?=[,%]|'s\b)", "", words)
    return f"{words[:1].upper()}{words[1:]}."


class Wording(NamedTuple):
    """The forms that the text itself has used, since no rule gives them."""

    forms: Mapping[str, str] = {}  # "went" for "go", "taller" for "tall"
    plurals: Collection[str] = ()  # such as "the lights"

    def sentence(self, formula: Formula) -> str:
        return _as_sentence(self.clause(formula))

    def example(self, fact: Formula) -> str:
        """A fact with names for its variables. Nothing is known of them, so they are anyone."""
        names = dict(zip(free_variables(fact), _ANYONE, strict=False))
        return self.sentence(substitute(fact, names))

    def clause(self, formula: Formula, depth: int = 0) -> str:
        head = formula[0]
        is_denied = head == "not"
        atom = formula[1] if is_denied else formula
        if atom[0] == "is":
            return self._fact(atom, is_denied)
        if atom[0] == "same":
            return f"{atom[1]} is {'not ' * is_denied}{atom[2]}"
        if atom[0] == "exceeds":
            return self._comparison(atom, is_denied, depth)
        if is_denied:
            return DENIAL.lower() + self.clause(atom, depth)
        if head == "if":
            return f"if {self.clause(formula[1], depth)}, then {self.clause(formula[2], depth)}"
        if head in ("and", "or"):
            opening = "either " * (head == "or")
            return opening + f" {head} ".join(self.clause(part, depth) for part in formula[1:])
        return self._quantified(formula, depth)

    def _quantified(self, formula: Formula, depth: int) -> str:
        head, variable, body = formula
        if head == "all" and body[0] == "if":
            sides = [self._property(side, variable) for side in body[1:]]
            if all(sides):
                return f"whatever {sides[0]} {sides[1]}"
        elif said := self._property(body, variable):
            return f"{'everything' if head == 'all' else 'something'} {said}"
        letter = _LETTERS[depth % len(_LETTERS)]
        said = self.clause(substitute(body, {variable: letter}), depth + 1)
        return f"for {'any' if head == 'all' else 'some'} {letter}, {said}"

    def _property(self, formula: Formula, subject: Term) -> str:
        """ "is red and sings", if each part of the formula starts with the subject."""
        said = []
        for part in formula[1:] if formula[0] == "and" else [formula]:
            atom = negate(part) if part[0] == "not" else part
            if atom[0] != "is" or atom[2:3] != (subject,) or not all(map(is_constant, atom[3:])):
                return ""
            said.append(self._predicate(atom[1], atom[2:], atom != part))
        return " and ".join(said)

    def _fact(self, atom: Formula, is_denied: bool) -> str:
        if len(atom) == 2:  # a clause that was not taken apart
            return f"{DENIAL.lower() * is_denied}{atom[1]}"
        subject = "I" if atom[2] == "i" else atom[2]
        return f"{subject} {self._predicate(atom[1], atom[2:], is_denied)}"

    def _predicate(self, predicate: str, terms: tuple[Term, ...], is_denied: bool) -> str:
        tense, verb, *rest = predicate.split(" ")
        objects = iter(terms[1:])
        rest = [_OBJECTS.get(t := next(objects), t) if word == GAP else word for word in rest]
        is_plural = terms[0] in self.plurals or terms[0] in ("i", "we", "you", "they")
        denial = ["not"] * is_denied
        if tense not in _BE:  # a modal
            words = [tense, *denial, verb]
        elif verb == "be":
            rest = self.forms.get(" ".join([verb, *rest]), " ".join(rest)).split()
            words = [_BE[tense][is_plural], *denial]
            if terms[0] == "i":
                words[0] = "am" if tense == "present" else "was"
        elif tense == "past":
            words = ["did", *denial, verb]
            words = words if is_denied or verb not in self.forms else [self.forms[verb]]
        elif is_denied:
            words = ["do" if is_plural else "does", "not", verb]
        else:
            words = [verb if is_plural else _present_of(verb)]
        return " ".join([*words, *rest])

    def _comparison(self, atom: Formula, is_denied: bool, depth: int) -> str:
        _, left, right, by, unit = atom
        size = Fraction(by)
        if left[0] == right[0] == "degree" and left[1] == right[1] and not size:
            *frame, word = left[1].split(" ")
            word = word.replace("-", " ")
            more = f"{self.forms.get(word) or _comparative_of(word)} than {right[2]}"
            said = f"as {word} as {left[2]}" if is_denied else more
            subject = right[2] if is_denied else left[2]
            opening = self._predicate(" ".join(frame), (subject,), False)
            return f"{subject} {opening} {'at least ' * is_denied}{said}"
        sign = "at most" if is_denied else "more than"
        if left == ZERO:
            left, right, size, sign = right, left, -size, "at least" if is_denied else "less than"
        amount = f"{float(size):.12g} {unit}".strip()
        if right != ZERO:
            amount = self._amount(right, depth) + f" plus {amount}" * bool(size)
        return f"{self._amount(left, depth)} is {sign} {amount}"

    def _amount(self, term: Term, depth: int) -> str:
        if term[0] == "count":
            letter = _LETTERS[depth % len(_LETTERS)]
            counted = self.clause(substitute(term[1], {COUNTED: letter}), depth + 1)
            return f"the number of {letter} such that {counted}"
        if term[0] == "norm":
            return f"the bound for “{term[1]}”"
        *frame, word = term[1].split(" ")
        return f"how {word} {term[2]} {self._predicate(' '.join(frame), term[2:], False)}"
