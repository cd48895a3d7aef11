"""What the tables grant of a verb in a sentence, together with its particle."""

from __future__ import annotations

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.grants import Grant, Use, grant
from nnl_allennlp.language.knowledge.wordnet import is_phrasal_idiom
from nnl_allennlp.language.parsing.syntax import Syntax

_REMOVING = frozenset({"away", "off", "out", "back", "aside"})


def verb_grant(syntax: Syntax, verb: int, use: Use) -> Grant:
    """A phrasal verb is looked up whole: what "head" grants, "head off" does not."""
    lemma = syntax.lemmas[verb]
    particles = [
        syntax.forms[word]
        for word in syntax.children[verb]
        if syntax.deps[word] == "prt"
        or (syntax.deps[word] == "advmod" and syntax.forms[word] in _REMOVING)
    ]
    whole = " ".join([lemma, *particles[:1]])
    found = grant(use, whole)
    is_of_a_kind = use in (Use.BARE_OBJECT, Use.ABSTRACT_OBJECT)
    may_block = is_of_a_kind and not _REMOVING.isdisjoint(particles)
    if not found and particles and not may_block and not is_phrasal_idiom(lemma, particles[0]):
        found = grant(use, lemma)
    return found or DoubtKind.UNLISTED_LINK(
        f"It is not known whether “{whole}” also holds with a wider or a narrower phrase."
    )
