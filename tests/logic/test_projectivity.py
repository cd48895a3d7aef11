"""A context maps sets to sets. Every property here holds point by point, so it is enough to try
the contexts that map the subsets of three things (as bit masks) to true or false."""

from itertools import product

import pytest

from nnl_allennlp.logic.projectivity import SIGNATURES, Signature, compose
from nnl_allennlp.logic.relations import RELATIONS, Relation

ALL = 0b111
PAIRS = list(product(range(ALL + 1), repeat=2))
CONTEXTS = list(product((False, True), repeat=ALL + 1))

# A relation says which of (in x, in y) never happen.
EXCLUDED = {
    Relation.EQUIVALENCE: {(True, False), (False, True)},
    Relation.FORWARD_ENTAILMENT: {(True, False)},
    Relation.REVERSE_ENTAILMENT: {(False, True)},
    Relation.NEGATION: {(True, True), (False, False)},
    Relation.ALTERNATION: {(True, True)},
    Relation.COVER: {(False, False)},
    Relation.INDEPENDENCE: set(),
}


def monotone(f):
    return all(f[x] <= f[x | y] for x, y in PAIRS)


def additive(f):
    return f[ALL] and all(f[x | y] == (f[x] or f[y]) for x, y in PAIRS)


def multiplicative(f):
    return not f[0] and all(f[x & y] == (f[x] and f[y]) for x, y in PAIRS)


def anti(law):
    return lambda f: law([not value for value in f])


LAWS = {
    Signature.ADDITIVE_MULTIPLICATIVE: [additive, multiplicative],
    Signature.ADDITIVE: [additive],
    Signature.MULTIPLICATIVE: [multiplicative],
    Signature.MONOTONE: [monotone],
    Signature.ANTI_ADDITIVE_MULTIPLICATIVE: [anti(additive), anti(multiplicative)],
    Signature.ANTI_ADDITIVE: [anti(additive)],
    Signature.ANTI_MULTIPLICATIVE: [anti(multiplicative)],
    Signature.ANTITONE: [anti(monotone)],
    Signature.NONE: [],
}


def stand_in(relation, x, y):
    cells = {(bool(x >> thing & 1), bool(y >> thing & 1)) for thing in range(3)}
    return cells.isdisjoint(EXCLUDED[relation])


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_projection_is_the_most_that_every_such_context_guarantees(signature):
    contexts = [f for f in CONTEXTS if all(law(f) for law in LAWS[signature])]
    for relation in RELATIONS:
        seen = {(f[x], f[y]) for x, y in PAIRS if stand_in(relation, x, y) for f in contexts}
        never = set(product((False, True), repeat=2)) - seen
        assert never == EXCLUDED[signature.project(relation)], relation


@pytest.mark.parametrize(
    "signature, row",
    [
        (Signature.ANTI_ADDITIVE, "≡⊐⊏|#|#"),  # the first argument of all, and both of no
        (Signature.MULTIPLICATIVE, "≡⊏⊐||##"),  # the second argument of all
        (Signature.ADDITIVE, "≡⊏⊐‿#‿#"),  # both arguments of some
    ],
)
def test_table_2_of_the_paper(signature, row):
    assert "".join(signature.project(relation).symbol for relation in RELATIONS) == row


def test_composition_projects_through_the_innermost_context_first():
    for inner, middle, outer, relation in product(*[SIGNATURES] * 3, RELATIONS):
        expected = outer.project(middle.project(inner.project(relation)))
        assert compose([inner, middle, outer]).project(relation) is expected
