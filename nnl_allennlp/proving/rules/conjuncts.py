"""Dropping whole members of a coordination."""

from __future__ import annotations

from collections.abc import Set

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.grants import Grant, Use, grant, is_granted
from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.sorts import is_animate, is_tangible, sort_of
from nnl_allennlp.language.knowledge.wordnet_entries import may_name_a_colour
from nnl_allennlp.language.parsing.clauses import (
    conjuncts,
    coordinators,
    first_conjunct,
    own_subject,
    text_of,
)
from nnl_allennlp.language.parsing.genres import Genre, genre_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.licences import LICENCES
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.constituents import stranded_by, tops_of

_NARROWS, _WIDENS = Relation.FORWARD_ENTAILMENT, Relation.REVERSE_ENTAILMENT
_EACH_ALONE = {"cognition", "emotion", "perception"}  # sorts of verbs
_JOINT_WORK = {"change", "consumption", "contact", "creation", "possession", "stative"}
_EACH = LICENCES["conjunct"]
_TOGETHER = DoubtKind.COLLECTIVE("What is said may hold of the members together, and not of each.")
_UNKNOWN = DoubtKind.UNLISTED_LINK("It is not known whether this holds of each member alone.")
_SHARED_BY_NOUNS = ("det", "predet", "amod", "compound", "nummod", "poss", "prep", "relcl", "acl")
_SHARED_BY_VERBS = (*SUBJECTS, "aux", "auxpass", "neg", "mark", "advcl", "advmod", "prep", "expl")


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
    if _opens_with_a_condition(syntax, members):
        return by_rule(Relation.INDEPENDENCE, "condition")
    staying = next(member for member in members if member not in tokens)
    is_left_over = any(syntax.deps[word] == "amod" for word in stranded_by(syntax, tokens))
    if is_left_over and syntax.dependents(staying, "det"):  # "a red [car and] a blue bike"
        return by_rule(Relation.INDEPENDENCE, "splice")
    if links and links <= {"or", "nor"}:
        return by_rule(_WIDENS, "disjunct")
    if not links or not links <= {"and", "but", "yet", "&"}:
        return None
    is_nominal = syntax.tags[members[0]][:2] not in ("VB", "JJ")
    if is_nominal and _is_said_of_the_group(syntax, members):
        return by_rule(Relation.INDEPENDENCE, "collective")
    return by_rule(_NARROWS, "conjunct").under(
        [_opening_lost(syntax, members[0], tokens) or _distribution(syntax, members)]
    )


def _opening_lost(syntax: Syntax, first: int, dropped: Set[int]) -> Grant | None:
    """In "[Maybe it rained and] Ann left", the opening may govern the clause that stays."""
    subject = own_subject(syntax, first)
    for word in syntax.dependents(first, "advmod", "prep", "advcl"):
        is_opening = subject is not None and word < subject and word in dropped
        if is_opening and not is_granted(Use.ADVERB, syntax.forms[word]):
            return DoubtKind.SCOPE(f"“{text_of(syntax, word)}” may bear on both clauses.")
    return None


def _opens_with_a_condition(syntax: Syntax, members: list[int]) -> bool:
    """ "Do that again and you are fired", "One more mistake and you are fired"."""
    first = members[0]
    is_noun = syntax.deps[first] == "ROOT" and not syntax.is_verb(first)
    is_command = first == 0 and syntax.is_verb(0)
    return (is_noun or is_command) and own_subject(syntax, members[-1]) is not None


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


def _distribution(syntax: Syntax, members: list[int]) -> Grant:
    """What shows that the statement holds of each member, and not only of all together."""
    first = members[0]
    if syntax.is_verb(first):  # but "drinking and driving is a crime"
        return _TOGETHER if syntax.deps[first] in (*SUBJECTS, "pcomp") else _EACH
    if syntax.tags[first].startswith("JJ"):  # "a black and white film"
        return _TOGETHER if all(may_name_a_colour(syntax.forms[m]) for m in members) else _EACH
    if _has_a_sign_of_a_group(syntax, first):
        return _TOGETHER
    if syntax.deps[first] == "nsubj":
        return _of_subjects(syntax, first)
    if syntax.deps[first] == "attr":
        return _TOGETHER if _lists_its_subject(syntax, first) else _EACH
    if syntax.deps[first] in ("dobj", "nsubjpass") and not is_animate(syntax, first):
        verb = syntax.heads[first]  # a warning is about wider kinds, and not about members
        is_known = grant(Use.OBJECT, syntax.lemmas[verb]) or syntax.dependents(verb, "neg")
        return _EACH if is_known else _UNKNOWN
    is_taken = syntax.deps[first] in ("dobj", "nsubjpass", "pobj")
    return _EACH if is_taken and syntax.forms[syntax.heads[first]] != "of" else _UNKNOWN


def _lists_its_subject(syntax: Syntax, first: int) -> bool:
    """As in "The winners were Ann and Bob", and unlike in "Ann is a poet and a painter"."""
    subject = own_subject(syntax, syntax.heads[first])
    return subject is not None and (
        syntax.tags[subject] == "NNS" or not is_animate(syntax, subject)
    )


def _has_a_sign_of_a_group(syntax: Syntax, first: int) -> bool:
    """A figure, or a word such as "mixture", "only" or "together"."""
    head = syntax.heads[first]
    outside = syntax.subtree(syntax.heads[head], head) - syntax.subtree(first)
    clause = map(syntax.form, syntax.subtree(syntax.heads[head]))
    if not word_class("exclusive word").isdisjoint(clause):
        return True
    return any(
        syntax.tags[token] == "CD"
        or syntax.forms[token] in ("other", "same")
        or {syntax.lemmas[token], syntax.forms[token]} & word_class("collective predicate")
        for token in outside
    )


def _of_subjects(syntax: Syntax, first: int) -> Grant:
    """If Ann and Bob saw a piano, each did. If they lifted it, it may have taken both."""
    verb = syntax.heads[first]
    things = [noun for noun in syntax.dependents(verb, "dobj") if not is_animate(syntax, noun)]
    sort = sort_of(syntax.lemmas[verb], "v")
    is_a_cause = syntax.dependents(verb, "dobj") and not is_animate(syntax, first)
    is_moved = sort == "motion" and any(is_tangible(syntax, thing) for thing in things)
    if is_a_cause or is_moved or (things and sort in _JOINT_WORK):
        return _TOGETHER
    if things and sort not in _EACH_ALONE:
        return DoubtKind.RULE_OF_THUMB("What several did, each did as a rule, but not always.")
    return (
        _EACH if is_animate(syntax, first) or genre_of(syntax, verb) is Genre.REPORT else _UNKNOWN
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
