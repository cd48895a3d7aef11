"""Whether a statement still holds without a phrase that a preposition leads.

One who fell in the yard fell. One who fell in love, or in a film, need not have.
"""

from __future__ import annotations

from nnl_allennlp.language.knowledge.sorts import is_amount, is_tangible, sort_of, sorts_of
from nnl_allennlp.language.knowledge.wordnet import is_phrasal_idiom
from nnl_allennlp.language.parsing.clauses import determiners_of, subject_of, tense_of
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import word_class

_OCCASIONS = {"act", "event", "group", "phenomenon"}  # a war, a crash, a meeting, a storm
_PLACES = {"artifact", "location", "object", "plant"}


def why_not_a_setting(syntax: Syntax, preposition: int) -> str:
    form, head = syntax.forms[preposition], syntax.heads[preposition]
    objects = syntax.dependents(preposition, "pobj")
    if form not in word_class("plain preposition"):
        return "This preposition may limit the statement, and not only add to it."
    if syntax.tags[head][:2] == "JJ" or syntax.dependents(head, "acomp"):
        return "The phrase may say in which respect the adjective holds."
    if _may_set_terms(syntax, preposition):
        return "The phrase may say on what terms the statement holds."
    is_setting = form in word_class("place preposition") and all(
        syntax.tags[noun] in ("NNP", "CD") for noun in objects
    )
    is_opening = syntax.is_verb(head) and preposition < head
    if is_opening and not (is_setting and tense_of(syntax, head) == "past"):
        return "An opening phrase may say when or where the statement holds."
    if objects and all(_is_a_time(syntax, noun) for noun in objects):
        return ""
    if belongs_to_its_verb(syntax, preposition):
        return "The verb may mean something else without this phrase."
    if _is_of_a_whole(syntax, _verb_of(syntax, preposition)):
        return "What holds in one place or group need not hold overall."
    if not (objects and all(_is_in_the_world(syntax, preposition, noun) for noun in objects)):
        return "The phrase may say in what sense, or in what account, the statement holds."
    return ""


def _may_set_terms(syntax: Syntax, preposition: int) -> bool:
    """As in "The fee is waived in July" and "The plant will die without water"."""
    verb = syntax.heads[preposition]
    tense = tense_of(syntax, verb)
    if syntax.tags[verb] not in ("VB", "VBZ", "VBP", "VBN") or tense not in ("present", "modal"):
        return False
    helpers = [syntax.forms[word] for word in syntax.dependents(verb, "auxpass")]
    is_standing = helpers in (["is"], ["are"]) and syntax.deps[preposition] == "prep"
    is_any_occasion = any(  # "will burst in a frost"
        determiners_of(syntax, noun) & {"a", "an"}
        and (tense == "modal" or not is_tangible(syntax, noun))
        for noun in syntax.dependents(preposition, "pobj")
    )
    is_listed = syntax.forms[preposition] in word_class("conditional preposition")
    return is_standing or is_any_occasion or is_listed


def belongs_to_its_verb(syntax: Syntax, preposition: int) -> bool:
    """As in "ran into a friend" and "took him for a spy"."""
    form, verb = syntax.forms[preposition], syntax.heads[preposition]
    objects = syntax.dependents(preposition, "pobj")
    if not syntax.is_verb(verb) or form in ("in", "on", "at"):
        return False
    if form == "for":
        return any(syntax.tags[noun] in ("NN", "NNS") for noun in objects)
    is_motion = sort_of(syntax.lemmas[verb], "v") == "motion"
    if is_motion and all(_is_a_place(syntax, noun) for noun in objects):  # "ran through the grass"
        return False
    return is_phrasal_idiom(syntax.lemmas[verb], form)


def _is_a_place(syntax: Syntax, noun: int) -> bool:
    sorts = sorts_of(syntax.lemmas[noun], "n")
    return not _PLACES.isdisjoint(sorts) and sorts[0] not in ("body", "communication", "person")


def _is_a_time(syntax: Syntax, noun: int) -> bool:
    return syntax.tags[noun] == "CD" or sort_of(syntax.lemmas[noun], "n") == "time"


def _verb_of(syntax: Syntax, preposition: int) -> int:
    """A phrase of place may be the verb's, though the parse gives it to the word before."""
    head = syntax.heads[preposition]
    follows_verb = syntax.deps[head] in ("dobj", "attr", "advmod", "prt")
    is_place = syntax.forms[preposition] in word_class("place preposition")
    return syntax.heads[head] if follows_verb and is_place else head


def _is_of_a_whole(syntax: Syntax, verb: int) -> bool:
    """Wages may rise in Spain and fall overall, and the first among amateurs may be tenth."""
    if not syntax.is_verb(verb):
        return False
    said = [syntax.forms[t] for t in syntax.dependents(verb, "advmod", "oprd", "npadvmod", "dobj")]
    objects, lemma = syntax.dependents(verb, "dobj"), syntax.lemmas[verb]
    if word_class("rank") & set(said) or (lemma in word_class("verb of outcome") and not objects):
        return True
    described = syntax.subtree(*objects, *syntax.dependents(verb, "attr"))
    if any(syntax.tags[token] in ("JJS", "RBS") for token in described):
        return True
    topic = objects[0] if objects else subject_of(syntax, verb)
    if topic is None or syntax.tags[topic] not in ("NN", "NNS"):
        return False
    is_bare_subject = not (objects or determiners_of(syntax, topic))
    if is_tangible(syntax, topic):
        return is_bare_subject and lemma in word_class("verb of amount")
    return (
        is_bare_subject or is_amount(syntax.lemmas[topic]) or lemma in word_class("verb of amount")
    )


def _is_in_the_world(syntax: Syntax, preposition: int, noun: int) -> bool:
    form = syntax.forms[preposition]
    if form in word_class("narrowing preposition"):
        return True
    if syntax.tags[noun][:2] not in ("NN", "PR") or syntax.lemmas[noun] in word_class("figure"):
        return False
    if syntax.tags[noun] not in ("NN", "NNS"):  # a name or a pronoun
        return True
    sort = sort_of(syntax.lemmas[noun], "n")
    if sort == "communication":
        return False
    if not syntax.dependents(noun, "det", "poss", "nummod"):
        is_idiomatic = syntax.is_verb(syntax.heads[preposition]) and form in ("in", "into", "on")
        return (_is_a_place if is_idiomatic else is_tangible)(syntax, noun)  # "burst into tears"
    return is_tangible(syntax, noun) or sort in _OCCASIONS
