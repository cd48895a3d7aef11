"""Dropping a whole optional constituent, which is the one deletion that surely narrows."""

from __future__ import annotations

from collections.abc import Set

from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.parsing.clauses import (
    conjuncts,
    coordinators,
    first_conjunct,
    is_set_off,
    marks_of,
    own_subject,
    tense_of,
)
from nnl_allennlp.language.parsing.syntax import FINITE, SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation

_NARROWS, _WIDENS = Relation.FORWARD_ENTAILMENT, Relation.REVERSE_ENTAILMENT
_MODIFIER = by_rule(_NARROWS, "modifier")
_SHARED_BY_NOUNS = ("det", "predet", "amod", "compound", "nummod", "poss", "prep", "relcl", "acl")
_SHARED_BY_VERBS = (*SUBJECTS, "aux", "auxpass", "neg", "mark", "advcl", "advmod", "prep", "expl")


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
        return _why_not_a_description(syntax, top)
    if dep in ("advmod", "npadvmod"):
        return _why_not_an_adverb(syntax, top)
    if dep == "prep":
        if syntax.forms[top] not in word_class("plain preposition"):
            return "This preposition may limit the statement, and not only add to it."
        if syntax.tags[head][:2] == "JJ" or syntax.dependents(head, "acomp"):
            return "The phrase may say in which respect the adjective holds."
        is_habit = (
            syntax.tags[head] in ("VBZ", "VBP", "VBN") and tense_of(syntax, head) == "present"
        )
        if is_habit and syntax.forms[top] in word_class("conditional preposition"):
            return "The phrase may say on what terms the statement holds."
        is_setting = syntax.forms[top] in word_class("place preposition") and all(
            syntax.tags[noun] in ("NNP", "CD") for noun in syntax.dependents(top, "pobj")
        )
        if (
            syntax.is_verb(head)
            and top < head
            and not (is_setting and tense_of(syntax, head) == "past")
        ):
            return "An opening phrase may say when or where the statement holds."
        return ""
    if dep == "advcl":
        marks = {syntax.forms[mark] for mark in marks_of(syntax, top)}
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


def _why_not_a_description(syntax: Syntax, word: int) -> str:
    form, noun = syntax.forms[word], syntax.heads[word]
    if syntax.tags[noun].startswith("NNP"):
        return "Part of a name may name something else."
    if form in word_class("limiting adjective") or syntax.tags[word] in ("JJR", "RBR"):
        return "This word may change what its noun refers to."
    if syntax.tags[word] != "NNP" and not any(look_up(form, part) for part in "anv"):
        return "The word is not known, so neither is its effect."
    return ""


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
    if 0 < word < len(syntax) - 1 and syntax.tags[word + 1] in FINITE and syntax.is_verb(word - 1):
        return "The adverb may belong to the verb before it, or to the one after it."
    subject = own_subject(syntax, head)
    is_manner = syntax.is_verb(head) and (subject is None or subject < word)
    is_manner = is_manner and syntax.lemmas[head] != "be" and not is_set_off(syntax, word)
    if is_manner and form not in word_class("hedging adverb"):
        return ""
    return "This adverb may weaken the statement, and not only add to it."


def as_conjuncts(syntax: Syntax, tokens: Set[int]) -> Judgement | None:
    """None unless the phrase is whole members of a coordination, and another member stays."""
    tops = [t for t in tops_of(syntax, tokens) if syntax.deps[t] not in ("cc", "preconj")]
    members = conjuncts(syntax, tops[0]) if tops else []
    if not set(tops) < set(members) or tokens.issuperset(members):  # type: ignore[attr-defined]
        return None
    links, last = coordinators(syntax, members[0]), max(tokens)
    is_cut_cleanly = syntax.deps[last] == "cc" or syntax.form(last + 1) in (",", ";", *links)
    if members[-1] not in tokens and not is_cut_cleanly:
        return None
    if not all(_is_shared(syntax, word, tokens) for word in stranded_by(syntax, tokens)):
        return None
    if members[0] == 0 and syntax.is_verb(0) and own_subject(syntax, members[-1]) is not None:
        return by_rule(Relation.INDEPENDENCE, "condition")  # "Do that again and you are fired."
    staying = next(member for member in members if member not in tokens)
    is_left_over = any(syntax.deps[word] == "amod" for word in stranded_by(syntax, tokens))
    if is_left_over and syntax.dependents(staying, "det"):  # "a red [car and] a blue bike"
        return by_rule(Relation.INDEPENDENCE, "splice")
    if links and links <= {"or", "nor"}:
        return by_rule(_WIDENS, "disjunct")
    if not links or not links <= {"and", "but", "yet", "&"}:
        return None
    judgement = by_rule(_NARROWS, "conjunct")
    if _may_be_collective(syntax, members):
        if _is_said_of_the_group(syntax, members):
            return by_rule(Relation.INDEPENDENCE, "collective")
        return judgement.doubted("What is said may hold of the members together, and not of each.")
    return judgement


def _is_shared(syntax: Syntax, word: int, dropped: Set[int]) -> bool:
    """Whether a word that hangs from a dropped member belongs to the members that stay, too."""
    dep, member = syntax.deps[word], syntax.heads[word]
    staying = [other for other in conjuncts(syntax, member) if other not in dropped]
    if not staying:
        return False
    if dep in ("cc", "preconj"):
        return True
    if not syntax.is_verb(member):
        return dep == "conj" or dep in _SHARED_BY_NOUNS or dep == "advmod"
    loses_subject = own_subject(syntax, member) in dropped
    has_subject = own_subject(syntax, word if dep == "conj" else staying[0]) is not None
    if dep == "conj":
        return has_subject or not loses_subject
    if word > member:
        return dep in ("dobj", "prep") and member > staying[0] and not has_subject
    return dep in _SHARED_BY_VERBS and not (has_subject and dep in (*SUBJECTS, "aux", "neg"))


def _may_be_collective(syntax: Syntax, members: list[int]) -> bool:
    if syntax.is_verb(members[0]):
        return False
    if syntax.tags[members[0]].startswith("JJ"):  # "a black and white film"
        return all(map(_is_colour, (syntax.forms[member] for member in members)))
    clause = syntax.subtree(syntax.heads[syntax.heads[members[0]]], syntax.heads[members[0]])
    outside = clause - syntax.subtree(members[0])
    return _is_said_of_the_group(syntax, members) or any(
        syntax.tags[token] == "CD"
        or syntax.forms[token] in ("other", "same")
        or {syntax.lemmas[token], syntax.forms[token]} & word_class("collective predicate")
        or syntax.forms[token] == "of"
        and syntax.heads[members[0]] == token  # "a mix of A and B"
        for token in outside
    )


def _is_said_of_the_group(syntax: Syntax, members: list[int]) -> bool:
    """ "Ann and Bob are a couple", "Ann and Bob met"."""
    first = first_conjunct(syntax, members[0])
    verb = syntax.heads[first]
    if syntax.deps[first] != "nsubj":
        return syntax.forms[verb] == "between"
    if syntax.tags[verb] != "VBZ" and any(
        syntax.tags[t] == "NN" and syntax.dependents(t, "det")
        for t in syntax.dependents(verb, "attr")
    ):
        return True
    if any(
        syntax.forms[word] in ("together", "jointly") for word in syntax.dependents(verb, "advmod")
    ) and any(syntax.tags[t] == "CD" for t in syntax.subtree(verb)):
        return True
    has_object = syntax.dependents(verb, "dobj", "prep", "ccomp", "xcomp")
    said = [verb, *syntax.dependents(verb, "acomp")]
    return not has_object and any(
        syntax.lemmas[t] in word_class("collective predicate") for t in said
    )


def _is_colour(word: str) -> bool:
    return bool((entry := look_up(word, "n")) and "color.n.01" in entry.ancestors)
