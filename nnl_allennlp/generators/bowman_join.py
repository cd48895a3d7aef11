"""Relation composition: names of random sets, and the relations between them."""

from __future__ import annotations

import random
from collections.abc import Iterable
from functools import cache
from itertools import product

import numpy

from nnl_allennlp.errors import InputError
from nnl_allennlp.generators.bowman_corpus import Corpus, Row, split, with_dev
from nnl_allennlp.logic.relations import RELATIONS, Relation, set_relation

_ANY = 2 ** len(RELATIONS) - 1  # a set of relations is a bit mask


def generate_join(seed: int, sets: int = 80, entities: int = 7) -> Corpus:
    """Half of all pairs train. The others are `test` if `train` implies them, or `underivable`."""
    if sets < 5 or entities < 2:
        raise InputError(f"use at least 5 sets and 2 entities, not {sets} and {entities}")
    rng = random.Random(seed)
    universe = set(range(entities))
    members = [rng.randrange(1, 2**entities - 1) for _ in range(sets)]
    named = {
        f"p{index}": {e for e in universe if bits >> e & 1} for index, bits in enumerate(members)
    }
    rows = [Row(set_relation(named[x], named[y], universe), x, y) for x, y in product(named, named)]
    seen, unseen = split(rows, 0.5, rng)
    corpus = with_dev(seen, rng)
    known = derive(corpus["train"])
    corpus["test"] = [row for row in unseen if (row.left, row.right) in known]
    corpus["underivable"] = [row for row in unseen if (row.left, row.right) not in known]
    return corpus


def derive(rows: Iterable[Row]) -> dict[tuple[str, str], Relation]:
    """Every relation that the rows fix, by converse and by composition through a third set.

    This is path consistency over sets of possible relations. The join table would not do: its
    `#` means "unknown", and a pair is only independent once the other six are ruled out.
    """
    rows = list(rows)
    names = sorted({name for row in rows for name in row[1:]})
    index = {name: position for position, name in enumerate(names)}
    possible = numpy.full((len(names), len(names)), _ANY)
    numpy.fill_diagonal(possible, 1 << Relation.EQUIVALENCE)
    for relation, left, right in rows:
        possible[index[left], index[right]] &= 1 << relation
        possible[index[right], index[left]] &= 1 << relation.converse
    before = None
    while before is None or (before != possible).any():
        before = possible.copy()
        for middle in range(len(names)):
            possible &= _compositions()[possible[:, middle, None], possible[None, middle]]
    single = {1 << relation: relation for relation in RELATIONS}
    masks = zip(product(names, names), possible.ravel().tolist(), strict=True)
    return {pair: single[mask] for pair, mask in masks if mask in single}


@cache
def _compositions() -> numpy.ndarray:
    """[possible relations of x to y, of y to z] -> those of x to z, from every Venn diagram."""
    table = numpy.zeros((_ANY + 1, _ANY + 1), dtype=int)
    masks = numpy.arange(_ANY + 1)
    for inhabited in range(2**8):
        regions = {region for region in range(8) if inhabited >> region & 1}
        x, y, z = ({region for region in regions if region >> bit & 1} for bit in range(3))
        if all(set() < term < regions for term in (x, y, z)):
            first, second, result = (set_relation(*p, regions) for p in ((x, y), (y, z), (x, z)))
            table |= numpy.outer(masks >> first & 1, masks >> second & 1) << result
    return table
