"""The licence for a neighbour: it is known to speak of things, and not of what is said beside it.

To bear on the next or the last sentence, a sentence must leave something open for that to fill: a
verb of speech or thought with no content, a noun for words, or a predicate that is left out.
"""

from __future__ import annotations

from nnl_allennlp.language.discourse.force import classes_of, is_negated
from nnl_allennlp.language.discourse.pointers import QUANTIFIERS, is_definite
from nnl_allennlp.language.discourse.references import is_dummy, referring_pronouns
from nnl_allennlp.language.knowledge.sorts import is_tangible, sort_of, sorts_of
from nnl_allennlp.language.parsing.clauses import (
    conjuncts,
    finite_word,
    mood_of,
    own_subject,
    roots,
)
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax

MENTAL = frozenset({"communication", "cognition"})
_SHOWING = MENTAL | {"creation", "perception", "emotion", "stative"}  # what a text can do
_SUBORDINATE = ("ccomp", "advcl", "relcl", "acl", "appos", "compound")
_COMPLEMENTS = ("dobj", "attr", "acomp", "prep", "xcomp", "ccomp", "oprd", "expl")
_DISTANCING = frozenset({"falsehood", "doubt", "hearsay"})
_TELLING = _DISTANCING | {"saying", "supposition"}
_COPULAS = ("be", "turn", "prove", "seem")
_VAGUE = ("thing", "stuff", "matter")
_FIRST_PERSON = frozenset({"i", "me", "my"})
_NECESSITY = ("must", "need", "require", "have")


def may_comment(syntax: Syntax, earlier: Syntax) -> bool:
    """Whether it may speak of the sentence before it."""
    if _is_a_generalisation(syntax):
        return False
    if _echoes(syntax) or _adds_a_requirement(syntax) or _steps_aside(syntax, earlier):
        return True
    is_tied = _share_a_thing(syntax, earlier)
    for verb in roots(syntax):
        own = [t for t in _main_clause(syntax, verb) if syntax.lemmas[t] not in earlier.lemmas]
        own = [t for t in own if syntax.forms[t] != "according"]  # which attributes its own clause
        nouns = [t for t in own if syntax.tags[t] in ("NN", "NNS")]
        abstract = [noun for noun in nouns if _names_words(syntax, noun)]
        has_content = bool(syntax.dependents(verb, "ccomp", "xcomp"))
        if (
            (any(_may_point(syntax, noun) for noun in abstract) and not _names_a_thing(syntax))
            or any(_is_resumptive(syntax, noun) for noun in abstract)
            or _leaves_out_what(syntax, verb)
            or _finds_nothing(syntax, verb)
            or (not is_tied and _withholds(syntax, verb))
            or (not has_content and classes_of(syntax, own) & _DISTANCING)
            or {"truth", "reality"} & {syntax.forms[noun] for noun in nouns}
            or (not is_tied and (_is_of_words(syntax, verb) or _sets_a_limit(syntax, verb)))
        ):
            return True
    return False


def may_introduce(syntax: Syntax, later: Syntax) -> bool:
    """Whether a `later` sentence may be somebody's words or thoughts: "Ann dreamt about work."."""
    if _is_a_generalisation(syntax):
        return False
    if roots(syntax) == [0] and not syntax.is_verb(0):  # the tagger often misses a command
        return _is_mental(syntax, 0) and not syntax.tags[0].startswith("NN")
    verbs = [verb for root in roots(syntax) for verb in conjuncts(syntax, root)]
    for verb in verbs:
        verbs += [v for v in syntax.dependents(verb, "xcomp") if syntax.is_verb(v)]
    if syntax.tags[0] == "VB" or mood_of(syntax) == "command":
        return any(_is_a_task(syntax, verb) for verb in verbs)
    if any(_leaves_room(syntax, verb) for verb in verbs):
        return True
    is_of_words = any(_is_of_words(syntax, verb) for verb in roots(syntax))
    return (is_of_words or _steps_aside(syntax, later)) and not _share_a_thing(later, syntax)


def elliptic_verb(syntax: Syntax) -> int | None:
    """The auxiliary that stands for an earlier predicate, in "They don't" or "It used to be"."""
    for verb in range(len(syntax)):
        is_helper = syntax.lemmas[verb] in ("be", "do", "have") or syntax.tags[verb] == "MD"
        rest = (t for t in range(verb + 1, len(syntax)) if syntax.forms[t] not in ("not", "too"))
        if is_helper and verb and syntax.form(next(rest, len(syntax))) in ("", *".,:;!"):
            is_asked = any(tag.startswith("W") or tag == "EX" for tag in syntax.tags[:verb])
            is_asked = is_asked or syntax.deps[verb] == "advcl"
            if not is_asked and not syntax.dependents(verb, *_COMPLEMENTS):
                return verb
    return None


def _is_a_generalisation(syntax: Syntax) -> bool:
    """As "Every theory is a guess" is, which speaks of its class."""
    return syntax.forms[0] in QUANTIFIERS and syntax.form(1) not in ("of", "such", "only")


def _share_a_thing(later: Syntax, earlier: Syntax) -> bool:
    """Whether the later goes on about something in the earlier, which explains why it is there."""
    nouns = {later.lemmas[t] for t, tag in enumerate(later.tags) if tag.startswith("NN")}
    return not nouns.isdisjoint(earlier.lemmas) or 0 in referring_pronouns(later)


def _steps_aside(syntax: Syntax, other: Syntax) -> bool:
    """Whether the writer speaks up beside an impersonal sentence: "I am pulling your leg."."""
    subjects = (s for verb in roots(syntax) for s in syntax.dependents(verb, *SUBJECTS))
    return any(syntax.forms[s] == "i" for s in subjects) and _FIRST_PERSON.isdisjoint(other.forms)


def _is_of_words(syntax: Syntax, verb: int) -> bool:
    """Whether its subject or object names words, and it does not give them: "set the record"."""
    clauses = syntax.dependents(verb, "ccomp")
    if any(finite_word(syntax, clause) is not None for clause in clauses):
        return False
    heads = [verb, *clauses]
    return any(
        syntax.tags[noun] == "NN"
        and "communication" in sorts_of(syntax.lemmas[noun], "n")
        and not syntax.dependents(noun, "compound", "acl", "relcl")
        and "section" not in classes_of(syntax, [noun])
        and (bool(syntax.dependents(noun, "poss")) or _names_words(syntax, noun))
        for head in heads
        for noun in syntax.dependents(head, "dobj", "attr", *SUBJECTS)
    )


def _sets_a_limit(syntax: Syntax, verb: int) -> bool:
    """As "The perk is limited to members" and "There is one catch" do."""
    heads = [verb, *syntax.dependents(verb, "acomp", "attr")]
    is_of_things = any(is_tangible(syntax, s) for s in syntax.dependents(verb, *SUBJECTS))
    limits = classes_of(syntax, heads) & {"condition", "exception"}
    return bool(limits) and not is_of_things and syntax.lemmas[verb] != "catch"


def _finds_nothing(syntax: Syntax, verb: int) -> bool:
    """As "Divers have never found one" and "Few expect the date to hold" do."""
    subject = syntax.subtree(*syntax.dependents(verb, *SUBJECTS))
    is_few = any(syntax.forms[token] == "few" for token in subject) and syntax.forms[0] != "a"
    objects = syntax.dependents(verb, "dobj")
    if not (is_few or is_negated(syntax, {*subject, *syntax.children[verb]})):
        return False
    is_stand_in = any(syntax.forms[noun] in ("one", "any", "none") for noun in objects)
    has_a_thing = any(is_tangible(syntax, n) for n in syntax.dependents(verb, "dobj", "nsubjpass"))
    is_mental = sort_of(syntax.lemmas[verb], "v") in ("cognition", "perception")
    return is_stand_in or (is_mental and not has_a_thing)


def _withholds(syntax: Syntax, verb: int) -> bool:
    """Whether others say no to "it", or to an abstraction: "Auditors cannot match the number"."""
    subjects = syntax.dependents(verb, "nsubj")
    words = range(len(syntax))
    are_others = any(sort_of(syntax.lemmas[s], "n") in ("person", "group") for s in subjects)
    objects = (t for t in words if syntax.deps[t] in ("dobj", "pobj"))
    is_pointing = any(
        syntax.forms[t] == "it"
        or (syntax.deps[t] == "dobj" and is_definite(syntax, t, ()) and not is_tangible(syntax, t))
        for t in objects
    )
    return are_others and is_pointing and is_negated(syntax, words)


def _echoes(syntax: Syntax) -> bool:
    """Whether a word stands for what was said, as in "no such effect" and "shows otherwise"."""
    words = [t for t in range(1, len(syntax)) if syntax.form(t + 1) != "as"]
    return "echo" in classes_of(syntax, words)


def _adds_a_requirement(syntax: Syntax) -> bool:
    """As "You just need to ask first" and "To qualify, you must ask" do, not saying what for."""
    words = range(len(syntax))
    if not any(lemma in _NECESSITY for lemma in syntax.lemmas):
        return False
    is_needed = any(
        syntax.lemmas[t] in _NECESSITY[:-1] or syntax.forms[t + 1 :][:1] == ["to"] for t in words
    )
    is_prior = any(
        syntax.forms[t] in ("first", "just", "beforehand") and syntax.deps[t] == "advmod"
        for t in words
    )
    is_for_it = any(
        "application" in classes_of(syntax, [t]) and not syntax.dependents(t, "dobj", "prep")
        for t in words
        if "to" in syntax.forms[max(t - 2, 0) : t]
    )
    return is_needed and (is_prior or is_for_it)


def _main_clause(syntax: Syntax, verb: int) -> list[int]:
    found = [verb]
    for token in found:
        found += [c for c in syntax.children[token] if syntax.deps[c] not in _SUBORDINATE]
    return found


def _names_words(syntax: Syntax, noun: int) -> bool:
    return sort_of(syntax.lemmas[noun], "n") in MENTAL or syntax.lemmas[noun] in _VAGUE


def _may_point(syntax: Syntax, noun: int) -> bool:
    """A plural object, as in "approves all requests", names a class. "The warranty" is a topic."""
    is_a_class = syntax.tags[noun] == "NNS" and syntax.deps[noun] not in SUBJECTS
    is_a_topic = syntax.tags[noun] == "NN" and classes_of(syntax, [noun]) == {"section"}
    return not is_a_topic and (not is_a_class or is_definite(syntax, noun, ()))


def _is_resumptive(syntax: Syntax, noun: int) -> bool:
    """As "the suggestion" and "the whole thing" are, where nothing says which is meant."""
    is_a_topic = "section" in classes_of(syntax, [noun]) and syntax.lemmas[noun] not in _VAGUE
    is_judged = syntax.lemmas[syntax.heads[noun]] in _COPULAS  # "The report was a forgery"
    is_a_topic = is_a_topic and not (is_judged and "utterance" in classes_of(syntax, [noun]))
    is_concrete = is_tangible(syntax, noun) and syntax.lemmas[noun] not in _VAGUE
    is_single = syntax.tags[noun] == "NN"
    return is_single and is_definite(syntax, noun, ()) and not is_a_topic and not is_concrete


def _names_a_thing(syntax: Syntax) -> bool:
    """Whether it has a name, a number or a tangible noun. Those who speak do not count."""
    return any(
        tag in ("NNP", "NNPS", "CD")
        or (tag in ("NN", "NNS") and is_tangible(syntax, token) and not _speaks(syntax, token))
        for token, tag in enumerate(syntax.tags)
    )


def _is_mental(syntax: Syntax, verb: int) -> bool:
    is_plain = "pastime" in classes_of(syntax, [verb])
    return sort_of(syntax.lemmas[verb], "v") in MENTAL and not is_plain


def _speaks(syntax: Syntax, noun: int) -> bool:
    return syntax.deps[noun] in SUBJECTS and _is_mental(syntax, syntax.heads[noun])


def _leaves_out_what(syntax: Syntax, verb: int) -> bool:
    """As "Doctors know better" and "We were misled" do, and "Ann knows" and "Dogs bark" not."""
    if any(syntax.tags[t].startswith(("NN", "CD")) for t in range(verb + 1, len(syntax))):
        return False
    if syntax.dependents(verb, "nsubjpass"):
        is_final = not any(map(syntax.is_word, range(verb + 1, len(syntax))))
        is_past = any(lemma == "have" for lemma in syntax.lemmas[:verb]) or "VBD" in syntax.tags
        return is_final and is_past and "communication" in sorts_of(syntax.lemmas[verb], "v")
    subjects = [s for s in syntax.dependents(verb, "nsubj") if _speaks(syntax, s)]
    if not subjects or syntax.tags[subjects[0]].startswith("NNP"):
        return False
    return sort_of(syntax.lemmas[subjects[0]], "n") not in ("animal", "artifact")


def _is_a_task(syntax: Syntax, verb: int) -> bool:
    """As "Translate into French" and "Mark each sentence" are, which are set on words."""
    objects = syntax.dependents(verb, "dobj")
    is_on_words = classes_of(syntax, syntax.subtree(verb)) & {"utterance", "falsehood"}
    is_open = not objects or all(_names_words(syntax, noun) for noun in objects)
    return bool(is_on_words) or (_is_mental(syntax, verb) and is_open)


def _leaves_room(syntax: Syntax, verb: int) -> bool:
    """Whether a verb tells of words or thoughts, and does not give them itself."""
    subject, classes = own_subject(syntax, verb), classes_of(syntax, [verb])
    if syntax.dependents(verb, "ccomp"):  # "It is said that ..." may run on, as a tale does
        is_impersonal = subject is not None and is_dummy(syntax, subject)
        return bool(classes & _TELLING - {"saying", "doubt"}) or (
            is_impersonal and "saying" in classes
        )
    if '"' in syntax.forms or syntax.dependents(verb, "xcomp"):
        return False
    is_showing = syntax.tags[verb] == "VBZ" or sort_of(syntax.lemmas[verb], "v") in _SHOWING
    if is_showing and "text" in classes_of(syntax, syntax.dependents(verb, "nsubj")):
        return True
    objects = syntax.dependents(verb, "dobj")
    nouns = [t for t in syntax.subtree(*objects) if syntax.tags[t] in ("NN", "NNS")]
    if any(_is_a_tale(syntax, noun) for noun in nouns):
        return True
    is_filled = not all(_is_empty(syntax, noun) for noun in objects)
    is_active = not syntax.dependents(verb, "nsubjpass", "auxpass")
    return bool(classes & _TELLING) and "pastime" not in classes and is_active and not is_filled


def _is_a_tale(syntax: Syntax, noun: int) -> bool:
    """As "rubbish" is in "talks a lot of rubbish", and "case" in "set out its case"."""
    is_told = "that" in syntax.forms[noun:] or bool(syntax.dependents(noun, "acl"))
    is_own = syntax.lemmas[noun] == "case" and bool(syntax.dependents(noun, "poss"))
    classes = classes_of(syntax, [noun])
    return not is_told and (is_own or bool(classes & {"falsehood", "hearsay"}))


def _is_empty(syntax: Syntax, noun: int) -> bool:
    """Whether an object only says who was told, or that something was: "told us", "said things"."""
    sorts = set(sorts_of(syntax.lemmas[noun], "n"))
    is_a_hearer = syntax.tags[noun] in ("PRP", "NNP") or bool(sorts & {"person", "group"})
    return is_a_hearer or syntax.lemmas[noun] in _VAGUE or sorts <= MENTAL
