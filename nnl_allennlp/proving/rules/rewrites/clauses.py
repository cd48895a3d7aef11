"""The clauses that a sentence asserts side by side, each taken alone."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from nnl_allennlp.language.knowledge.clause_verbs import takes_a_clause
from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import by_rule
from nnl_allennlp.language.parsing.clauses import (
    AUXILIARIES,
    conjuncts,
    coordinators,
    finite_word,
    marks_of,
    own_subject,
    tense_of,
)
from nnl_allennlp.language.parsing.genres import Genre, genre_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.rewrites.clause_words import (
    Words,
    is_asserted,
    main_verb,
    phrase,
    trimmed,
)
from nnl_allennlp.proving.rules.rewrites.draft import Draft

_CLAUSE = by_rule(Relation.FORWARD_ENTAILMENT, "clause")
_ADJUNCTS = ("advcl", "prep", "advmod", "npadvmod", "parataxis", "ccomp")


def sentences(side: Side, other: Side) -> Iterator[Draft]:
    """Each sentence of a text, and each stretch between semicolons."""
    forms = side.syntax.forms
    stops = [t for t, form in enumerate(forms[:-1]) if form in (".", ";", "!", "?")]
    for before, end in pairwise([-1, *stops, len(forms)]) if stops else ():
        is_inside = forms[: before + 1].count('"') % 2 or forms[:end].count("(") > forms[
            :end
        ].count(")")
        words = trimmed(side.syntax, range(before + 1, end))
        if words and "?" not in forms[before + 1 : end + 1] and not is_inside:
            goes_on = ";" in forms and (":" in forms or {"or", "if", "unless"} & set(forms))
            yield Draft(
                _CLAUSE.doubted(DoubtKind.PARSE("The parts may form one list."))
                if goes_on
                else _CLAUSE,
                words,
            )


def conjoined(side: Side, other: Side) -> Iterator[Draft]:
    """ "Ann sang and Bob danced" says that Bob danced. "Ann sang and left" says that Ann left."""
    syntax, root = side.syntax, main_verb(side)
    if root is None or not syntax.dependents(root, "conj"):
        return
    if not syntax.dependents(root, "expl", *SUBJECTS):  # "Do that again and you are fired."
        return
    if not coordinators(syntax, root) <= {"and", "but", "yet", "so"}:
        return
    members = conjuncts(syntax, root)
    if not _stand_alone(side, members):
        return
    subject = own_subject(syntax, root)
    opening = [
        t for t in syntax.dependents(root, *_ADJUNCTS) if subject is not None and t < subject
    ]
    is_open_ended = any(_may_cover_both(syntax, t) for t in syntax.children[members[-1]])
    for index, member in enumerate(members):
        if not syntax.is_verb(member) or not is_asserted(side, member):
            continue
        words = phrase(syntax, member, syntax.dependents(member, "conj", "cc"))
        judgement = _CLAUSE
        if is_open_ended and member != members[-1]:
            judgement = judgement.doubted(
                DoubtKind.SCOPE("The last phrase may bear on this clause too.")
            )
        if member != root and not syntax.dependents(member, "expl", *SUBJECTS):
            if shared := _shared_opening(syntax, members[:index], member):
                yield Draft(judgement, [*shared, *words])
        elif member != root and opening:
            judgement = judgement.doubted(
                DoubtKind.SCOPE("The opening phrase may or may not bear on this clause.")
            )
            yield Draft(judgement, [*sorted(syntax.subtree(*opening)), ",", *words])
            if not any(_may_cover_both(syntax, t) for t in opening):
                yield Draft(judgement, words)
        else:
            yield Draft(judgement, words)


def _stand_alone(side: Side, members: list[int]) -> bool:
    """Whether no operator reaches over two of the verbs, as in "nobody sang and danced"."""
    syntax = side.syntax
    if syntax.dependents(members[0], "preconj"):  # "not both", "not only"
        return False
    for before, member in pairwise(members):
        if syntax.dependents(member, "expl", *SUBJECTS):
            continue
        if syntax.form(min(syntax.subtree(member)) - 1) not in (",", "and", "but", "yet", "so"):
            return False  # the parser has missed a subject
        own = syntax.subtree(*syntax.dependents(before, "neg", "advmod"))
        for scope in side.marked.scopes_over(before):
            is_own = set(scope.trigger) & own and finite_word(syntax, member) is not None
            if (
                scope.signature.polarity != "up"
                and min(scope.trigger, default=0) < before
                and not is_own
            ):
                return False
    return True


def _may_cover_both(syntax: Syntax, word: int) -> bool:
    if syntax.deps[word] == "prep":
        return syntax.forms[word] not in word_class("plain preposition")
    return syntax.deps[word] in ("advcl", "parataxis")


def _shared_opening(syntax: Syntax, earlier: list[int], verb: int) -> Words:
    """All that stands before the nearest earlier verb with a subject, and that this verb lacks."""
    for owner in reversed(earlier):
        if (subject := own_subject(syntax, owner)) is not None:
            helpers = syntax.dependents(owner, *AUXILIARIES)
            if finite_word(syntax, verb) is not None and not (
                helpers and syntax.tags[verb] == "VBN"
            ):
                return trimmed(
                    syntax,
                    [t for t in sorted(syntax.subtree(owner)) if t <= max(syntax.subtree(subject))],
                )
            before = [t for t in sorted(syntax.subtree(owner)) if t <= max(helpers, default=-1)]
            return [] if syntax.dependents(owner, "neg") else trimmed(syntax, before)
    return []


def run_on(side: Side, other: Side) -> Iterator[Draft]:
    """Clauses with only a comma between them, of which parsers hang the first from the last."""
    syntax, root = side.syntax, main_verb(side)
    if root is None or takes_a_clause(syntax.lemmas[root]) or '"' in syntax.forms:
        return
    earlier = [c for c in syntax.dependents(root, "ccomp") if c < root and not marks_of(syntax, c)]
    is_complete = (
        syntax.dependents(root, "dobj", "attr", "acomp") and own_subject(syntax, root) is not None
    )
    if earlier and is_complete and not {"or", "if", "unless"} & set(syntax.forms):
        judgement = _CLAUSE.doubted(
            DoubtKind.PARSE("Only a comma parts the clauses, so one may depend on the other.")
        )
        yield Draft(judgement, phrase(syntax, root, earlier))
        yield from (Draft(judgement, phrase(syntax, clause)) for clause in earlier)


def subordinate(side: Side, other: Side) -> Iterator[Draft]:
    """ "The shop closed because the rent rose" says that the rent rose, and the shop closed."""
    syntax = side.syntax
    for clause, dep in enumerate(syntax.deps):
        verb, marks = syntax.heads[clause], marks_of(syntax, clause) if dep == "advcl" else []
        if len(marks) != 1 or None in (own_subject(syntax, clause), own_subject(syntax, verb)):
            continue
        mark = syntax.forms[marks[0]]
        is_past = {tense_of(syntax, clause), tense_of(syntax, verb)} == {"past"}
        is_report = is_past and genre_of(syntax, verb) is Genre.REPORT
        narrates = is_report and mark in word_class("time conjunction")
        if not (narrates or mark in word_class("asserting conjunction")) or not is_asserted(
            side, verb
        ):
            continue
        words = [t for t in phrase(syntax, clause) if isinstance(t, int) and t > marks[0]]
        judgement = by_rule(Relation.FORWARD_ENTAILMENT, "subordinate clause")
        is_plain = (
            side.marked.signatures[verb].polarity == "up" and tense_of(syntax, verb) != "modal"
        )
        if mark == "before" or not (is_plain or mark in ("although", "though", "whereas")):
            # "She defused the bomb before it exploded": one event may head off another of its own.
            is_linked = any(syntax.tags[token] in ("PRP", "MD") for token in words)
            kind = DoubtKind.NOT_ASSERTED if is_linked else DoubtKind.RULE_OF_THUMB
            judgement = judgement.doubted(kind("The clause may tell of what never happened."))
        yield Draft(judgement, words)
        if is_plain and syntax.deps[verb] == "ROOT":
            yield Draft(_CLAUSE, phrase(syntax, verb, [clause]))
