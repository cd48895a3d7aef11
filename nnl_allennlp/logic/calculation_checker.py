"""Computes an answer's calculations again, and looks for their operands where they are cited."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from nnl_allennlp.logic.calculation import (
    CLAIM,
    CONSTANT,
    DATE,
    LEMMA,
    OPERATORS,
    PREMISE,
    TESTS,
    equation,
)
from nnl_allennlp.logic.calculation_figures import (
    LAST_PLACE,
    PERIODS,
    last_place,
    may_name_day,
    readings,
)
from nnl_allennlp.logic.calculation_lemmas import CALCULATION, LOOKUP

_Json = Mapping[str, Any]
_MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
_CONSTANTS = {f"{small}s in a {large}": size for (small, large), size in PERIODS.items()}
_CONSTANTS |= {"the whole": 1, "the first day": 1, "none": 0}


def calculation_problems(answer: _Json) -> list[str]:
    """All that is wrong with the lemmas that have a `calculation` or a `lookup`.

    It takes on trust which cells and which operation the claim's words choose, and the factor
    between two units of measure.
    """
    lemmas = answer.get("lemmas")
    problems, checker = [], None
    for number, lemma in enumerate(lemmas if isinstance(lemmas, list) else (), start=1):
        if isinstance(lemma, Mapping) and (CALCULATION in lemma or LOOKUP in lemma):
            try:
                checker = checker or _Checker(answer)
                faults = list(checker.faults(lemma, is_last=number == len(answer["lemmas"])))
            except _MALFORMED:
                faults = ["it is not in the form of a calculation, or cannot be computed"]
            problems += [f"lemma {number}: {fault}" for fault in faults]
    return problems


def _value(entry: _Json) -> Fraction:
    """Only whole numbers are read, since `Fraction` would take "1e999999999" at its word."""
    return Fraction(*map(int, entry["value"].split("/")))


class _Checker:
    def __init__(self, answer: _Json) -> None:
        self._answer = answer
        self._evidence: dict[int, list[_Json]] = defaultdict(list)
        for evidence in answer.get("evidence", ()):
            self._evidence[evidence["index"]].append(evidence)

    def faults(self, lemma: _Json, is_last: bool) -> Iterator[str]:
        cited = {pair for link in lemma["from"] for pair in link.items()}
        if CALCULATION in lemma:
            yield from self._calculation(lemma, cited)
            if is_last:
                yield "nothing compares its result with the claim"
        else:
            yield from self._tests(lemma[LOOKUP]["tests"], cited)
            if len(self._answer["lemmas"]) > 1 and not lemma[LOOKUP]["tests"]:
                yield "nothing compares the calculations with the claim"

    def _calculation(self, lemma: _Json, cited: set[Any]) -> Iterator[str]:
        work = lemma[CALCULATION]
        operands = work["operands"]
        if work["operator"] == "row count":
            rows = Counter(operand[PREMISE] for operand in operands)
            if any(count > len(self._evidence[index]) for index, count in rows.items()):
                yield "it counts more than it cites"
        else:
            yield from (fault for operand in operands for fault in self._operand(operand, cited))
        value = OPERATORS[work["operator"]].compute([_value(operand) for operand in operands])
        if value != _value(work):
            yield f"its result is {work['value']}, but the {work['operator']} is {value}"
        elif lemma["statement"] != equation(work) or lemma["rule"] != work["operator"]:
            yield "its `statement` or its `rule` is not what its `calculation` says"

    def _tests(self, tests: list[_Json], cited: set[Any]) -> Iterator[str]:
        results = []
        for test in tests:
            operands, values = test["operands"], list(map(_value, test["operands"]))
            yield from (fault for operand in operands for fault in self._operand(operand, cited))
            if test["test"] == "rounds to" and values[2] != last_place(
                operands[1][CLAIM], values[1]
            ):
                yield "it rounds to another place than the claim's own"
            results.append(TESTS[test["test"]](values) != test.get("denied", False))
        label = self._answer["label"]
        if results and label != "neutral" and all(results) != (label == "entailment"):
            yield f"its tests {'pass' if all(results) else 'fail'}, but the label is {label}"

    def _operand(self, operand: _Json, cited: set[Any]) -> Iterator[str]:
        value = _value(operand)
        for kind in (PREMISE, LEMMA):
            if kind in operand and (kind, operand[kind]) not in cited:
                yield f"the operand {value} is from a {kind} that it does not cite"
        if LEMMA in operand:
            if value != _value(self._answer["lemmas"][operand[LEMMA]][CALCULATION]):
                yield f"the operand {value} is not the result of lemma {operand[LEMMA] + 1}"
        elif PREMISE in operand:
            if not any(_is_in(operand, "written", e) for e in self._evidence[operand[PREMISE]]):
                yield f"the operand {value} is not in the evidence that it cites"
        elif CLAIM in operand:
            if not _is_in(operand, CLAIM, {"text": self._answer["hypothesis_text"]}):
                yield f"the operand {value} is not in the claim"
        elif (name := operand[CONSTANT]) in _CONSTANTS:
            if value != _CONSTANTS[name]:
                yield f"{name} is {_CONSTANTS[name]}, and not {value}"
        elif name != LAST_PLACE and " per " not in name:
            yield f"there is no constant {name!r}"


def _is_in(operand: _Json, key: str, evidence: _Json) -> bool:
    written, value = operand[key], _value(operand)
    text = "".join(evidence["text"].split()).replace("*", "").lower()
    start = text.find("".join(written.split()).lower())
    if start < 0:
        return False
    if operand.get("form") == DATE:
        return may_name_day(written, value)
    context = " ".join(evidence.get("context", ()))
    is_whole = not written[:1].isdigit() or bool(readings(written) & readings(evidence["text"]))
    return is_whole and abs(value) in readings(written, context)
