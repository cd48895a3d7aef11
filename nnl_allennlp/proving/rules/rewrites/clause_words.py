"""Cutting clauses out of a parse, and putting them in another form."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from nnl_allennlp.language.knowledge.grants import Use, is_granted
from nnl_allennlp.language.knowledge.wordnet import is_name
from nnl_allennlp.language.parsing.clauses import (
    ancestors,
    conjuncts,
    coordinators,
    determiners_of,
    finite_word,
    marks_of,
    mood_of,
    own_subject,
    roots,
    tense_of,
)
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.proving.aligning.units import Side

Words = list[int | str]


def phrase(syntax: Syntax, head: int, without: Iterable[int] = ()) -> Words:
    """The tokens under a head, less those under some others, and less punctuation at the edges."""
    return trimmed(syntax, sorted(syntax.subtree(head) - syntax.subtree(*without)))


def trimmed(syntax: Syntax, tokens: Sequence[int]) -> Words:
    words = [index for index, token in enumerate(tokens) if syntax.is_word(token)]
    if not words:
        return []
    end = words[-1] + 1
    closes = "(" in (syntax.forms[t] for t in tokens[words[0] : end]) and tokens[end : end + 1]
    return list(tokens[words[0] : end + bool(closes and syntax.forms[tokens[end]] == ")")])


@lru_cache(maxsize=8)  # each rewrite asks, of both sides in turn
def main_verb(side: Side) -> int | None:
    """The verb of a text that is one statement."""
    syntax, found = side.syntax, roots(side.syntax)
    is_statement = len(found) == 1 and syntax.is_verb(found[0]) and mood_of(syntax) == "statement"
    return found[0] if is_statement else None


def is_particular(syntax: Syntax, noun: int) -> bool:
    """Whether a noun phrase names given things, so that no operator changes what it refers to."""
    determiners = determiners_of(syntax, noun)
    if syntax.dependents(noun, "conj"):
        return False
    if determiners:
        possessors = syntax.dependents(noun, "poss")
        return determiners <= word_class("definite article") and all(
            is_particular(syntax, p) for p in possessors
        )
    return syntax.tags[noun] in ("PRP", "PRP$") or is_name(syntax, noun)


def is_asserted(side: Side, verb: int) -> bool:
    """Whether the text says outright that a clause holds, along with any negation of its own."""
    syntax = side.syntax
    for token in ancestors(syntax, verb):
        marks = {syntax.forms[mark] for mark in marks_of(syntax, token)}
        if any(
            syntax.form(min(syntax.subtree(t)) - 1) in ("or", "nor")
            for t in conjuncts(syntax, token)
        ):
            return False
        if syntax.deps[token] == "advcl":
            if not marks & word_class("asserting conjunction"):
                return False
        elif (
            syntax.deps[token] not in ("ROOT", "conj")
            or marks
            or "or" in coordinators(syntax, token)
        ):
            return False
    own = syntax.subtree(verb)
    outer = (s for s in side.marked.scopes_over(verb) if s.trigger and s.trigger[0] not in own)
    return mood_of(syntax) == "statement" and all(s.signature.polarity == "up" for s in outer)


def is_hedged(side: Side, verb: int) -> bool:
    """Whether anything but a plain negation stands between a clause's verb and its being so."""
    syntax = side.syntax
    subject = own_subject(syntax, verb)
    for word in syntax.dependents(verb, "advmod", "advcl", "prep", "npadvmod", "parataxis", "neg"):
        form = syntax.forms[word]
        is_plain = form == "not" or is_granted(Use.ADVERB, form)
        is_setting = (
            syntax.deps[word] == "prep" and form in word_class("plain preposition") and word > verb
        )
        if not (is_plain or is_setting):
            return True
    return tense_of(syntax, verb) == "modal" or (
        subject is not None and not _is_upward(side, subject, verb)
    )


def _is_upward(side: Side, subject: int, verb: int) -> bool:
    own = side.syntax.subtree(subject)
    scopes = [s for s in side.marked.scopes_over(verb) if s.trigger and s.trigger[0] in own]
    is_negated = bool(side.syntax.dependents(verb, "neg"))
    return all(scope.signature.polarity == "up" and not is_negated for scope in scopes)


def toggled(side: Side, verb: int, words: Words) -> Words | None:
    """The words of a plain clause with "not" added or removed. None if that could change more."""
    syntax, finite = side.syntax, finite_word(side.syntax, verb)
    later = [t for t in words if isinstance(t, int) and finite is not None and t > finite]
    if (
        finite not in words
        or syntax.tags[finite] == "MD"
        and syntax.forms[finite] not in ("can", "will")  # type: ignore[index]
        or any(t in words for t in syntax.dependents(verb, "conj", "advcl"))
        or any(
            t < verb and t in words
            for t in syntax.dependents(verb, "advmod")
            if t not in marks_of(syntax, verb) and syntax.forms[t] != "then"
        )
        or any(
            syntax.forms[t] in word_class("existential") or syntax.forms[t][:3] == "any"
            for t in later
        )
    ):
        return None
    assert finite is not None
    place = words.index(finite)
    if negations := syntax.dependents(verb, "neg"):
        if [syntax.forms[t] for t in negations] != ["not"]:
            return None
        return [syntax.forms[t] if t == finite else t for t in words if t not in negations]
    if finite != verb or syntax.lemmas[verb] == "be":
        return [*words[: place + 1], "not", *words[place + 1 :]]
    helper = {"VBZ": "does", "VBP": "do"}.get(syntax.tags[verb], "did")
    return [*words[:place], helper, "not", syntax.lemmas[verb], *words[place + 1 :]]


def inflected(lemma: str, tense: str, is_plural: bool, other: Side) -> Words:
    """A verb in a tense: as the other sentence has it, if it does, or else with "do"."""
    theirs = other.syntax
    for token, found in enumerate(theirs.lemmas):
        if (
            found == lemma
            and finite_word(theirs, token) == token
            and tense_of(theirs, token) == tense
        ):
            return [theirs.forms[token]]
    if lemma == "be":
        return [(("is", "are"), ("was", "were"))[tense == "past"][is_plural]]
    return ["did" if tense == "past" else "do" if is_plural else "does", lemma]


def is_plural(syntax: Syntax, noun: int) -> bool:
    return syntax.tags[noun] in ("NNS", "NNPS") or bool(syntax.dependents(noun, "conj"))
