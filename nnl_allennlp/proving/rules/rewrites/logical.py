"""Logical equivalences: quantifier duals, De Morgan's laws, conversion, contraposition, "only"."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import by_rule
from nnl_allennlp.language.parsing.clauses import (
    determiners_of,
    finite_word,
    marks_of,
    own_subject,
)
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.sentence import Mention
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.rewrites.clause_words import (
    Words,
    is_particular,
    is_plural,
    main_verb,
    phrase,
    toggled,
    trimmed,
)
from nnl_allennlp.proving.rules.rewrites.draft import Draft

_SAME = Relation.EQUIVALENCE
_PRONOUN_ENDINGS = {"person": "body", "thing": "thing"}


def _quantifier_at(side: Side, start: int) -> Mention | None:
    found = (m for m in side.marked.mentions if m.kind in ("determiner", "pronoun"))
    return next((mention for mention in found if mention.start == start), None)


def _plain_clause(side: Side) -> tuple[int, int] | None:
    """The verb and the subject of a statement that opens with its one subject."""
    syntax, verb = side.syntax, main_verb(side)
    subject = None if verb is None else own_subject(syntax, verb)
    if verb is None or subject is None or syntax.dependents(subject, "conj"):
        return None
    return (verb, subject) if min(syntax.subtree(subject)) <= (syntax.forms[0] == "not") else None


def duals(side: Side, other: Side) -> Iterator[Draft]:
    """ "Not every bird flies" is "some bird does not fly", and likewise for "no" and "every"."""
    syntax, start = side.syntax, int(side.syntax.forms[0] == "not")
    quantifier = _quantifier_at(side, start)
    if not quantifier or not (clause := _plain_clause(side)):
        return
    verb, subject = clause
    meaning, _, noun = quantifier.meaning.partition(" ")
    is_negated = any(token > subject for token in syntax.dependents(verb, "neg"))
    every = "all" if is_plural(syntax, subject) or syntax.form(quantifier.end) == "of" else "every"
    dual = {
        (1, "all"): "some",
        (0, "no"): every,
        (0, "all"): "no",
        (0, "some"): f"not {every}",
    }.get((start, meaning))
    if not dual or (not start and not is_negated) or noun not in ("", *_PRONOUN_ENDINGS):
        return
    if dual == "no" and syntax.form(quantifier.end) in ("of", "the"):
        dual = "none" if syntax.form(quantifier.end) == "of" else "none of"
    if words := toggled(side, verb, trimmed(syntax, range(quantifier.end, len(syntax)))):
        judgement = by_rule(_SAME, "quantifier dual")
        if (start, meaning) == (0, "all"):
            judgement = judgement.doubted(DoubtKind.SCOPE("“All ... not” may also mean “not all”."))
        yield Draft(judgement, [*(dual + _PRONOUN_ENDINGS.get(noun, "")).split(), *words])


def de_morgan(side: Side, other: Side) -> Iterator[Draft]:
    """ "Does not sing or dance" is "does not sing and does not dance". "Not both" gives "or"."""
    syntax, clause = side.syntax, _plain_clause(side)
    if not clause or not is_particular(syntax, clause[1]):
        return
    forms, finite = syntax.forms, finite_word(syntax, clause[0])
    links = [token for token, form in enumerate(forms) if form in ("and", "or")]
    if finite is None or syntax.form(finite + 1) != "not" or len(links) != 1 or links[0] < finite:
        return
    link, first = links[0], syntax.heads[links[0]]
    both = [token for token in range(finite, link) if forms[token] in ("both", "either")]
    last = syntax.dependents(first, "conj")
    is_predicate = (
        first == clause[0]
        or syntax.heads[first] == clause[0]
        and syntax.deps[first] in ("acomp", "attr", "dobj", "conj")
    )
    if (
        not last
        or not is_predicate
        or (forms[link] == "and" and not both)
        or finite_word(syntax, last[0]) is not None
        and own_subject(syntax, last[0]) is not None
    ):
        return
    if syntax.dependents(last[0], "aux", "neg") or any(
        syntax.is_word(t) for t in range(max(syntax.subtree(last[0])) + 1, len(syntax))
    ):
        return
    start = first if syntax.is_verb(first) else min(syntax.subtree(first) - set(both))
    repeated = [forms[token] for token in range(finite, start) if token not in both]
    opening = [token for token in range(link) if token not in both]
    ending = trimmed(syntax, range(link + 1, len(syntax)))
    judgement = by_rule(_SAME, "de morgan")
    if (
        link - start > 1
        and not syntax.is_verb(first)
        or syntax.is_verb(first)
        and link == first + 1
        and len(ending) > 1
    ):
        judgement = judgement.doubted(DoubtKind.PARSE("Some words may belong to both members."))
    yield Draft(judgement, [*opening, "or" if forms[link] == "and" else "and", *repeated, *ending])


def each_kind(side: Side, other: Side) -> Iterator[Draft]:
    """ "Every cook or waiter left" is "every cook and every waiter left"."""
    syntax, quantifier, link = side.syntax, side.syntax.forms[0], side.syntax.form(2)
    if quantifier not in ("every", "each") or link not in ("or", "and") or len(syntax) < 5:
        return
    if main_verb(side) is not None and syntax.dependents(1, "conj") == [3] and syntax.is_verb(4):
        judgement = by_rule(_SAME, "each kind")
        if link == "and":
            judgement = judgement.doubted(
                DoubtKind.SCOPE("It may speak only of those who are both.")
            )
        yield Draft(judgement, [0, 1, "and", quantifier, *trimmed(syntax, range(3, len(syntax)))])


def _after_determiner(syntax: Syntax, noun: int) -> Words:
    return phrase(syntax, noun, syntax.dependents(noun, "det"))


def conversion(side: Side, other: Side) -> Iterator[Draft]:
    """ "Some poets are bankers" is "some bankers are poets"; so with "no", and with two names."""
    syntax, clause = side.syntax, _plain_clause(side)
    if not clause or syntax.lemmas[clause[0]] != "be":
        return
    verb, subject = clause
    others = [t for t in syntax.children[verb] if t != subject and syntax.is_word(t)]
    if (
        len(others) != 1
        or syntax.deps[kind := others[0]] != "attr"
        or syntax.dependents(kind, "conj")
    ):
        return
    quantifier = _quantifier_at(side, 0)
    if is_particular(syntax, subject) and is_particular(syntax, kind):
        yield Draft(
            by_rule(_SAME, "conversion"), [*phrase(syntax, kind), verb, *phrase(syntax, subject)]
        )
    elif (
        quantifier
        and quantifier.kind == "determiner"
        and determiners_of(syntax, kind) <= {"a", "an"}
        and syntax.form(quantifier.end) != "of"
    ):
        rest = trimmed(syntax, range(quantifier.end, verb))
        articles = syntax.dependents(kind, "det")
        if quantifier.meaning in (
            "some",
            "no",
            "at_least",
            "at_most",
            "more_than",
            "fewer_than",
            "exactly",
        ):
            words = [
                *range(quantifier.end),
                *_after_determiner(syntax, kind),
                verb,
                *articles,
                *rest,
            ]
            yield Draft(by_rule(_SAME, "conversion"), words)


def only(side: Side, other: Side) -> Iterator[Draft]:
    """ "Only members are voters" says that all voters are members."""
    syntax, clause = side.syntax, _plain_clause(side)
    if syntax.forms[0] != "only" or not clause:
        return
    verb, subject = clause
    if syntax.tags[subject] != "NNS" or determiners_of(syntax, subject) - {"only"}:
        return
    kind = trimmed(syntax, range(1, max(syntax.subtree(subject)) + 1))
    predicate = trimmed(syntax, range(max(syntax.subtree(subject)) + 1, len(syntax)))
    judgement = by_rule(Relation.FORWARD_ENTAILMENT, "only")
    if syntax.forms[verb] == "are" and predicate[0] == verb and syntax.dependents(verb, "attr"):
        yield Draft(judgement, ["all", *predicate[1:], verb, *kind])
    yield Draft(judgement, ["all", "who", *predicate, "are", *kind])


def conditionals(side: Side, other: Side) -> Iterator[Draft]:
    """Contraposition, "only if" and "unless"."""
    syntax, verb = side.syntax, main_verb(side)
    clauses = [] if verb is None else syntax.dependents(verb, "advcl")
    if verb is None or len(clauses) != 1 or syntax.dependents(verb, "conj"):
        return
    clause = clauses[0]
    marks = [t for t in marks_of(syntax, clause) if syntax.forms[t] in ("if", "unless")]
    subjects = own_subject(syntax, clause), own_subject(syntax, verb)
    if not marks or any(noun is None or not is_particular(syntax, noun) for noun in subjects):
        return
    mark = marks[0]
    links = [t for t in (*syntax.children[verb], mark - 1) if syntax.form(t) in ("then", "only")]
    condition = trimmed(syntax, sorted(t for t in syntax.subtree(clause) if t > mark))
    result = phrase(syntax, verb, [clause, *links])
    if syntax.form(mark - 1) == "only" and syntax.forms[mark] == "if":
        yield Draft(by_rule(_SAME, "only"), ["if", *result, ",", *condition])
        return
    denied = toggled(side, clause, condition)
    if not denied or syntax.form(mark - 1) in ("even", "as") or "only" in syntax.forms:
        return
    if syntax.forms[mark] == "unless":
        judgement = by_rule(_SAME, "unless")
        yield Draft(judgement, ["if", *denied, ",", *result])
        yield Draft(judgement, [*result, "if", *denied])
        return
    if opposite := toggled(side, verb, result):
        yield Draft(by_rule(_SAME, "contraposition"), ["if", *opposite, ",", *denied])
        yield Draft(by_rule(_SAME, "contraposition"), [*denied, "if", *opposite])
    moved = [*result, "if", *condition] if clause < verb else ["if", *condition, ",", *result]
    yield Draft(by_rule(_SAME, "moved phrase"), moved)
