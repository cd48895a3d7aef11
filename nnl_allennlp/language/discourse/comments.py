"""What a sentence does to the one before it: "That is a myth", "Or so they say", "Only if you ask".

A sentence leaves its neighbour alone if it stands on its own feet: it is whole, points back at no
words, and opens no contrast. Any other is a comment, whose predicate says what kind it is.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, takewhile

from nnl_allennlp.language.discourse.aboutness import elliptic_verb, may_comment
from nnl_allennlp.language.discourse.force import Force, classes_of, is_negated, strongest
from nnl_allennlp.language.discourse.forms import Form, form_of
from nnl_allennlp.language.discourse.pointers import (
    ABOUT_TRUTH,
    is_in_main_clause,
    possible_pointers,
    predicate_of,
    sure_pointers,
)
from nnl_allennlp.language.knowledge.quantities import find_quantities
from nnl_allennlp.language.knowledge.sorts import is_tangible, sort_of
from nnl_allennlp.language.parsing.clauses import conjuncts, own_subject, roots, subject_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence

_TOTAL = frozenset({"these", "those", "above", "none", "all", "both", "neither", "everything"})
_LIMITS = frozenset({"only", "except", "unless", "provided", "providing", "assuming", "if", "long"})
_LINKS = ("but", "and", "or", "as", "at", "well", "then", "(", ",")
_CONTRARY = ("otherwise", "differ", "opposite", "contrary")
_TIMES = frozenset({"when", "until", "while"})
_LONGEST_VERDICT = 5  # words of a fragment that may be one: "Not really", "In theory"
_NO_SUCH = (("no", "such"), ("any", "such"))
_LONGEST_RETRACTION = 8  # words of one that shares no noun with what it takes back
_LONGEST_AFTERTHOUGHT = 16  # tokens of a fragment such as "Unless it rains"


def force_of_comment(comment: MarkedSentence, earlier: MarkedSentence) -> Force:
    """The strongest thing that any of its words does."""
    return strongest(_forces(comment, syntax_of(earlier.sentence)))


def goes_on(later: MarkedSentence, earlier: MarkedSentence) -> bool:
    """Whether it is a statement about things, at most linked to the earlier: "This saves time"."""
    syntax = syntax_of(later.sentence)
    is_aside = _opens_a_correction(syntax) or elliptic_verb(syntax) is not None
    is_whole = form_of(later) is Form.STATEMENT and not is_aside
    return is_whole and not may_comment(syntax, syntax_of(earlier.sentence))


def reaches_far(comment: MarkedSentence) -> bool:
    """Whether it speaks of several sentences, as "None of this is true" does."""
    syntax = syntax_of(comment.sentence)
    pointers = [*sure_pointers(syntax), *possible_pointers(syntax)]
    nouns = [token for token in pointers if not syntax.is_verb(token)]
    around = {syntax.form(noun + offset) for noun in nouns for offset in (-2, -1, 0, 1)}
    return not _TOTAL.isdisjoint(around) or any(syntax.tags[noun] == "NNS" for noun in nouns)


def _opens_a_correction(syntax: Syntax) -> bool:
    """As "Sorry,", "Edit:" and "Scratch that," do."""
    classes = classes_of(syntax, [0])
    if "annulment" in classes and syntax.form(1) == "that":
        return not syntax.form(2).isalnum()
    return "apology" in classes and not syntax.form(1).isalnum()


def _forces(comment: MarkedSentence, earlier: Syntax) -> Iterator[Force]:
    syntax = syntax_of(comment.sentence)
    if syntax.forms[-1] == "?":
        is_bare = not any(tag.startswith("NN") for tag in syntax.tags)  # "Or did she?"
        if is_bare or _opens_a_contrast(syntax) or list(sure_pointers(syntax)):
            yield Force.UNKNOWN
        return
    for pointer in sure_pointers(syntax, earlier.lemmas):
        is_main = is_in_main_clause(syntax, pointer)
        yield _force_on(syntax, pointer) if is_main else Force.UNKNOWN
    for pointer in possible_pointers(syntax, earlier.lemmas):
        force = _force_of(syntax, predicate_of(syntax, pointer))
        is_pointed_at = syntax.form(min(syntax.subtree(pointer))) in ("this", "that")
        is_spoken_of = syntax.deps[pointer] != "pobj" and not is_tangible(syntax, pointer)
        if force is not Force.UNKNOWN or (is_pointed_at and is_spoken_of):
            yield force if is_in_main_clause(syntax, pointer) else Force.UNKNOWN
    if may_comment(syntax, earlier):
        yield _force_of_an_echo(syntax, earlier)
    if (helper := elliptic_verb(syntax)) is not None:
        yield _force_of_an_ellipsis(syntax, helper, earlier)
    if _opens_a_correction(syntax):
        yield _force_of_a_correction(syntax, earlier)
    if syntax.forms[:2] == ["if", "only"] and "," not in syntax.forms:
        yield Force.DENIED
    if _is_a_remark(comment):
        yield _force_of_remark(syntax)
    if _opens_a_contrast(syntax):
        yield Force.CONDITIONAL if _limits(syntax, earlier) else Force.UNKNOWN


def _force_on(syntax: Syntax, pointer: int) -> Force:
    """For a sure pointer. "No test bears this out" doubts it, and "Tests confirm this" does not."""
    predicate = predicate_of(syntax, pointer)
    force, negated = _force_of(syntax, predicate), is_negated(syntax, predicate)
    if force is not Force.UNKNOWN:
        return force
    if negated:
        is_object = syntax.deps[pointer] not in SUBJECTS and len(syntax) <= _LONGEST_AFTERTHOUGHT
        is_mental = sort_of(syntax.lemmas[roots(syntax)[0]], "v") in ("cognition", "perception")
        is_upheld = classes_of(syntax, predicate) & {"doubt", "annulment", "falsehood"}
        return Force.COMMENTED if is_object and is_mental and not is_upheld else force
    is_confirmed = any(syntax.lemmas[token] in ("confirm", "verify", "true") for token in predicate)
    is_flat = not any(
        syntax.tags[t] in ("MD", "TO") or syntax.forms[t] == "if" for t in range(len(syntax))
    )
    return Force.PLAIN if is_confirmed and is_flat and len(predicate) <= 4 else force


def _force_of(syntax: Syntax, predicate: set[int]) -> Force:
    """What these words make of the statement that they are said of."""
    classes, negated = classes_of(syntax, predicate), is_negated(syntax, predicate)
    forms = {syntax.forms[token] for token in predicate}
    if "falsehood" in classes:
        return Force.UNKNOWN if negated else Force.DENIED
    if "truth" in classes and (negated or {"far", "from"} <= forms) and _is_of_truth(forms):
        return Force.DENIED
    if "change" in syntax.forms and ("subject" in forms or "MD" in syntax.tags):  # it holds as yet
        return Force.UNKNOWN
    if _is_limited(syntax, predicate):
        return Force.CONDITIONAL
    if classes & {*ABOUT_TRUTH, "annulment"} and "correct" not in forms:
        return Force.UNKNOWN if negated and classes & {"doubt", "annulment"} else Force.COMMENTED
    is_unproved = "proof" in classes and (negated or bool(forms & {"yet", "lacks", "without"}))
    if is_unproved or ("saying" in classes and forms & {"so", "what"}):
        return Force.COMMENTED
    return Force.UNKNOWN


def _is_of_truth(forms: set[str]) -> bool:
    """Not so in "That is not so bad", "It is not the right size" or "It is not true of cats"."""
    is_degree = "so" in forms and len(forms) > 4
    is_of_a_thing = "the" in forms and bool(forms & {"right", "correct", "real"})
    return not (is_degree or is_of_a_thing or forms & {"of", "for", "always"})


def _is_limited(syntax: Syntax, predicate: set[int]) -> bool:
    """As by "applies only if", "does not cover", "is subject to" and "is an exception"."""
    classes = classes_of(syntax, predicate)
    forms = {syntax.forms[token] for token in predicate}
    if "exception" in classes:
        return True
    if "application" in classes and (forms & (_LIMITS | _TIMES) or is_negated(syntax, predicate)):
        return True
    conditions = {syntax.forms[t] for t in predicate if "condition" in classes_of(syntax, [t])}
    return bool(conditions - {"if", "only", "until"}) or {"only", "if"} <= forms


def _force_of_an_echo(syntax: Syntax, earlier: Syntax) -> Force:
    """As "Tests found no such effect" and "The film shows otherwise" do, it may deny the like."""
    if {"truth", "from"} <= set(syntax.forms):  # "Nothing is further from the truth"
        return Force.DENIED
    words = [form for token, form in enumerate(syntax.forms) if syntax.is_word(token)]
    has_no_such = any(pair in _NO_SUCH for pair in pairwise(words))
    is_reversed = has_no_such and is_negated(syntax, range(len(syntax)))
    is_contrary = words[-1] in _CONTRARY and _LIMITS.isdisjoint(words)
    is_reversed = is_reversed and not _is_denied(earlier, roots(earlier)[-1])
    return Force.COMMENTED if is_reversed or is_contrary else Force.UNKNOWN


def _force_of_an_ellipsis(syntax: Syntax, helper: int, earlier: Syntax) -> Force:
    """After "Bulls hate red", "They don't" denies it. After "Ann sang", "Bob didn't" does not."""
    subject, verb = subject_of(syntax, helper), roots(earlier)[-1]
    before = own_subject(earlier, verb)
    if subject is None or before is None:
        return Force.UNKNOWN
    clause = range(subject, min(helper + 2, len(syntax)))
    is_reversed = is_negated(syntax, clause) != _is_denied(earlier, verb)
    if syntax.tags[subject] == "PRP" or syntax.lemmas[subject] == earlier.lemmas[before]:
        is_sole = subject <= 1 and syntax.forms[subject] in ("it", "they", earlier.forms[before])
        if is_sole and "used" in syntax.forms[subject:helper]:
            return Force.COMMENTED
        return Force.DENIED if is_sole and is_reversed else Force.UNKNOWN
    may_be_among = earlier.tags[before] == "NNS" and is_reversed  # "Pets may come. Dogs may not."
    return Force.UNKNOWN if may_be_among else Force.PLAIN


def _force_of_a_correction(syntax: Syntax, earlier: Syntax) -> Force:
    """It denies a sentence that it is tied to, if it owns up to a slip or gives another value."""
    words = [token for token in range(1, len(syntax)) if syntax.is_word(token)]
    nouns = {syntax.lemmas[t] for t in words if syntax.tags[t] in ("NN", "NNS", "NNP")}
    if nouns.isdisjoint(earlier.lemmas) and len(words) > _LONGEST_RETRACTION:
        return Force.UNKNOWN
    said = {t for root in roots(syntax) for t in (root, *syntax.children[root])} - {0}
    is_slip = bool(classes_of(syntax, said) & {"slip", "falsehood"}) or "make" in syntax.forms[:4]
    is_formal = syntax.forms[0] in ("correction", "erratum") or syntax.form(1) == "that"
    is_tied = not nouns.isdisjoint(earlier.lemmas) or "it" in syntax.forms
    is_replaced = is_tied and _gives_another_value(syntax, earlier)
    return Force.DENIED if is_slip or is_formal or is_replaced else Force.UNKNOWN


def _gives_another_value(syntax: Syntax, earlier: Syntax) -> bool:
    ours, theirs = (
        {(q.dimension, *parse.forms[q.start : q.end]) for q in find_quantities(parse)}
        for parse in (syntax, earlier)
    )
    return not {new[0] for new in ours - theirs}.isdisjoint(old[0] for old in theirs)


def _is_a_remark(comment: MarkedSentence) -> bool:
    """Whether it is no sentence, but an afterthought to one: "In theory.", "Unless it rains."."""
    syntax = syntax_of(comment.sentence)
    is_whole = form_of(comment) in (Form.STATEMENT, Form.COMMAND)
    if is_whole or syntax.forms[-1] not in (".", "!", ")") or len(syntax) > _LONGEST_AFTERTHOUGHT:
        return False
    if _opening(syntax) & {*_LIMITS, "not", "according", "least"}:
        return {",", "then"}.isdisjoint(syntax.forms[3:])
    words = [token for token in range(len(syntax)) if syntax.is_word(token)]
    if not words:
        return False
    nouns = [token for token in words if syntax.tags[token].startswith(("NN", "CD"))]
    is_of_things = any(is_tangible(syntax, n) and not classes_of(syntax, [n]) for n in nouns)
    is_aside = syntax.forms[-1] == "!" or syntax.tags[words[0]] in ("IN", "RB", "UH", "PRP$")
    is_aside = is_aside or syntax.forms[words[-1]] == "only"
    return len(words) <= _LONGEST_VERDICT and (is_aside or not is_of_things)


def _opening(syntax: Syntax) -> set[str]:
    """Its first word, after any that only links it: "only" in "But only on Sundays"."""
    links = takewhile(lambda form: form in _LINKS, syntax.forms)
    return {syntax.form(len(list(links)))}


def _force_of_remark(syntax: Syntax) -> Force:
    words = set(filter(syntax.is_word, range(len(syntax))))
    is_excepted = ("not", "IN") in zip(syntax.forms, syntax.tags[1:], strict=False)  # "Not on ..."
    is_confined = syntax.form(max(words, default=0)) == "only"  # "Members only."
    if _opening(syntax) & _LIMITS or is_excepted or is_confined:
        return Force.CONDITIONAL
    force = _force_of(syntax, words)
    if force is Force.UNKNOWN and is_negated(syntax, words) and len(words) <= _LONGEST_VERDICT:
        return Force.COMMENTED  # "Not really."
    return force


def _opens_a_contrast(syntax: Syntax) -> bool:
    is_inserted = any(
        form in ("however", "though") and syntax.form(token - 1) == ","
        for token, form in enumerate(syntax.forms)
    )
    is_opened = "contrast" in classes_of(syntax, [0])
    return is_opened or is_inserted or syntax.forms[:2] in (["in", "fact"], ["in", "reality"])


def _limits(syntax: Syntax, earlier: Syntax) -> bool:
    """Whether a contrast denies the earlier predicate of some: "But sale items are not"."""
    root, before = roots(syntax)[-1], roots(earlier)[-1]
    ours = {syntax.lemmas[t] for t in (root, *syntax.dependents(root, "acomp", "attr"))}
    verbs = conjuncts(earlier, before)
    theirs = {earlier.lemmas[t] for v in verbs for t in (v, *earlier.dependents(v, "acomp"))}
    is_elliptic = ours <= {"be", "do", "can", "may", "will"} and syntax.tags[root] != "VBD"
    is_same = is_elliptic or bool(ours & theirs - {"be", "have", "say"})
    is_reversed = _is_denied(syntax, root) != _is_denied(earlier, before)
    return is_same and (is_reversed or "only" in syntax.forms)


def _is_denied(syntax: Syntax, verb: int) -> bool:
    subject = syntax.subtree(*syntax.dependents(verb, *SUBJECTS))
    return is_negated(syntax, {*syntax.children[verb], *subject})
