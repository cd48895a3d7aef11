"""Recognises a clause that is only polite, or only presents what follows."""

from __future__ import annotations

import re
from collections.abc import Set

from nnl_allennlp.language.knowledge.sorts import sort_of
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.syntax import FINITE, Syntax, syntax_of
from nnl_allennlp.language.text.stems import stem
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.verifying.claims.vocabulary import (
    content_words,
    has_a,
    is_a,
    is_conversational,
    words_in,
)

_PHRASES = re.compile(
    rf"\b(?:{'|'.join(row['pattern'] for row in read_table('polite_phrases'))})\b", re.IGNORECASE
)
_CONDITION = re.compile(r"\b(?:if|whether|should you|whenever|in case)\b[^,]*", re.IGNORECASE)
_NAME_AFTER_GREETING = re.compile(r"((?:[\w']+ ){0,2}?[\w']+),? (?:[A-Z][\w.'-]* ?){1,4}\W*")
_PRESENTS = re.compile(r"(?:here|below|the following|what follows)(?:'s| is| are)\b", re.IGNORECASE)
_SIGN_OFF = re.compile(r"(?i)(?:\w+ ){0,2}(?:regards|sincerely|wishes|best|cheers|thanks|you),")
_INSTRUCTING = ("you can", "you may", "you will", "you need", "you must", "you should")
_REMARKS = ("question", "point", "reply", "answer", "response", "summary", "overview", "recap")
_SIGNATURE = re.compile(
    r"(?:(?:[A-Z][^\s\d]*(?!\S)|of|and|at|from|the|team|support|[&|—–-]) ?){1,8}"
)
_PERSONS = ("i", "me", "my", "you", "your", "we", "us", "this", "that", "here", "below")


def is_pleasantry(clause: str, known: Set[str], marker: SentenceMarker) -> bool:
    """`known` has the stems of the question and of the answer so far, which a wish may repeat.

    "Enjoy your trip!" is one, and "Enjoy your free breakfast!" is not.
    """
    plain = _PHRASES.sub("thanks", clause)
    if is_greeting(plain) or (_is_plain(plain) and _is_about_the_talk(plain)):
        return True
    if _is_addressed(plain) and has_a(plain, "discourse", "knowing", "courtesy"):
        main_clause = _CONDITION.sub("", plain)
        plain = main_clause if content_words(main_clause) else plain
    if _is_plain(plain):
        return _is_about_the_talk(plain)
    if has_a(plain, "discourse", "courtesy", "feeling") and _is_empty(plain, marker):
        return _is_about_the_talk(plain)
    opening = content_words(plain)[:2]
    is_wish = any(is_a(word, "wish") for word in opening) and _opens_a_wish(plain)
    return is_wish and _adds_nothing(plain, known, marker)


def _is_plain(clause: str) -> bool:
    return all(map(is_conversational, words_in(clause)))


def _is_empty(clause: str, marker: SentenceMarker) -> bool:
    syntax = syntax_of(marker.mark([clause])[0].sentence)
    return not any(_tells(syntax, token) for token in range(len(syntax)))


def _tells(syntax: Syntax, token: int) -> bool:
    """Whether a word speaks of the world, and not of a feeling or of the conversation.

    "Thoughtful" in "a thoughtful question" does not, though "free" in "free advice" does.
    """
    form, tag, head = syntax.forms[token], syntax.tags[token], syntax.heads[token]
    if not form.isalnum() or is_conversational(form) or form in ("while", "to", "'s"):
        return False
    if syntax.deps[token] == "amod":
        return syntax.lemmas[head] not in _REMARKS
    if syntax.deps[token] == "advmod":
        return not (
            form.endswith("ly") and has_a(syntax.forms[head], "courtesy", "feeling", "wish")
        )
    return tag not in ("NN", "NNS") or sort_of(syntax.lemmas[token], "n") != "feeling"


def _is_addressed(text: str) -> bool:
    return not {"you", "your", "me", "i", "us", "there"}.isdisjoint(words_in(text))


def presents(sentence: str) -> bool:
    """As "Here is a summary of the lease" does."""
    return bool(_PRESENTS.match(sentence))


def signs_off(sentence: str) -> bool:
    """As "Kind regards," does, with or without the name that follows."""
    return bool(_SIGN_OFF.match(sentence)) and (sentence.endswith(",") or is_greeting(sentence))


def is_signature(line: str) -> bool:
    """Whether it could be a name or a job's title: "Alex", "The Brightloom team"."""
    return bool(_SIGNATURE.fullmatch(line))


def is_bare_title(heading: str) -> bool:
    """Whether it names a part of any answer: "Key points" and "Step 2" do, "Check-in" does not."""
    has_cue = has_a(
        heading, "title", "connective", "frame", "source", "information", "saying", "knowing"
    )
    are_plain = all(word.isdigit() or is_conversational(word) for word in words_in(heading))
    return are_plain and (has_cue or presents(heading) or not content_words(heading))


def is_greeting(clause: str) -> bool:
    """With a name, as in "Hello Maria," and "Best regards, Tom"."""
    match = _NAME_AFTER_GREETING.fullmatch(clause)
    words = words_in(match[1]) if match else []
    return any(is_a(word, "greeting") for word in words) and all(map(is_conversational, words))


def _is_about_the_talk(clause: str) -> bool:
    """Its words may all be conversational, and "Help is available" still be a claim."""
    words = words_in(clause)
    if not {"we", "our", "they"}.isdisjoint(words) or " ".join(words[:2]) in _INSTRUCTING:
        return has_a(clause, "wish") or not {"question", "questions"}.isdisjoint(words)
    is_personal = not set(_PERSONS).isdisjoint(words) and not has_a(clause, "holding")
    has_verb = not {"is", "are", "was", "were", "has"}.isdisjoint(words)
    is_polite = (has_a(clause, "courtesy") or words[:2] == ["what", "a"]) and not has_verb
    has_cue = has_a(clause, "discourse", "courtesy", "feeling", "knowing", "wish")
    return is_polite or (is_personal and has_cue)


def _opens_a_wish(clause: str) -> bool:
    """The speaker is the one who hopes or thanks, and "Guests enjoy the pool" is no wish."""
    first = words_in(clause)[0]
    return first in ("i", "we", "please") or is_a(first, "wish", "courtesy")


def _adds_nothing(clause: str, known: Set[str], marker: SentenceMarker) -> bool:
    """Whether it has no new number, name, quality or statement, and at most one new thing."""
    syntax = syntax_of(marker.mark([clause])[0].sentence)
    is_hoped = has_a(clause, "wish") and any(form.startswith("hope") for form in syntax.forms)
    new = [
        t for t, form in enumerate(syntax.forms) if _tells(syntax, t) and stem(form) not in known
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
