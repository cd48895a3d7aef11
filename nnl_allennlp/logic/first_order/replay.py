"""Replays a refutation step by step, with no search."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from nnl_allennlp.logic.first_order.clauses import Clause, clauses_of, match
from nnl_allennlp.logic.first_order.formulas import Formula, as_tuples, free_variables, negate
from nnl_allennlp.logic.first_order.laws import LAWS, counting_laws
from nnl_allennlp.logic.first_order.refutation import INSTANCE, RESOLUTION


def fault_in(proof: Sequence[Mapping[str, Any]], formulas: Sequence[Formula]) -> str:
    """Why `proof` fails to show that the formulas cannot all be true, or "" if it shows that."""
    given = [c for formula in (*formulas, *counting_laws(formulas)) for c in clauses_of(formula)]
    shown: list[Clause] = []
    for number, step in enumerate(proof, start=1):
        clause, by = as_tuples(step["clause"]), step["by"]
        if free_variables(("or", *clause)):
            return f"step {number} has a variable"
        if by == INSTANCE:
            if all(match(pattern, clause, {}) is None for pattern in given):
                return f"step {number} is no instance of what the lemma cites"
        elif by == RESOLUTION:
            if not all(0 <= parent < len(shown) for parent in step["of"]):
                return f"step {number} rests on a step that does not come before it"
            if not _resolves(clause, *(shown[parent] for parent in step["of"])):
                return f"step {number} does not follow from the two steps that it rests on"
        elif by not in LAWS or not LAWS[by](clause):
            return f"step {number} is no case of the law {by!r}"
        shown.append(clause)
    return "" if shown[-1:] == [()] else "its proof does not end in a contradiction"


def _resolves(clause: Clause, first: Clause, second: Clause) -> bool:
    return any(
        set(clause) == (set(first) - {literal}) | (set(second) - {negate(literal)})
        for literal in first
        if negate(literal) in second
    )
