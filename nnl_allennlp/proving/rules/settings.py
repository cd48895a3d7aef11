"""Whether a statement still holds without a phrase that a preposition leads.

One who fell in the yard fell. One who fell in love, or in a film, need not have, and a pipe that
will burst in a frost may never burst.
"""

from __future__ import annotations

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.grants import (
    Grant,
    Use,
    all_of,
    grant,
    is_granted,
    is_listed,
    is_warning,
)
from nnl_allennlp.language.knowledge.sorts import (
    is_amount,
    is_animate,
    is_common_noun,
    is_tangible,
    sort_of,
)
from nnl_allennlp.language.knowledge.wordnet import is_phrasal_idiom, names_a_place
from nnl_allennlp.language.parsing.clauses import determiners_of, subject_of, text_of
from nnl_allennlp.language.parsing.genres import Genre, genre_of
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.licences import LICENCES, Licence
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.verbs import verb_grant

_NOT_OF_BEINGS = ("on", "over", "through", "off", "up", "down", "into", "out", "under")
_ORDERING = ("during", "after", "before", "throughout")
_HAPPENINGS = ("event", "act", "phenomenon", "process")  # sorts of nouns


def setting_grant(side: Side, preposition: int) -> Grant:
    """What shows that the phrase names a real place, time or thing, and sets no terms."""
    syntax, host = side.syntax, _host_of(side.syntax, preposition)
    words = text_of(syntax, preposition)
    if syntax.tags[host][:2] == "JJ" or syntax.dependents(host, "acomp"):
        return DoubtKind.RESPECT(f"“{words}” may say in which respect, or for whom, this holds.")
    unlisted = DoubtKind.UNLISTED_MODIFIER(f"It is not known whether “{words}” only adds detail.")
    circumstance = grant(Use.CIRCUMSTANCE_PHRASE, syntax.forms[preposition])
    if circumstance and syntax.is_verb(host) and genre_of(syntax, host) is Genre.REPORT:
        return unlisted if syntax.dependents(host, "neg") else circumstance
    nouns = syntax.dependents(preposition, "pobj")
    own = _by_its_noun(syntax, preposition, nouns[0]) if nouns else None
    if not syntax.is_verb(host):
        warning = grant(Use.OF, syntax.lemmas[host])
        return all_of([own or unlisted, warning if isinstance(warning, Doubt) else None])
    if not nouns:  # "on hearing the alarm"
        is_report = genre_of(syntax, host) is Genre.REPORT
        return unlisted if is_report else _condition(words)
    is_gross_or_net = syntax.forms[preposition] in ("before", "after") and is_amount(
        syntax.lemmas[nouns[0]]
    )
    if not own and (is_gross_or_net or (preposition < host and syntax.deps[host] == "ROOT")):
        own = DoubtKind.FRAME(f"“{words}” may say in what account, or on what terms, this holds.")
    found = [own or unlisted, _by_genre(side, preposition, nouns[0], host)]
    if not _is_a_time(syntax, preposition, nouns[0]):
        found += [_by_idiom(syntax, preposition, nouns[0]), _by_verb(syntax, host)]
    return all_of(found)


def _host_of(syntax: Syntax, preposition: int) -> int:
    """A phrase after an object may be the verb's, though the parse gives it to the word before."""
    head = syntax.heads[preposition]
    follows_verb = syntax.deps[head] in ("dobj", "attr", "advmod", "prt")
    is_movable = syntax.forms[preposition] not in ("of", "about")
    is_own = isinstance(grant(Use.OF, syntax.lemmas[head]), Doubt)  # "a drop in crime"
    return syntax.heads[head] if follows_verb and is_movable and not is_own else head


def _is_a_time(syntax: Syntax, preposition: int, noun: int) -> bool:
    form = syntax.forms[preposition]
    is_time = syntax.tags[noun] == "CD" or "time" in (
        syntax.lemmas[noun],
        sort_of(syntax.lemmas[noun], "n"),
    )
    is_time = is_time and not any(
        is_common_noun(syntax, t) for t in syntax.dependents(noun, "compound", "nmod")
    )
    is_time = is_time or (form in _ORDERING and _is_an_occasion(syntax, noun))
    return is_time and is_granted(Use.TIME_PHRASE, form)


def _is_an_occasion(syntax: Syntax, noun: int) -> bool:
    """As in "after the storm" and "before lunch", but not "before tax" or "during the film"."""
    lemma = syntax.lemmas[noun]
    setting = grant(Use.SETTING, lemma)
    if not is_common_noun(syntax, noun):
        return True
    is_known = isinstance(setting, Licence) or sort_of(lemma, "n") in _HAPPENINGS
    is_one = syntax.tags[noun] == "NN" or determiners_of(syntax, noun)
    return bool(is_known and is_one and not is_warning(setting))


def _by_its_noun(syntax: Syntax, preposition: int, noun: int) -> Grant | None:
    form, head = syntax.forms[preposition], syntax.heads[preposition]
    if _is_a_time(syntax, preposition, noun):
        return grant(Use.TIME_PHRASE, form)
    is_owed = form == "for" and is_animate(syntax, noun) and not syntax.is_verb(head)
    if form == "about" or is_owed or (form == "of" and _is_literally_of(syntax, head, noun)):
        return LICENCES["topic"]
    licence = grant(Use.PATH_PHRASE, form) or grant(Use.PLACE_PHRASE, form)
    is_a_being = is_animate(syntax, noun) and not syntax.tags[noun].startswith("NNP")
    if is_a_being and form in _NOT_OF_BEINGS and sort_of(syntax.lemmas[noun], "n") != "animal":
        return None  # "stole a march on us"
    if is_common_noun(syntax, noun):
        return _by_a_common_noun(syntax, form, noun, licence)
    if syntax.tags[noun].startswith("NNP") and form in (
        "in",
        "on",
    ):  # not "in Hamlet", "on Twitter"
        is_a_place = _is_a_place_name(syntax, noun) or is_listed(Use.SETTING, syntax.forms[noun])
        return (
            licence
            if is_a_place and not is_warning(grant(Use.SETTING, syntax.forms[noun]))
            else None
        )
    return licence if syntax.tags[noun][:2] in ("NN", "PR") else None


def _is_a_place_name(syntax: Syntax, noun: int) -> bool:
    words = *syntax.dependents(noun, "compound"), noun
    return names_a_place("_".join(syntax.forms[word] for word in words))


def _is_literally_of(syntax: Syntax, head: int, noun: int) -> bool:
    """A bowl of soup is a bowl, but a wall of silence is no wall, nor a house of cards a house."""
    lemma = syntax.lemmas[head]
    is_given = syntax.words[noun][0].isupper() or "the" in determiners_of(syntax, noun)
    is_plain = is_granted(Use.OF, lemma) or sort_of(lemma, "n") in ("person", "communication")
    return not syntax.is_verb(head) and (is_given or is_plain)


def _by_a_common_noun(syntax: Syntax, form: str, noun: int, licence: Grant | None) -> Grant | None:
    """The `licence` of a preposition holds if its noun names a real place or thing."""
    lemma = syntax.lemmas[noun]
    setting = grant(Use.SETTING, lemma)
    if form in ("in", "on"):
        sorts = (syntax.lemmas[word] for word in syntax.dependents(noun, "compound", "amod"))
        is_bare = syntax.tags[noun] == "NN" and not determiners_of(syntax, noun)
        is_fixed = (
            is_bare and sort_of(lemma, "n") == "artifact" and not is_listed(Use.SETTING, lemma)
        )
        if isinstance(setting, Doubt):
            return setting
        if is_fixed or any(is_warning(grant(Use.SETTING, sort)) for sort in sorts):
            return None  # "in costume", "in a comic strip"
    if form in ("by", "under", "to", "during") and is_warning(setting):
        return setting
    is_real = setting and (isinstance(setting, Licence) or is_tangible(syntax, noun))
    return licence if is_real or is_animate(syntax, noun) else None


def _by_genre(side: Side, preposition: int, noun: int, verb: int) -> Doubt | None:
    """Outside a report, the phrase may be the condition on which the statement holds."""
    syntax, genre = side.syntax, genre_of(side.syntax, verb)
    if genre is Genre.REPORT or side.is_denied(preposition, verb) or only_locates(syntax, verb):
        return None
    form, words = syntax.forms[preposition], text_of(syntax, preposition)
    is_any_such = is_animate(syntax, noun) and is_common_noun(syntax, noun)  # "to students"
    is_any_such = is_any_such and "the" not in determiners_of(syntax, noun)
    is_path = is_granted(Use.PATH_PHRASE, form) and not is_any_such
    is_date = syntax.tags[noun] in ("NNP", "CD") and form in ("in", "on", "at")
    is_date = is_date and _is_a_time(syntax, preposition, noun)
    if genre in (Genre.RULE, Genre.FUTURE) and (is_path or is_date):
        return None
    subject = subject_of(syntax, verb)
    is_doer = subject is not None and syntax.deps[subject] == "nsubj"
    is_habit = is_doer and subject is not None and is_animate(syntax, subject)
    is_habit = is_habit and genre is Genre.GENERAL and form not in ("with", "without")
    is_had = genre is Genre.GENERAL and syntax.lemmas[verb] in ("have", "own")
    if is_path or is_date or is_had or (is_habit and is_tangible(syntax, noun)):
        return DoubtKind.HABIT(f"The statement may hold only “{words}”.")
    return _condition(words)


def _condition(words: str) -> Doubt:
    return DoubtKind.CONDITION(f"“{words}” may be the condition on which this holds.")


def only_locates(syntax: Syntax, verb: int) -> bool:
    """As "is" does in "The cat is in a box" and "There is a crack in the wall"."""
    is_bare = not syntax.dependents(verb, "attr", "acomp") or syntax.dependents(verb, "expl")
    return syntax.lemmas[verb] == "be" and bool(is_bare)


def _by_idiom(syntax: Syntax, preposition: int, noun: int) -> Doubt | None:
    """As in "ran into a friend" and "counted on Bob", but not "ran into the yard"."""
    form, verb = syntax.forms[preposition], syntax.heads[preposition]
    if not syntax.is_verb(verb) or not is_phrasal_idiom(syntax.lemmas[verb], form):
        return None
    is_place = is_tangible(syntax, noun) and not is_animate(syntax, noun)
    is_place = is_place or _is_a_place_name(syntax, noun)
    is_literal = form in ("in", "on", "at") or sort_of(syntax.lemmas[verb], "v") == "motion"
    if is_literal and (is_place or is_granted(Use.SETTING, syntax.lemmas[noun]) and form == "at"):
        return None
    if form == "in" and syntax.forms[preposition + 1] == "front":
        return None
    kind = DoubtKind.SENSE if is_place or form in ("at", "to") else DoubtKind.IDIOM
    return kind(f"“{syntax.words[verb]} {form}” may have a meaning of its own.")


def _by_verb(syntax: Syntax, verb: int) -> Grant | None:
    """Wages may rise in Spain and fall overall, and the first among amateurs may be tenth."""
    if only_locates(syntax, verb):
        return None
    if _is_of_a_total(syntax, verb):
        return DoubtKind.PART_FOR_WHOLE("What holds in one place or group need not hold overall.")
    is_motion = sort_of(syntax.lemmas[verb], "v") == "motion"
    is_plain = is_motion and not syntax.dependents(verb, "dobj", "prt")  # "escaped [by a window]"
    return None if is_plain else verb_grant(syntax, verb, Use.PLACE)


def _is_of_a_total(syntax: Syntax, verb: int) -> bool:
    objects, lemma = syntax.dependents(verb, "dobj"), syntax.lemmas[verb]
    said = syntax.dependents(verb, "advmod", "oprd", "npadvmod", "dobj")
    if any(syntax.forms[word] in word_class("rank") for word in said):
        return True
    if lemma in word_class("verb of outcome") and not any(
        determiners_of(syntax, t) for t in objects
    ):
        return True
    topic = objects[0] if objects else subject_of(syntax, verb)
    if topic is None or not is_common_noun(syntax, topic):
        return False
    is_bare = not determiners_of(syntax, topic)
    if lemma in word_class("verb of amount"):
        return not (is_tangible(syntax, topic) and (objects or not is_bare))
    is_mass = is_bare and syntax.tags[topic] == "NN"
    return not is_tangible(syntax, topic) and (
        is_mass or is_listed(Use.MEASURE, syntax.lemmas[topic])
    )
