"""Applies a threshold to a case: "free on orders over $50", for an order of $75."""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.logic.calculation import Test
from nnl_allennlp.proving.arithmetic.known import Incomparable, in_unit
from nnl_allennlp.proving.arithmetic.prose.told import Problem, Told, terms_in
from nnl_allennlp.proving.records.findings import Finding, Unsure

_BOUNDS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least"}
_LINKS = (
    "of",
    "aged",
    "age",
    "weighing",
    "costing",
    "worth",
    "totalling",
    "totaling",
    "that",
    "who",
    "are",
    "with",
    "for",
)
_LEAST_COVERAGE = 0.6  # of the claim's words, by the sentence with the threshold


def threshold(problem: Problem) -> Finding:
    """A case that misses the threshold is left open, since the source says nothing of it."""
    claim, case = problem.claim, problem.target
    if case is None or case.stated.quantity.is_bounded:
        raise Incomparable
    said = terms_in(claim, claim.tokens - case.stated.tokens) - {"old"}
    limits = [f for f in problem.figures if _is_threshold(f) and _is_alike(f, case)]
    limit = problem.best(limits, claim.tokens - case.stated.tokens)
    rule = next(
        clause
        for clause in (limit.clause, limit.sentence.tokens)
        if len(clause) > len(limit.stated.tokens) + 5 or clause is limit.sentence.tokens
    )
    if len(said & terms_in(limit.sentence, limit.sentence.tokens)) < _LEAST_COVERAGE * len(said):
        raise Incomparable
    bound, figure = limit.stated.quantity.bound, in_unit(case.known, limit.known.measure)
    test = Test(bound, (figure.expression, limit.known.expression))
    denials = claim.of_class("denial", claim.tokens - case.stated.tokens)
    is_alike = (
        len(denials) % 2 == len(limit.sentence.of_class("denial", rule - limit.stated.tokens)) % 2
    )
    words = f"{_BOUNDS[bound]} {limit.known}"
    statement = f"{case.known} is {'' if test.passes else 'not '}{words}."
    tokens, doubts = case.stated.tokens | denials, figure.doubts
    if hedges := limit.sentence.of_class("hedge", limit.sentence.tokens - limit.stated.tokens):
        word = limit.sentence.forms[min(hedges)]
        doubts += (
            Unsure.QUALIFIER_DROPPED(f"With “{word}”, the rule may not hold for this case."),
        )
    finding = Finding(
        True, tokens, case.stated.figure, statement, words, Unsure.FIGURE_DIFFERS, doubts=doubts
    )
    if is_alike:
        return replace(finding, agrees=test.passes or None, tests=(test,))
    opposite = replace(test, is_denied=True)
    if test.passes:
        return replace(finding, agrees=False, tests=(opposite,), says=limit.sentence.text)
    doubt = Unsure.GUESSED_OPERATION("The source only suggests that other cases are left out.")
    return replace(finding, tests=(opposite,)).with_words((), doubt)


def _is_alike(limit: Told, case: Told) -> bool:
    """An age is given with its unit or without."""
    kinds = {limit.stated.dimension, case.stated.dimension}
    return len(kinds) == 1 or kinds == {"number", "time"}


def _is_threshold(figure: Told) -> bool:
    """A bound that picks out cases, as in "orders over $50", and not "the dose is over 50 mg"."""
    sentence, before = figure.sentence, figure.stated.start - 1
    if figure.stated.quantity.bound not in _BOUNDS or "VBD" in sentence.tags:
        return False
    if any(token < before for token in sentence.of_class("condition", figure.clause)):
        return True
    before = min(
        sentence.with_form(range(max(before - 2, 1), before), "who", "that"), default=before
    )
    while before > 0 and sentence.forms[before] in _LINKS:
        before -= 1
    is_noun = before >= 0 and sentence.tags[before].startswith("NN")
    is_generic = is_noun and (
        sentence.tags[before] != "NN"
        or sentence.forms[before] in ("anyone", "anything")
        or sentence.of_class("each", range(max(before - 2, 0), before))
    )
    return bool(is_generic) or sentence.forms[before] in (
        "free",
        "made",
        "returned",
        "cancelled",
        "received",
    )
