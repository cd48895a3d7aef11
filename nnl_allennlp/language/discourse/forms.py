"""Tells a statement from a command, a question and the kinds of fragment."""

from __future__ import annotations

from enum import Enum

from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.parsing.clauses import finite_word, mood_of, roots
from nnl_allennlp.language.parsing.syntax import FINITE, SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.language.text.sentence import MarkedSentence

_OPENS_A_CLAUSE = ("if", "unless", "when", "whenever", "while", "until", "once", "provided")
_OPENS_AN_OBJECT = ("CD", "DT", "$", "PRP$")
_SHORTEST_MISREAD = 4  # words of a statement whose verb the tagger may take for a noun


class Form(Enum):
    STATEMENT = "Rugs are covered."
    QUESTION = "Are rugs covered?"
    COMMAND = "Keep the receipt."
    VERB_PHRASE = "Comes with a case."
    DESCRIPTION = "Covered for 5 years."
    CIRCUMSTANCE = "If you cancel early"  # or "For members"
    NOUN_PHRASE = "Gift cards"


def form_of(marked: MarkedSentence) -> Form:
    """A text that is nothing else counts as a noun phrase."""
    syntax = syntax_of(marked.sentence)
    if syntax.forms[-1] == "?":
        return Form.QUESTION
    if any(_heads_a_statement(syntax, root) for root in roots(syntax)):
        return Form.STATEMENT
    if len(syntax) == 1 and syntax.tags[0] == "VBZ":  # "Spades", since no verb stands alone
        return Form.NOUN_PHRASE
    first = next((t for t in range(len(syntax)) if syntax.tags[t] not in ("RB", "UH", ",")), 0)
    tag, is_modifier = syntax.tags[first], syntax.deps[first] in ("amod", "compound", "nmod")
    if tag == "VB" and syntax.deps[first + 1 :][:1] == ("prep",) and _is_adjective(syntax, first):
        return Form.DESCRIPTION
    if mood_of(syntax) == "command" or (tag in ("VB", "VBP") and not is_modifier):
        return Form.COMMAND
    if tag in ("VBZ", "MD") or (tag.startswith("NN") and _is_only_a_verb(syntax, first)):
        return Form.VERB_PHRASE
    if syntax.forms[first] in _OPENS_A_CLAUSE or (tag in ("IN", "TO") and _heads(syntax, first)):
        return Form.CIRCUMSTANCE
    if tag in ("VBN", "VBD", "JJ") and not is_modifier:
        return Form.DESCRIPTION
    is_misread = _has_a_misread_verb(syntax) or (syntax.forms[-1] == "." and hides_its_verb(syntax))
    return Form.STATEMENT if is_misread else Form.NOUN_PHRASE


def hides_its_verb(syntax: Syntax) -> bool:
    """Whether a noun is followed by "is", or by a verb that agrees with it and has an object.

    The tagger reads "Loans last 21 days" as it does "The last 21 days".
    """
    for token in range(1, len(syntax) - 1):
        before = syntax.tags[token - 1]
        if before in ("WDT", "WP", "WRB", "WP$", "IN", "TO") or syntax.deps[token - 1] == "mark":
            return False
        is_helper = syntax.lemmas[token] in ("be", "have", "do") or syntax.tags[token] == "MD"
        if before.startswith("NN") and syntax.tags[token] in FINITE and is_helper:
            return syntax.deps[token] != "relcl"
        if syntax.tags[token + 1] in _OPENS_AN_OBJECT and may_be_its_verb(syntax, token):
            return syntax.words[token].islower()
    return False


def may_be_its_verb(syntax: Syntax, token: int) -> bool:
    """Whether a word can be a verb in the present tense that agrees with a noun just before it."""
    noun, form = syntax.forms[token - 1], syntax.forms[token]
    if not syntax.tags[token - 1].startswith("NN") or noun.endswith("s") == form.endswith("s"):
        return False
    verb = open_wordnet().morphy(form, "v")
    return verb is not None and (verb == form or form.endswith("s"))


def _heads_a_statement(syntax: Syntax, root: int) -> bool:
    has_subject = bool(syntax.dependents(root, "expl", *SUBJECTS))
    is_subordinate = syntax.forms[0] in _OPENS_A_CLAUSE and syntax.heads[0] == root
    return has_subject and finite_word(syntax, root) is not None and not is_subordinate


def _is_only_a_verb(syntax: Syntax, token: int) -> bool:
    """As "Weighs" is in "Weighs 5 kg", where the tagger sees a name."""
    form = syntax.forms[token]
    has_object = token + 1 < len(syntax) and syntax.tags[token + 1] in _OPENS_AN_OBJECT
    return has_object and form.endswith("s") and bool(look_up(form, "v")) and not look_up(form, "n")


def _heads(syntax: Syntax, preposition: int) -> bool:
    """Not so in "Up to 25 seats", where it only bounds a number."""
    return syntax.deps[preposition] not in ("quantmod", "advmod", "nmod")


def _is_adjective(syntax: Syntax, token: int) -> bool:
    """As "Open" is in "Open on Sundays", where the tagger sees a command."""
    return look_up(syntax.forms[token], "a") is not None


def _may_end_a_clause(syntax: Syntax, token: int) -> bool:
    """As "leaks" does in "The roof leaks."."""
    return syntax.forms[0] == "the" and syntax.tags[token - 1 :] == ("NN", "NNS", ".")


def _has_a_misread_verb(syntax: Syntax) -> bool:
    """As in "The cow chases the squirrel", where an article follows what may be a verb."""
    if len(syntax) < _SHORTEST_MISREAD or syntax.forms[-1] != ".":
        return False
    return any(
        syntax.tags[token] in ("NN", "NNS", *FINITE)
        and (syntax.tags[token + 1] == "DT" or _may_end_a_clause(syntax, token))
        and look_up(syntax.forms[token], "v") is not None
        for token in range(1, len(syntax) - 1)
    )
