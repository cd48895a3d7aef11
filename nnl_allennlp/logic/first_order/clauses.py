"""Formulas as clauses: lists of atoms and negated atoms, of which at least one is true."""

from __future__ import annotations

from functools import lru_cache
from hashlib import sha256
from typing import Any

from nnl_allennlp.logic.first_order.formulas import (
    ATOMS,
    BINDERS,
    Formula,
    Term,
    free_variables,
    is_variable,
    negate,
    substitute,
)

Clause = tuple[Formula, ...]

MAX_CLAUSES = 512  # of one formula


class TooManyClauses(ValueError):
    pass


@lru_cache(maxsize=4096)
def clauses_of(formula: Formula) -> tuple[Clause, ...]:
    """Variables stand for anything, and a witness stands for what is said to exist."""
    clauses = (tuple(dict.fromkeys(clause)) for clause in _clauses(formula, True, ""))
    return tuple(dict.fromkeys(c for c in clauses if not any(negate(x) in c for x in c)))


def _clauses(formula: Formula, is_true: bool, place: str) -> list[Clause]:
    head = formula[0]
    if head in ATOMS:
        return [(formula if is_true else negate(formula),)]
    if head == "not":
        return _clauses(formula[1], not is_true, place)
    if head == "if":
        return _clauses(("or", negate(formula[1]), formula[2]), is_true, place)
    if head in BINDERS:
        is_universal = (head == "all") == is_true
        value = f"?v{place}" if is_universal else _witness(formula)
        return _clauses(_bind(formula[2], formula[1], value), is_true, f"{place}.")
    if head not in ("and", "or"):
        raise ValueError(f"{head!r} starts no formula")
    parts = [_clauses(part, is_true, f"{place}{n}.") for n, part in enumerate(formula[1:])]
    if (head == "and") == is_true:
        return [clause for part in parts for clause in part]
    clauses: list[Clause] = [()]
    for part in parts:
        if len(clauses) * len(part) > MAX_CLAUSES:
            raise TooManyClauses(f"a formula has more than {MAX_CLAUSES} clauses")
        clauses = [first + second for first in clauses for second in part]
    return clauses


def _bind(tree: Any, variable: str, value: Term) -> Any:
    if not isinstance(tree, tuple):
        return value if tree == variable else tree
    if tree[0] in BINDERS and tree[1] == variable:
        return tree
    if tree[0] == "count" and not is_variable(variable):  # a count has its own "#0", "#1" ...
        return tree
    return tuple(_bind(part, variable, value) for part in tree)


def _witness(formula: Formula) -> Term:
    """Named after its formula, so that the prover and the checker choose the same name."""
    name = sha256(ascii(formula).encode()).hexdigest()[:12]
    return ("witness", name, *free_variables(formula))


def match(pattern: Any, ground: Any, values: dict[str, Term]) -> dict[str, Term] | None:
    """`values`, extended so that `pattern` becomes `ground`."""
    if isinstance(pattern, tuple):
        if not isinstance(ground, tuple) or len(pattern) != len(ground):
            return None
        for ours, theirs in zip(pattern, ground, strict=True):
            if (extended := match(ours, theirs, values)) is None:
                return None
            values = extended
        return values
    if not is_variable(pattern):
        return values if pattern == ground else None
    if pattern in values:
        return values if values[pattern] == ground else None
    return {**values, pattern: ground}


def instance(clause: Clause, values: dict[str, Term]) -> Clause:
    return tuple([substitute(literal, values) for literal in clause])
