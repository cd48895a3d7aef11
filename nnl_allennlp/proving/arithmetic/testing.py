"""Compares a known amount with a figure of the claim, at the claim's own precision."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from nnl_allennlp.language.knowledge.quantities.quantity import PLAIN, TIMES
from nnl_allennlp.logic.calculation import CLAIM, Calculation, Figure, Test
from nnl_allennlp.logic.calculation_figures import LAST_PLACE, last_place, readings
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.arithmetic.known import (
    PROPORTION,
    Incomparable,
    Known,
    constant,
    in_unit,
)
from nnl_allennlp.proving.records.claims import Stated, Wording
from nnl_allennlp.proving.records.findings import Finding, Unsure
from nnl_allennlp.proving.records.values import Amount, without_period

_PLAIN_DIGITS = 15  # of a whole number that needs no closer look
_SLIGHT = Fraction(1, 20)  # of a figure; rounding that loses more may be a mistake


def claimed(claim: Wording, stated: Stated) -> Known:
    """The claim's own figure, as an operand."""
    if stated.amount is None:
        raise Incomparable
    amount = stated.amount
    if amount.measure.dimension == TIMES:
        amount = Amount(amount.value)
    elif amount.measure.dimension == "points":
        amount = Amount(amount.value * amount.measure.size / 100, PROPORTION)
    return spelled(Known.of(amount, CLAIM, claim.quote(stated.figure)))


def spelled(known: Known, context: str = "") -> Known:
    """The amount, if a checker that has no parser can read it in its words too."""
    figure = known.expression
    if not isinstance(figure, Figure) or figure.written == str(figure.value)[:_PLAIN_DIGITS]:
        return known
    if abs(figure.value) not in readings(figure.written, context):
        raise Incomparable
    return known


def tested(claim: Wording, stated: Stated, known: Known, subject: str) -> Finding:
    """Whether the amount bears out the figure. `subject` names it, as "The price of Pro" does."""
    bound = stated.quantity.bound
    ends = _ends(claim, stated) if bound == "range" else [claimed(claim, stated)]
    known = in_unit(known, ends[0].measure, ends[0].period)
    doubts = known.doubts
    if known.period and not ends[0].period:
        doubts += (Unsure.UNIT_NOT_GIVEN(f"The source gives the figure per {known.period}."),)
    if bound == "range":
        names, is_unsettled = [">=", "<="], False
    else:
        name, rounding = _test_for(stated, known, ends[0])
        names, doubts = [name], (*doubts, *rounding)
        is_unsettled = name == "is about" and bool(rounding)
    denials = claim.denials_of(stated.start, stated.tokens) if len(names) == 1 else frozenset()
    denials = frozenset(token for token in denials if token < stated.start)
    is_denied = len(denials) % 2 == 1
    tests = tuple(_test(n, known, end, is_denied) for n, end in zip(names, ends, strict=True))
    agrees = all(test.passes for test in tests)
    if stated.quantity.doubt:
        doubts += (Unsure.GUESSED_OPERATION(str(stated.quantity.doubt)),)
    return Finding(
        None if is_unsettled and agrees else agrees,
        stated.tokens | denials,
        stated.figure,
        f"{subject} is {known}.",
        str(known),
        Unsure.ROUNDED if is_unsettled and agrees else Unsure.FIGURE_DIFFERS,
        tests=tests,
        doubts=doubts,
    )


def _ends(claim: Wording, stated: Stated) -> list[Known]:
    measure, period = without_period(stated.quantity.measure)
    amounts = (Amount(Fraction(value), measure, period) for value, _ in stated.quantity.interval)
    return [spelled(Known.of(amount, CLAIM, claim.quote(stated.tokens))) for amount in amounts]


def _test(name: str, known: Known, figure: Known, is_denied: bool) -> Test:
    operands = [known.expression, figure.expression]
    if name == "rounds to":
        operands.append(constant(_place(figure), LAST_PLACE).expression)
    return Test(name, tuple(operands), is_denied)


def _place(figure: Known) -> Fraction:
    written = figure.expression.written if isinstance(figure.expression, Figure) else ""
    return last_place(written, figure.value)


def _test_for(stated: Stated, known: Known, figure: Known) -> tuple[str, tuple[Doubt, ...]]:
    bound, gap = stated.quantity.bound, abs(known.value - figure.value)
    if bound in ("<", "<=", ">", ">="):
        is_loose = bound == "<=" and known.value < figure.value  # "up to 25" gives the limit
        return bound, (Unsure.ROUNDED("“Up to” may give the very limit."),) if is_loose else ()
    if not gap:
        return "equals", ()
    rounded = (Unsure.ROUNDED(f"{known} is taken to be rounded to {figure}."),)
    is_slight = gap <= abs(figure.value) * _SLIGHT
    rounds = _place(figure) > 0 and _test("rounds to", known, figure, False).passes
    if bound.startswith("~"):
        is_on_its_side = {"~<": known.value < figure.value, "~>": known.value > figure.value}
        if not is_on_its_side.get(bound, True):
            return bound[1], rounded
        if rounds:
            return "rounds to", ()
        is_near = _test("is about", known, figure, False).passes
        return "is about", () if is_slight or not is_near else rounded
    if (
        rounds
        and bound != "="
        and (is_slight or known.measure != PLAIN or gap < _place(figure) / 2)
    ):
        is_fine = isinstance(known.expression, Calculation) or _place(figure) != 1
        return "rounds to", () if is_slight and is_fine else rounded
    if not _place(figure) and figure.measure == PROPORTION and is_slight:  # "a third"
        return "is about", ()
    is_round = is_slight and gap < _last_figure(figure.value) / 2  # "150,000", for 149,800
    return "equals", rounded if is_round or gap < _place(figure) else ()


def _last_figure(value: Fraction) -> Fraction:
    """The place of the last digit that is no zero, in a whole number."""
    digits = str(value.numerator) if value.denominator == 1 else ""
    return Fraction(10 ** (len(digits) - len(digits.rstrip("0"))) if digits else 0)


def in_direction(claim: Wording, word: int, first: Known, second: Known, sign: int) -> Finding:
    """Whether the first amount is more than the second, or with a negative `sign` less."""
    first = in_unit(first, second.measure, second.period)
    denials = claim.denials_of(word)
    test = Test(
        ">" if sign > 0 else "<", (first.expression, second.expression), len(denials) % 2 == 1
    )
    relation = "more than" if first.value > second.value else "less than"
    says = f"{first} is {'equal to' if first.value == second.value else relation} {second}"
    tokens, doubts = frozenset({word}), (*first.doubts, *second.doubts)
    kind = Unsure.FIGURE_DIFFERS
    return Finding(
        test.passes, tokens | denials, tokens, f"{says}.", says, kind, (), (test,), doubts
    )


def joined(first: Finding, second: Finding) -> Finding:
    """Two findings about one thing, of which the first to fail decides."""
    decisive = first if first.agrees is not True else second
    tests = (*first.tests, *second.tests) if first.agrees else first.tests
    tokens, doubts = first.tokens | second.tokens, (*first.doubts, *second.doubts)
    return replace(decisive, tokens=tokens, tests=tests, doubts=doubts)
