"""Which trees are natural English with one reading. Only those reach a corpus."""

from __future__ import annotations

from collections.abc import Iterable

from nnl_allennlp.generators.fragment.determiners import Determiner
from nnl_allennlp.generators.fragment.syntax import Context, NounPhrase, Predicate, Site

_NEGATIONS = {"not", "never", "without"}
_NEGATIVE_SUBJECTS = {"no", "neither", "few", "not every", "not all", "at most", "fewer than"}
_UNIVERSALS = {"every", "each", "all", "both"}
_UNDER_NEGATION = {"", "the", "a", "any", "every", "all", "many"}


def is_natural(sites: Iterable[Site]) -> bool:
    for site in sites:
        if site.role == "determiner":
            if not (determiner_fits(site.slot.value, site.context) and _clear_phrase(site.owner)):
                return False
        elif site.role == "negation" and not _clear_predicate(site.owner, site.context):
            return False
    return True


def determiner_fits(determiner: Determiner, context: Context) -> bool:
    if determiner.text == "any":
        return _licenses_any(context)
    if determiner.family == "not all":
        return not context
    if determiner.family.startswith("bare") and any(_is_not_upward(context)):
        return False  # there "three" is easily read as "exactly three"
    above = _nearest_in_clause(context)
    if above in _NEGATIONS or above in _NEGATIVE_SUBJECTS:
        return determiner.text in _UNDER_NEGATION
    return True


def _is_not_upward(context: Context) -> list[bool]:
    return [o.signature is None or o.signature.polarity != "up" for o in context]


def _licenses_any(context: Context) -> bool:
    for operator, not_upward in zip(context, _is_not_upward(context), strict=True):
        if not_upward:
            downward = operator.signature is not None and operator.signature.polarity == "down"
            return downward and not operator.name.startswith("not ")
        if operator.name:
            return False
    return False


def _nearest_in_clause(context: Context) -> str:
    """The operator just above; none at the top of a relative clause."""
    return context[0].name if context else ""


def _clear_phrase(phrase: NounPhrase) -> bool:
    """No modifier that could belong to one of two nouns or to both."""
    if not phrase.alternative.value:
        return True
    definite = phrase.determiner.value.family in ("the", "both", "neither")
    return not (definite or phrase.adjective.value or phrase.modifier.value)


def _clear_predicate(predicate: Predicate, context: Context) -> bool:
    coordination = predicate.coordination.value
    if coordination and predicate.adverbial.value:
        return False
    if not predicate.negation.value:
        return True
    if coordination and coordination.conjunction.value == "and":
        return False
    above = _nearest_in_clause(context)  # "Every dog did not bark" has two readings
    return above not in _UNIVERSALS and above not in _NEGATIVE_SUBJECTS
