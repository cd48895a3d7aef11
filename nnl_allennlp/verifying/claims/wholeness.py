"""Tells a sentence from a fragment, with allowance for the parser's usual slips.

A sentence that is taken for a fragment would be joined to a heading or a question, and garbled.
"""

from __future__ import annotations

import re

from nnl_allennlp.language.discourse.forms import Form, form_of, hides_its_verb, may_be_its_verb
from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.syntax import FINITE, Syntax, syntax_of

_LONGEST_PHRASE = 12  # words, if it ends in a full stop
_LONGEST_DEFINITE_PHRASE = 8
_SHORTEST_MISREAD = 5
_AFTER_A_COMMAND = ("DT", "PRP$", "PRP", "RB", "RP", "``")
_LINKS = ("prep", "acl", "relcl", "appos", "advcl", "npadvmod", "dobj")
_CLOCK_TIME = re.compile(r"(?:\w+ )?[\d:.]+ am\W*", re.IGNORECASE)  # "am" is no verb here
_SUBORDINATING = ("WDT", "WP", "WRB", "WP$")


def is_whole(text: str, marker: SentenceMarker) -> bool:
    """Whether it is a statement or a command."""
    [marked] = marker.mark([text])
    syntax, form, length = syntax_of(marked.sentence), form_of(marked), len(text.split())
    if length == 1 or _CLOCK_TIME.fullmatch(text) or form in (Form.QUESTION, Form.VERB_PHRASE):
        return False
    if syntax.forms[0] == "because" and "," not in text:
        return False
    if form in (Form.STATEMENT, Form.COMMAND):
        return text.endswith(".") or not _ends_in_a_rate(syntax)
    if hides_its_verb(syntax):
        return True
    starts = [0, *(token + 1 for token in range(len(syntax) - 2) if syntax.forms[token] == ",")]
    if form is Form.CIRCUMSTANCE or syntax.tags[0] == "RB":
        starts = starts[1:]
    elif form is Form.DESCRIPTION and syntax.tags[0] != "JJ":
        return False
    else:
        starts = starts[:1]
    longest = _LONGEST_DEFINITE_PHRASE if syntax.forms[0] == "the" else _LONGEST_PHRASE
    is_long = length > longest and text.endswith(".")
    if is_long or (length >= _SHORTEST_MISREAD and text.endswith(".") and _may_command(syntax)):
        return True
    return any(_commands(syntax, start) or _states(syntax, start) for start in starts)


def is_bare(fragment: str, marker: SentenceMarker) -> bool:
    """Whether it only names something, as "An hour" and "At the front door" do.

    "Free parking on Sundays" and "Closed today" say something that a source may bear out.
    """
    [marked] = marker.mark([fragment])
    syntax = syntax_of(marked.sentence)
    if form_of(marked) in (Form.DESCRIPTION, Form.VERB_PHRASE) and " " in fragment:
        return False
    if fragment.endswith(".") and _may_state(syntax):
        return False
    return not any(
        syntax.deps[token] in _LINKS
        and syntax.forms[token] not in ("of", "per", "a")
        or syntax.forms[token] == ":"
        for token in range(1, len(syntax))
    )


def _may_state(syntax: Syntax) -> bool:
    """As "Dogs bark." and "The firm exports rice." do, which the tagger takes for nouns alone.

    A last word in -s is likelier to be a plural, as in "Gift cards."
    """
    last = len(syntax) - 2
    return any(
        may_be_its_verb(syntax, token) and (token < last or not syntax.forms[token].endswith("s"))
        for token in range(1, last + 1)
    )


def _ends_in_a_rate(syntax: Syntax) -> bool:
    """As "200 emails per day" does, whose last noun the tagger takes for its verb."""
    return syntax.deps[-1] == "ROOT" and syntax.form(len(syntax) - 2) in ("per", "a", "an")


def _may_command(syntax: Syntax) -> bool:
    """As in "Heat oil in a pan.", which the tagger takes for a kind of oil."""
    first, second = syntax.forms[0], syntax.words[1]
    is_listed = second in (",", "and", "or", "of") or second[0].isupper()
    is_inflected = first.endswith(("s", "ed", "ing"))
    return (
        syntax.tags[0].startswith("N")
        and not is_listed
        and not is_inflected
        and bool(look_up(first, "v"))
    )


def _commands(syntax: Syntax, start: int) -> bool:
    verb = start + (syntax.tags[start] == "RB")
    form = syntax.form(verb)
    if verb + 2 >= len(syntax) or form.endswith(("s", "ed", "ing")) or not look_up(form, "v"):
        return False
    is_only_a_verb = not look_up(form, "n") and not look_up(form, "a")
    return is_only_a_verb or syntax.tags[verb] == "VB" or syntax.tags[verb + 1] in _AFTER_A_COMMAND


def _states(syntax: Syntax, start: int) -> bool:
    """Whether a finite verb follows a noun, before any word that opens another clause."""
    for token in range(start + 1, len(syntax) - 2):
        if syntax.tags[token] in _SUBORDINATING or syntax.deps[token] == "mark":
            return False
        if syntax.tags[token] in FINITE and syntax.deps[token] not in ("relcl", "acl", "amod"):
            return syntax.tags[token - 1].startswith(("NN", "PRP", "RB"))
    return False
