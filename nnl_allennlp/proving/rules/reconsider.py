"""Judgements that depend on the other edits of a pair, or on where an edit stands."""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.language.knowledge.judgement import OPEN_RELATIONS, UNKNOWN, by_rule
from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.parsing.syntax import PREMODIFIERS
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.gaps import Piece

_EXCLUSIONS = (Relation.NEGATION, Relation.ALTERNATION)
_DAYS = ("today", "tomorrow", "yesterday")
_NOT_SYNONYMS = replace(
    UNKNOWN, alternatives=tuple(r for r in OPEN_RELATIONS if r is not Relation.EQUIVALENCE)
)


def reconsider(
    pieces: list[Piece], premise: Side, hypothesis: Side, same_scene: bool = False
) -> list[Piece]:
    strict = () if same_scene else (_unrelated_nouns,)  # captions name one thing in loose ways
    for judge in (_exclusion, _definiteness, _names, *strict, _amount):
        pieces = [
            judge(piece, premise, hypothesis) if piece.judgement.source != "identity" else piece
            for piece in pieces
        ]
    pieces = _swapped_roles(_changed_roles(pieces, premise, hypothesis))
    return _one_conjunct_at_a_time(pieces, premise, hypothesis)


def _exclusion(piece: Piece, premise: Side, hypothesis: Side) -> Piece:
    """WordNet's opposites clash when said of one thing; as descriptions they may pick out two."""
    judgement = piece.judgement
    if judgement.source != "wordnet" or judgement.relation is not Relation.ALTERNATION:
        return piece
    if not judgement.is_sure and judgement.rule != "co-hyponym":
        return piece
    syntax, token = premise.syntax, piece.left[-1].start
    while syntax.deps[token] in PREMODIFIERS and not syntax.is_verb(syntax.heads[token]):
        token = syntax.heads[token]
    is_predicate = syntax.deps[token] in ("attr", "acomp") and not syntax.dependents(
        syntax.heads[token], "expl"
    )
    describes = syntax.tags[token].startswith("NN") and not is_predicate
    twin = piece.right[-1].start
    places = premise.marked.signatures[piece.left[-1].start], hypothesis.marked.signatures[twin]
    if describes and all(place.polarity == "down" for place in places):
        # Under a negation they pick out nothing: one may own neither a car nor a van, or both.
        return piece._replace(judgement=by_rule(Relation.INDEPENDENCE, "no referent"))
    sure = replace(judgement, alternatives=(), needs_same_referent=describes)
    return piece._replace(judgement=sure)


def _definiteness(piece: Piece, premise: Side, hypothesis: Side) -> Piece:
    """Under a negation "a" refers to nothing: not seeing the dog is less than not seeing a dog."""
    if piece.judgement.rule != "article" or not piece.left or not piece.right:
        return piece
    definite = [bool(u[0].mention and u[0].mention.meaning == "definite") for u in piece[:2]]
    side, unit = (premise, piece.left[0]) if definite[1] else (hypothesis, piece.right[0])
    if definite[0] == definite[1] or side.marked.signatures[unit.start].polarity == "up":
        return piece
    other, twin = (hypothesis, piece.right[0]) if definite[1] else (premise, piece.left[0])
    if other.marked.signatures[twin.start].polarity == "up":
        return piece
    relation = Relation.FORWARD_ENTAILMENT if definite[0] else Relation.REVERSE_ENTAILMENT
    return piece._replace(judgement=by_rule(relation, "article"))


def _names(piece: Piece, premise: Side, hypothesis: Side) -> Piece:
    """Names, days and years that look alike to a network ("Dan", "Nick") name different things."""
    if piece.judgement is UNKNOWN and all(
        side.syntax.tags[unit.start] == "NNP" or unit.form in _DAYS or unit.form.isdigit()
        for side, units in ((premise, piece.left), (hypothesis, piece.right))
        for unit in units
    ):
        different = by_rule(Relation.INDEPENDENCE, "names", Relation.ALTERNATION)
        return piece._replace(judgement=different)
    return piece


def _unrelated_nouns(piece: Piece, premise: Side, hypothesis: Side) -> Piece:
    """WordNet lists the synonyms of the nouns that it knows, so "lake" is not "building"."""
    if piece.judgement is UNKNOWN and all(
        len(units) == 1 and units[0].part_of_speech == "n" and look_up(units[0].key, "n")
        for units in (piece.left, piece.right)
    ):
        return piece._replace(judgement=_NOT_SYNONYMS)
    return piece


def _amount(piece: Piece, premise: Side, hypothesis: Side) -> Piece:
    """A number is exact where it measures: "is 30 years old"."""
    if piece.judgement.rule != "numerals":
        return piece
    syntax = premise.syntax
    noun = syntax.noun_of(piece.left[0].start, piece.left[0].end)
    if syntax.deps[noun] == "npadvmod" and syntax.tags[syntax.heads[noun]].startswith(("JJ", "RB")):
        return piece._replace(judgement=by_rule(Relation.ALTERNATION, "numerals"))
    return piece


def _changed_roles(pieces: list[Piece], premise: Side, hypothesis: Side) -> list[Piece]:
    """A deletion may leave an object as the subject: "[the boy who chased] the dog smiled"."""
    twins = [(p.left[-1].start, p.right[-1].start) for p in pieces if p.left and p.right]
    ours, theirs = premise.syntax, hypothesis.syntax
    changed = [
        (i, j)
        for i, j in twins
        if {ours.deps[i], theirs.deps[j]} in ({"nsubj", "dobj"}, {"nsubj", "pobj"})
        and not (ours.dependents(i, "relcl", "acl") or theirs.dependents(j, "relcl", "acl"))
    ]

    def strands(piece: Piece) -> bool:
        if bool(piece.left) == bool(piece.right) or piece.judgement.is_sure:
            return False
        axis, syntax, units = (0, ours, piece.left) if piece.left else (1, theirs, piece.right)
        return any(units[0].start <= syntax.heads[pair[axis]] < units[-1].end for pair in changed)

    stranded = by_rule(Relation.INDEPENDENCE, "changed role")
    return [p._replace(judgement=stranded) if changed and strands(p) else p for p in pieces]


def _swapped_roles(pieces: list[Piece]) -> list[Piece]:
    """Two words that trade places have traded roles, whatever the network makes of them."""
    heads = [(p.left[-1].key, p.right[-1].key) if p.left and p.right else None for p in pieces]
    changes = {keys for keys in heads if keys and keys[0] != keys[1]}
    return [
        piece._replace(judgement=by_rule(Relation.INDEPENDENCE, "swapped roles"))
        if keys and keys[::-1] in changes and not piece.judgement.is_settled
        else piece
        for piece, keys in zip(pieces, heads, strict=True)
    ]


def _one_conjunct_at_a_time(pieces: list[Piece], premise: Side, hypothesis: Side) -> list[Piece]:
    """Two exclusions join to nothing, yet one denied conjunct is enough: swap the last whole."""
    denials = [
        index
        for index, piece in enumerate(pieces)
        if piece.judgement.is_settled and piece.judgement.relation in _EXCLUSIONS
    ]
    for index in range(denials[0], denials[-1]) if denials else ():
        piece = pieces[index]
        if piece.left and piece.right and piece.left[0].form == piece.right[0].form == "and":
            left = [unit for later in pieces[index:] for unit in later.left]
            right = [unit for later in pieces[index:] for unit in later.right]
            if any(
                side.syntax.deps[side.syntax.heads[units[0].start]] == "ROOT"
                for side, units in ((premise, left), (hypothesis, right))
            ):
                conjunct = by_rule(Relation.FORWARD_ENTAILMENT, "conjunct")
                last = [Piece(left, (), conjunct), Piece((), right, conjunct.converse)]
                return [*pieces[:index], *last]
    return pieces
