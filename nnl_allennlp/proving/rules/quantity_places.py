"""A quantity in its sentence, and questions about the clause around it."""

from __future__ import annotations

from typing import NamedTuple

from nnl_allennlp.language.knowledge.quantities import (
    LEMMAS,
    Quantity,
)
from nnl_allennlp.language.parsing.clauses import ancestors, tense_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.projectivity import Signature, compose


class Placed(NamedTuple):
    """A quantity in its sentence."""

    marked: MarkedSentence
    quantity: Quantity

    @property
    def syntax(self) -> Syntax:
        return syntax_of(self.marked.sentence)

    @property
    def words(self) -> list[str]:
        return list(self.marked.words[self.quantity.start : self.quantity.end])

    @property
    def top(self) -> int:
        """Its token that counts a noun, or else the one that lies highest in the parse."""
        tops = self.syntax.tops(self.quantity.start, self.quantity.end)
        tops = [token for token in tops if self.syntax.deps[token] == "nummod"] or tops
        return min(reversed(tops), key=lambda token: len(list(ancestors(self.syntax, token))))

    @property
    def signature(self) -> Signature:
        """The projectivity of its place, apart from what the quantity itself does."""
        own = range(self.quantity.start, self.quantity.end)
        scopes = self.marked.scopes_over(own[-1])
        return compose(s.signature for s in scopes if not (s.trigger and s.trigger[-1] in own))

    @property
    def path(self) -> list[int]:
        """The tokens from its top up to its verb, or to the root if there is none."""
        tokens = list(ancestors(self.syntax, self.top))
        verbs = [
            place for place, token in enumerate(tokens) if self.syntax.is_verb(token) and place
        ]
        return tokens[: verbs[0] + 1] if verbs else tokens

    @property
    def is_in_subject(self) -> bool:
        return any(self.syntax.deps[token] in SUBJECTS for token in self.path[:-1])

    def is_under(self, kind: str) -> bool:
        """Whether a modal or a verb of this kind in `quantity_contexts.tsv` governs it."""
        syntax = self.syntax
        return not self.is_in_subject and any(
            syntax.lemmas[word] in LEMMAS[kind]
            for token in ancestors(syntax, self.top)
            for word in (token, *syntax.dependents(token, "aux"))
            if word < self.quantity.start
        )


def is_general(syntax: Syntax, verb: int) -> bool:
    """Whether a clause may state a rule or a habit, and does not tell of one occasion."""
    is_told = tense_of(syntax, verb) == "past" or syntax.tags[verb] == "VBG"
    return not (syntax.is_verb(verb) and is_told) or syntax.forms[verb] == "aged"


def predicate_of(syntax: Syntax, verb: int) -> set[str]:
    """The lemmas of a verb and of what completes it, as in "ships free" and "is free to cancel"."""
    verbs = [verb]
    while syntax.deps[verbs[-1]] in ("xcomp", "acomp") and len(verbs) < 4:
        verbs.append(syntax.heads[verbs[-1]])
    words = verbs + [
        w for v in verbs for w in syntax.dependents(v, "acomp", "attr", "oprd", "advmod")
    ]
    return {syntax.lemmas[word] for word in words}
