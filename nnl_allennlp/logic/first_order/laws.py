"""What holds of orders, counts and identity, whatever the premises say."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from nnl_allennlp.logic.first_order.clauses import Clause
from nnl_allennlp.logic.first_order.formulas import (
    COUNTED,
    ZERO,
    Formula,
    Term,
    count,
    exceeds,
    free_variables,
    implies,
    is_constant,
    negate,
    parts_of,
    reaches,
    some,
    substitute,
)

ORDER, LISTED, DISTINCT, IDENTITY = "order", "listed", "distinct", "identity"


def counting_laws(formulas: Iterable[Formula]) -> list[Formula]:
    """What ties each count in the formulas to the things counted, and to the other counts."""
    parts = dict.fromkeys(part for formula in formulas for part in parts_of(formula))
    terms = [part for part in parts if part[0] == "count" and not free_variables(part)]
    if not terms:
        return []
    laws = [reaches(part, ZERO) for part in (*terms, *(p for p in parts if p[0] == "norm"))]
    for part in parts:
        if size := _size_of_list(part):
            terms.append(count(part[1], part[2][1]))
            laws.append(implies(part, negate(exceeds(terms[-1], ZERO, size))))
    counts = {term: substitute(term[1], {COUNTED: "?n"}) for term in terms}
    for term, counted in counts.items():
        laws += [
            implies(exceeds(term, ZERO), some("?n", counted)),
            ("all", "?n", implies(counted, ("member", term, "?n"))),
        ]
    for larger, smaller in permutations(counts, 2):
        odd_one = some("?n", counts[larger], negate(counts[smaller]))
        laws.append(implies(exceeds(larger, smaller), odd_one))
    return laws


def _size_of_list(formula: Formula) -> int:
    """2 for "whatever sings is Ann or Bob", and 0 for a formula of another form."""
    if formula[0] != "all" or formula[2][0] != "if" or free_variables(formula):
        return 0
    _, variable, (_, counted, result) = formula
    names = result[1:] if result[0] == "or" else [result]
    is_list = all(name[:2] == ("same", variable) and is_constant(name[2]) for name in names)
    return len(names) if is_list and all(part[0] != "count" for part in parts_of(counted)) else 0


class Gap(NamedTuple):
    """high - low is at least `size`, or more than `size` if the gap is strict."""

    high: Term
    low: Term
    size: Fraction
    is_strict: bool
    unit: str


@lru_cache(maxsize=4096)
def gap_of(literal: Formula) -> Gap:
    is_denied = literal[0] == "not"
    head, left, right, by, unit = literal[1] if is_denied else literal
    if head != "exceeds":
        raise ValueError("it is no comparison")
    size = Fraction(by)
    unit = unit if size else ""
    if is_denied:
        return Gap(right, left, -size, False, unit)
    if not unit and {left[0], right[0]} <= {"count", "zero"}:  # whole numbers
        return Gap(left, right, Fraction(size // 1 + 1), False, unit)
    return Gap(left, right, size, True, unit)


def _is_order(clause: Clause) -> bool:
    """Were every literal false, something would exceed itself."""
    gaps = [gap_of(negate(literal)) for literal in clause]
    is_circle = all(a.low == b.high for a, b in zip(gaps, gaps[1:] + gaps[:1], strict=True))
    total = (sum(gap.size for gap in gaps), any(gap.is_strict for gap in gaps))
    return is_circle and len({gap.unit for gap in gaps} - {""}) <= 1 and total > (0, False)


def listed(term: Term, members: list[Term]) -> Clause:
    """A count is at least the number of its members, which all have different names."""
    denials = (negate(("member", term, member)) for member in members)
    return (*denials, exceeds(term, ZERO, len(members) - 1))


def _is_listed(clause: Clause) -> bool:
    members = list(dict.fromkeys(literal[1][2] for literal in clause[:-1]))
    is_named = len(members) == 1 or all(map(is_constant, members))
    return bool(members) and is_named and clause == listed(clause[-1][1], members)


def _is_distinct(clause: Clause) -> bool:
    [(sign, (head, one, other))] = clause
    return (sign, head) == ("not", "same") and one != other and all(map(is_constant, (one, other)))


def _is_identity(clause: Clause) -> bool:
    """A thing is itself, and what holds of it under one name holds under another."""
    if len(clause) == 1:
        return bool(clause[0] == ("same", clause[0][1], clause[0][1]))
    (sign, (head, one, other)), before, after = clause
    renamed = renamed_in(negate(before), one, other), renamed_in(negate(before), other, one)
    return (sign, head) == ("not", "same") and after in renamed


def renamed_in(literal: Formula, old: Term, new: Term) -> Formula:
    if literal[0] == "not":
        return ("not", renamed_in(literal[1], old, new))
    if literal[0] == "exceeds":
        sides = {s: (*s[:2], new) for s in literal[1:3] if s[0] == "degree" and s[2] == old}
        return tuple(sides.get(part, part) for part in literal)
    start = 1 if literal[0] == "same" else 2
    return (*literal[:start], *(new if term == old else term for term in literal[start:]))


def told_apart(law: str, clause: Clause) -> list[Term]:
    """The individuals that a use of a law takes to be different from one another."""
    if law == DISTINCT:
        return list(clause[0][1][1:])
    return [literal[1][2] for literal in clause[:-1]] if law == LISTED and len(clause) > 2 else []


LAWS: dict[str, Callable[[Clause], bool]] = {
    ORDER: _is_order,
    LISTED: _is_listed,
    DISTINCT: _is_distinct,
    IDENTITY: _is_identity,
}
