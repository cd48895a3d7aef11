"""The licences that carry an edit up to the root of its sentence, one for each link of the parse.

A link that nothing grants is a doubt.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from nnl_allennlp.language.knowledge.clause_verbs import governor_of, implication_of
from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.grants import Grant
from nnl_allennlp.language.parsing.clauses import ancestors, first_conjunct, marks_of
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.licences import LICENCES, Licence
from nnl_allennlp.proving.aligning.units import Role, Side
from nnl_allennlp.proving.rules.arguments import (
    Reference,
    definite_grant,
    object_grant,
    predicate_grant,
    preposition_grant,
    reference_of,
    subject_grant,
)
from nnl_allennlp.proving.rules.case import Phrase
from nnl_allennlp.proving.rules.descriptions import description_grant
from nnl_allennlp.proving.rules.neighbours import beside_a_noun, beside_a_verb

_ARGUMENTS: dict[str, Callable[[Side, int, Reference], Grant]] = {
    "nsubj": subject_grant,
    "nsubjpass": subject_grant,
    "dobj": object_grant,
    "dative": object_grant,
    "attr": predicate_grant,
    "pobj": preposition_grant,
}
_GRAMMAR = ("neg", "aux", "auxpass", "det", "predet", "preconj", "nummod", "quantmod", "cc", "mark")
_LAWS = {
    "conj": "coordination",
    "relcl": "restrictive clause",
    "acomp": "predicate",
    **dict.fromkeys(("prep", "agent", "advmod", "npadvmod"), "adverbial"),
    **dict.fromkeys(_GRAMMAR, "grammar word"),
}
_ADJUNCTS = ("amod", "compound", "nmod", "advcl", "acl", "appos")
# If you strike a match it lights, but not if you strike a wet one.
_FURTHER_CIRCUMSTANCE = DoubtKind.EXCEPTIONS(
    "A further circumstance may undo what usually follows."
)


def links_above(phrase: Phrase, is_dropped: bool) -> Iterator[Grant]:
    """From the edit up. The link of a dropped modifier to its head is the edit's own licence."""
    syntax = phrase.side.syntax
    for token in ancestors(syntax, phrase.head):
        is_gone = is_dropped and token == phrase.head
        if syntax.tags[token].startswith("NN"):
            yield from _noun_phrase(phrase, token, is_dropped)
        elif token != phrase.head and syntax.forms[token] in word_class("pronoun of a kind"):
            yield DoubtKind.GENERIC(f"“{syntax.words[token]}” may mean all who are so described.")
        elif token != phrase.head and phrase.units[0].role not in (Role.NEGATION, Role.DETERMINER):
            yield from beside_a_verb(phrase, token)
        if not (is_gone and syntax.deps[token] in _ADJUNCTS):
            yield _link(phrase, token, is_dropped)


def _noun_phrase(phrase: Phrase, noun: int, is_dropped: bool) -> Iterator[Grant]:
    if _reaches_over_its_verb(phrase, noun, is_dropped) or (is_dropped and noun == phrase.head):
        return
    yield from beside_a_noun(phrase, noun)
    if reference_of(phrase.side, noun) is Reference.DEFINITE:
        yield definite_grant(phrase.side, noun, phrase.head)


def _reaches_over_its_verb(phrase: Phrase, noun: int, is_dropped: bool) -> bool:
    """Whether the edit is of the phrase's quantifier, its figure or one of its conjuncts."""
    syntax, head, first = phrase.side.syntax, phrase.head, phrase.units[0]
    if first.role is Role.DETERMINER or first.quantity:
        return noun in (head, syntax.heads[head])
    is_a_member = first_conjunct(syntax, head) == first_conjunct(syntax, noun)
    return is_dropped and is_a_member and _drops_a_member(phrase)


def _drops_a_member(phrase: Phrase) -> bool:
    return any(phrase.side.syntax.deps[unit.start] == "cc" for unit in phrase.units)


def _link(phrase: Phrase, token: int, is_dropped: bool) -> Grant:
    side, syntax = phrase.side, phrase.side.syntax
    dep, head = syntax.deps[token], syntax.heads[token]
    if dep in _ARGUMENTS:
        return _argument(phrase, token, is_dropped)
    if dep == "ROOT":
        return LICENCES["main clause"] if syntax.is_verb(token) else _without_a_verb(side)
    if dep in _LAWS:
        return LICENCES[_LAWS[dep]]
    if dep == "amod":
        found = description_grant(syntax, token)
        is_counted = side.has_operator_at(token) or any(unit.quantity for unit in phrase.units)
        return LICENCES["description"] if is_counted or isinstance(found, Licence) else found
    if dep == "acl" and syntax.tags[token] in ("VBG", "VBN") and not marks_of(syntax, token):
        return LICENCES["restrictive clause"]
    if dep in ("ccomp", "xcomp", "advcl", "pcomp") and _is_under_an_operator(side, token):
        is_added = (
            is_dropped
            and token != phrase.head
            and dep == "advcl"
            and side.marked.signatures[token].polarity == "down"
        )
        return (
            _FURTHER_CIRCUMSTANCE
            if is_added and not _drops_a_member(phrase)
            else LICENCES["operator"]
        )
    if token == phrase.head and phrase.units[0].quantity:
        return LICENCES["quantified phrase"]
    return DoubtKind.UNLISTED_LINK(
        f"It is not known how the words under “{syntax.words[head]}” bear on the whole sentence."
    )


def _without_a_verb(side: Side) -> Grant:
    """A caption, or a misparse. Parsers most often miss the verb of "Late orders ship free"."""
    first = next((token for token, tag in enumerate(side.syntax.tags) if tag[:2] != "JJ"), 0)
    if side.syntax.tags[first] == "NNS" and "VBG" not in side.syntax.tags:
        return DoubtKind.GENERIC("The sentence may be about this whole kind, and no wider one.")
    return DoubtKind.PARSE("The sentence seems to have no main verb.")


def _argument(phrase: Phrase, noun: int, is_dropped: bool) -> Grant:
    side, syntax = phrase.side, phrase.side.syntax
    dep, head = syntax.deps[noun], syntax.heads[noun]
    scopes = side.marked.scopes_over(phrase.head)
    if any(head in scope.trigger and noun in scope.tokens for scope in scopes):
        return LICENCES["operator"]
    if any(not scope.trigger and noun in scope.tokens for scope in scopes) and dep != "pobj":
        return DoubtKind.EXCEPTIONS("What holds of a whole kind may not hold of each sort of it.")
    # In "a dog and a [black] cat", the determiner that counts is the cat's.
    member = next(t for t in ancestors(syntax, phrase.head) if first_conjunct(syntax, t) == noun)
    reference = reference_of(side, member)
    if reference is Reference.QUANTIFIED or _reaches_over_its_verb(phrase, noun, is_dropped):
        if dep != "pobj" or _is_plain(side, head):
            return LICENCES["quantified phrase"]
        return DoubtKind.UNLISTED_LINK(f"The effect of “{syntax.words[head]}” is not known.")
    return _ARGUMENTS[dep](side, noun, reference)


def _is_plain(side: Side, preposition: int) -> bool:
    syntax = side.syntax
    is_of_an_adjective = syntax.tags[syntax.heads[preposition]].startswith("JJ")
    is_listed = syntax.forms[preposition] in word_class("plain preposition")
    return side.has_operator_at(preposition) or (is_listed and not is_of_an_adjective)


def _is_under_an_operator(side: Side, clause: int) -> bool:
    """Whether the table of operators lists the verb or the conjunction that takes a clause."""
    syntax = side.syntax
    if syntax.deps[clause] == "pcomp":
        return side.has_operator_at(syntax.heads[clause])
    if syntax.deps[clause] == "advcl":
        return side.has_operator_at(*marks_of(syntax, clause))
    implied = implication_of(syntax, clause)
    if implied and (implied.is_factive or implied == (None, None)):
        return False
    governor = governor_of(syntax, clause)
    return any(m.start == governor and m.kind == "verb" for m in side.marked.mentions)
