"""When two words that exclude each other make two sentences do so."""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.wordnet_entries import names_a_person
from nnl_allennlp.language.parsing.syntax import PREMODIFIERS
from nnl_allennlp.logic.licences import Flag
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.case import Case

_ENTAILMENTS = Relation.EQUIVALENCE, Relation.FORWARD_ENTAILMENT, Relation.REVERSE_ENTAILMENT


def opposites(case: Case) -> Judgement | None:
    """WordNet's opposites clash when said of one thing; as descriptions they may pick out two."""
    found = case.found
    if found.source != "wordnet" or found.relation is not Relation.ALTERNATION:
        return None
    if not found.is_fixed and not found.has(Flag.SISTERS):
        return None
    if _pick_out_nothing(case):
        # WordNet's sisters may yet be one thing, as a prison and a jail are.
        others = _ENTAILMENTS if found.has(Flag.SISTERS) else ()
        return by_rule(Relation.INDEPENDENCE, "no referent", *others)
    judgement = replace(found, alternatives=(), needs_same_referent=_describe(case))
    if found.has(Flag.SISTERS):
        return judgement.doubted(
            DoubtKind.BOTH_MAY_HOLD("One thing may be both, as a cat may be black and white.")
        )
    if not _are_predicates(case):
        return judgement.doubted(
            DoubtKind.BOTH_MAY_HOLD("Both may hold, at different times or of different things.")
        )
    return judgement


def without_idle_clash(case: Case, judgement: Judgement) -> Judgement:
    """A model takes most unlike nouns for opposites. It may not where their sentences cannot be."""
    is_open = Relation.ALTERNATION in judgement.alternatives
    if not (is_open and case.is_substitution) or judgement.relation is Relation.ALTERNATION:
        return judgement
    if not (_pick_out_nothing(case) or _are_roles(case)):
        return judgement
    others = tuple(r for r in judgement.alternatives if r is not Relation.ALTERNATION)
    return replace(judgement, alternatives=others)


def _pick_out_nothing(case: Case) -> bool:
    """As under a negation: one may own neither a car nor a van, or both."""
    places = (side.marked.signatures[units[-1].start] for side, units in case.phrases)
    return all(place.polarity == "down" for place in places) and _describe(case)


def _are_roles(case: Case) -> bool:
    """One person may be a father and a friend. Captions of one scene would not call him both."""
    if case.pair.same_scene or not _describe(case):
        return False
    nouns = [units[-1] for _, units in case.phrases]
    return all(noun.text.islower() and names_a_person(noun.key) for noun in nouns)


def _describe(case: Case) -> bool:
    is_noun = case.pair.premise.syntax.tags[_modified(case)].startswith("NN")
    return is_noun and not _are_predicates(case)


def _are_predicates(case: Case) -> bool:
    syntax, token = case.pair.premise.syntax, _modified(case)
    is_existential = syntax.dependents(syntax.heads[token], "expl")
    return syntax.deps[token] in ("attr", "acomp") and not is_existential


def _modified(case: Case) -> int:
    """The premise's word, or the one that it is a premodifier of."""
    syntax, token = case.pair.premise.syntax, case.left[-1].start
    while syntax.deps[token] in PREMODIFIERS and not syntax.is_verb(syntax.heads[token]):
        token = syntax.heads[token]
    return token
