"""What a verb or an adjective implies about the clause that it takes."""

from __future__ import annotations

from typing import NamedTuple

from nnl_allennlp.language.parsing.clauses import marks_of, own_subject
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.relations import Relation

_TRUTH = {"true": True, "false": False, "": None}
_RELATIONS = {
    (True, False): Relation.EQUIVALENCE,
    (False, True): Relation.NEGATION,
    (True, None): Relation.FORWARD_ENTAILMENT,
    (False, None): Relation.ALTERNATION,
    (None, False): Relation.REVERSE_ENTAILMENT,
    (None, True): Relation.COVER,
}


class Implication(NamedTuple):
    """The truth of the clause when the verb is asserted, and when it is negated. None is open."""

    asserted: bool | None
    negated: bool | None

    @property
    def is_factive(self) -> bool:
        return bool(self.asserted and self.negated)

    @property
    def relation(self) -> Relation:
        """Of "managed to leave" to "left". No relation can say that a factive survives negation."""
        return _RELATIONS.get(self, Relation.INDEPENDENCE)


_IMPLICATIONS = {
    (word, row["complement"]): Implication(_TRUTH[row["asserted"]], _TRUTH[row["negated"]])
    for row in read_table("clause_verbs")
    for word in row["words"].split("|")
}


def complement_kind(syntax: Syntax, clause: int) -> str:
    """How a clause is embedded, as the `complement` column names it. Empty for "whether"."""
    governor = syntax.heads[clause]
    if syntax.deps[clause] not in ("ccomp", "xcomp") or clause < governor:
        return ""
    start = min(syntax.subtree(clause))
    asks = syntax.tags[start].startswith("W") and syntax.forms[start] != "that"
    if asks or any(syntax.forms[mark] != "that" for mark in marks_of(syntax, clause)):
        return ""
    helpers = syntax.dependents(clause, "aux", "auxpass")
    has_subject = own_subject(syntax, clause) is not None or syntax.dependents(clause, "expl")
    if any(syntax.tags[helper] == "TO" for helper in helpers):
        return "object to" if has_subject or syntax.dependents(governor, "dobj") else "to"
    if not helpers and syntax.tags[clause] == "VBG":
        return "object" if has_subject else "ing"
    if not has_subject:
        return ""
    is_bare = not helpers and syntax.tags[clause] == "VB" and not marks_of(syntax, clause)
    return "object" if is_bare else "that"


def governor_of(syntax: Syntax, clause: int) -> int:
    """The word that takes a clause. In "it is odd that" the parser hangs the clause on "is"."""
    head = syntax.heads[clause]
    adjectives = syntax.dependents(head, "acomp") if syntax.lemmas[head] == "be" else []
    return adjectives[-1] if adjectives else head


def implication_of(syntax: Syntax, clause: int) -> Implication | None:
    """None if the table does not list the word above the clause, with this kind of clause."""
    kind, governor = complement_kind(syntax, clause), governor_of(syntax, clause)
    spellings = [syntax.forms[governor], syntax.lemmas[governor]]
    for particle in syntax.dependents(governor, "prt"):
        spellings.insert(0, f"{syntax.lemmas[governor]} {syntax.forms[particle]}")
    return next(
        (_IMPLICATIONS[word, kind] for word in spellings if (word, kind) in _IMPLICATIONS), None
    )


def takes_a_clause(lemma: str, kind: str = "that") -> bool:
    return (lemma, kind) in _IMPLICATIONS
