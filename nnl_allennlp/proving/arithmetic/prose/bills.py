"""What the things that a claim lists cost, at the prices that the source gives."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.quantities.quantity import MONEY, NUMBER, Measure
from nnl_allennlp.proving.arithmetic.known import Incomparable, Known, computed, gathered, in_unit
from nnl_allennlp.proving.arithmetic.prose.told import Problem, Told, terms_in
from nnl_allennlp.proving.records.words import term, words_of


def bill(problem: Problem, target: Told) -> Known:
    """As in "A ticket is $18. Parking is $3 an hour", for "Two tickets and an hour cost $39"."""
    claim = problem.claim
    exact = [figure for figure in problem.figures if not figure.stated.quantity.is_bounded]
    counts = [f for f in exact if f.sentence is claim and f.stated.dimension in (NUMBER, "time")]
    prices = [f for f in exact if f.sentence is not claim and _is_unit_price(f, exact)]
    is_cost = target.stated.dimension == MONEY and target.action in words_of("costing")
    if not (is_cost and counts) or problem.has("reduction"):
        raise Incomparable
    if problem.has("sum") and any(
        count.sentence.syntax.form(count.stated.start - 1) == "the" for count in counts
    ):
        raise Incomparable  # "the two repairs" are those whose costs are given
    pairs = [(count, _price_of(count, prices, problem)) for count in counts]
    costs = [_cost(count, price.known) for count, price in pairs]
    others = [price for price in prices if all(price is not used for _, used in pairs)]
    if links := claim.with_form(claim.tokens, "including", "plus", "with"):
        added = terms_in(claim, range(min(links), len(claim.forms)))
        costs += [p.known for p in others if not p.known.period and p.shares(added) >= 1]
    return gathered("sum", costs)


def _is_unit_price(figure: Told, figures: Sequence[Told]) -> bool:
    """In "5 apples cost $10" it is not."""
    beside = (f for f in figures if f.sentence is figure.sentence and f.clause == figure.clause)
    is_for_several = any(f.stated.dimension == NUMBER and f.known.value > 1 for f in beside)
    return figure.stated.dimension.startswith(MONEY) and not is_for_several


def _price_of(count: Told, prices: Sequence[Told], problem: Problem) -> Told:
    def is_rated(price: Told) -> bool:
        if thing := price.known.measure.name.partition("/")[2]:
            return term(thing) in count.things
        is_counted = count.stated.dimension == "time" or term(price.known.period) in count.things
        return bool(price.known.period) and is_counted

    plain = (p for p in prices if not p.known.period and p.stated.dimension == MONEY)
    named = [price for price in plain if price.shares(count.things) >= 1]
    return problem.best([*filter(is_rated, prices)] or named, count.around)


def _cost(count: Told, price: Known) -> Known:
    currency, _, thing = price.measure.name.partition("/")
    if thing:  # "$12 per user per month"
        return computed("product", [count.known, price], Measure(MONEY, currency), price.period)
    if price.period:
        price = in_unit(price, price.measure, count.known.measure.name or price.period)
    return computed("product", [count.known, price], price.measure)
