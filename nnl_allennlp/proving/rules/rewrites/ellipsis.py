"""Words that a sentence leaves out or stands in for: "and so did Bob", "Bob by train", "his"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import by_rule
from nnl_allennlp.language.knowledge.wordnet import is_name
from nnl_allennlp.language.parsing.clauses import own_subject
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.rewrites.clause_words import (
    Words,
    inflected,
    is_particular,
    phrase,
    trimmed,
)
from nnl_allennlp.proving.rules.rewrites.draft import Draft

_FILLED = by_rule(Relation.FORWARD_ENTAILMENT, "ellipsis").doubted(
    DoubtKind.RULE_OF_THUMB("The missing words could be filled in otherwise.")
)


def _halves(syntax: Syntax) -> tuple[int, list[int], list[int]] | None:
    """The first subject's end, and the words before and after the last "and"."""
    links = [token for token, form in enumerate(syntax.forms) if form == "and"]
    subject = next((t for t, dep in enumerate(syntax.deps) if dep in SUBJECTS), None)
    if not links or subject is None or subject > links[-1] or not is_particular(syntax, subject):
        return None
    first, second = (
        [token for token in tokens if syntax.is_word(token)]
        for tokens in (range(links[-1]), range(links[-1] + 1, len(syntax)))
    )
    return (subject + 1, first, second) if second and len(first) > subject + 1 else None


def verb_phrases(side: Side, other: Side) -> Iterator[Draft]:
    """ "Ann left, and so did Bob" says that Bob left. So does "Ann left, and Bob did too"."""
    syntax = side.syntax
    if not (halves := _halves(syntax)):
        return
    start, first, second = halves
    is_inverted, is_also = (
        syntax.forms[second[0]] == "so",
        syntax.forms[second[-1]] in ("too", "also"),
    )
    rest = second[is_inverted : len(second) - is_also]
    helper, subject = (rest[:1], rest[1:]) if is_inverted else (rest[-1:], rest[:-1])
    if (
        not subject
        or syntax.lemmas[helper[0]] not in ("do", "be", "have")
        or any(syntax.is_verb(token) or syntax.tags[token] == "IN" for token in subject)
    ):
        return
    verb = syntax.heads[start - 1]
    if is_inverted or is_also:
        yield Draft(_FILLED, [*subject, *range(start, first[-1] + 1)])
        for clause in syntax.dependents(verb, "ccomp"):  # "Ann said Cy left, and Bob did too"
            if (
                (inner := own_subject(syntax, clause)) is not None
                and inner < first[-1]
                and is_name(syntax, inner)
            ):
                before = range(min(syntax.subtree(inner)))
                yield Draft(_FILLED, [*before, *subject, *range(inner + 1, first[-1] + 1)])
    elif syntax.tags[subject[0]] == "PRP":  # "Ann wanted to leave, and she did"
        tense = "past" if syntax.forms[helper[0]] == "did" else "present"
        for clause in syntax.dependents(verb, "xcomp"):
            done = inflected(syntax.lemmas[clause], tense, False, other)
            yield Draft(_FILLED, [*range(start), *done, *range(clause + 1, first[-1] + 1)])


def gapping(side: Side, other: Side) -> Iterator[Draft]:
    """ "Ann went to Rome by car, and Bob by train" says that Bob went to Rome by train."""
    syntax = side.syntax
    if not (halves := _halves(syntax)) or syntax.form(halves[1][-1] + 1) != ",":
        return
    start, first, second = halves
    subject, *theirs = _cut_at_prepositions(syntax, second)
    predicate, *ours = _cut_at_prepositions(syntax, first[start:])
    if not subject or not theirs or any(map(syntax.is_verb, second)):
        return
    changed = {syntax.forms[words[0]]: words for words in theirs}
    if set(changed) <= {syntax.forms[words[0]] for words in ours}:
        filled = (changed.get(syntax.forms[words[0]], words) for words in ours)
        yield Draft(
            _FILLED, [*subject, *predicate, *(token for words in filled for token in words)]
        )


def _cut_at_prepositions(syntax: Syntax, tokens: list[int]) -> list[list[int]]:
    cuts = [index for index, token in enumerate(tokens) if syntax.tags[token] in ("IN", "TO")]
    return [tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)])]


def pronouns(side: Side, other: Side) -> Iterator[Draft]:
    """In "Ann sold her car", the car is most likely Ann's."""
    syntax = side.syntax
    subject = next((t for t, dep in enumerate(syntax.deps) if dep in SUBJECTS), None)
    if subject is None or not is_name(syntax, subject) or not is_particular(syntax, subject):
        return
    found = [
        t for t in range(subject, len(syntax)) if syntax.forms[t] in word_class("personal pronoun")
    ]
    owners = [token for token in found if syntax.tags[token] == "PRP$"]
    speakers = [token for token in found if syntax.deps[token] in SUBJECTS]
    name = [
        side.marked.words[t] for t in phrase(syntax, subject) if isinstance(t, int) and t <= subject
    ]
    judgement = replace(
        by_rule(Relation.EQUIVALENCE, "pronoun").doubted(
            DoubtKind.OTHER_REFERENT("The pronoun may stand for someone else.")
        ),
        assumption=f"The pronoun stands for {' '.join(name)}.",
    )
    for chosen in (owners, owners + speakers) if owners or speakers else ():
        words: Words = []
        for token in trimmed(syntax, range(len(syntax))):
            words += [*name, *["'s"] * (token in owners)] if token in chosen else [token]
        yield Draft(judgement, words)
