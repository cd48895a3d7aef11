"""A stock and its changes, and things that come in equal lots: sums, products and quotients."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from nnl_allennlp.language.knowledge.quantities.quantity import MONEY, PLAIN, SHARE, TIMES, Measure
from nnl_allennlp.proving.arithmetic.known import Incomparable, Known, computed, gathered, in_unit
from nnl_allennlp.proving.arithmetic.prose.told import Problem, Told, terms_in
from nnl_allennlp.proving.records.words import term, words_of

_EACH = ("each", "every", "per", "apiece")
_OWN = ("he", "she", "they", "i", "you", "we", "it", "")  # subjects that go on with the same owner
_SOURCES = ("of", "from")


def tally(problem: Problem, target: Told) -> Known:
    """As in "had 9 and gave 4 away", for "has 5 left"; or "won 2 and won 9", for "11 in all"."""
    figures = _of_kind(problem.figures, target)
    if target.action not in words_of("holding") and not problem.has("outcome"):
        same = [figure for figure in figures if _does(figure, target)]
        if same[1:]:
            return gathered("sum", [figure.known for figure in _of_owner(same, target)])
        if same and not any(map(_is_whole, figures)) and not problem.has("sum"):
            raise Incomparable  # the source gives this very figure, and others for other things
    if len(figures) < 2:
        raise Incomparable
    if len(figures) == 2 and target.sentence.with_form(
        target.stated.noun | target.stated.tokens, "more", "fewer"
    ):
        return gathered("difference", sorted((f.known for f in figures), key=lambda k: -k.value))
    whole = next(filter(_is_whole, figures), None)
    if whole is None and (
        _is_outcome(figures[-1]) or problem.has("wanting") and _is_wanted(figures)
    ):
        whole = max(figures, key=lambda figure: figure.known.value)
    if whole and not (
        whole is figures[0] and any(_sign(f, whole.subject) < 0 for f in figures[1:])
    ):
        return gathered("difference", [whole.known, *(f.known for f in figures if f is not whole)])
    return _net(
        figures, target.subject if target.subject in {f.subject for f in figures} - {*_OWN} else ""
    )


def _net(figures: Sequence[Told], owner: str) -> Known:
    owner = owner or figures[0].subject
    signs = [_sign(figure, owner) for figure in figures]
    if all(sign < 0 for sign in signs):
        return gathered("sum", [figure.known for figure in figures])
    gains, losses = (
        [f.known for f, s in zip(figures, signs, strict=True) if s == way] for way in (1, -1)
    )
    if signs[0] < 0:  # what was spent, less what came back
        gains, losses = losses, gains
    return gathered("difference", [gathered("sum", gains), *losses])


def _of_kind(figures: Sequence[Told], target: Told) -> list[Told]:
    """Those that count what the target does. If it is a new word, as "fruit", all may be of it."""
    plain = [f for f in figures if f.stated.dimension not in (SHARE, TIMES) and not f.known.period]
    alike = [figure for figure in plain if figure.is_like(target)]
    if not any(figure.things & target.things for figure in alike):
        kinds = [
            f.stated.dimension for f in plain if target.known.measure in (PLAIN, f.known.measure)
        ]
        alike = [
            f for f in plain if kinds and f.stated.dimension == max(kinds, key=kinds.count)
        ] or alike
    fitting = [
        f for f in alike if not (f.qualities and target.qualities) or f.qualities & target.qualities
    ]
    return fitting if fitting[1:] else alike


def _does(figure: Told, target: Told) -> bool:
    return figure.action == target.action or (not figure.action and figure.verb is None)


def _of_owner(figures: list[Told], target: Told) -> list[Told]:
    later = dropwhile(lambda figure: figure.subject != target.subject, figures)
    own = [figure for figure in later if figure.subject in (target.subject, *_OWN)]
    is_named = target.subject not in _OWN and any(f.subject == target.subject for f in own)
    return own if is_named and own[1:] and "and" not in target.sentence.forms else figures


def _is_whole(figure: Told) -> bool:
    return bool(figure.sentence.with_form(figure.around, "total", "altogether", "combined"))


def _is_outcome(figure: Told) -> bool:
    """As in "now has 12", "had 5 left" and "20 of them are red", which leave the change to find."""
    sentence = figure.sentence
    is_stock = figure.action in words_of("holding") - {"leave"} or sentence.with_form(
        figure.clause, "were", "are"
    )
    is_part = (
        figure.action == "be" and not figure.things and figure.stated.start < (figure.verb or 0)
    )
    is_later = bool(
        is_stock and sentence.with_form(figure.around & figure.clause, "left", "now", "remaining")
    )
    return (is_later and not sentence.with_form(figure.around, "more")) or is_part


def _is_wanted(figures: Sequence[Told]) -> bool:
    return sum(figure.has("wanting") for figure in figures) == 1


def _sign(figure: Told, owner: str) -> int:
    """Whether the figure adds to the owner's stock, or takes from it."""
    sentence, action = figure.sentence, figure.action
    is_owners = figure.subject in (owner, *_OWN)
    if figure.stated.dimension == MONEY and action in ("buy", "sell", "cost", "purchase"):
        return 1 if action == "sell" else -1
    after = {
        t for t in figure.around & figure.clause if figure.verb is not None and t > figure.verb
    }
    if action in words_of("giving"):
        is_to_owner = sentence.with_form(after, owner, "him", "her", "them", "me", "us", "you")
        is_part = sentence.syntax.form(figure.stated.quantity.end) == "of"
        return 1 if not is_owners and is_to_owner and not is_part else -1
    particles = sentence.of_class(
        "losing", {t for t in after if sentence.tags[t] in ("RP", "RB", "JJR", "IN")}
    )
    if action in words_of("losing") or particles or figure.lead == "minus":
        return -1
    if action in words_of("taking") and not is_owners:
        is_from = sentence.syntax.form(figure.stated.quantity.end) == "of"
        is_from = is_from or any(
            sentence.syntax.form(t - 1) in _SOURCES
            for t in sentence.with_form(after, owner, "him", "her")
        )
        return -1 if is_from or action in ("take", "steal", "borrow") else 1
    return 1


def lots(problem: Problem, target: Told) -> Known:
    """As in "6 boxes, each with 5 pens", for "30 pens"; or "30 pens, 5 a box", for "6 boxes"."""
    figures = [
        f for f in problem.figures if f.stated.dimension != SHARE and not _is_a_unit(f, problem)
    ]
    rates = [figure for figure in figures if _is_rate(figure, problem)]
    others = [figure for figure in figures if figure not in rates]
    if not rates:
        is_asked = _is_rate(target, problem) or any(figure.has("dividing") for figure in figures)
        return _per_part(figures, target) if is_asked else _refuse()
    if rates[1:]:
        return _of_several_rates(rates, others, target)
    rate = rates[0]
    if rate.stated.dimension == TIMES:
        return _times(problem, rate, others, target)
    lot = _lot_of(rate)
    if lot & rate.things and _lot_of(target) & lot:  # "5 albums, with as many in each album"
        return _per_part(figures, target)
    if lot & target.things and not any(lot & figure.things for figure in others):
        return computed("ratio", [_together(others), rate.known], PLAIN)
    same = [f for f in others if f.things and f.is_like(rate)]
    counts = [figure for figure in others if figure not in same]
    if same and not (target.things and target.is_like(rate)):
        total = in_unit(_together(same), rate.known.measure)
        return computed("ratio", [total, rate.known], _unit_of_lot(rate, target))
    product = _product(rate, _lots_of(rate, counts))
    return (
        gathered("sum", [product, *(f.known for f in same)])
        if rate.stated.dimension == MONEY
        else product
    )


def _lot_of(figure: Told) -> frozenset[str]:
    """The "box" of "each box holds 6" and of "6 in each of the boxes"."""
    sentence = figure.sentence
    marks = sentence.with_form(figure.clause, "each", "every", "per")
    following = range(min(marks) + 1, min(min(marks) + 6, len(sentence.forms))) if marks else ()
    phrase = takewhile(
        lambda t: sentence.tags[t][:2] in ("NN", "JJ", "DT") or sentence.forms[t] == "of", following
    )
    return terms_in(sentence, [t for t in phrase if sentence.tags[t].startswith("NN")][-1:])


def _refuse() -> Known:
    raise Incomparable


def _together(figures: Sequence[Told]) -> Known:
    return _net(figures, "") if figures else _refuse()


def _lots_of(rate: Told, counts: Sequence[Told]) -> Known:
    """How many lots there are: the figures for the thing after "each", or else the only others."""
    if rate.known.period:
        times = [figure for figure in counts if figure.stated.dimension == "time"]
        return _together(times)
    near = terms_in(rate.sentence, rate.around | rate.clause)
    named = [figure for figure in counts if figure.things & near or not figure.things]
    return _together(named if any(figure.things for figure in named) else counts)


def _product(rate: Told, count: Known) -> Known:
    price = rate.known
    if price.period:
        price = in_unit(price, price.measure, count.measure.name)
    return computed("product", [count, price], price.measure)


def _unit_of_lot(rate: Told, target: Told) -> Measure:
    is_period = rate.known.period == target.known.measure.name
    return target.known.measure if is_period or not rate.known.period else PLAIN


def _is_a_unit(figure: Told, problem: Problem) -> bool:
    """The 1 of "1 box holds 6" says "each"."""
    return figure.known.value == 1 and len(problem.figures) > 2


def _is_rate(figure: Told, problem: Problem) -> bool:
    sentence, stated = figure.sentence, figure.stated
    if figure.known.period or stated.dimension == TIMES:
        return True
    neighbours = [
        f
        for f in (*problem.figures, problem.target)
        if f and f.sentence is sentence and f is not figure
    ]
    if figure.lead == "of" and any(
        max(f.stated.tokens | f.stated.noun) == stated.start - 2 and f.stated.noun
        for f in neighbours
    ):
        return True  # "3 packs of 8 pens"
    marks = set(sentence.with_form(figure.clause, *_EACH))
    marks |= {
        f.stated.start for f in neighbours if f.known.value == 1 and f.stated.start < stated.start
    } & figure.clause
    marks |= {
        t for t in figure.clause if sentence.forms[t] in ("a", "an") and _is_generic(figure, t)
    }
    rivals = [f for f in neighbours if f.clause == figure.clause and f.known.value != 1]
    return any(_claims_mark(figure, rivals, mark) for mark in marks)


def _is_generic(figure: Told, article: int) -> bool:
    """As in "a pencil costs 5 cents" and "a shelf holds 4 racks"."""
    is_subject = figure.verb is not None and 0 < figure.verb - article <= 3
    return (
        is_subject
        and figure.action in ("cost", "hold", "seat", "fit", "take")
        and figure.sentence.tags[figure.verb or 0] != "VBD"
    )


def _claims_mark(figure: Told, rivals: Sequence[Told], mark: int) -> bool:
    """An "each" goes with the figure before it, and with the one after it if there is none."""
    starts = sorted(each.stated.start for each in (figure, *rivals))
    before, after = [s for s in starts if s < mark], [s for s in starts if s > mark]
    return figure.stated.start == (before[-1] if before else after[0] if after else -1)


def _of_several_rates(rates: Sequence[Told], others: Sequence[Told], target: Told) -> Known:
    """Lots within lots are multiplied, and lots of one thing at different rates are added."""
    if not all(rate.is_like(rates[0]) for rate in rates):
        if not any(rate.is_like(target) for rate in rates):
            raise Incomparable
        return computed("product", [f.known for f in (*others, *rates)], target.known.measure)
    if len(others) != len(rates):
        named = [
            rate
            for rate in rates
            if any(o.things & terms_in(rate.sentence, rate.around) for o in others)
        ]
        if len(named) != 1:
            raise Incomparable
        return _product(named[0], _lots_of(named[0], others))
    products = []
    for count, rate in zip(others, rates, strict=True):
        named = [each for each in rates if count.things & terms_in(each.sentence, each.around)]
        products.append(_product(named[0] if len(named) == 1 else rate, count.known))
    return gathered("sum", products)


def _per_part(figures: Sequence[Told], target: Told) -> Known:
    """As in "40 sweets among 5 friends", for "each gets 8"."""
    shared = [figure for figure in figures if figure.is_like(target) and figure.things]
    parts = [figure for figure in figures if figure not in shared]
    near = terms_in(target.sentence, target.sentence.tokens) | {term(target.known.period or "-")}
    named = [f for f in parts if f.things & near or f.known.measure.name == target.known.period]
    if not shared or not parts:
        raise Incomparable
    total, count = _together(shared), (named or parts)[-1].known
    period = (
        count.measure.name
        if target.known.period and count.measure.dimension == "time"
        else target.known.period
    )
    return replace(computed("ratio", [total, count], total.measure), period=period)


def _times(problem: Problem, factor: Told, others: Sequence[Told], target: Told) -> Known:
    """With "three times as many as Ann", either of the two figures gives the other."""
    base, sentence = _together([f for f in others if f.is_like(target)] or others), factor.sentence
    links = [
        t for t in sentence.with_form(factor.clause, "than", "as") if t > factor.stated.quantity.end
    ]
    compared = terms_in(sentence, (t for t in factor.clause if links and t > max(links)))
    is_reversed = bool((compared - target.things) & terms_in(problem.claim, problem.claim.tokens))
    is_reversed = is_reversed and not problem.has("sum")
    result = computed("ratio" if is_reversed else "product", [base, factor.known], base.measure)
    return gathered("sum", [base, result]) if links and problem.has("sum") else result
