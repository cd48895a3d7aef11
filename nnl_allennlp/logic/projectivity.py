"""Projectivity signatures: what a context does to the relation between two of its fillers."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from nnl_allennlp.logic.relations import Relation, relation_row


class Signature(IntEnum):
    """The nine classes of Icard (2012). The value is the row of `PROJECTION`."""

    ADDITIVE_MULTIPLICATIVE = 0  # the empty context, a proper name
    ADDITIVE = 1  # some
    MULTIPLICATIVE = 2  # the scope of every
    MONOTONE = 3  # at least three
    ANTI_ADDITIVE_MULTIPLICATIVE = 4  # not
    ANTI_ADDITIVE = 5  # no, the restrictor of every
    ANTI_MULTIPLICATIVE = 6  # the scope of not every
    ANTITONE = 7  # at most three
    NONE = 8  # exactly three

    @property
    def key(self) -> str:
        """The name in predictions and configs, such as `anti_additive`."""
        return self.name.lower()

    @property
    def polarity(self) -> str:
        """`up`, `down` or `flat`."""
        return _POLARITY[self.project(Relation.FORWARD_ENTAILMENT)]

    def project(self, relation: Relation) -> Relation:
        """The relation between f(x) and f(y), given that between x and y."""
        return PROJECTION[self][relation]

    def around(self, inner: Signature) -> Signature:
        """The signature of this context applied to the result of `inner`."""
        return _COMPOSITION[self][inner]

    @classmethod
    def parse(cls, text: str) -> Signature:
        try:
            return cls[text.strip().upper()]
        except KeyError:
            known = ", ".join(signature.key for signature in cls)
            raise ValueError(f"{text!r} is not a signature; use one of {known}") from None


SIGNATURES = tuple(Signature)
IDENTITY = Signature.ADDITIVE_MULTIPLICATIVE
ARROWS = {"up": "↑", "down": "↓", "flat": "="}

# PROJECTION[signature][relation]
PROJECTION = tuple(
    relation_row(row)
    for row in (
        "=<>^|v#",
        "=<>v#v#",
        "=<>||##",
        "=<>####",
        "=><^v|#",
        "=><|#|#",
        "=><vv##",
        "=><####",
        "=######",
    )
)
_POLARITY = {
    Relation.FORWARD_ENTAILMENT: "up",
    Relation.REVERSE_ENTAILMENT: "down",
    Relation.INDEPENDENCE: "flat",
}
_COMPOSITION = tuple(
    tuple(Signature(PROJECTION.index(tuple(outer[r] for r in inner))) for inner in PROJECTION)
    for outer in PROJECTION
)


def compose(signatures: Iterable[Signature]) -> Signature:
    """The signature of nested contexts, given innermost first."""
    result = IDENTITY
    for signature in signatures:
        result = _COMPOSITION[signature][result]
    return result
