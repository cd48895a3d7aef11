"""Tells a statement from a command, a question and the kinds of fragment."""

from __future__ import annotations

from enum import Enum

from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.parsing.clauses import finite_word, mood_of, roots
from nnl_allennlp.language.parsing.syntax import FINITE, SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence

_OPENS_A_CLAUSE = ("if", "unless", "when", "whenever", "while", "until", "once", "provided")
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
    if tag in ("VBZ", "MD"):
        return Form.VERB_PHRASE
    if syntax.forms[first] in _OPENS_A_CLAUSE or (tag in ("IN", "TO") and _heads(syntax, first)):
        return Form.CIRCUMSTANCE
    if tag in ("VBN", "VBD", "JJ") and not is_modifier:
        return Form.DESCRIPTION
    return Form.STATEMENT if _has_a_misread_verb(syntax) else Form.NOUN_PHRASE


def is_statement(marked: MarkedSentence) -> bool:
    """Whether it has a subject and a finite verb of its own, as "Rugs are covered" has."""
    return form_of(marked) is Form.STATEMENT


def _heads_a_statement(syntax: Syntax, root: int) -> bool:
    has_subject = bool(syntax.dependents(root, "expl", *SUBJECTS))
    is_subordinate = syntax.forms[0] in _OPENS_A_CLAUSE and syntax.heads[0] == root
    return has_subject and finite_word(syntax, root) is not None and not is_subordinate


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
