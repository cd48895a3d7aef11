"""Figures in prose that are set against each other: changes, shares, percentages and averages."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.quantities.quantity import DATE, SHARE
from nnl_allennlp.proving.arithmetic.comparisons import (
    SIZES,
    change_word,
    comparing_verb,
    margin_finding,
    sides_of_change,
)
from nnl_allennlp.proving.arithmetic.known import (
    PROPORTION,
    Incomparable,
    Known,
    computed,
    constant,
    gathered,
    in_unit,
    proportion,
)
from nnl_allennlp.proving.arithmetic.prose.told import Problem, Told, terms_in
from nnl_allennlp.proving.arithmetic.testing import tested
from nnl_allennlp.proving.records.findings import Finding, Unsure

_OLD = ("from", "last", "previous", "previously", "earlier", "originally", "original", "ago", "was")
_LESS = ("cheap", "short", "young", "light", "slow", "narrow", "cold", "fast", "quick")


def change(problem: Problem) -> Finding:
    """As in "rose from $120,000 to $150,000", for "grew by 25%"."""
    claim, target = problem.claim, problem.target
    found = change_word(claim, claim.tokens)
    if not found or (target and target.lead in ("to", "from")):
        raise Incomparable
    sides = sides_of_change(claim, claim.tokens, found[0])
    figures = _comparable(problem, claim.tokens - sides[0] - sides[1])
    if len(figures) == 2 and not (sides[0] and sides[1]):
        old, new = _in_time(figures)
    else:
        old, new = (problem.best(figures, side) for side in sides)
    if old is new or any(f.stated.quantity.aspect == "by" for f in (old, new)):
        raise Incomparable
    return margin_finding(claim, *found, new.known, old.known, target.stated if target else None)


def _in_time(figures: Sequence[Told]) -> list[Told]:
    """By the dates beside them, or by a word such as "from"."""

    def when(figure: Told) -> tuple[float, ...]:
        dates = [
            s for s in figure.sentence.stated if s.dimension == DATE and s.figure <= figure.around
        ]
        return tuple(float(each.quantity.interval.low[0]) for each in dates[:1])

    def age(figure: Told) -> int:
        return -2 * (figure.lead == "from") - len(figure.sentence.with_form(figure.around, *_OLD))

    return sorted(figures, key=when if all(map(when, figures)) else age)


def _comparable(problem: Problem, topic: frozenset[int]) -> list[Told]:
    """The figures of one kind that the topic is most about."""
    target, terms = problem.target, terms_in(problem.claim, topic)
    figures = [
        f for f in problem.figures if not f.stated.quantity.is_bounded or f.stated.quantity.outer
    ]
    if target and target.stated.dimension not in SIZES:
        figures = [figure for figure in figures if figure.is_like(target)]
    if not figures:
        raise Incomparable
    first = max(figures, key=lambda figure: figure.shares(terms))
    alike = [figure for figure in figures if figure.is_like(first)]
    near = [f for f in alike if f.sentence is first.sentence and f.clause == first.clause]
    if len(alike) < 2 or not (first.shares(terms) or len(problem.figures) == 2):
        raise Incomparable
    return near if len(near) == 2 and len(alike) > 2 else alike


def comparison(problem: Problem) -> Finding:
    """As in "Ann has 9 and Bob has 4", for "Ann has 5 more than Bob"."""
    claim, target = problem.claim, problem.target
    free = claim.tokens - {token for stated in claim.stated for token in stated.tokens}
    links = sorted(claim.with_form(free, "than")) or sorted(claim.with_form(free, "as"))[1:]
    words = [
        t for t in sorted(claim.tokens) if claim.tags[t] in ("JJR", "RBR") or claim.forms[t] == "as"
    ]
    verb = None if links else comparing_verb(claim, free)
    if not verb and not (links and words and words[0] < links[0]):
        raise Incomparable
    word, link = (verb[0], verb[0]) if verb else (words[0], links[0])
    first, second = _compared(
        problem, *({t for t in claim.tokens if (t < link) == side} for side in (True, False))
    )
    is_known = claim.of_class("more", {word}) or claim.of_class("less", {word}) or target or verb
    is_sized = target and target.stated.dimension in SIZES
    if not is_known or (claim.forms[word] == "as" and not is_sized):
        raise Incomparable
    is_less = bool(claim.of_class("less", {word})) or claim.lemmas[word] in _LESS
    if claim.lemmas[word] in ("fast", "quick", "slow"):  # a speed is more where a time is less
        is_less = (claim.lemmas[word] == "slow") == bool(first.known.period)
    sign = verb[1] if verb else -1 if is_less else 1
    size = target.stated if target else None
    return margin_finding(claim, word, sign, first.known, second.known, size)


def _compared(problem: Problem, left: set[int], right: set[int]) -> tuple[Told, Told]:
    """The figures that the two sides speak of. Those of one sentence go together."""
    claim, target = problem.claim, problem.target
    figures = [f for f in problem.figures if not f.stated.quantity.is_bounded]
    if target and target.stated.dimension not in SIZES:
        figures = [f for f in figures if f.stated.dimension == target.stated.dimension]
    second = problem.best(figures, right)
    alike = [
        f for f in figures if f is not second and f.stated.dimension == second.stated.dimension
    ]
    beside = [
        f for f in alike if f.sentence is second.sentence and f.shares(terms_in(claim, left)) >= 1
    ]
    first = problem.best(beside or alike, left)
    if not first.shares(terms_in(claim, left)) or not second.shares(terms_in(claim, right)):
        raise Incomparable
    return first, second


def rounding(problem: Problem) -> Finding:
    """As in "revenue of $4,870,000", for "Revenue was about $4.9 million" or "over $4 million"."""
    claim, target = problem.claim, problem.target
    if not target or any(map(problem.has, ("sum", "average", "outcome", "each"))):
        raise Incomparable
    quantity, topic = target.stated.quantity, claim.tokens - target.stated.tokens
    is_supposing = any(figure.sentence is claim for figure in problem.figures)
    if is_supposing or not (quantity.is_bounded or quantity.scale > 1):
        raise Incomparable
    exact = (f for f in problem.figures if not f.stated.quantity.is_bounded)
    alike = [f for f in exact if f.is_like(target) and f.known.period == target.known.period]
    chosen = problem.best(alike, topic)
    if chosen.shares(terms_in(claim, topic)) < 1:
        raise Incomparable
    return tested(claim, target.stated, chosen.known, "The figure")


def rate(problem: Problem, target: Told) -> Known:
    """As in "$40 a month", for "$480 a year"."""
    rates = [f for f in problem.figures if f.known.period and f.is_like(target)]
    if not target.known.period or any(
        figure.known.period == target.known.period for figure in rates
    ):
        raise Incomparable
    if problem.has("sum") and rates[1:]:
        return gathered(
            "sum", [in_unit(f.known, f.known.measure, target.known.period) for f in rates]
        )
    repeated = [f for f in rates if any(s.amount == f.stated.amount for s in problem.claim.stated)]
    chosen = problem.best(repeated or rates, problem.claim.tokens)
    return _with_limits(
        chosen, in_unit(chosen.known, chosen.known.measure, target.known.period), problem
    )


def _with_limits(figure: Told, converted: Known, problem: Problem) -> Known:
    """A rate "for students", or "in the summer", is no rate for all or for a year."""
    sentence, said = figure.sentence, terms_in(problem.claim, problem.claim.tokens)
    after = frozenset(t for t in figure.around & figure.clause if t > max(figure.stated.tokens))
    links = sentence.with_form(after, "for", "in", "during", "until")
    limit = [token for token in after if links and token >= min(links)]
    if terms_in(sentence, limit) <= said:
        return converted
    return converted.doubted(
        Unsure.QUALIFIER_DROPPED(f"The rate is only “{sentence.quote(limit)}”.")
    )


def average(problem: Problem, target: Told) -> Known:
    figures = [figure for figure in problem.figures if figure.is_like(target)]
    if not problem.has("average") or len(figures) < 2 or any(f.has("average") for f in figures):
        raise Incomparable
    mean = gathered("average", [figure.known for figure in figures])
    return Known(mean.expression, mean.measure, mean.period or target.known.period, mean.doubts)


def extreme(problem: Problem, target: Told) -> Known:
    claim = problem.claim
    words = [token for token in claim.tokens - target.stated.tokens if claim.tags[token] == "JJS"]
    figures = [figure.known for figure in problem.figures if figure.is_like(target)]
    if len(figures) < 2 or not (claim.of_class("more", words) or claim.of_class("less", words)):
        raise Incomparable
    return gathered("largest" if claim.of_class("more", words) else "smallest", figures)


def share(problem: Problem, target: Told) -> Known:
    """As in "30 of the 120 staff are remote", for "25% of the staff are remote"."""
    figures = [figure for figure in problem.figures if figure.stated.dimension not in SIZES]
    if target.stated.dimension != SHARE or len(figures) < 2 or len(figures) < len(problem.figures):
        raise Incomparable
    predicate = terms_in(problem.claim, problem.claim.tokens).difference(
        *(f.things for f in figures)
    )
    nearest = max(figures, key=lambda figure: figure.shares(predicate))
    if len(beside := [f for f in figures if f.sentence is nearest.sentence]) > 1:
        figures = beside  # "Of the 120 staff, 30 are remote"
    whole = max(figures, key=lambda figure: figure.known.value)
    parts = [f for f in figures if f is not whole and f.stated.dimension == whole.stated.dimension]
    part = problem.best(parts, problem.claim.tokens)
    is_whole = whole.lead == "of" or part.sentence.syntax.form(part.stated.quantity.end) == "of"
    is_whole = is_whole or whole.has("sum") or not part.things or whole.action != part.action
    if not is_whole:  # "12 men and 18 women" are parts of their sum
        alike = [figure for figure in figures if figure.stated.dimension == whole.stated.dimension]
        part = problem.best(alike, problem.claim.tokens)
        return proportion("ratio", part.known, gathered("sum", [figure.known for figure in alike]))
    return proportion("ratio", part.known, whole.known)


def percentage(problem: Problem, target: Told) -> Known:
    """As in "$80, with 25% off", for "you save $20" or for "you pay $60"."""
    shares = [figure for figure in problem.figures if figure.stated.dimension == SHARE]
    bases = [f for f in problem.figures if f.is_like(target) and not f.stated.quantity.is_bounded]
    if target.stated.dimension == SHARE or not shares or target.stated.quantity.bound in ("<", ">"):
        raise Incomparable
    claim = problem.claim
    supposed = [figure for figure in bases if figure.sentence is claim]
    part, base = (problem.best(each, claim.tokens) for each in (shares, supposed or bases))
    is_named = part.shares(terms_in(claim, claim.tokens)) >= 1 or problem.has("portion")
    is_applied = (part.has("reduction") or part.has("surcharge")) and len(problem.figures) == 2
    is_had = part.stated.quantity.aspect == "by" and base.stated.quantity.aspect == "to"
    if is_had or not (is_named or is_applied):  # "rose by 8% to $4" has had its rise
        raise Incomparable
    is_outcome = claim.with_form(
        claim.tokens, "after", "including", "with", "total", "final", "new"
    )
    portions = claim.of_class("portion", claim.tokens)
    is_portion = any(claim.syntax.form(t + 1) != "price" for t in portions) and not is_outcome
    factor, whole = part.known, constant(1, "the whole", "percent")
    if not is_portion and part.has("reduction"):
        factor = computed("difference", [whole, factor], PROPORTION)
    elif not is_portion and part.has("surcharge"):
        factor = computed("sum", [whole, factor], PROPORTION)
    return computed("product", [base.known, factor], base.known.measure, base.known.period)
