"""Finds the words by which a sentence points back at what was just said, and what it says of it."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from nnl_allennlp.language.discourse.force import classes_of, is_negated
from nnl_allennlp.language.discourse.references import is_dummy
from nnl_allennlp.language.knowledge.sorts import is_tangible, sort_of
from nnl_allennlp.language.parsing.clauses import ancestors, roots, verb_above
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax

ABOUT_TRUTH = frozenset({"falsehood", "doubt", "hearsay", "supposition"})

_DEMONSTRATIVES = ("this", "that", "these", "those")
_ARGUMENTS = (*SUBJECTS, "dobj", "pobj", "attr", "ROOT")
_IN_PREDICATE = ("acomp", "attr", "oprd", "advmod", "neg", "prt", "xcomp", "amod", "det")
_LINKING = ("as", "according", "to", "from", "without", "beyond")
_SUBORDINATE = ("ccomp", "advcl", "relcl", "acl", "appos", "compound")
_LONGEST_BARE = 12  # tokens of a sentence that only passes a verdict
_MENTAL = ("communication", "cognition")
_QUANTIFIERS = ("all", "some", "no", "every", "most", "if")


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


def is_about_the_world(syntax: Syntax, known: Collection[str]) -> bool:
    """Whether a sentence is known to speak of things, and not of what was said of them.

    Its main clause has no word about truth, its verb does not lack a content, and it either names
    something concrete or has no noun of speech or thought. A generalisation is about its class.
    """
    for verb in roots(syntax):
        if syntax.forms[0] in _QUANTIFIERS and syntax.form(1) not in ("of", "such", "only"):
            continue
        own = [t for t in _main_clause(syntax, verb) if syntax.lemmas[t] not in known]
        nouns = [t for t in own if syntax.tags[t] in ("NN", "NNS")]
        is_abstract = any(sort_of(syntax.lemmas[noun], "n") in _MENTAL for noun in nouns)
        if is_abstract and not _names_a_thing(syntax) or _leaves_out_what(syntax, verb):
            return False
        has_content = bool(syntax.dependents(verb, "ccomp", "xcomp"))
        about = {"falsehood", "doubt", "hearsay"} if not has_content else set()
        if classes_of(syntax, own) & about or {"truth", "reality"} & {
            syntax.forms[n] for n in nouns
        }:
            return False
    return True


def _main_clause(syntax: Syntax, verb: int) -> list[int]:
    found = [verb]
    for token in found:
        found += [c for c in syntax.children[token] if syntax.deps[c] not in _SUBORDINATE]
    return found


def _names_a_thing(syntax: Syntax) -> bool:
    """Whether it has a name, a number or a tangible noun. Those who speak do not count."""
    return any(
        tag in ("NNP", "NNPS", "CD")
        or (tag in ("NN", "NNS") and is_tangible(syntax, token) and not _speaks(syntax, token))
        for token, tag in enumerate(syntax.tags)
    )


def _speaks(syntax: Syntax, noun: int) -> bool:
    verb = syntax.heads[noun]
    is_mental = sort_of(syntax.lemmas[verb], "v") in _MENTAL
    is_plain = bool(classes_of(syntax, [verb]) & {"pastime"})
    return syntax.deps[noun] in SUBJECTS and is_mental and not is_plain


def _leaves_out_what(syntax: Syntax, verb: int) -> bool:
    """As "Doctors know better" and "Few buy into it" do, and "Ann knows" and "Dogs bark" not."""
    subjects = [s for s in syntax.dependents(verb, "nsubj") if _speaks(syntax, s)]
    if not subjects or syntax.tags[subjects[0]].startswith("NNP"):
        return False
    is_dumb = sort_of(syntax.lemmas[subjects[0]], "n") in ("animal", "artifact")
    after = range(verb + 1, len(syntax))
    return not is_dumb and not any(syntax.tags[t].startswith(("NN", "CD")) for t in after)


def is_in_main_clause(syntax: Syntax, pointer: int) -> bool:
    """Whether the sentence is about the pointer, and does not just mention it in passing."""
    deps = [syntax.deps[token] for token in ancestors(syntax, pointer)]
    return not {"relcl", "acl", "advcl", "appos"}.intersection(deps) and deps.count("prep") < 2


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
    return syntax.deps[token] == "prep" or "condition" in classes_of(syntax, [token])


def _completes(syntax: Syntax, token: int) -> bool:
    dep, head = syntax.deps[token], syntax.heads[token]
    if dep == "prep":  # "dismissed as a hoax", but not a trailing ", according to the police"
        return syntax.forms[token] in _LINKING and syntax.form(token - 1) != ","
    if dep in ("ccomp", "advcl"):  # "is what they say", but no clause that stands alone
        return syntax.lemmas[head] == "be" and syntax.tags[min(syntax.subtree(token))][0] == "W"
    if dep == "dobj":  # "has no basis", "proved nothing"
        return syntax.lemmas[head] in ("have", "lack") or is_negated(syntax, [token])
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
    is_bare = syntax.is_verb(verb) and not syntax.dependents(verb, "dobj", "ccomp", "xcomp", "prep")
    return is_bare and bool(classes_of(syntax, syntax.subtree(verb)) & {"saying", "hearsay"})


def _is_definite(syntax: Syntax, noun: int, known: Collection[str]) -> bool:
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
    return is_tale and _is_definite(syntax, noun, known)


def _may_name_the_words(syntax: Syntax, noun: int, known: Collection[str]) -> bool:
    """As "the statement" and "this discount" may. A discount can be limited, as a rule can."""
    is_pointed_at = any(syntax.forms[t] in _DEMONSTRATIVES for t in syntax.dependents(noun, "det"))
    if syntax.deps[noun] not in _ARGUMENTS or not _is_definite(syntax, noun, ()):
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
    return syntax.lemmas[verb] in ("apply", "make") or bool(
        classes & {*ABOUT_TRUTH, "truth", "proof"}
    )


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
    is_complete = bool(phrases) or syntax.forms[0] in _QUANTIFIERS or len(syntax) > _LONGEST_BARE
    is_a_noun = syntax.deps[heads[-1]] == "attr"  # "Zeus is a myth" classes him, and no statement
    return (
        bool(classes & {"falsehood", "doubt", "proof", "truth"})
        and not is_complete
        and not is_a_noun
    )
