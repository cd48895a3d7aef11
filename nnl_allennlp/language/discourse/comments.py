"""What a sentence does to the one before it: "That is a myth", "Or so they say", "Only if you ask".

A sentence leaves its neighbour alone if it stands on its own feet: it is whole, points back at no
words, and opens no contrast. Any other is a comment, whose predicate says what kind it is.
"""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.discourse.force import Force, classes_of, is_negated
from nnl_allennlp.language.discourse.forms import Form, form_of
from nnl_allennlp.language.discourse.references import is_dummy
from nnl_allennlp.language.knowledge.sorts import is_tangible
from nnl_allennlp.language.parsing.clauses import ancestors, conjuncts, roots, verb_above
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence

_DEMONSTRATIVES = ("this", "that", "these", "those")
_TOTAL = ("these", "those", "above", "none", "all", "both", "neither", "everything", "nothing")
_ARGUMENTS = (*SUBJECTS, "dobj", "pobj", "attr", "ROOT")
_IN_PREDICATE = ("acomp", "attr", "oprd", "advmod", "neg", "prt", "xcomp", "amod", "det", "conj")
_LINKING = ("as", "in", "according", "to", "from", "of")
_ABOUT_TRUTH = {"falsehood", "doubt", "hearsay", "supposition"}
_ELLIPTIC = ("only", "except", "unless", "provided", "providing", "assuming", "if", "not", "as")
_LONGEST_REMARK = 5  # words of a fragment that may be a verdict: "Not really", "In theory"


def force_of_comment(comment: MarkedSentence, earlier: MarkedSentence) -> Force:
    syntax, known = syntax_of(comment.sentence), set(earlier.sentence.lemmas)
    if _is_a_correction(syntax):
        return Force.DENIED
    forces = [_force_of(syntax, _predicate(syntax, t)) for t in _pointers(syntax, known)]
    if _is_a_remark(comment):
        forces.append(_force_of_remark(syntax))
    if _opens_a_contrast(syntax):
        is_limit = _limits(syntax, syntax_of(earlier.sentence))
        forces.append(Force.CONDITIONAL if is_limit else Force.UNKNOWN)
    return max(forces, key=list(Force).index, default=Force.PLAIN)


def reaches_far(comment: MarkedSentence) -> bool:
    """Whether it speaks of several sentences, as "None of this is true" does."""
    syntax = syntax_of(comment.sentence)
    is_plural = any(
        syntax.tags[noun] == "NNS" and syntax.deps[noun] in SUBJECTS for noun in _pointers(syntax)
    )
    return is_plural or any(form in _TOTAL for form in syntax.forms)


def _pointers(syntax: Syntax, known: frozenset[str] | set[str] = frozenset()) -> Iterator[int]:
    """The words that may stand for what was just said. `known` lemmas name things in it instead."""
    for token in range(len(syntax)):
        if _is_demonstrative(syntax, token) or _names_the_words(syntax, token, known):
            yield token
        elif _is_it(syntax, token) or _lacks_its_content(syntax, token):
            is_judged = _force_of(syntax, _predicate(syntax, token)) is not Force.UNKNOWN
            yield from [token] if is_judged else []


def _is_demonstrative(syntax: Syntax, token: int) -> bool:
    """A "this" with no noun, the "so" of "or so they say", or "the above"."""
    form, dep = syntax.forms[token], syntax.deps[token]
    if form == "so":
        is_fronted = syntax.form(token - 1) in ("or", "least")
        return is_fronted and token < 4 or not syntax.form(token + 1).isalnum() and token > 0
    if form in ("above", "foregoing"):
        return syntax.form(token - 1) == "the"
    is_relative = syntax.deps[verb_above(syntax, token)] in ("relcl", "acl")
    is_alone = not syntax.dependents(token, "relcl", "prep", "acl", "amod") and not is_relative
    return form in _DEMONSTRATIVES and syntax.tags[token] == "DT" and dep in _ARGUMENTS and is_alone


def _names_the_words(syntax: Syntax, noun: int, known: frozenset[str] | set[str]) -> bool:
    """As "the rumour" and "this rule" do, but not "the rumour that she left"."""
    articles = {syntax.forms[token] for token in syntax.dependents(noun, "det")}
    if not syntax.tags[noun].startswith("NN") or articles.isdisjoint({"the", *_DEMONSTRATIVES}):
        return False
    if syntax.lemmas[noun] in known or syntax.dependents(noun, "acl", "ccomp", "compound"):
        return False
    classes = classes_of(syntax, [noun])
    if classes & {"falsehood", "hearsay"} and not syntax.dependents(noun, "prep"):
        return True
    is_said = "utterance" in classes or articles != {"the"}
    return is_said and _force_of(syntax, _predicate(syntax, noun) - {noun}) is not Force.UNKNOWN


def _is_it(syntax: Syntax, token: int) -> bool:
    """An "it" that may stand for a statement. One that is conditioned or annulled is a thing."""
    if syntax.forms[token] != "it" or syntax.deps[token] not in _ARGUMENTS:
        return False
    verb = syntax.heads[token]
    clauses = syntax.dependents(verb, "ccomp")
    if is_dummy(syntax, token) and (clauses or syntax.lemmas[verb] not in ("turn", "prove")):
        return False
    classes = classes_of(syntax, _predicate(syntax, token))
    is_applied = syntax.lemmas[verb] == "apply"
    return is_applied or bool(classes & {*_ABOUT_TRUTH, "truth", "proof"})


def _lacks_its_content(syntax: Syntax, verb: int) -> bool:
    """As in "Experts disagree", "I was wrong" and "Interns are excluded", which do not say what."""
    if syntax.heads[verb] != verb or not syntax.is_verb(verb):
        return False
    heads = [verb, *syntax.dependents(verb, "acomp", "attr")]
    if any(syntax.dependents(head, "ccomp", "xcomp", "dobj", "relcl", "acl") for head in heads):
        return False
    subjects = syntax.dependents(verb, *SUBJECTS)
    classes = classes_of(syntax, heads)
    if "exception" in classes or "exception" in classes_of(syntax, subjects):
        return not any(syntax.forms[p] == "from" for p in syntax.dependents(heads[-1], "prep"))
    is_quantified = syntax.forms[0] in ("all", "some", "no", "every", "most", "if")
    is_complete = any(syntax.dependents(head, "prep") for head in heads) or is_quantified
    is_a_noun = syntax.deps[heads[-1]] == "attr"  # "Ann is a liar" classes her, and no statement
    return bool(classes & {"falsehood", "doubt", "proof"}) and not is_complete and not is_a_noun


def _predicate(syntax: Syntax, pointer: int) -> set[int]:
    """The words that say something of a pointer: its verb, and what completes or negates that."""
    verb = verb_above(syntax, pointer)
    path = list(ancestors(syntax, pointer))
    found = path[: path.index(verb) + 1]
    if syntax.deps[verb] in ("ccomp", "xcomp") and syntax.heads[verb] < verb:
        above = syntax.heads[verb]  # "I doubt that this is so", but not "He said that this is so"
        if "saying" not in classes_of(syntax, [above]) or syntax.deps[verb] == "xcomp":
            found.append(above)
    for token in found:
        found.extend(
            child
            for child in syntax.children[token]
            if child not in found and _completes(syntax, child)
        )
    subjects = syntax.dependents(verb, *SUBJECTS)
    marks = [m for clause in syntax.dependents(verb, "advcl") for m in syntax.children[clause][:2]]
    limits = [t for t in (*marks, *syntax.dependents(verb, "prep")) if syntax.tags[t] != "PRP"]
    negators = [t for t in syntax.subtree(*subjects) if is_negated(syntax, [t])]
    return {*found, *negators, *(t for t in limits if not syntax.tags[t].startswith("NN"))}


def _completes(syntax: Syntax, token: int) -> bool:
    dep, head = syntax.deps[token], syntax.heads[token]
    if dep == "prep":
        return syntax.forms[token] in _LINKING or syntax.form(token - 1) == "only"
    if dep in ("ccomp", "relcl", "advcl"):  # "is what they say", but no clause that stands alone
        return syntax.lemmas[head] == "be" and syntax.tags[min(syntax.subtree(token))][0] == "W"
    if dep == "conj":
        return not syntax.dependents(token, *SUBJECTS)
    return dep in _IN_PREDICATE or (dep == "pobj" and syntax.forms[head] in _LINKING)


def _force_of(syntax: Syntax, predicate: set[int]) -> Force:
    """What these words make of the statement that they are said of."""
    classes, negated = classes_of(syntax, predicate), is_negated(syntax, predicate)
    forms = {syntax.forms[token] for token in predicate}
    if "falsehood" in classes:
        return Force.UNKNOWN if negated else Force.DENIED
    if "exception" in classes:
        return Force.CONDITIONAL
    is_limited = bool(forms & {"if", "unless", "provided", "when", "until", "only", "while"})
    if "application" in classes and (is_limited or (negated and "true" not in forms)):
        return Force.CONDITIONAL
    if "truth" in classes and (negated or {"far", "from"} <= forms) and _is_of_truth(forms):
        return Force.DENIED
    if "made" in forms and "up" in forms:
        return Force.DENIED
    if classes & {*_ABOUT_TRUTH, "annulment"} and "correct" not in forms:
        return Force.COMMENTED
    if ("proof" in classes and negated) or ("saying" in classes and forms & {"so", "what"}):
        return Force.COMMENTED
    if "condition" in classes and (forms - {"if", "only"}) & _restricting(syntax, predicate):
        return Force.CONDITIONAL
    return Force.UNKNOWN


def _is_of_truth(forms: set[str]) -> bool:
    """Not so in "That is not so bad" or "It is not the right size"."""
    is_degree = "so" in forms and len(forms) > 4
    return not is_degree and not ("the" in forms and forms & {"right", "correct", "real"})


def _restricting(syntax: Syntax, predicate: set[int]) -> set[str]:
    return {syntax.forms[t] for t in predicate if "condition" in classes_of(syntax, [t])}


def _is_a_correction(syntax: Syntax) -> bool:
    """As "Sorry, I meant Friday" and "Correction: it is Friday" are."""
    if "apology" not in classes_of(syntax, [0]) or syntax.form(1).isalnum():
        return False
    said = {t for root in roots(syntax) for t in (root, *syntax.children[root])}
    is_slip = bool(classes_of(syntax, said - {0}) & {"slip", "falsehood"})
    return is_slip or syntax.forms[0] in ("correction", "erratum") or "make" in syntax.forms[:4]


def _is_a_remark(comment: MarkedSentence) -> bool:
    """Whether it is no sentence, but an afterthought to one: "In theory.", "Unless it rains."."""
    syntax, form = syntax_of(comment.sentence), form_of(comment)
    if form in (Form.STATEMENT, Form.QUESTION, Form.COMMAND) or syntax.is_word(len(syntax) - 1):
        return False
    opening = syntax.forms[1] if syntax.forms[0] in ("but", "and", "or") else syntax.forms[0]
    if opening in _ELLIPTIC or opening in ("according", "at"):
        return syntax.forms[-1] != ":"
    words = list(filter(syntax.is_word, range(len(syntax))))
    nouns = [token for token in words if syntax.tags[token].startswith(("NN", "CD"))]
    is_of_things = any(is_tangible(syntax, n) and not classes_of(syntax, [n]) for n in nouns)
    return len(words) <= _LONGEST_REMARK and not is_of_things and syntax.forms[-1] != ":"


def _force_of_remark(syntax: Syntax) -> Force:
    words = set(range(len(syntax)))
    opening = {syntax.form(token) for token in range(3)}
    if opening & {"only", "except", "unless", "provided", "providing", "assuming", "if", "long"}:
        return Force.CONDITIONAL
    force = _force_of(syntax, words)
    if force is Force.UNKNOWN and is_negated(syntax, words) and len(words) <= 3:
        return Force.COMMENTED  # "Not really."
    return force


def _opens_a_contrast(syntax: Syntax) -> bool:
    is_inserted = any(form in ("however", "though") for form in syntax.forms[1:])
    is_opened = "contrast" in classes_of(syntax, [0]) and syntax.forms[0] != "although"
    return is_opened or is_inserted or syntax.forms[:2] in (["in", "fact"], ["in", "reality"])


def _limits(syntax: Syntax, earlier: Syntax) -> bool:
    """Whether a contrast denies the earlier predicate of some: "But sale items are not"."""
    root, before = roots(syntax)[-1], roots(earlier)[-1]
    ours = {syntax.lemmas[t] for t in (root, *syntax.dependents(root, "acomp", "attr"))}
    verbs = conjuncts(earlier, before)
    theirs = {earlier.lemmas[t] for v in verbs for t in (v, *earlier.dependents(v, "acomp"))}
    is_elliptic = ours <= {"be", "do", "can", "may", "will"} and syntax.tags[root] != "VBD"
    is_same = is_elliptic or bool(ours & theirs - {"be", "have", "say"})
    negated = is_negated(syntax, syntax.children[root])
    return is_same and (negated != is_negated(earlier, earlier.children[before]) or _only(syntax))


def _only(syntax: Syntax) -> bool:
    return "only" in syntax.forms
