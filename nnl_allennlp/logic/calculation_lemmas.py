"""Calculations as lemmas, each of which cites its operands and names its operator."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from nnl_allennlp.logic.calculation import (
    Calculation,
    Expression,
    Test,
    equation,
    parts_of,
    written_operand,
)
from nnl_allennlp.logic.conclusion import Citation, Lemma
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.logic.licences import RULES

CALCULATION, LOOKUP = "calculation", "lookup"


@dataclass(frozen=True, slots=True)
class _Working:
    key: str
    work: dict[str, Any]

    def written(self) -> dict[str, Any]:
        return {self.key: self.work}


def lemmas_of(
    statement: str, tests: Sequence[Test], cells: Iterable[Evidence]
) -> tuple[Lemma, ...]:
    """A lemma for each calculation in the tests, and a last one that states what was found."""
    compared = [operand for test in tests for operand in test.operands]
    parts = (part for operand in compared for part in parts_of(operand))
    steps = dict.fromkeys(part for part in parts if isinstance(part, Calculation))
    numbers = {step: number for number, step in enumerate(steps)}
    written = [
        {
            "test": test.name,
            "operands": [written_operand(operand, numbers) for operand in test.operands],
            **({"denied": True} if test.is_denied else {}),
        }
        for test in tests
    ]
    cited = (*(Citation("premise", cell.index) for cell in cells), *_citations(compared, numbers))
    last = Lemma(
        statement,
        tuple(dict.fromkeys(cited)),
        LOOKUP,
        RULES[LOOKUP].reason,
        LOOKUP,
        working=_Working(LOOKUP, {"tests": written}),
    )
    return (*(_lemma(step, numbers) for step in steps), last)


def _lemma(step: Calculation, numbers: dict[Calculation, int]) -> Lemma:
    work = {
        "operator": step.operator,
        "operands": [written_operand(operand, numbers) for operand in step.operands],
        "value": str(step.value),
        **({"form": step.form} if step.form else {}),
    }
    cites, reason = _citations(step.operands, numbers), RULES[step.operator].reason
    working = _Working(CALCULATION, work)
    return Lemma(equation(work), cites, step.operator, reason, CALCULATION, working=working)


def _citations(
    operands: Iterable[Expression], numbers: dict[Calculation, int]
) -> tuple[Citation, ...]:
    cited = []
    for operand in operands:
        if isinstance(operand, Calculation):
            cited.append(Citation("lemma", numbers[operand]))
        elif operand.evidence:
            cited.append(Citation("premise", operand.evidence.index))
    return tuple(dict.fromkeys(cited))
