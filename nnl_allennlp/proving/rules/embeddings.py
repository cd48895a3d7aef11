"""Dropping a verb while the clause under it stays: "managed to", "believes that"."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.clause_verbs import (
    complement_kind,
    governor_of,
    implication_of,
    takes_a_clause,
)
from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import OPEN_RELATIONS, Judgement, by_rule
from nnl_allennlp.language.marking.operators import VERB_KINDS
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Role, Side, Unit


def as_embedding(side: Side, units: Sequence[Unit]) -> Judgement | None:
    syntax, start, end = side.syntax, units[0].start, units[-1].end
    words = [unit for unit in units if unit.role is not Role.LIGHT]
    clauses = [
        clause
        for token in range(len(syntax))
        for clause in syntax.dependents(token, "xcomp", "ccomp")
        if start <= governor_of(syntax, clause) < end and not start <= clause < end
    ]
    is_aside = (
        syntax.form(start - 1) == ","
        and not clauses
        and any(
            takes_a_clause(unit.key) and syntax.deps[unit.start] == "parataxis" for unit in words
        )
    )
    if is_aside or any(clause < start for clause in clauses):  # "He left, she said."
        return by_rule(Relation.INDEPENDENCE, "attribution")
    implied = implication_of(syntax, clauses[0]) if len(clauses) == 1 else None
    listed = _operator_meanings(side, words)
    if Relation.INDEPENDENCE in listed and len(listed) > 1:  # "dreamed that she knew"
        relation = Relation.INDEPENDENCE
    elif implied and not implied.is_factive:
        relation = implied.relation
    elif len(listed) == 1:
        relation = listed[0]
    elif implied:
        relation = Relation.FORWARD_ENTAILMENT
    else:
        return (
            by_rule(Relation.INDEPENDENCE, "embedding verb", *OPEN_RELATIONS) if clauses else None
        )
    if relation is Relation.INDEPENDENCE:
        return by_rule(relation, "attitude")
    judgement = by_rule(relation, "implicative")
    # With a subject of its own the clause is picked out by a rewrite, which can be sure of it.
    shares_subject = len(clauses) == 1 and complement_kind(syntax, clauses[0]) in ("to", "ing")
    if words[0].key in word_class("loose implicative"):
        return judgement.doubted(
            DoubtKind.RULE_OF_THUMB(
                "This verb suggests how things turned out, but does not settle it."
            )
        )
    is_passive = bool(syntax.dependents(words[0].start, "auxpass"))
    if (
        shares_subject
        and len(words) == 1
        and not is_passive
        and not (implied and implied.is_factive)
    ):
        return judgement
    return judgement.doubted(
        DoubtKind.PARSE("Other words around the verb may change what it implies.")
    )


def _operator_meanings(side: Side, words: Sequence[Unit]) -> list[Relation]:
    """What the operator lexicon, which users extend, says of the verbs that are dropped."""
    syntax, end = side.syntax, words[-1].end
    return [
        Relation.parse(unit.mention.meaning)
        for unit in words
        if unit.mention and unit.mention.kind in VERB_KINDS and unit.mention.meaning
        if unit.mention.end > end
        or any(token >= end and syntax.is_verb(token) for token in syntax.subtree(unit.start))
    ]
