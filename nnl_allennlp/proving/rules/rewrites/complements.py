"""The clause under a verb such as "know" or "force", taken alone."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.knowledge.clause_verbs import (
    Implication,
    complement_kind,
    governor_of,
    implication_of,
)
from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.parsing.clauses import (
    ancestors,
    marks_of,
    own_subject,
    subject_of,
    tense_of,
)
from nnl_allennlp.language.parsing.genres import Genre, genre_of
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.rewrites.clause_words import (
    Words,
    inflected,
    is_asserted,
    is_hedged,
    is_particular,
    is_plural,
    phrase,
)
from nnl_allennlp.proving.rules.rewrites.draft import Draft


def complements(side: Side, other: Side) -> Iterator[Draft]:
    syntax = side.syntax
    for clause, dep in enumerate(syntax.deps):
        implied = implication_of(syntax, clause) if dep in ("ccomp", "xcomp") else None
        if (
            implied
            and (judgement := _judge(side, clause, implied))
            and (words := _words(side, clause, other))
        ):
            yield Draft(judgement, words)


def _judge(side: Side, clause: int, implied: Implication) -> Judgement | None:
    syntax, verb = side.syntax, side.syntax.heads[clause]
    if implied.is_factive:
        is_reported = any(
            syntax.deps[above] == "ccomp" and above > syntax.heads[above]
            for above in ancestors(syntax, verb)
        )
        return None if is_reported else _presupposed(side, clause)
    is_negated = side.marked.signatures[governor_of(syntax, clause)].polarity == "down"
    truth = implied.negated if is_negated else implied.asserted
    if truth is None or not is_asserted(side, verb) or tense_of(syntax, verb) == "modal":
        return None
    if any(
        syntax.deps[t] == "advcl" and side.marked.signatures[t].polarity == "down"
        for t in syntax.children[verb]
    ):
        return None  # under a condition
    judgement = by_rule(
        Relation.FORWARD_ENTAILMENT if truth else Relation.ALTERNATION, "complement"
    )
    subject = subject_of(syntax, verb)
    shares_subject = complement_kind(syntax, clause) in ("to", "ing")
    if shares_subject and (subject is None or not is_particular(syntax, subject)):
        return None
    is_a_duty = not shares_subject and genre_of(syntax, verb) is not Genre.REPORT  # "compels us to"
    is_a_duty = is_a_duty and complement_kind(syntax, clause) != "that"
    is_passive = syntax.dependents(verb, "auxpass")
    if is_hedged(side, verb) or is_passive or is_a_duty or _is_loose(side, clause):
        return judgement.doubted(
            DoubtKind.RULE_OF_THUMB("The words around the verb may change what it implies.")
        )
    return judgement


def _is_loose(side: Side, clause: int) -> bool:
    return side.syntax.lemmas[governor_of(side.syntax, clause)] in word_class("loose implicative")


def _presupposed(side: Side, clause: int) -> Judgement:
    """A factive's clause holds even under a negation, or in a question."""
    syntax, verb = side.syntax, side.syntax.heads[clause]
    judgement = by_rule(Relation.FORWARD_ENTAILMENT, "factive")
    subject = subject_of(syntax, verb)
    is_bound = (
        subject is not None
        and not is_particular(syntax, subject)
        and any(syntax.tags[token] in ("PRP", "PRP$") for token in syntax.subtree(clause))
    )
    is_negated = side.marked.signatures[verb].polarity != "up" or syntax.dependents(verb, "neg")
    speaks_of_self = subject is not None and syntax.forms[subject] in ("i", "we") and is_negated
    is_embedded = any(
        syntax.deps[token] not in ("ROOT", "conj") for token in ancestors(syntax, verb)
    )
    is_supposed = not tense_of(syntax, verb) or "or" in syntax.forms or is_hedged(side, verb)
    if is_bound or speaks_of_self or is_embedded or is_supposed or _is_loose(side, clause):
        return judgement.doubted(
            DoubtKind.RULE_OF_THUMB("Here the verb may not take its clause for granted.")
        )
    return judgement


def _words(side: Side, clause: int, other: Side) -> Words:
    """The clause as a sentence. An infinitive gets the tense of the verb above it."""
    syntax, verb = side.syntax, side.syntax.heads[clause]
    kind = complement_kind(syntax, clause)
    to = [t for t in syntax.dependents(clause, "aux") if syntax.tags[t] == "TO"]
    words = phrase(syntax, clause, [*marks_of(syntax, clause), *to])
    if kind == "that":
        return words
    subject = own_subject(syntax, clause)
    if subject is None:
        subject = (
            syntax.dependents(verb, "dobj")[0] if kind == "object to" else subject_of(syntax, verb)
        )
        if subject is None:
            return []
        words = [*phrase(syntax, subject), *words]
    first = min({*syntax.dependents(clause, "aux", "auxpass"), clause} - set(to))
    place = words.index(first)
    finite = inflected(
        syntax.lemmas[first], tense_of(syntax, verb), is_plural(syntax, subject), other
    )
    return [*words[:place], *finite, *words[place + 1 :]]
