"""Finds the words by which a sentence points back at what was just said, and what it says of it."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from nnl_allennlp.language.discourse.force import classes_of, is_negated
from nnl_allennlp.language.discourse.references import is_dummy
from nnl_allennlp.language.knowledge.sorts import sort_of
from nnl_allennlp.language.parsing.clauses import ancestors, verb_above
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax

ABOUT_TRUTH = frozenset({"falsehood", "doubt", "hearsay", "supposition"})
QUANTIFIERS = ("all", "some", "no", "every", "most", "if")

_DEMONSTRATIVES = ("this", "that", "these", "those")
_ARGUMENTS = (*SUBJECTS, "dobj", "pobj", "attr", "ROOT")
_IN_PREDICATE = ("acomp", "attr", "oprd", "advmod", "neg", "prt", "xcomp", "amod", "det")
_LINKING = ("as", "according", "to", "from", "without", "beyond")
_LONGEST_BARE = 12  # tokens of a sentence that only passes a verdict


def sure_pointers(syntax: Syntax, known: Collection[str] = ()) -> Iterator[int]:
    """As "that", "so" and "the rumour". `known` lemmas name things in the earlier sentence."""
    for token in range(len(syntax)):
        if _is_demonstrative(syntax, token) or _names_the_words(syntax, token, known):
            yield token


def possible_pointers(syntax: Syntax, known: Collection[str] = ()) -> Iterator[int]:
    """Those that point at words only if truth is what is said of them: "It is false"."""
    for token in range(len(syntax)):
        is_possible = _is_it(syntax, token) or _lacks_its_content(syntax, token)
        if is_possible or _may_name_the_words(syntax, token, known):
            yield token


def is_in_main_clause(syntax: Syntax, pointer: int) -> bool:
    """Whether the sentence is about the pointer, and does not just mention it in passing."""
    deps = [syntax.deps[token] for token in ancestors(syntax, pointer)]
    is_shallow = deps.count("prep") < 2 and deps.count("ccomp") < 2
    owner = syntax.heads[syntax.heads[pointer]]  # "a version of this story" is about the version
    is_owned = syntax.tags[pointer] == syntax.tags[owner] == "NN" and deps[0] == "pobj"
    is_owned = is_owned and syntax.deps[owner] in SUBJECTS and syntax.forms[owner] != "none"
    return is_shallow and not is_owned and not {"relcl", "acl", "advcl", "appos"}.intersection(deps)


def predicate_of(syntax: Syntax, pointer: int) -> set[int]:
    """The words that say something of a pointer: its verb, and what completes or negates that."""
    verb = verb_above(syntax, pointer)
    path = list(ancestors(syntax, pointer))
    found = path[: path.index(verb) + 1]
    if syntax.deps[verb] in ("ccomp", "xcomp") and syntax.heads[verb] < verb:
        above = syntax.heads[verb]  # "I doubt that this is so", but not "He said that this is so"
        if "saying" not in classes_of(syntax, [above]) or syntax.deps[verb] == "xcomp":
            found.append(above)
    for token in found:
        found.extend(c for c in syntax.children[token] if c not in found and _completes(syntax, c))
    subjects = syntax.subtree(*(s for head in found for s in syntax.dependents(head, *SUBJECTS)))
    clauses = syntax.dependents(verb, "advcl")
    openers = [word for clause in clauses for word in syntax.dependents(clause, "mark", "advmod")]
    phrases = [p for p in syntax.dependents(verb, "prep", "advcl") if _opens_a_limit(syntax, p)]
    limits = [word for p in phrases for word in (p, *syntax.dependents(p, "advmod"))]
    own = syntax.dependents(verb, *SUBJECTS) if pointer == verb else []
    if any(_is_another_object(syntax, t, found) for t in syntax.dependents(verb, "dobj")):
        found.remove(verb)  # "This plan targets students" says nothing of the plan's truth
    return {*found, *own, *openers, *limits, *(t for t in subjects if is_negated(syntax, [t]))}


def _is_another_object(syntax: Syntax, noun: int, predicate: Collection[int]) -> bool:
    is_limited = classes_of(syntax, [syntax.heads[noun]]) & {
        "application",
        "exception",
        "condition",
    }
    return noun not in predicate and not is_limited


def _opens_a_limit(syntax: Syntax, token: int) -> bool:
    is_phrase = syntax.deps[token] == "prep" and syntax.forms[token] != "according"
    return is_phrase or "condition" in classes_of(syntax, [token])


def _completes(syntax: Syntax, token: int) -> bool:
    dep, head = syntax.deps[token], syntax.heads[token]
    if dep == "prep":  # "dismissed as a hoax", but not a trailing ", according to the police"
        return syntax.forms[token] in _LINKING and syntax.form(token - 1) not in ("", ",")
    if dep in ("ccomp", "advcl"):  # "is what they say", but no clause that stands alone
        return syntax.lemmas[head] == "be" and syntax.tags[min(syntax.subtree(token))][0] == "W"
    if dep == "dobj":  # "has no basis", "proved nothing"
        is_free = syntax.forms[token] == "what"  # "is what they say"
        return is_free or syntax.lemmas[head] in ("have", "lack") or is_negated(syntax, [token])
    if dep == "conj":
        return not syntax.is_verb(token)
    return dep in _IN_PREDICATE or (dep == "pobj" and syntax.forms[head] in _LINKING)


def _is_demonstrative(syntax: Syntax, token: int) -> bool:
    """A "this" with no noun, the "so" of "or so they say", or "the above"."""
    form, dep = syntax.forms[token], syntax.deps[token]
    if form == "so":
        is_fronted = token < 4 and (
            syntax.form(token - 1) in ("or", "least") or _says(syntax, token)
        )
        return is_fronted or (token > 0 and not syntax.form(token + 1).isalnum())
    if form in ("above", "foregoing"):
        return syntax.form(token - 1) == "the"
    is_relative = syntax.deps[verb_above(syntax, token)] in ("relcl", "acl")
    is_alone = not syntax.dependents(token, "relcl", "prep", "acl", "amod") and not is_relative
    return form in _DEMONSTRATIVES and syntax.tags[token] == "DT" and dep in _ARGUMENTS and is_alone


def _says(syntax: Syntax, so: int) -> bool:
    """As in "So they say" and "So the story goes", where the verb has no other object."""
    verb = syntax.heads[so]
    objects = () if verb == so + 1 else ("dobj",)  # in "So says Ann" the parser takes her for one
    is_bare = syntax.is_verb(verb) and not syntax.dependents(
        verb, *objects, "ccomp", "xcomp", "prep"
    )
    return is_bare and bool(classes_of(syntax, syntax.subtree(verb)) & {"saying", "hearsay"})


def is_definite(syntax: Syntax, noun: int, known: Collection[str]) -> bool:
    """Whether it is "the N" or "this N" with nothing that says which: not "the rumour that ..."."""
    articles = {syntax.forms[token] for token in syntax.dependents(noun, "det")}
    if not syntax.tags[noun].startswith("NN") or articles.isdisjoint({"the", *_DEMONSTRATIVES}):
        return False
    is_specified = syntax.dependents(noun, "acl", "ccomp", "compound", "relcl", "appos") or any(
        syntax.forms[phrase] != "above" for phrase in syntax.dependents(noun, "prep")
    )
    return syntax.lemmas[noun] not in known and not is_specified


def _names_the_words(syntax: Syntax, noun: int, known: Collection[str]) -> bool:
    is_tale = bool(classes_of(syntax, [noun]) & {"falsehood", "hearsay"})
    return is_tale and is_definite(syntax, noun, known)


def _may_name_the_words(syntax: Syntax, noun: int, known: Collection[str]) -> bool:
    """As "the statement" and "this discount" may. A discount can be limited, as a rule can."""
    is_pointed_at = any(syntax.forms[t] in _DEMONSTRATIVES for t in syntax.dependents(noun, "det"))
    if syntax.deps[noun] not in _ARGUMENTS or not is_definite(syntax, noun, ()):
        return False
    if is_pointed_at:
        return sort_of(syntax.lemmas[noun], "n") not in ("time", "person", "location")
    return "utterance" in classes_of(syntax, [noun]) and syntax.lemmas[noun] not in known


def _is_it(syntax: Syntax, token: int) -> bool:
    """An "it" that may stand for a statement. One that is limited or withdrawn is a thing."""
    if syntax.forms[token] != "it" or syntax.deps[token] not in _ARGUMENTS:
        return False
    verb = syntax.heads[token]
    has_a_clause = bool(syntax.dependents(verb, "ccomp"))
    if is_dummy(syntax, token) and (has_a_clause or syntax.lemmas[verb] not in ("turn", "prove")):
        return False
    classes = classes_of(syntax, predicate_of(syntax, token))
    return syntax.lemmas[verb] == "apply" or bool(classes & {*ABOUT_TRUTH, "truth", "proof"})


def _lacks_its_content(syntax: Syntax, verb: int) -> bool:
    """As in "Experts disagree", "I was wrong" and "Interns are excluded", which do not say what."""
    if syntax.heads[verb] != verb or not syntax.is_verb(verb):
        return False
    heads = [verb, *syntax.dependents(verb, "advmod", "acomp", "attr", "oprd")]
    if any(syntax.dependents(head, "ccomp", "xcomp", "dobj", "relcl", "acl") for head in heads):
        return False
    classes = classes_of(syntax, heads)
    phrases = {syntax.forms[p] for head in heads for p in syntax.dependents(head, "prep")}
    if "exception" in classes | classes_of(syntax, syntax.dependents(verb, *SUBJECTS)):
        return "from" not in phrases
    is_complete = bool(phrases) or syntax.forms[0] in QUANTIFIERS or len(syntax) > _LONGEST_BARE
    is_a_noun = syntax.deps[heads[-1]] == "attr"  # "Zeus is a myth" classes him, and no statement
    return (
        bool(classes & {"falsehood", "doubt", "proof", "truth"})
        and not is_complete
        and not is_a_noun
    )
