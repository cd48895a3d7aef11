"""The one clause splitter: it divides a sentence into the things that it asserts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from nnl_allennlp.language.discourse.phrases import as_sentence, quantifiers_of, words_of
from nnl_allennlp.language.parsing.clauses import AUXILIARIES, conjuncts, own_subject
from nnl_allennlp.language.parsing.syntax import FINITE, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.doubts import Doubt

_SHARED = Doubt("shared phrase", "A phrase of the sentence may belong to one part or to all.")
_TOGETHER = Doubt("collective list", "The listed things may be meant together, not one by one.")
_SOME = Doubt("bare subject", "The subject may mean only some, who are the same in each part.")
_TIMELESS = Doubt("timeless aside", "The sentence does not say when its description holds.")

_COMPLEMENTS = ("dobj", "attr", "acomp")
_LISTED = (*_COMPLEMENTS, "pobj")


@dataclass(frozen=True, slots=True)
class Split:
    """A sentence is true just if all its parts are, unless there are `doubts`."""

    parts: tuple[str, ...]
    doubts: tuple[Doubt, ...] = ()
    assumptions: tuple[str, ...] = ()
    is_list: bool = False


class _Claim(NamedTuple):
    marked: MarkedSentence
    syntax: Syntax
    root: int
    subject: int

    def sentence(self, *phrases: set[int] | str) -> str:
        words = [[p] if isinstance(p, str) else words_of(self.marked, p) for p in phrases]
        return as_sentence([word for phrase in words for word in phrase] + ["."])

    def is_particular(self, noun: int) -> bool:
        """One who sang and one who danced make "Ann sang and danced", but not "A girl ..."."""
        meanings = quantifiers_of(self.marked, self.syntax, noun)
        is_either = any(self.syntax.forms[t] == "or" for t in self.syntax.noun_phrase(noun))
        is_nominal = self.syntax.tags[noun].startswith(("NN", "PRP")) or bool(meanings)
        return meanings <= {"definite", "all"} and is_nominal and not is_either

    def doubts(self, noun: int) -> tuple[Doubt, ...]:
        """About a phrase like "dogs", which may mean all dogs or some."""
        is_common = self.syntax.tags[noun] in ("NN", "NNS")
        return (_SOME,) if is_common and not self.syntax.dependents(noun, "det", "poss") else ()

    def is_asserted(self, token: int) -> bool:
        return self.marked.signatures[token].polarity == "up"


def split_claim(marked: MarkedSentence) -> Split | None:
    """The parts of a sentence at its outermost joint. They may have parts of their own."""
    syntax = syntax_of(marked.sentence)
    roots = syntax.tops(0, len(syntax))
    if len(roots) > 1 or "?" in syntax.forms or not syntax.is_verb(roots[0]):
        return None
    if (subject := own_subject(syntax, roots[0])) is None:
        return None
    claim = _Claim(marked, syntax, roots[0], subject)
    return next(filter(None, (joint(claim) for joint in _JOINTS)), None)


def _members(syntax: Syntax, first: int) -> list[tuple[int, set[int]]]:
    """The members of a list joined by "and" or "but": the head of each, and its own tokens."""
    heads = conjuncts(syntax, first)
    joints = [joint for head in heads for joint in syntax.dependents(head, "cc", "preconj")]
    words = {syntax.forms[joint] for joint in joints}
    if len(heads) < 2 or not words or not words <= {"and", "but", "both"}:
        return []
    members = []
    for head in heads:
        tokens = syntax.subtree(head) - syntax.subtree(*syntax.dependents(head, "conj"), *joints)
        members.append(
            (head, tokens - {max(tokens)} if syntax.forms[max(tokens)] == "," else tokens)
        )
    return members


def _pause(claim: _Claim) -> Split | None:
    """As in "Ann sang; Bob danced", and "Ann sang, whereas Bob danced"."""
    syntax = claim.syntax
    for clause in syntax.dependents(claim.root, "ccomp", "advcl", "parataxis", "conj"):
        tokens = syntax.subtree(clause)
        first, last = min(tokens), max(tokens)
        if own_subject(syntax, clause) is None or _is_elliptic(syntax, clause):
            continue
        if first == 0 and syntax.form(last + 1) == ";":
            joint = last + 1
        elif syntax.form(first - 1) == "," and syntax.forms[first] in ("while", "whereas"):
            joint = first
        else:
            continue
        sides = set(range(joint)), set(range(joint + 1, len(syntax)))
        is_plain = syntax.forms[joint] == ";" and claim.is_asserted(joint - 1)
        return Split(tuple(map(claim.sentence, sides)), () if is_plain else (_SHARED,))
    return None


def _clauses(claim: _Claim) -> Split | None:
    """As in "Ann sang and Bob danced", and "Ann sang and then danced"."""
    syntax = claim.syntax
    members = _members(syntax, claim.root)
    opening = set(range(min(syntax.subtree(claim.subject))))
    if not members or (opening and not claim.is_asserted(claim.root)):
        return None
    parts, owner = [claim.sentence(members[0][1])], claim.root
    doubts: tuple[Doubt, ...] = ()
    if opening.intersection(syntax.dependents(claim.root, "ccomp")):  # "A sang, B danced and ..."
        parts = [claim.sentence(opening), claim.sentence(members[0][1] - opening)]
        opening = set()
    for (before, earlier), (verb, tokens) in pairwise(members):
        owner = owner if own_subject(syntax, verb) is None else verb
        shared = set() if owner == verb else _shared(claim, owner, verb)
        if shared is None or not syntax.is_verb(verb) or _is_elliptic(syntax, verb):
            return None
        is_bare = not words_of(claim.marked, (token for token in earlier if token > before))
        if is_bare and shared and syntax.dependents(verb, "dobj", "prep", "agent", "ccomp"):
            return None  # "bought and sold cars"
        parts.append(claim.sentence(opening, ",", shared, tokens))
        for noun in shared.intersection(syntax.children[owner]):
            doubts = doubts or claim.doubts(noun)
    is_plain = not opening and not any(
        syntax.dependents(verb, "advcl", "ccomp", "parataxis")
        or any(syntax.form(phrase - 1) == "," for phrase in syntax.dependents(verb, "prep"))
        or (syntax.tags[verb] == "VB" and not syntax.dependents(verb, "aux"))
        for verb, _ in members
    )
    return Split(tuple(parts), doubts if is_plain else (_SHARED,))


def _shared(claim: _Claim, owner: int, verb: int) -> set[int] | None:
    """The subject, and any auxiliaries, that a verb takes from the clause before it."""
    syntax = claim.syntax
    subject = own_subject(syntax, owner)
    if subject is None or not claim.is_particular(subject):
        return None
    if any(syntax.tags[word] in FINITE for word in (verb, *syntax.dependents(verb, *AUXILIARIES))):
        return syntax.subtree(subject)
    auxiliaries = syntax.dependents(owner, *AUXILIARIES)
    if not claim.is_asserted(owner) or syntax.tags[verb] != syntax.tags[owner]:
        return None
    return syntax.subtree(subject, *auxiliaries)


def _is_elliptic(syntax: Syntax, verb: int) -> bool:
    """As in "and Bob did too"."""
    is_auxiliary = syntax.lemmas[verb] in ("do", "be", "have") or syntax.tags[verb] == "MD"
    return is_auxiliary and not syntax.dependents(verb, *_COMPLEMENTS, "prep", "xcomp")


def _aside(claim: _Claim) -> Split | None:
    """As in "Ann, who sings, left", and "Ann, a singer, left"."""
    syntax, subject = claim.syntax, claim.subject
    for aside in syntax.dependents(subject, "relcl", "appos"):
        tokens = syntax.subtree(aside)
        commas = {min(tokens) - 1, max(tokens) + (syntax.forms[max(tokens)] != ",")}
        named = {token for token in syntax.subtree(subject) if token < min(tokens)}
        if {syntax.form(comma) for comma in commas} != {","} or not claim.is_particular(subject):
            continue
        rest = claim.sentence(set(range(len(syntax))) - tokens - commas)
        first = min(tokens)
        if syntax.forms[first] in ("who", "which") and own_subject(syntax, aside) == first:
            return Split((rest, claim.sentence(named, tokens - {first})), claim.doubts(subject))
        if syntax.forms[first] in ("a", "an", "the") and syntax.deps[aside] == "appos":
            copula = "are" if syntax.tags[aside] == "NNS" else "is"
            return Split((rest, claim.sentence(named, copula, tokens)), (_TIMELESS,))
    return None


def _list(claim: _Claim) -> Split | None:
    """As in "Ann is tall and thin", and "Ann went to Rome and Paris"."""
    syntax = claim.syntax
    if not claim.is_particular(claim.subject) or not claim.is_asserted(claim.root):
        return None
    prepositions = [
        p for p in syntax.dependents(claim.root, "prep") if syntax.forms[p] != "between"
    ]
    heads = [t for p in (claim.root, *prepositions) for t in syntax.dependents(p, *_LISTED)]
    for head in heads:
        if members := _members(syntax, head):
            frame = set(range(len(syntax))) - syntax.subtree(head)
            parts = tuple(claim.sentence(frame | tokens) for _, tokens in members)
            is_plain = all(
                tokens == {head} and syntax.tags[head] == "JJ" for head, tokens in members
            )
            doubts = claim.doubts(claim.subject) if is_plain else (_TOGETHER,)
            return Split(parts, doubts, is_list=True)
    return None


_JOINTS: tuple[Callable[[_Claim], Split | None], ...] = (_pause, _clauses, _aside, _list)
