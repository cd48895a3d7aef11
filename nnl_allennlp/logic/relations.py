"""The seven relations of MacCartney and Manning (2009), their join and their NLI labels."""

from __future__ import annotations

from collections.abc import Set
from enum import IntEnum


class Relation(IntEnum):
    """A relation between two sets. Its value is its index on every tensor's relation axis."""

    EQUIVALENCE = 0
    FORWARD_ENTAILMENT = 1
    REVERSE_ENTAILMENT = 2
    NEGATION = 3
    ALTERNATION = 4
    COVER = 5
    INDEPENDENCE = 6

    @property
    def key(self) -> str:
        """The name in predictions and configs, such as `forward_entailment`."""
        return self.name.lower()

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]

    @property
    def ascii(self) -> str:
        return _ASCII[self]

    @property
    def converse(self) -> Relation:
        """The relation of y to x, given that of x to y."""
        return _CONVERSE[self]

    @property
    def label(self) -> str:
        """The NLI label of a sentence pair in this relation."""
        return _LABEL[self]

    @classmethod
    def parse(cls, text: str) -> Relation:
        """Read a key, a symbol, an ASCII symbol or a short name such as `ent_f`."""
        try:
            return _SPELLINGS[text.strip().lower()]
        except KeyError:
            known = ", ".join(f"{relation.key} ({relation.ascii})" for relation in cls)
            raise ValueError(f"{text!r} is not a relation; use one of {known}") from None


RELATIONS = tuple(Relation)
LABELS = ("entailment", "contradiction", "neutral")

_SYMBOLS = "≡⊏⊐^|‿#"
_ASCII = "=<>^|v#"
_SHORT = ("eq", "ent_f", "ent_r", "neg", "alt", "cov", "ind")
_SPELLINGS = {
    spelling: relation
    for relation in RELATIONS
    for spelling in (relation.key, relation.symbol, relation.ascii, _SHORT[relation])
}
_LABEL = tuple(LABELS[index] for index in (0, 0, 2, 1, 1, 2, 2))


def relation_row(symbols: str) -> tuple[Relation, ...]:
    """One row of a relation table, from its ASCII symbols."""
    return tuple(Relation.parse(symbol) for symbol in symbols)


_CONVERSE = relation_row("=><^|v#")

# JOIN[x to y][y to z] is the strongest relation that must hold of x and z (Icard 2012).
JOIN = tuple(
    relation_row(row)
    for row in ("=<>^|v#", "<<#||##", ">#>v#v#", "^v|=><#", "|#|<#<#", "vv#>>##", "#######")
)


def join(first: Relation, second: Relation) -> Relation:
    """The relation of x to z, given those of x to y and of y to z."""
    return JOIN[first][second]


def set_relation(left: Set[object], right: Set[object], universe: Set[object]) -> Relation:
    """The relation between two sets, neither of them empty or the whole universe."""
    if left == right:
        return Relation.EQUIVALENCE
    if left < right:
        return Relation.FORWARD_ENTAILMENT
    if left > right:
        return Relation.REVERSE_ENTAILMENT
    exhaustive = left | right == universe
    if left & right:
        return Relation.COVER if exhaustive else Relation.INDEPENDENCE
    return Relation.NEGATION if exhaustive else Relation.ALTERNATION
