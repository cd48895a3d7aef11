"""Quantified sentences, labelled by natural logic and cross-checked on small worlds."""

from __future__ import annotations

import random
from collections import defaultdict
from functools import cache
from itertools import permutations

from nnl_allennlp.errors import InputError
from nnl_allennlp.generators.bowman_corpus import Corpus, Row, split, with_dev
from nnl_allennlp.generators.bowman_worlds import (
    NOUNS,
    QUANTIFIERS,
    VERBS,
    Statement,
    Term,
    all_statements,
    refutes,
)
from nnl_allennlp.logic.projectivity import IDENTITY, Signature
from nnl_allennlp.logic.relations import Relation, join, set_relation

TEST_SHARE = 0.2

# The signatures of the restrictor and of the scope.
SIGNATURES = {
    "all": (Signature.ANTI_ADDITIVE, Signature.MULTIPLICATIVE),
    "most": (Signature.NONE, Signature.MULTIPLICATIVE),  # two majorities overlap
    "some": (Signature.ADDITIVE, Signature.ADDITIVE),
    "two": (Signature.MONOTONE, Signature.MONOTONE),
    "three": (Signature.MONOTONE, Signature.MONOTONE),
}
_ENTAILS = {"all": ("most", "some"), "most": ("some",), "three": ("two", "some"), "two": ("some",)}


def generate_quantifiers(seed: int, pairs: int = 35_000) -> Corpus:
    """Distinct pairs, with the seven relations as even in number as the language allows."""
    if pairs < 1:
        raise InputError(f"use at least one pair, not {pairs}")
    rng = random.Random(seed)
    statements = all_statements()
    count = len(statements)
    by_relation = defaultdict(list)
    for index in rng.sample(range(count**2), min(count**2, 8 * pairs)):
        left, right = statements[index // count], statements[index % count]
        by_relation[label(left, right)].append((left, right))
    ranked = sorted(
        (rank, relation, pair)
        for relation, group in by_relation.items()
        for rank, pair in enumerate(group[:pairs])
    )
    rows = []
    for _, relation, (left, right) in ranked[:pairs]:
        if refutes(relation, left, right):
            raise RuntimeError(f"a small world refutes {left} {relation.ascii} {right}")
        rows.append(Row(relation, str(left), str(right)))
    train, test = split(rows, TEST_SHARE, rng)
    return {**with_dev(train, rng), "test": test}


def label(left: Statement, right: Statement) -> Relation:
    """The strongest relation that some order of the three substitutions proves."""
    edits = tuple(map(term_relation, left, right))
    return _prove(left.quantifier, right.quantifier, edits)


@cache
def term_relation(left: Term, right: Term) -> Relation:
    """The lexical relation between two quantifiers, two nouns or two verbs."""
    if left.word in QUANTIFIERS:
        relation = Relation.INDEPENDENCE
        if left.word == right.word:
            relation = Relation.EQUIVALENCE
        elif right.word in _ENTAILS.get(left.word, ()):
            relation = Relation.FORWARD_ENTAILMENT
        elif left.word in _ENTAILS.get(right.word, ()):
            relation = Relation.REVERSE_ENTAILMENT
    else:
        kinds = NOUNS if left.word in NOUNS else VERBS
        relation = set_relation(kinds[left.word], kinds[right.word], {0}.union(*kinds.values()))
    if left.negated:
        relation = join(Relation.NEGATION, relation)
    return join(relation, Relation.NEGATION) if right.negated else relation


def signature(quantifier: Term, argument: int) -> Signature:
    """The signature of a quantifier's restrictor (0) or scope (1)."""
    outer = Signature.ANTI_ADDITIVE_MULTIPLICATIVE if quantifier.negated else IDENTITY
    return outer.around(SIGNATURES[quantifier.word][argument])


@cache
def _prove(before: Term, after: Term, edits: tuple[Relation, ...]) -> Relation:
    proved = set()
    for order in permutations(range(3)):
        state, quantifier = Relation.EQUIVALENCE, before
        for edit in order:
            if edit == 0:
                state, quantifier = join(state, edits[0]), after
            else:  # projected through the quantifier as it stands at this point
                state = join(state, signature(quantifier, edit - 1).project(edits[edit]))
        proved.add(state)
    return min(proved)  # a relation is numbered before those that it strengthens
