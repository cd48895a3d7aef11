"""Recognises a clause that is only polite, or only presents what follows."""

from __future__ import annotations

import re
from collections.abc import Set

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.syntax import FINITE, syntax_of
from nnl_allennlp.language.text.stems import stem
from nnl_allennlp.verifying.claims.vocabulary import (
    content_words,
    has_a,
    is_a,
    is_conversational,
    words_in,
)

_IDIOMS = re.compile(
    r"\b(?:feel free|(?:do not|don't) hesitate|no (?:problem|worries|trouble)|not at all"
    r"|have a(?:n| very)? \w+ (?:\w+ of your )?\w+(?=\W*$)|(?:\d+|\w+)[- ]words?)\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if|whether|should you|whenever|in case)\b[^,]*", re.IGNORECASE)
_NAME_AFTER_GREETING = re.compile(r"((?:[\w']+ ){0,2}?[\w']+),? (?:[A-Z][\w.'-]* ?){1,4}\W*")
_PRESENTS = re.compile(r"(?:here|below|the following|what follows)(?:'s| is| are)\b", re.IGNORECASE)
_PERSONS = ("i", "me", "my", "you", "your", "we", "us", "this", "that", "here", "below")


def is_pleasantry(clause: str, known: Set[str], marker: SentenceMarker) -> bool:
    """`known` has the stems of the question and of the answer so far, which a wish may repeat.

    "Enjoy your trip!" is one, and "Enjoy your free breakfast!" is not.
    """
    plain = _IDIOMS.sub("thanks", clause)
    if is_greeting(plain):
        return True
    if _is_addressed(plain) and has_a(plain, "discourse", "knowing", "courtesy"):
        main_clause = _CONDITION.sub("", plain)
        plain = main_clause if content_words(main_clause) else plain
    if all(map(is_conversational, words_in(plain))):
        return _is_about_the_talk(plain)
    opening = content_words(plain)[:2]
    is_wish = any(is_a(word, "wish") for word in opening) and _opens_a_wish(plain)
    return is_wish and _adds_nothing(plain, known, marker)


def _is_addressed(text: str) -> bool:
    return not {"you", "your", "me", "i", "us", "there"}.isdisjoint(words_in(text))


def presents(sentence: str) -> bool:
    """As "Here is a summary of the lease" does."""
    return bool(_PRESENTS.match(sentence))


def is_bare_title(heading: str) -> bool:
    """Whether it names a part of any answer: "Key points", "Step 2"."""
    return all(word.isdigit() or is_conversational(word) for word in words_in(heading))


def is_greeting(clause: str) -> bool:
    """With a name, as in "Hello Maria," and "Best regards, Tom"."""
    match = _NAME_AFTER_GREETING.fullmatch(clause)
    words = words_in(match[1]) if match else []
    return any(is_a(word, "greeting") for word in words) and all(map(is_conversational, words))


def _is_about_the_talk(clause: str) -> bool:
    """Its words may all be conversational, and "Help is available" still be a claim."""
    words = words_in(clause)
    if not {"we", "our", "they"}.isdisjoint(words) or words[:2] in (["you", "can"], ["you", "may"]):
        return has_a(clause, "wish") or not {"question", "questions"}.isdisjoint(words)
    is_personal = not set(_PERSONS).isdisjoint(words) and not has_a(clause, "holding")
    has_verb = not {"is", "are", "was", "were", "has"}.isdisjoint(words)
    is_polite = has_a(clause, "courtesy") and not has_verb
    return is_polite or (is_personal and has_a(clause, "discourse", "courtesy", "knowing", "wish"))


def _opens_a_wish(clause: str) -> bool:
    """The speaker is the one who hopes or thanks, and "Guests enjoy the pool" is no wish."""
    first = words_in(clause)[0]
    return first in ("i", "we", "please") or is_a(first, "wish", "courtesy")


def _adds_nothing(clause: str, known: Set[str], marker: SentenceMarker) -> bool:
    """Whether it has no new number, name, quality or statement, and at most one new thing."""
    syntax = syntax_of(marker.mark([clause])[0].sentence)
    is_hoped = has_a(clause, "wish") and any(form.startswith("hope") for form in syntax.forms)
    new = [
        token
        for token, form in enumerate(syntax.forms)
        if form.isalnum() and not is_conversational(form) and stem(form) not in known
    ]
    states = any(
        syntax.tags[token] in FINITE and not is_conversational(syntax.forms[verb])
        for token in range(1, len(syntax))
        for verb in [syntax.heads[token] if syntax.deps[token].startswith("aux") else token]
    ) or any(
        syntax.deps[token].startswith("nsubj") and syntax.tags[token].startswith("NN")
        for token in range(1, len(syntax))
    )
    is_particular = any(syntax.tags[token].startswith(("CD", "JJ", "NNP")) for token in new)
    is_offer = has_a(clause, "negator") or "to" in syntax.forms[:4] and bool(new) and not is_hoped
    things = sum(syntax.tags[token].startswith("NN") for token in new)
    has_figure = any(map(str.isdigit, clause))
    return not (is_particular or is_offer or has_figure or things > 1 or (states and not is_hoped))
