"""Formulas as nested tuples, which JSON stores as lists.

    ["is", "past see _", "Ada", "Ben"]    Ada saw Ben
    ["same", a, b]                        a is b
    ["exceeds", a, b, "+5", "cm"]         a is more than 5 cm above b
    ["not", f], ["and", f, ...], ["or", f, ...], ["if", f, g]
    ["all", "?x", f], ["some", "?x", f]

Each side of "exceeds" is `["degree", scale, term]`, `["count", formula]`, `["zero"]`, or
`["norm", word, noun]` for the bound of "many" or "most".
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

Term = Any  # a name ("Ann"), a description ("the cat"), a variable ("?x") or a tuple
Formula = tuple[Any, ...]

ATOMS = ("is", "same", "exceeds", "member")
BINDERS = ("all", "some")
ZERO = ("zero",)
COUNTED = "#"  # stands for each thing counted, inside a count


def holds(predicate: str, *terms: Term) -> Formula:
    """`predicate` is a tense and a phrase with a gap for each later term: "present see _"."""
    return ("is", predicate, *terms)


def negate(formula: Formula) -> Formula:
    return formula[1] if formula[0] == "not" else ("not", formula)


def _flat(connective: str, formulas: tuple[Formula, ...]) -> Formula:
    parts = [part for f in formulas for part in (f[1:] if f[0] == connective else [f])]
    parts = list(dict.fromkeys(parts))
    return parts[0] if len(parts) == 1 else (connective, *parts)


def conjoin(*formulas: Formula) -> Formula:
    return _flat("and", formulas)


def disjoin(*formulas: Formula) -> Formula:
    return _flat("or", formulas)


TRUE = conjoin()


def implies(condition: Formula, result: Formula) -> Formula:
    return result if condition == TRUE else ("if", condition, result)


def every(variable: str, condition: Formula, result: Formula) -> Formula:
    return ("all", variable, implies(condition, result))


def some(variable: str, *formulas: Formula) -> Formula:
    return ("some", variable, conjoin(*formulas))


def exceeds(left: Term, right: Term, by: Fraction | int = 0, unit: str = "") -> Formula:
    """left - right > by."""
    return ("exceeds", left, right, f"{'' if by < 0 else '+'}{by}", unit)


def reaches(left: Term, right: Term, by: Fraction | int = 0, unit: str = "") -> Formula:
    """left - right ≥ by."""
    return negate(exceeds(right, left, -by, unit))


def count(variable: str, formula: Formula) -> Term:
    """How many values of `variable` make `formula` true."""
    bound = dict.fromkeys(part[1] for part in parts_of(formula) if part[0] in BINDERS)
    names = {name: f"{COUNTED}{number}" for number, name in enumerate(bound)}
    return ("count", substitute(formula, {**names, variable: COUNTED}))


def is_variable(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("?")


def is_constant(term: Term) -> bool:
    return isinstance(term, str) and not term.startswith(("?", COUNTED))


def is_name(term: Term) -> bool:
    return isinstance(term, str) and term[:1].isupper()


def substitute(tree: Any, values: Mapping[Any, Any]) -> Any:
    """Binders are not special, so no two of a formula may share a variable."""
    if tree in values:
        return values[tree]
    if isinstance(tree, tuple):
        return tuple([substitute(part, values) for part in tree])
    return tree


def parts_of(tree: Any) -> Iterator[Formula]:
    """Every tuple in a tree, outermost first."""
    waiting = [tree]
    while waiting:
        if isinstance(part := waiting.pop(), tuple) and part:
            yield part
            waiting += part[::-1]


def free_variables(tree: Any) -> list[str]:
    if not isinstance(tree, tuple):
        return [tree] if is_variable(tree) else []
    found = []
    for part in tree:
        if isinstance(part, tuple):
            found += free_variables(part)
        elif is_variable(part):
            found.append(part)
    return found and [v for v in dict.fromkeys(found) if not (tree[0] in BINDERS and v == tree[1])]


def individuals_of(atom: Formula) -> list[Term]:
    """What an atom speaks of. Anything else speaks of nothing."""
    if atom[0] == "exceeds":
        return [side[2] for side in atom[1:3] if side[0] == "degree"]
    return list(atom[1:] if atom[0] == "same" else atom[2:] if atom[0] in ATOMS else ())


def constants_of(formula: Formula) -> list[str]:
    terms = (term for part in parts_of(formula) for term in individuals_of(part))
    return list(dict.fromkeys(filter(is_constant, terms)))


def as_lists(tree: Any) -> Any:
    return [as_lists(part) for part in tree] if isinstance(tree, tuple) else tree


def as_tuples(tree: Any) -> Any:
    return tuple(map(as_tuples, tree)) if isinstance(tree, list | tuple) else tree
