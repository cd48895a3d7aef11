"""Random insertions, deletions and substitutions, each with its lexical relation."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from nnl_allennlp.generators.fragment.determiners import related_determiners
from nnl_allennlp.generators.fragment.grammar import DeadEnd, Grammar
from nnl_allennlp.generators.fragment.syntax import Site, Slot, signature_of
from nnl_allennlp.generators.fragment.usage import determiner_fits
from nnl_allennlp.generators.fragment.vocabulary import Word, word_relation, words_for
from nnl_allennlp.logic.relations import Relation

_NARROWS, _WIDENS = Relation.REVERSE_ENTAILMENT, Relation.FORWARD_ENTAILMENT
_EXCLUSIONS = (Relation.NEGATION, Relation.ALTERNATION, Relation.COVER)
_WORD_RELATION_WEIGHTS = {
    Relation.EQUIVALENCE: 2,
    Relation.FORWARD_ENTAILMENT: 6,
    Relation.REVERSE_ENTAILMENT: 6,
    Relation.ALTERNATION: 2,
    Relation.INDEPENDENCE: 0.7,
}


class Edit(NamedTuple):
    slot: Slot
    old: Any
    new: Any
    relation: Relation
    rule: str  # empty where the relation comes from the vocabulary


def draw_edit(site: Site, grammar: Grammar) -> Edit:
    """An edit of the site, not yet applied. Raises `DeadEnd` if speakers could disagree on it."""
    for index, operator in enumerate(site.context):
        if operator.signature is None:
            raise DeadEnd
        if operator.name == "the" and operator.restricts:
            _require(signature_of(site.context[index + 1 :]).polarity == "up")
    new, relation, rule = _EDITORS[site.role](site, grammar)
    if relation in _EXCLUSIONS:  # "A dog sleeps" and "A dog does not sleep": one dog or two?
        _require(
            not any(o.same_referent and (o.restricts or o.name != "the") for o in site.context)
        )
    return Edit(site.slot, site.slot.value, new, relation, rule)


def edit_weight(site: Site) -> float:
    """How often a site is tried. Full optional slots are rarer than empty ones."""
    if site.role == "auxiliary":
        return 0
    if site.slot.value:
        return 3 if site.role in ("noun", "head") else 2.5
    return {"alternative": 0.2, "coordination": 0.6}.get(site.role, 1)


Change = tuple[Any, Relation, str]


def _require(condition: object) -> None:
    if not condition:
        raise DeadEnd


def _determiner(site: Site, grammar: Grammar) -> Change:
    options = [
        o for o in related_determiners(site.slot.value) if determiner_fits(o[0], site.context)
    ]
    _require(options and not site.owner.after_preposition)
    new, relation = grammar.random.choices(options, [new.weight for new, _ in options])[0]
    _require("the" not in (new.text, site.slot.value.text) or site.signature.polarity == "up")
    return new, relation, "quantifier"


@cache
def _substitutes(old: Word, kind: str, tense: str, takes: str) -> dict[Relation, list[Word]]:
    found: dict[Relation, list[Word]] = {}
    for new in words_for(old.part, kind, tense):
        if new is not old and (takes in new.objects if takes else not new.objects):
            found.setdefault(word_relation(old, new), []).append(new)
    return found


def _word(site: Site, grammar: Grammar) -> Change:
    old, direct_object = site.slot.value, getattr(site.owner, "object", None)
    takes = direct_object.kind if direct_object else ""
    options = _substitutes(old, site.owner.kind, grammar.tense, takes)
    _require(options)
    weights = [_WORD_RELATION_WEIGHTS[relation] for relation in options]
    relation = grammar.random.choices(list(options), weights)[0]
    _require(relation is not Relation.INDEPENDENCE or grammar.random.random() < 0.5)
    return grammar.choose(options[relation], replacing=old), relation, ""


def _adjective(site: Site, grammar: Grammar) -> Change:
    if not site.slot.value:
        return grammar.word("adjective", site.owner.kind), _NARROWS, "modifier"
    return _word(site, grammar) if grammar.random.random() < 0.2 else (None, _WIDENS, "modifier")


def _alternative(site: Site, grammar: Grammar) -> Change:
    if site.slot.value:
        return None, _NARROWS, "disjunction"
    return grammar.word("noun", site.owner.kind), _WIDENS, "disjunction"


def _modifier(site: Site, grammar: Grammar) -> Change:
    if site.slot.value:
        return None, _WIDENS, "modifier"
    _require(site.owner.depth > 0)
    return grammar.modifier(site.owner), _NARROWS, "modifier"


def _adverbial(site: Site, grammar: Grammar) -> Change:
    if site.slot.value:
        return None, _WIDENS, "modifier"
    return grammar.adverbial(site.owner), _NARROWS, "modifier"


def _coordination(site: Site, grammar: Grammar) -> Change:
    new = None if site.slot.value else grammar.coordination(site.owner)
    is_and = (new or site.slot.value).conjunction.value == "and"
    relation = _NARROWS if is_and == bool(new) else _WIDENS
    return new, relation, "conjunction" if is_and else "disjunction"


def _conjunction(site: Site, grammar: Grammar) -> Change:
    if site.slot.value == "and":
        return "or", _WIDENS, "conjunction"
    return "and", _NARROWS, "conjunction"


def _negation(site: Site, grammar: Grammar) -> Change:
    return None if site.slot.value else grammar.negation(site.owner), Relation.NEGATION, "negation"


def _negated(site: Site, grammar: Grammar) -> Change:
    _require(site.owner.preposition.base == "with")
    return not site.slot.value, Relation.NEGATION, "negation"


_EDITORS: dict[str, Callable[[Site, Grammar], Change]] = {
    "determiner": _determiner,
    "adjective": _adjective,
    "noun": _word,
    "head": _word,
    "conjunct": _word,
    "alternative": _alternative,
    "modifier": _modifier,
    "adverbial": _adverbial,
    "coordination": _coordination,
    "conjunction": _conjunction,
    "negation": _negation,
    "negated": _negated,
}
