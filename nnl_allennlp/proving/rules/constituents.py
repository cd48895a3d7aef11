"""Dropping a whole optional constituent, which is the one deletion that surely narrows."""

from __future__ import annotations

from collections.abc import Set

from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.parsing.clauses import (
    AUXILIARIES,
    is_set_off,
    marks_of,
    own_subject,
    tense_of,
)
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.descriptions import why_not_a_description
from nnl_allennlp.proving.rules.settings import why_not_a_setting

_MODIFIER = by_rule(Relation.FORWARD_ENTAILMENT, "modifier")


def tops_of(syntax: Syntax, tokens: Set[int]) -> list[int]:
    """The words of a phrase that hang from outside it."""
    return [t for t in sorted(tokens) if syntax.heads[t] == t or syntax.heads[t] not in tokens]


def stranded_by(syntax: Syntax, tokens: Set[int]) -> list[int]:
    """The words outside a phrase that hang from it."""
    below = (child for token in tokens for child in syntax.children[token])
    return [child for child in below if child not in tokens and syntax.is_word(child)]


def as_modifier(syntax: Syntax, tokens: Set[int]) -> Judgement | None:
    """None if the phrase is no whole constituent, or a row of them."""
    tops = tops_of(syntax, tokens)
    if stranded_by(syntax, tokens) or any(syntax.deps[top] in (*SUBJECTS, "ROOT") for top in tops):
        return None
    for top in (top for top in tops if syntax.deps[top] == "prep"):
        objects = {syntax.lemmas[noun] for noun in syntax.dependents(top, "pobj")}
        if syntax.forms[top] in ("in", "by") and objects & word_class("unreal setting"):
            return by_rule(Relation.INDEPENDENCE, "attribution")
        if _limits_an_adjective(syntax, top):
            return by_rule(Relation.INDEPENDENCE, "restriction")
    if any(_is_a_condition_in_time(syntax, top) for top in tops):
        return by_rule(Relation.INDEPENDENCE, "condition")
    doubt = next(filter(None, (_why_not_optional(syntax, top) for top in tops)), "")
    return _MODIFIER.doubted(doubt) if doubt else _MODIFIER


def _is_a_condition_in_time(syntax: Syntax, clause: int) -> bool:
    """ "It ships [once payment clears]" does not say that it ships."""
    marks = {syntax.forms[mark] for mark in marks_of(syntax, clause)}
    is_future_or_general = tense_of(syntax, syntax.heads[clause]) in ("present", "modal")
    return (
        syntax.deps[clause] == "advcl" and is_future_or_general and bool(marks & {"once", "until"})
    )


def _limits_an_adjective(syntax: Syntax, preposition: int) -> bool:
    """What is "safe for adults" or "free on Sundays" need not be safe, or free."""
    head = syntax.heads[preposition]
    said = [head, *syntax.dependents(head, "acomp")]
    return syntax.forms[preposition] in word_class("conditional preposition") | {"in"} and any(
        syntax.lemmas[word] in word_class("conditional adjective") for word in said
    )


def _why_not_optional(syntax: Syntax, top: int) -> str:
    """Empty only for the kinds of phrase that are known to narrow what they hang from."""
    dep, head = syntax.deps[top], syntax.heads[top]
    if dep in ("amod", "compound", "nmod"):
        return why_not_a_description(syntax, top)
    if dep in ("advmod", "npadvmod"):
        return _why_not_an_adverb(syntax, top)
    if dep == "prep":
        return why_not_a_setting(syntax, top)
    if dep == "advcl":
        marks = {syntax.forms[mark] for mark in marks_of(syntax, top)}
        is_denied = syntax.dependents(head, "neg") and head < top and not is_set_off(syntax, top)
        if is_denied and "because" in marks:
            return "The negation may deny only the reason."
        narrates = marks & word_class("time conjunction") and tense_of(syntax, head) == "past"
        if narrates or marks & word_class("asserting conjunction"):
            return ""
        return "The clause may be a condition."
    if dep in ("relcl", "acl") and syntax.tags[head][:2] in ("NN", "PR"):
        is_lone_past = syntax.tags[top] in ("VBD", "VBN") and not syntax.children[top]
        return "The word may be the sentence's main verb." if is_lone_past else ""
    if dep == "appos" and is_set_off(syntax, top) or dep == "agent":
        return ""
    return "The phrase may be a part that the clause needs, and not an optional one."


def _why_not_an_adverb(syntax: Syntax, word: int) -> str:
    form, head = syntax.forms[word], syntax.heads[word]
    if form in word_class("plain adverb") | word_class("sentence adverb"):
        return ""
    if syntax.deps[word] == "npadvmod":
        is_time = (
            entry := look_up(syntax.lemmas[word], "n")
        ) and "time_period.n.01" in entry.ancestors
        return "" if is_time and syntax.is_verb(head) else "The phrase may limit the statement."
    if not form.endswith("ly") or not look_up(form, "r"):
        return "The effect of this word is not known."
    if (
        0 < word < len(syntax) - 1
        and syntax.is_verb(word + 1)
        and syntax.is_verb(word - 1)
        and syntax.deps[word - 1] not in AUXILIARIES
    ):
        return "The adverb may belong to the verb before it, or to the one after it."
    subject = own_subject(syntax, head)
    is_manner = syntax.is_verb(head) and (subject is None or subject < word)
    is_manner = is_manner and syntax.lemmas[head] != "be" and not is_set_off(syntax, word)
    if is_manner and form in word_class("manner adverb"):
        return ""
    return "This adverb may weaken the statement, and not only add to it."
