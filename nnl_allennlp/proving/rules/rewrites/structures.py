"""Other ways to say the same: "there is", clefts, possessives and symmetric predicates."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import by_rule
from nnl_allennlp.language.knowledge.sorts import is_tangible
from nnl_allennlp.language.parsing.chunks import RELATIVES
from nnl_allennlp.language.parsing.clauses import determiners_of, own_subject, tense_of
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.rewrites.clause_words import (
    inflected,
    is_particular,
    is_plural,
    main_verb,
    phrase,
    trimmed,
)
from nnl_allennlp.proving.rules.rewrites.draft import Draft

_SAME, _FOLLOWS = Relation.EQUIVALENCE, Relation.FORWARD_ENTAILMENT


def there_is(side: Side, other: Side) -> Iterator[Draft]:
    """ "There is a dog that barks" is "a dog barks"; "there is a dog here" is "a dog is here"."""
    syntax = side.syntax
    if (
        main_verb(side) != 1
        or syntax.tags[0] != "EX"
        or syntax.dependents(1, "neg", "conj", "advcl")
    ):
        return
    for noun in syntax.dependents(1, "attr")[:1]:
        later = [
            t
            for t in (*syntax.children[noun], *syntax.children[1])
            if t > noun and syntax.is_word(t) and syntax.forms[t] != "of"
        ]
        if not later or syntax.dependents(noun, "conj"):
            return
        last = max(later)
        start = min(syntax.subtree(last))
        subject, rest = trimmed(syntax, range(2, start)), trimmed(syntax, range(start, len(syntax)))
        judgement = by_rule(_SAME, "there is")
        if not determiners_of(syntax, noun) and syntax.tags[noun] == "NNS":
            subject = ["some", *subject]
        if syntax.deps[last] in ("acl", "prep", "advmod"):
            yield Draft(judgement, [*subject, 1, *rest])
        elif (
            syntax.deps[last] == "relcl"
            and own_subject(syntax, last) == start
            and syntax.forms[start] in RELATIVES
        ):
            yield Draft(judgement, [*subject, *rest[1:]])
        elif syntax.deps[last] == "relcl" and rest[-1] == last:
            doubted = judgement.doubted(DoubtKind.PARSE("The noun may not be the verb's object."))
            yield Draft(doubted, [*rest[syntax.forms[start] in RELATIVES :], *subject])


def floating_quantifier(side: Side, other: Side) -> Iterator[Draft]:
    """ "The guests were all tired" is "all the guests were tired"."""
    syntax, verb = side.syntax, main_verb(side)
    if verb is None or syntax.forms[0] != "the" or "not" in syntax.forms:
        return
    for word in (verb - 1, verb + 1):
        is_beside_verb = word < verb or syntax.lemmas[verb] == "be"
        if (
            syntax.form(word) == "all"
            and is_beside_verb
            and syntax.form(word + 1) not in ("the", "of")
        ) and any(syntax.tags[token] in ("NNS", "NNPS") for token in range(word)):
            rest = [token for token in trimmed(syntax, range(len(syntax))) if token != word]
            judgement = by_rule(_SAME, "floating quantifier")
            yield Draft(
                judgement.doubted(DoubtKind.SENSE("“All” may mean “wholly”."))
                if word > verb
                else judgement,
                [word, *rest],
            )


def clefts(side: Side, other: Side) -> Iterator[Draft]:
    """ "It was Ann who left" says that Ann left. "What Ann bought was a car" is alike."""
    syntax, judgement = side.syntax, by_rule(_FOLLOWS, "cleft")
    forms, verb = syntax.forms, main_verb(side)
    if (
        verb is None
        or syntax.lemmas[verb] != "be"
        or syntax.dependents(verb, "neg", "aux", "advmod", "advcl", "conj")
    ):
        return
    if forms[0] == "it" and verb == 1:
        pronoun = next((t for t in range(3, len(forms) - 1) if forms[t] in RELATIVES), None)
        nouns = syntax.dependents(verb, "attr")
        if pronoun is None or not nouns or nouns[0] > pronoun:
            return
        if not is_particular(syntax, nouns[0]):
            judgement = judgement.doubted(
                DoubtKind.OTHER_REFERENT(
                    "“It” may stand for something, and the clause describe it."
                )
            )
        focus, rest = (
            trimmed(syntax, range(2, pronoun)),
            trimmed(syntax, range(pronoun + 1, len(forms))),
        )
        clause = syntax.heads[pronoun]
        if syntax.is_verb(pronoun + 1) or own_subject(syntax, clause) == pronoun:
            yield Draft(judgement, [*focus, *rest])
        elif rest[-1] == clause and syntax.tags[nouns[0]] in ("NNP", "PRP"):
            yield Draft(judgement, [*rest, *focus])
    elif (
        forms[0] == "what"
        and syntax.heads[0] == verb - 1
        and syntax.deps[0] == "dobj"
        and syntax.dependents(verb, "attr")
    ):
        yield Draft(judgement, [*range(1, verb), *trimmed(syntax, range(verb + 1, len(forms)))])


def possessives(side: Side, other: Side) -> Iterator[Draft]:
    """ "The town's mayor" is "the mayor of the town", and says that the town has a mayor."""
    syntax = side.syntax
    for owner, dep in enumerate(syntax.deps):
        noun, marks = syntax.heads[owner], syntax.dependents(owner, "case") if dep == "poss" else []
        if not marks or not is_particular(syntax, owner) or noun < owner:
            continue
        whose, what = phrase(syntax, owner, marks), list(range(marks[0] + 1, noun + 1))
        before, after = (
            range(min(syntax.subtree(owner))),
            trimmed(syntax, range(noun + 1, len(syntax))),
        )
        after = [","] * (syntax.form(noun + 1) == ",") + after
        if "of" in other.syntax.forms:
            judgement = by_rule(_SAME, "possessive")
            if syntax.lemmas[noun] in word_class("picture noun") or syntax.dependents(
                noun, "prep", "conj"
            ):
                judgement = judgement.doubted(
                    DoubtKind.SENSE("“Of” may name what the thing shows, and not its owner.")
                )
            yield Draft(judgement, [*before, "the", *what, "of", *whose, *after])
        if "have" in other.syntax.lemmas and (verb := main_verb(side)) is not None:
            has = inflected("have", tense_of(syntax, verb), is_plural(syntax, owner), other)
            judgement = by_rule(_FOLLOWS, "possessive").doubted(
                DoubtKind.RULE_OF_THUMB("A possessive may name any link.")
            )
            yield Draft(judgement, [*whose, *has, *["a"] * (syntax.tags[noun] == "NN"), *what])


def symmetric(side: Side, other: Side) -> Iterator[Draft]:
    """ "Ann married Bob" is "Bob married Ann", and says that Ann and Bob married."""
    syntax, verb = side.syntax, main_verb(side)
    subject = None if verb is None else own_subject(syntax, verb)
    if (
        verb is None
        or subject is None
        or not is_particular(syntax, subject)
        or syntax.dependents(verb, "conj", "advcl", "xcomp")
    ):
        return
    start = max(syntax.subtree(subject)) + 1
    for partner in range(verb + 1, len(syntax)):
        if syntax.deps[partner] not in ("dobj", "pobj") or not is_particular(syntax, partner):
            continue
        end = min(syntax.subtree(partner))
        between = [
            t
            for t in range(start, end)
            if syntax.deps[t] not in ("aux", "auxpass", "neg", "det") and syntax.lemmas[t] != "be"
        ]
        spellings = (
            " ".join(column[t] for t in between) for column in (syntax.lemmas, syntax.forms)
        )
        if word_class("symmetric predicate").isdisjoint(spellings):
            continue
        first, second = phrase(syntax, subject), phrase(syntax, partner)
        before, after = (
            range(min(syntax.subtree(subject))),
            trimmed(syntax, range(max(syntax.subtree(partner)) + 1, len(syntax))),
        )
        judgement = by_rule(_SAME, "symmetric")
        if any(
            syntax.tags[t] in ("PRP", "PRP$") for t in range(start, len(syntax))
        ) or syntax.dependents(verb, "advmod"):
            judgement = judgement.doubted(
                DoubtKind.SCOPE("The rest of the clause may be about the subject alone.")
            )
        elif is_tangible(syntax, subject) != is_tangible(syntax, partner):  # "met the deadline"
            judgement = judgement.doubted(
                DoubtKind.SENSE("Between unlike things, the word may have another sense.")
            )
        yield Draft(judgement, [*before, *second, *range(start, end), *first, *after])
        predicate = range(start, end - (syntax.deps[partner] == "pobj"))
        together = judgement.doubted(
            DoubtKind.RULE_OF_THUMB("Each of the two may have had another partner."), _FOLLOWS
        )
        yield Draft(together, [*before, *first, "and", *second, *predicate, *after])
