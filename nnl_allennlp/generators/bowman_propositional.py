"""Formulae of propositional logic, labelled by truth tables."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.generators.bowman_corpus import Corpus, Row, split, with_dev
from nnl_allennlp.language.parsing.trees import parse_brackets
from nnl_allennlp.logic.relations import Relation, set_relation

VARIABLES = "abcdef"
VARIABLES_IN_A_PAIR = 4  # as in the public files: with all six, most pairs are independent
TEST_SHARE = 0.15

_WORLDS = frozenset(range(2 ** len(VARIABLES)))
_MEANINGS: dict[str, Any] = {
    **{name: frozenset(w for w in _WORLDS if w >> bit & 1) for bit, name in enumerate(VARIABLES)},
    "not": _WORLDS.difference,
    "and": lambda right: right.intersection,
    "or": lambda right: right.union,
}


def generate_propositional(
    seed: int, pairs: int = 20_000, train_size: int = 4, test_size: int = 12
) -> Corpus:
    """Up to `pairs` distinct pairs of each size: the connectives in the longer formula.

    Sizes to `train_size` give 15% to `test_SIZE`. Larger ones have only that many, for testing.
    """
    if pairs < 1 or not 0 <= train_size <= test_size <= 100:
        raise InputError("use at least one pair, and 0 <= training size <= test size <= 100")
    rng = random.Random(seed)
    train: list[Row] = []
    tests = {}
    for size in range(test_size + 1):
        if size <= train_size:
            kept, tests[f"test_{size}"] = split(_sample(size, pairs, rng), TEST_SHARE, rng)
            train += kept
        else:
            tests[f"test_{size}"] = _sample(size, round(pairs * TEST_SHARE), rng)
    return {**with_dev(train, rng), **tests}


def label(left: str, right: str) -> Relation | None:
    """The relation between two formulae; `None` if one is always true or always false."""
    first, second = truth_set(left), truth_set(right)
    if not (first and second) or _WORLDS in (first, second):
        return None
    return set_relation(first, second, _WORLDS)


def truth_set(formula: str) -> frozenset[int]:
    """The rows of the truth table in which a formula such as `( a ( or ( not b ) ) )` holds."""
    words, tree = parse_brackets(formula)
    try:
        values = [_MEANINGS[word] for word in words]
        for left, right in tree.merges:
            function, argument = (left, right) if callable(values[left]) else (right, left)
            values.append(values[function](values[argument]))
        return _WORLDS & values[-1]
    except (KeyError, TypeError, AttributeError):
        raise InputError(
            f"{formula!r} is not a formula; build it from the variables {VARIABLES!r} "
            "with ( not X ), ( X ( and Y ) ) and ( X ( or Y ) )"
        ) from None


def _sample(size: int, count: int, rng: random.Random) -> list[Row]:
    rows: dict[Row, None] = {}
    for _ in range(2 * count):  # small sizes have fewer than `count` distinct pairs
        variables = rng.sample(VARIABLES, VARIABLES_IN_A_PAIR)
        sizes = rng.sample([size, rng.randint(0, size)], 2)
        left, right = (_formula(connectives, variables, rng) for connectives in sizes)
        relation = label(left, right)
        if relation is not None:
            rows[Row(relation, left, right)] = None
        if len(rows) == count:
            break
    return list(rows)


def _formula(size: int, variables: Sequence[str], rng: random.Random, negate: bool = True) -> str:
    if size == 0:
        return rng.choice(variables)
    if negate and rng.random() < 0.4:
        return f"( not {_formula(size - 1, variables, rng, negate=False)} )"
    left_size = rng.randrange(size)
    left, right = (_formula(part, variables, rng) for part in (left_size, size - 1 - left_size))
    return f"( {left} ( {rng.choice(('and', 'or'))} {right} ) )"
