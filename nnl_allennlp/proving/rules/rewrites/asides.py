"""What a sentence says in passing: appositives, relative clauses and exceptions."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import by_rule
from nnl_allennlp.language.parsing.chunks import RELATIVES
from nnl_allennlp.language.parsing.clauses import (
    ancestors,
    determiners_of,
    is_set_off,
    own_subject,
    tense_of,
    verb_above,
)
from nnl_allennlp.language.parsing.syntax import Syntax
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
    main_verb,
    phrase,
    trimmed,
)
from nnl_allennlp.proving.rules.rewrites.draft import Draft

_FOLLOWS = Relation.FORWARD_ENTAILMENT


def _replacing(syntax: Syntax, old: set[int], new: Words) -> Words:
    """The sentence with other words in the place of a phrase, and of the commas around it."""
    start, end = min(old), max(old) + 1
    start -= not new and syntax.form(start - 1) in (",", "(")
    end += syntax.form(end) in (",", ")")
    return [*range(start), *new, *trimmed(syntax, range(end, len(syntax)))]


def _host(syntax: Syntax, noun: int, aside: int) -> Words:
    """A noun phrase, up to its aside."""
    first = min(syntax.subtree(aside))
    return trimmed(syntax, sorted(token for token in syntax.subtree(noun) if token < first))


def _is_reported(syntax: Syntax, token: int) -> bool:
    return any(syntax.deps[above] in ("ccomp", "xcomp") for above in ancestors(syntax, token))


def appositives(side: Side, other: Side) -> Iterator[Draft]:
    """ "Ann, a doctor, left" says that Ann left, that Ann is a doctor, and that a doctor left."""
    syntax = side.syntax
    for aside, dep in enumerate(syntax.deps):
        noun = syntax.heads[aside]
        if (
            dep != "appos"
            or not is_set_off(syntax, aside)
            or aside < noun
            or syntax.tags[aside][:2] != "NN"
        ):
            continue
        words, host = phrase(syntax, aside), _host(syntax, noun, aside)
        describes = bool(determiners_of(syntax, aside))
        is_named = syntax.tags[aside] == "NNP" and bool(determiners_of(syntax, noun))
        if not host or not (describes or is_named):
            continue  # a list, or a town and its country
        judgement = by_rule(_FOLLOWS, "appositive")
        if syntax.dependents(aside, "conj", "appos") or _is_reported(syntax, noun):
            judgement = judgement.doubted(
                DoubtKind.PARSE("The phrase may be part of a list, or of what someone said.")
            )
        elif syntax.dependents(aside, "advmod"):  # "Ann, then a student"
            judgement = judgement.doubted(
                DoubtKind.HEDGE("The phrase may hold only at some time, or in some way.")
            )
        elif not is_particular(syntax, noun if describes else aside):
            judgement = judgement.doubted(
                DoubtKind.OTHER_REFERENT("The phrase may describe something else.")
            )
        yield Draft(judgement, _replacing(syntax, syntax.subtree(aside), []))
        theirs = main_verb(other)
        tense = (
            "past" if theirs is not None and tense_of(other.syntax, theirs) == "past" else "present"
        )
        be = inflected("be", tense, is_plural(syntax, noun), other)
        yield Draft(judgement, [*host, *be, *words] if describes else [*words, *be, *host])
        if side.marked.signatures[noun].polarity == "up":
            both = {token for token in (*host, *syntax.subtree(aside)) if isinstance(token, int)}
            yield Draft(judgement, _replacing(syntax, both, words))


def relative_clauses(side: Side, other: Side) -> Iterator[Draft]:
    """ "The boy who sang left" says that the boy sang."""
    syntax = side.syntax
    for clause, dep in enumerate(syntax.deps):
        noun = syntax.heads[clause]
        if dep != "relcl" or clause < noun or not (host := _host(syntax, noun, clause)):
            continue
        judgement = by_rule(_FOLLOWS, "relative clause")
        words = phrase(syntax, clause)
        without = _replacing(syntax, syntax.subtree(clause), [])
        if is_set_off(syntax, clause) and is_particular(syntax, noun):
            yield Draft(judgement, without)
        elif syntax.tags[noun] == "NNP" and len(host) == 1 and syntax.form(noun + 1) == "who":
            yield Draft(
                judgement.doubted(
                    DoubtKind.OTHER_REFERENT("The clause may tell two of one name apart.")
                ),
                without,
            )
        verb = verb_above(syntax, noun)
        if not is_particular(syntax, noun):
            is_some = (
                determiners_of(syntax, noun) <= {"a", "an", "some"}
                and side.marked.signatures[noun].polarity == "up"
            )
            if not (is_some and is_asserted(side, verb) and not is_hedged(side, verb)):
                continue
            judgement = judgement.doubted(
                DoubtKind.QUANTIFIER("The sentence may not say that there is such a thing.")
            )
        elif (
            _is_reported(syntax, noun)
            or syntax.deps[noun] == "pobj"
            or tense_of(syntax, verb) != "past"
            and not is_set_off(syntax, clause)
        ):
            judgement = judgement.doubted(
                DoubtKind.PARSE("The clause may describe another noun, or no real thing.")
            )
        pronoun = (
            words[0] if isinstance(words[0], int) and syntax.forms[words[0]] in RELATIVES else None
        )
        subject = own_subject(syntax, clause)
        if subject is not None and subject == pronoun:
            yield Draft(judgement, [*host, *words[1:]])
        elif subject is not None and set(syntax.dependents(clause, "dobj")) <= {pronoun}:
            rest = words[pronoun is not None :]
            if syntax.dependents(clause, "xcomp", "ccomp") or any(
                not syntax.children[p] for p in syntax.dependents(clause, "prep")
            ):
                continue  # the gap lies deeper: "the boy who Ann spoke to"
            place = rest.index(clause) + 1
            if pronoun is None or not is_particular(syntax, subject):
                judgement = judgement.doubted(
                    DoubtKind.PARSE("The noun may not be the verb's object.")
                )
            yield Draft(judgement, [*rest[:place], *host, *rest[place:]])


def exceptions(side: Side, other: Side) -> Iterator[Draft]:
    """ "All goods except cards are covered" denies that cards are, and so that all goods are."""
    syntax = side.syntax
    for word, form in enumerate(syntax.forms):
        if form not in word_class("exceptive") or main_verb(side) is None:
            continue
        noun = syntax.heads[word]
        quantifiers = [
            m.meaning.partition(" ")[0]
            for m in side.marked.mentions
            if m.start == min(syntax.subtree(noun))
        ]
        first = word + 1 + (syntax.form(word + 1) == "for")
        whole = sorted(syntax.subtree(noun))
        excepted = trimmed(syntax, [token for token in whole if token >= first])
        if (
            quantifiers not in (["all"], ["no"])
            or not excepted
            or syntax.heads[noun] != main_verb(side)
        ):
            continue
        if form == "but" and syntax.lemmas[noun] == "nothing":
            continue
        relation = Relation.ALTERNATION if quantifiers == ["all"] else _FOLLOWS
        judgement = by_rule(relation, "excepted")
        if tense_of(syntax, syntax.heads[noun]) == "modal" or syntax.dependents(
            syntax.heads[noun], "neg"
        ):
            judgement = judgement.doubted(
                DoubtKind.RULE_OF_THUMB("The sentence may only be silent about the exception.")
            )
        yield Draft(judgement, _replacing(syntax, set(whole), excepted))
        for member in (token for token in excepted if isinstance(token, int)):
            if syntax.deps[member] == "conj" or syntax.dependents(member, "conj"):
                own = phrase(syntax, member, syntax.dependents(member, "conj", "cc"))
                yield Draft(judgement, _replacing(syntax, set(whole), own))
        unqualified = _replacing(syntax, {token for token in whole if token >= word}, [])
        yield Draft(
            by_rule(Relation.ALTERNATION, "excepted").doubted(
                DoubtKind.QUANTIFIER("“All” may be meant loosely.")
            ),
            unqualified,
        )
