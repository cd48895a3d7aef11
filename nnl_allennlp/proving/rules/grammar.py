"""Changes of grammar that change the meaning: tense, number, articles, degree and roles."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.rule_book import stays_apart
from nnl_allennlp.language.knowledge.wordnet import differ_in_degree
from nnl_allennlp.language.parsing.clauses import AUXILIARIES, determiners_of, tense_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.licences import Flag
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Role, Side
from nnl_allennlp.proving.rules.case import Case

_SAME, _NARROWS = Relation.EQUIVALENCE, Relation.FORWARD_ENTAILMENT
_WIDENS, _NOTHING = Relation.REVERSE_ENTAILMENT, Relation.INDEPENDENCE

CHANGED_ROLE = by_rule(_NOTHING, "changed role")


def verbs_of(case: Case) -> tuple[int, int] | None:
    """The verb in each sentence that an edit changes, or whose auxiliary it changes."""
    ours, theirs = case.pair.premise.syntax, case.pair.hypothesis.syntax
    for side, units in case.phrases:
        syntax = side.syntax
        for token in (unit.start for unit in units if syntax.is_verb(unit.start)):
            verb = syntax.heads[token] if syntax.deps[token] in AUXILIARIES else token
            for pair in case.pair.twins.items():
                is_ours = pair[side is case.pair.hypothesis] == verb
                if is_ours and ours.is_verb(pair[0]) and theirs.is_verb(pair[1]):
                    return pair
    return None


def changes_tense(case: Case) -> bool:
    if not (verbs := verbs_of(case)):
        return False
    sides = case.pair.premise, case.pair.hypothesis
    return {tense_of(side.syntax, verb) for side, verb in zip(sides, verbs, strict=True)} == {
        "past",
        "present",
    }


def tense(case: Case) -> Judgement | None:
    """The shop was open" does not say that it is open."""
    units = [*case.left, *case.right]
    only_grammar = _is_inflection(case) or all(u.role is Role.LIGHT for u in units)
    if only_grammar and changes_tense(case):
        return by_rule(_NOTHING, "tense", _SAME, _NARROWS)
    return None


def number(case: Case) -> Judgement | None:
    """Under a quantifier, singular and plural say the same. Elsewhere the plural says more."""
    if not _is_inflection(case) or case.left[0].part_of_speech != "n":
        return None
    nouns = [(side.syntax, units[0].start) for side, units in case.phrases]
    found = [determiners_of(syntax, noun) for syntax, noun in nouns]
    if all(words - {"a", "an"} - word_class("definite article") for words in found):
        return None
    was_plural = nouns[0][0].tags[nouns[0][1]].endswith("S")
    counts = all(words and not words & word_class("definite article") for words in found)
    floor = (_NARROWS if was_plural else _WIDENS) if counts else None
    return case.found.doubted(
        DoubtKind.QUANTIFIER("One sentence speaks of one, and the other of several."), floor
    )


def article(case: Case) -> Judgement | None:
    """The dog is a dog. A dog is the dog only if both sentences speak of the same one."""
    if not (case.is_substitution and case.found.has(Flag.GRAMMAR) and case.left[0].mention):
        return None
    definite = [bool(u[0].mention and u[0].mention.meaning == "definite") for u in case[:2]]
    if definite[0] == definite[1]:
        return None
    strictly = _NARROWS if definite[0] else _WIDENS
    places = (side.marked.signatures[units[0].start] for side, units in case.phrases)
    if all(place.polarity != "up" for place in places):
        # Under a negation "a" refers to nothing: not seeing the dog is less than not seeing a dog.
        return by_rule(strictly, "article")
    return by_rule(_SAME, "article").doubted(
        DoubtKind.OTHER_REFERENT("The sentences may speak of different ones."), strictly
    )


def whole_group(case: Case) -> Judgement | None:
    """Whoever read the letters read all of them. What cats do, most cats do."""
    meanings = [
        units[0].mention.meaning if units and units[0].mention else "" for units in case[:2]
    ]
    if (
        meanings not in (["definite", "all"], ["", "most"])
        or len(case.right) != 1
        or len(case.left) != bool(meanings[0])
    ):
        return None
    side, units = case.phrases[0]
    noun = side.syntax.noun_of(units[0].start, units[0].end)
    fits = side.syntax.deps[noun] in (("dobj",) if case.left else SUBJECTS)
    is_plain = (
        side.syntax.tags[noun] == "NNS" and side.marked.signatures[units[0].start].polarity == "up"
    )
    return by_rule(_SAME if case.left else _NARROWS, "whole group") if fits and is_plain else None


def degree(case: Case) -> Judgement | None:
    """Someone who is taller need not be tall."""
    if len(case.left) == len(case.right) == 1 and case.found.source == "network":
        left, right = case.left[0], case.right[0]
        if {left.part_of_speech, right.part_of_speech} <= {"a", "r"} and differ_in_degree(
            left.form, right.form
        ):
            return by_rule(_NOTHING, "degree")
    return None


def has_relative_adjective(case: Case) -> bool:
    """Whether an edit changes a noun that a word like "small" is measured against."""
    return (
        case.is_substitution
        and case.found.relation in (_NARROWS, _WIDENS)
        and all(
            side.syntax.forms[word] in word_class("relative adjective")
            or side.syntax.tags[word] == "JJR"
            for side, units in case.phrases
            for word in side.syntax.dependents(units[-1].start, "amod")[:1] or [units[-1].start]
        )
        and case.left[-1].part_of_speech == "n"
    )


def relative_adjective(case: Case) -> Judgement | None:
    """A small elephant is no small animal."""
    if not has_relative_adjective(case):
        return None
    syntax, noun = case.pair.premise.syntax, case.left[-1].start
    is_predicate = syntax.deps[noun] == "attr" and not syntax.dependents(syntax.heads[noun], "expl")
    is_affirmed = case.pair.premise.marked.signatures[noun].polarity == "up"
    is_close = case.left[0].start - 1 in syntax.dependents(noun, "amod")
    if is_predicate and is_affirmed and is_close and syntax.form(noun - 2) != "-":
        return by_rule(_NOTHING, "relative adjective")
    return None


def agent(case: Case) -> Judgement | None:
    """A passive may leave out who did it: "[Ann] broke the window", "the window was broken"."""
    if case.is_substitution:
        return None
    [phrase], (other, verb) = case.phrases, case.places[-1]
    syntax, noun = phrase.side.syntax, phrase.head
    is_subject = syntax.deps[noun] == "nsubj" and syntax.subtree(noun) == phrase.tokens
    if other is phrase.side or not is_subject or not other.syntax.dependents(verb, "auxpass"):
        return None
    if phrase.side.reaches_beyond(min(phrase.tokens), max(phrase.tokens) + 1):
        return None
    return by_rule(_NARROWS if case.left else _WIDENS, "agent")


def swapped_roles(case: Case) -> Judgement | None:
    """Two words that trade places have traded roles, whatever the network makes of them."""
    if (
        not case.is_substitution
        or case.found.is_fixed
        and case.found.relation.label != "contradiction"
    ):
        return None
    keys = case.right[-1].key, case.left[-1].key
    others = ((p.left[-1].key, p.right[-1].key) for p in case.pair.pieces if p.left and p.right)
    return by_rule(_NOTHING, "swapped roles") if keys[0] != keys[1] and keys in others else None


def takes_over_a_role(case: Case, judgement: Judgement) -> bool:
    """A deletion may leave an object as the subject: "[the boy who chased] the dog smiled"."""
    if judgement.is_certain or stays_apart(judgement) or judgement.relation is _SAME:
        return False
    [phrase] = case.phrases
    ours, theirs = case.pair.premise.syntax, case.pair.hypothesis.syntax
    return any(
        phrase.side.syntax.heads[i if case.left else j] in phrase.tokens
        and not (ours.tags[0] == "EX" or theirs.tags[0] == "EX")
        and (ours.deps[i] in SUBJECTS) != (theirs.deps[j] in SUBJECTS)
        and {ours.deps[i], theirs.deps[j]} & {"dobj", "pobj", "attr"}
        and not (ours.dependents(i, "relcl") or theirs.dependents(j, "relcl"))
        for i, j in case.pair.twins.items()
    )


def aspect_doubts(case: Case) -> Iterator[Doubt]:
    """One who was building a house may never have built it."""
    is_progressive = [
        any(unit.form == "being" for unit in units) for units in (case.left, case.right)
    ]
    if is_progressive[0] != is_progressive[1] and not any(map(_is_in_the_active, case.places)):
        yield DoubtKind.ASPECT("What is being done may never be finished.")
    elif verbs := verbs_of(case):
        sides = case.pair.premise.syntax, case.pair.hypothesis.syntax
        both = list(zip(sides, verbs, strict=True))
        is_complement = [syntax.deps[verb] for syntax, verb in both].count("xcomp") == 1
        governors = {syntax.lemmas[syntax.heads[verb]] for syntax, verb in both}
        is_under_way = [syntax.tags[verb] for syntax, verb in both].count("VBG") == 1
        if is_under_way and not (is_complement and len(governors) > 1):
            # What is under way is done only if it has no end to reach.
            has_end = any(syntax.dependents(verb, "dobj") for syntax, verb in both)
            is_past = tense_of(*both[0]) == "past" and sides[0].tags[verbs[0]] == "VBG"
            kind = DoubtKind.ASPECT if has_end and is_past else DoubtKind.RULE_OF_THUMB
            yield kind("One sentence shows the action as under way, and the other does not.")
    elif not case.is_substitution:
        [(side, units)] = case.phrases
        if any(u.role is Role.LIGHT and side.syntax.deps[u.start] == "ROOT" for u in units):
            yield DoubtKind.PARSE("The sentence loses its main verb.")


def _is_in_the_active(place: tuple[Side, int]) -> bool:
    side, word = place
    return side.syntax.tags[word] == "VBG" and side.syntax.forms[word] != "being"


def _is_inflection(case: Case) -> bool:
    is_one_word = (
        len(case.left) == len(case.right) == 1 and case.left[0].role is not Role.DETERMINER
    )
    return is_one_word and case.found.has(Flag.GRAMMAR) and case.left[0].form != case.right[0].form
