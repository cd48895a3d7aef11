"""The relation of two quantities, in the light of the clauses around them."""

from __future__ import annotations

from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.quantities import (
    FEW,
    LEMMAS,
    QuantityDoubt,
    compare,
)
from nnl_allennlp.language.parsing.clauses import tense_of
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.quantity_bounds import relate_bounds
from nnl_allennlp.proving.rules.quantity_places import Placed, is_general, predicate_of
from nnl_allennlp.proving.rules.quantity_times import relate_times

_MAY_BE_A_LIMIT = QuantityDoubt.STATED_LIMIT("The figure may be a limit, and no measurement.")


def relate(old: Placed, new: Placed) -> Judgement:
    """The relation of one quantity to another in its place, before polarity is applied."""
    if any(
        change.quantity.aspect == "by" and _is_level(level)
        for change, level in ((old, new), (new, old))
    ):
        return by_rule(Relation.INDEPENDENCE, "change and level")
    judgement = compare(old.quantity, new.quantity, _is_loose(old, new))
    if judgement.relation in (Relation.EQUIVALENCE, Relation.INDEPENDENCE):
        return judgement
    if old.signature.polarity != "down":
        judgement = _in_an_upward_place(old, new, judgement)
    if old.quantity.is_time and judgement.rule not in ("limit", "threshold", "narrower rule"):
        return relate_times(old, new, judgement)
    return judgement


def _in_an_upward_place(old: Placed, new: Placed, judgement: Judgement) -> Judgement:
    if {old.quantity.bound, new.quantity.bound} & {"<", "<=", ">", ">=", "range"}:
        return relate_bounds(old, new, judgement)
    if judgement.relation is Relation.ALTERNATION and _is_one_of_several(old):
        return by_rule(Relation.INDEPENDENCE, "one of several")
    return judgement.doubted(_MAY_BE_A_LIMIT) if old.is_under("obligation") else judgement


def _is_one_of_several(placed: Placed) -> bool:
    """A shop that "sells a 64 GB model" may sell others, as an app may run on "Android 12" too."""
    syntax, quantity, verb = placed.syntax, placed.quantity, placed.path[-1]
    is_offered = not LEMMAS["offering"].isdisjoint(predicate_of(syntax, verb))
    if not (is_offered and is_general(syntax, verb)) or placed.is_in_subject or quantity.is_time:
        return False
    is_version = quantity.start > 0 and syntax.tags[quantity.start - 1] == "NNP"
    is_indefinite = syntax.form(quantity.start - 1) in ("a", "an")
    is_a_size = quantity.dimension.partition("/")[0] not in ("money", "share", "time")
    return is_version or (is_indefinite and is_a_size)


def _is_level(placed: Placed) -> bool:
    """As in "profit was 5%", but not "the rise was 5%"."""
    syntax, path = placed.syntax, placed.path
    is_predicate = len(path) == 2 and syntax.lemmas[path[1]] == "be"
    return is_predicate and LEMMAS["change"].isdisjoint(syntax.lemmas)


def _is_loose(old: Placed, new: Placed) -> bool:
    """To say "three dogs bark" leaves room for a fourth, and "she has three dogs" hardly does."""
    if old.signature.polarity == "down":
        return True
    is_few = all((side.quantity.figure or 0) <= FEW for side in (old, new))
    syntax, start = old.syntax, old.quantity.start
    is_tally = syntax.forms[start].isdigit() or (start > 0 and syntax.tags[start - 1] == "DT")
    is_presented = old.is_in_subject or bool(syntax.dependents(old.path[-1], "expl"))
    is_told = old.quantity.dimension == "time" and tense_of(syntax, old.path[-1]) == "past"
    return is_few and not is_tally and (is_told or (is_presented and old.quantity.is_count))
