"""Dropping a whole optional constituent, which is the one deletion that surely narrows."""

from __future__ import annotations

from collections.abc import Callable, Set

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.grants import Grant, Use, all_of, grant, is_granted
from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.sorts import is_animate, is_tangible, sort_of
from nnl_allennlp.language.knowledge.wordnet import adjective_of, is_phrasal_idiom
from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.parsing.clauses import (
    AUXILIARIES,
    is_set_off,
    marks_of,
    own_subject,
    tense_of,
    text_of,
)
from nnl_allennlp.language.parsing.genres import Genre, genre_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.licences import LICENCES, Licence
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.descriptions import description_grant
from nnl_allennlp.proving.rules.settings import setting_grant
from nnl_allennlp.proving.rules.verbs import verb_grant

_MODIFIER = by_rule(Relation.FORWARD_ENTAILMENT, "modifier")


def tops_of(syntax: Syntax, tokens: Set[int]) -> list[int]:
    """The words of a phrase that hang from outside it."""
    return [t for t in sorted(tokens) if syntax.heads[t] == t or syntax.heads[t] not in tokens]


def stranded_by(syntax: Syntax, tokens: Set[int]) -> list[int]:
    """The words outside a phrase that hang from it."""
    below = (child for token in tokens for child in syntax.children[token])
    return [child for child in below if child not in tokens and syntax.is_word(child)]


def as_modifier(side: Side, tokens: Set[int]) -> Judgement | None:
    """None if the phrase is no whole constituent, or a row of them."""
    syntax = side.syntax
    tops = [top for top in tops_of(syntax, tokens) if syntax.is_word(top)]
    if stranded_by(syntax, tokens) or any(syntax.deps[top] in (*SUBJECTS, "ROOT") for top in tops):
        return None
    return _MODIFIER.under(_GRANTS.get(syntax.deps[top], _needed)(side, top) for top in tops)


def _needed(side: Side, top: int) -> Grant:
    words = text_of(side.syntax, top)
    return DoubtKind.NEEDED_PHRASE(f"Without “{words}”, the rest may mean something else.")


def _unlisted(side: Side, top: int) -> Grant:
    words = text_of(side.syntax, top)
    return DoubtKind.UNLISTED_MODIFIER(f"It is not known whether “{words}” only adds detail.")


def _description(side: Side, word: int) -> Grant:
    return description_grant(side.syntax, word)


def _adverb(side: Side, word: int) -> Grant:
    syntax, form, head = side.syntax, side.syntax.forms[word], side.syntax.heads[word]
    if phrases := syntax.dependents(word, "prep"):  # "next to the wall"
        return setting_grant(side, phrases[0]) if form == "next" else _particle(side, word)
    is_between_verbs = 0 < word < len(syntax) - 1 and all(map(syntax.is_verb, (word - 1, word + 1)))
    if is_between_verbs and syntax.deps[word - 1] not in AUXILIARIES:
        return DoubtKind.PARSE(f"“{form.capitalize()}” may belong to either verb beside it.")
    if found := grant(Use.ADVERB, form):
        return found
    subject = own_subject(syntax, head)
    is_manner = syntax.is_verb(head) and (subject is None or subject < word)
    if not is_manner or syntax.lemmas[head] == "be" or is_set_off(syntax, word):
        return _unlisted(side, word)
    return grant(Use.MANNER, form) or grant(Use.MANNER, adjective_of(form)) or _particle(side, word)


def _time(side: Side, noun: int) -> Grant:
    """A noun phrase that serves as an adverb: "this morning", "yesterday"."""
    syntax, verb = side.syntax, side.syntax.heads[noun]
    entry = look_up(syntax.lemmas[noun], "n")
    is_time = entry and {"time_period.n.01", "time_unit.n.01"} & entry.ancestors.keys()
    if is_time and syntax.is_verb(verb) and not syntax.dependents(noun, "compound", "aux"):
        return LICENCES["time"]
    return grant(Use.ADVERB, syntax.forms[noun]) or _unlisted(side, noun)


def _adverbial_clause(side: Side, clause: int) -> Grant:
    syntax, verb = side.syntax, side.syntax.heads[clause]
    marks = {syntax.forms[mark] for mark in marks_of(syntax, clause)}
    is_denied = syntax.dependents(verb, "neg") and verb < clause and not is_set_off(syntax, clause)
    if is_denied and "because" in marks:
        return DoubtKind.SCOPE("The negation may deny only the reason.")
    is_report = genre_of(syntax, verb) is Genre.REPORT
    narrates = (
        marks & word_class("time conjunction") and tense_of(syntax, verb) == "past" and is_report
    )
    if narrates or marks & word_class("asserting conjunction"):
        return LICENCES["asserted beside"]
    if not marks and (warning := grant(Use.OPENING, syntax.forms[clause])):
        return warning
    words = text_of(syntax, clause)
    is_purpose = any(syntax.tags[word] == "TO" for word in syntax.dependents(clause, "aux"))
    if is_purpose and clause < verb:
        return DoubtKind.FRAME(f"“{words}” may set terms on which the rest holds.")
    if is_purpose and not marks and _is_a_deed(syntax, verb):
        return LICENCES["purpose"]
    if is_report or is_purpose:
        return _unlisted(side, clause)
    return DoubtKind.CONDITION(f"“{words}” may be the condition on which this holds.")


def _is_a_deed(syntax: Syntax, verb: int) -> bool:
    """Whether a clause reports that someone went somewhere, or did something to a thing."""
    subject, objects = own_subject(syntax, verb), syntax.dependents(verb, "dobj")
    if subject is None or genre_of(syntax, verb) is not Genre.REPORT:
        return False
    is_done = objects or (
        sort_of(syntax.lemmas[verb], "v") == "motion" and syntax.dependents(verb, "prep")
    )
    is_plain = all(is_tangible(syntax, noun) for noun in objects) and not syntax.dependents(
        verb, "advmod", "neg"
    )
    is_act = syntax.lemmas[verb] not in ("have", "take") and isinstance(
        verb_grant(syntax, verb, Use.PLACE), Licence
    )
    return bool(is_done and is_plain and is_act and is_animate(syntax, subject))


def _relative_clause(side: Side, clause: int) -> Grant:
    syntax = side.syntax
    if syntax.tags[syntax.heads[clause]][:2] not in ("NN", "PR"):
        return _needed(side, clause)
    if syntax.tags[clause] in ("VBD", "VBN") and not syntax.children[clause]:
        return DoubtKind.PARSE(f"“{syntax.words[clause]}” may be the sentence's main verb.")
    if _may_be_a_condition(side, clause):
        return DoubtKind.HABIT(f"“{text_of(syntax, clause)}” may say when the rest holds.")
    noun = syntax.lemmas[syntax.heads[clause]]
    is_made = syntax.tags[clause] == "VBN" and syntax.lemmas[clause] in word_class("verb of making")
    if is_made and not is_granted(Use.MADE_THING, noun):
        return _unlisted(side, clause)  # "a lion carved from stone"
    verbs = [clause, *syntax.dependents(clause, "xcomp", "ccomp", "advcl")]  # "turned out to be"
    said = [w for verb in verbs for w in (verb, *syntax.dependents(verb, "acomp", "attr", "oprd"))]
    warnings = (grant(Use.PREDICATE, syntax.lemmas[word], noun) for word in said)
    return all_of([LICENCES["narrowing clause"], *warnings])


def _may_be_a_condition(side: Side, clause: int) -> bool:
    """As the participle is in "Some drugs [taken with alcohol] are lethal"."""
    syntax, noun = side.syntax, side.syntax.heads[clause]
    is_of_the_subject = syntax.deps[clause] == "acl" and syntax.deps[noun] in SUBJECTS
    is_general = genre_of(syntax, syntax.heads[noun]) is not Genre.REPORT
    return is_of_the_subject and is_general and side.marked.signatures[clause].polarity == "up"


def _recipient(side: Side, top: int) -> Grant:
    syntax = side.syntax
    if syntax.forms[top] == "for" and _is_a_deed(syntax, syntax.heads[top]):
        return LICENCES["purpose"]
    return setting_grant(side, top) if syntax.forms[top] == "to" else _needed(side, top)


def _particle(side: Side, word: int) -> Grant:
    syntax, verb = side.syntax, side.syntax.heads[word]
    if is_phrasal_idiom(syntax.lemmas[verb], syntax.forms[word]):
        return DoubtKind.IDIOM(f"“{syntax.words[verb]} {syntax.forms[word]}” has its own meaning.")
    return _unlisted(side, word)


def _apposition(side: Side, noun: int) -> Grant:
    return LICENCES["narrowing clause"] if is_set_off(side.syntax, noun) else _needed(side, noun)


def _agent(side: Side, preposition: int) -> Grant:
    """What was seen by Ann was seen. What is banned by one state need not be banned."""
    verb = side.syntax.heads[preposition]
    return (
        LICENCES["doer"]
        if genre_of(side.syntax, verb) is Genre.REPORT
        else _needed(side, preposition)
    )


_GRANTS: dict[str, Callable[[Side, int], Grant]] = {
    "amod": _description,
    "compound": _description,
    "nmod": _description,
    "advmod": _adverb,
    "npadvmod": _time,
    "prep": setting_grant,
    "dative": _recipient,
    "prt": _particle,
    "advcl": _adverbial_clause,
    "relcl": _relative_clause,
    "acl": _relative_clause,
    "appos": _apposition,
    "agent": _agent,
}
