"""Edits that change, drop or add a quantity."""

from __future__ import annotations

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.quantities import (
    Quantity,
    QuantityDoubt,
    compare,
    find_quantities,
    share_of,
)
from nnl_allennlp.language.knowledge.quantities.units import units_named
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Role, Unit
from nnl_allennlp.proving.rules.case import Case, Phrase
from nnl_allennlp.proving.rules.quantity_places import Placed
from nnl_allennlp.proving.rules.quantity_relating import relate

_NEEDED = by_rule(Relation.INDEPENDENCE, "needed quantity")
_UNLIKE = by_rule(Relation.INDEPENDENCE, "overlapping quantities")
_BOTH_RATES = QuantityDoubt.OTHER_RATE("The rates differ, but both could hold.")
_UNFINISHED = DoubtKind.ASPECT("What is done for a while may never be finished.")


def judge_quantities(case: Case) -> Judgement | None:
    """None leaves the edit to the other rules, as with "three" against "some"."""
    held = [[unit.quantity for unit in units if unit.quantity] for _, units in case.phrases]
    if not any(held) and case.is_substitution:
        return _judge_bare_units(case)
    if not any(held):
        return _NEEDED if _completes_a_measure(case.phrases[0]) else None
    if not case.is_substitution:
        judgement = _judge_dropping(case.phrases[0], held[0][-1])
        return judgement if case.left or judgement is None else judgement.converse
    if len(case.left) + len(case.right) > 2:  # other words change too
        keys = [[quantity.key for quantity in quantities] for quantities in held]
        return _UNLIKE if all(keys) and keys[0] != keys[1] else None
    if all(held):
        if len({quantities[0].measure.counted for quantities in held} - {""}) > 1:
            return _UNLIKE
        pair = case.pair
        return relate(
            Placed(pair.premise.marked, *held[0]), Placed(pair.hypothesis.marked, *held[1])
        )
    old, new = _as_share(case.left[0]), _as_share(case.right[0])
    return compare(old, new) if old and new and not case.found.rule else None


def _judge_bare_units(case: Case) -> Judgement | None:
    """WordNet takes "minute" and "second" for synonyms, since either may mean a moment."""
    if len(case.left) + len(case.right) > 2:
        return None
    old, new = (units_named(units[0].form) for _, units in case.phrases)
    if not (old and new) or old[0].dimension != new[0].dimension or old[0] == new[0]:
        return None
    if case.pair.premise.syntax.form(case.left[0].start - 1) not in ("per", "every", "each", "/"):
        return by_rule(Relation.INDEPENDENCE, "other unit")
    return by_rule(Relation.ALTERNATION, "other unit").doubted(_BOTH_RATES)


def _as_share(unit: Unit) -> Quantity | None:
    """A percentage or a fraction, or a quantifier such as "most" that fixes one."""
    if unit.quantity:
        return unit.quantity if unit.quantity.dimension == "share" else None
    return share_of(unit.mention.meaning) if unit.mention and unit.role is Role.DETERMINER else None


def _completes_a_measure(phrase: Phrase) -> bool:
    """As in "5% [higher]", "$5 [off]" and "5 mg [per tablet]"."""
    syntax, first = phrase.side.syntax, phrase.units[0]
    if first.form not in ("off", "per", "each", "apiece") and syntax.tags[first.start] not in (
        "JJR",
        "RBR",
    ):
        return False
    return any(
        q.end == first.start and not (q.is_count or q.is_time) for q in find_quantities(syntax)
    )


def _judge_dropping(phrase: Phrase, quantity: Quantity) -> Judgement | None:
    if _is_needed(phrase, quantity):
        return _NEEDED
    syntax, first = phrase.side.syntax, phrase.units[0]
    is_duration = (
        first.form == "for" and first.end == quantity.start and quantity.dimension == "time"
    )
    if is_duration and syntax.dependents(syntax.heads[first.start], "dobj"):
        return by_rule(Relation.FORWARD_ENTAILMENT, "modifier").doubted(_UNFINISHED)
    return None


def _is_needed(phrase: Phrase, quantity: Quantity) -> bool:
    """Whether what is left, once the phrase has gone, may be false."""
    syntax = phrase.side.syntax
    end, following = phrase.units[-1].end, syntax.form(quantity.end)
    if quantity.is_bounded and Placed(phrase.side.marked, quantity).is_under("permission"):
        return True  # "may return it [within 30 days]"
    if quantity.is_count or quantity.is_time:
        return False
    if quantity.dimension == "share" and following == "of" and end <= quantity.end + 2:
        return True  # "ate [half of] the cake"
    if end > quantity.end:
        return False
    heads = [syntax.heads[top] for top in syntax.tops(phrase.units[0].start, end)]
    adjective = end + (following == "-")
    tag = syntax.tags[adjective] if adjective < len(syntax) else ""
    if quantity.dimension == "rank":
        return tag in ("JJS", "RBS")  # "the [second] largest"
    if quantity.dimension == "number":  # "[four]-legged"
        return False
    is_predicate = tag == "JJ" and syntax.heads[adjective] < adjective
    if following == "as" or is_predicate or (tag in ("JJ", "RB") and adjective in heads):
        return True  # "[twice] as old", "[50%] full", "a [5-year]-old girl"
    # "Sales rose [by at most 1%]" allows that they did not, unlike "children [under 10]".
    describes = any(head < quantity.start and not syntax.is_verb(head) for head in heads)
    return quantity.may_be_none and not describes
