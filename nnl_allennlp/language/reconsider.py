"""Judgements that depend on the other edits of a pair, or on where an edit stands."""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.language.gaps import Piece
from nnl_allennlp.language.judgement import by_rule
from nnl_allennlp.language.syntax import PREMODIFIERS
from nnl_allennlp.language.units import Side
from nnl_allennlp.logic.relations import Relation

_EXCLUSIONS = (Relation.NEGATION, Relation.ALTERNATION)


def reconsider(pieces: list[Piece], premise: Side, hypothesis: Side) -> list[Piece]:
    pieces = [_definiteness(_exclusion(piece, premise), premise, hypothesis) for piece in pieces]
    return _one_conjunct_at_a_time(_swapped_roles(pieces), premise, hypothesis)


def _exclusion(piece: Piece, premise: Side) -> Piece:
    """WordNet's opposites clash when said of one thing; as descriptions they may pick out two."""
    judgement = piece.judgement
    if judgement.source != "wordnet" or judgement.relation is not Relation.ALTERNATION:
        return piece
    syntax, token = premise.syntax, piece.left[-1].start
    while syntax.deps[token] in PREMODIFIERS and not syntax.is_verb(syntax.heads[token]):
        token = syntax.heads[token]
    is_predicate = syntax.deps[token] in ("attr", "acomp") and not syntax.dependents(
        syntax.heads[token], "expl"
    )
    if judgement.rule == "co-hyponym" and is_predicate and token == piece.left[-1].start:
        return piece._replace(judgement=replace(judgement, alternatives=()))
    if judgement.is_sure and syntax.tags[token].startswith("NN") and not is_predicate:
        return piece._replace(judgement=replace(judgement, alternatives=(Relation.INDEPENDENCE,)))
    return piece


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


def _swapped_roles(pieces: list[Piece]) -> list[Piece]:
    """Two words that trade places have traded roles, whatever the network makes of them."""
    heads = [(p.left[-1].key, p.right[-1].key) if p.left and p.right else None for p in pieces]
    changes = {keys for keys in heads if keys and keys[0] != keys[1]}
    return [
        piece._replace(judgement=by_rule(Relation.INDEPENDENCE, "swapped roles"))
        if keys and keys[::-1] in changes and not piece.judgement.is_sure
        else piece
        for piece, keys in zip(pieces, heads, strict=True)
    ]


def _one_conjunct_at_a_time(pieces: list[Piece], premise: Side, hypothesis: Side) -> list[Piece]:
    """Two exclusions join to nothing, yet one denied conjunct is enough: swap the last whole."""
    denials = [
        index
        for index, piece in enumerate(pieces)
        if piece.judgement.is_sure and piece.judgement.relation in _EXCLUSIONS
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
