"""When two words that exclude each other make two sentences do so."""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.parsing.syntax import PREMODIFIERS
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules._case import Case


def opposites(case: Case) -> Judgement | None:
    """WordNet's opposites clash when said of one thing; as descriptions they may pick out two."""
    found = case.found
    if found.source != "wordnet" or found.relation is not Relation.ALTERNATION:
        return None
    if not found.is_sure and found.rule != "co-hyponym":
        return None
    syntax, token = case.pair.premise.syntax, case.left[-1].start
    while syntax.deps[token] in PREMODIFIERS and not syntax.is_verb(syntax.heads[token]):
        token = syntax.heads[token]
    is_predicate = syntax.deps[token] in ("attr", "acomp") and not syntax.dependents(
        syntax.heads[token], "expl"
    )
    describes = syntax.tags[token].startswith("NN") and not is_predicate
    places = (side.marked.signatures[units[-1].start] for side, units in case.phrases)
    if describes and all(place.polarity == "down" for place in places):
        # Under a negation they pick out nothing: one may own neither a car nor a van, or both.
        return by_rule(Relation.INDEPENDENCE, "no referent")
    judgement = replace(found, alternatives=(), needs_same_referent=describes)
    if found.rule == "co-hyponym":
        return judgement.doubted("One thing may be both, as a cat may be black and white.")
    if not is_predicate:
        return judgement.doubted("Both may hold, at different times or of different things.")
    return judgement
