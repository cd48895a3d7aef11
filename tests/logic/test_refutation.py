"""The search against every world of two individuals, and the laws against their misuse."""

import random
from itertools import product

import pytest

from nnl_allennlp.logic.first_order.formulas import (
    ZERO,
    count,
    exceeds,
    holds,
    negate,
    reaches,
)
from nnl_allennlp.logic.first_order.laws import LAWS, listed
from nnl_allennlp.logic.first_order.refutation import BoundReached, refute
from nnl_allennlp.logic.first_order.replay import fault_in

PEOPLE = ("Ada", "Ben")
FACTS = [holds(p, x) for p in "PQ" for x in PEOPLE] + [
    holds("R", *xy) for xy in product(PEOPLE, repeat=2)
]
WORLDS = [dict(zip(FACTS, values, strict=True)) for values in product((False, True), repeat=8)]


def random_formula(rng, depth, terms):
    kind = rng.choice(["atom", "not", "and", "or", "if", "all", "some"]) if depth else "atom"
    if kind == "atom":
        predicate, pair = rng.choice("PPQQR="), rng.choices(terms, k=2)
        return (
            ("same", *pair)
            if predicate == "="
            else holds(predicate, *pair[: 1 + (predicate == "R")])
        )
    if kind in ("all", "some"):
        variable = f"?x{depth}"
        return (kind, variable, random_formula(rng, depth - 1, [*terms, variable, variable]))
    parts = [random_formula(rng, depth - 1, terms) for _ in range(1 + (kind != "not"))]
    return negate(*parts) if kind == "not" else (kind, *parts)


def is_true(formula, world, values):
    head, *rest = formula
    if head in ("is", "same"):
        rest = [values.get(term, term) for term in rest]
        return rest[0] == rest[1] if head == "same" else world[(head, *rest)]
    if head in ("all", "some"):
        cases = [is_true(rest[1], world, {**values, rest[0]: person}) for person in PEOPLE]
        return all(cases) if head == "all" else any(cases)
    parts = [is_true(part, world, values) for part in rest]
    return {
        "not": not parts[0],
        "and": all(parts),
        "or": any(parts),
        "if": parts[-1] or not parts[0],
    }[head]


def test_no_world_satisfies_what_is_refuted_and_each_proof_replays():
    rng, refuted = random.Random(0), 0
    for _ in range(300):
        formulas = [random_formula(rng, rng.choice((1, 2, 3)), PEOPLE) for _ in range(5)]
        try:
            proof = refute(formulas)
        except BoundReached:
            continue
        is_satisfied = any(all(is_true(f, world, {}) for f in formulas) for world in WORLDS)
        if proof:
            refuted += 1
            assert not is_satisfied, formulas
            assert fault_in(proof.written(), formulas) == ""
        elif "?x" not in str(formulas) and "same" not in str(formulas):
            assert is_satisfied, formulas
    assert refuted > 50


def test_differences_are_refuted_just_when_no_numbers_fit():
    rng, refuted = random.Random(1), 0
    terms = [("degree", "tall", name) for name in ("Ada", "Ben", "Cy")]
    halves = [(0, a / 3, b / 3) for a, b in product(range(-15, 16), repeat=2)]
    for _ in range(120):
        gaps = [
            (*rng.sample(range(3), 2), rng.randint(-2, 1), rng.random() < 0.5) for _ in range(4)
        ]
        formulas = [
            (exceeds if strict else reaches)(terms[a], terms[b], by) for a, b, by, strict in gaps
        ]
        fits = any(
            all(h[a] - h[b] > by + (1e-6 if strict else -1e-6) for a, b, by, strict in gaps)
            for h in halves
        )
        proof = refute(formulas)
        assert (proof is None) == fits, gaps
        if proof:
            refuted += 1
            assert fault_in(proof.written(), formulas) == ""
    assert refuted > 20


ADA, BEN = (("degree", "tall", name) for name in PEOPLE)
SINGERS = count("?x", holds("P", "?x"))


@pytest.mark.parametrize(
    ("law", "clause"),
    [
        ("order", (exceeds(ADA, BEN), exceeds(BEN, ADA))),  # they may be equal
        ("order", (negate(exceeds(ADA, BEN)),)),
        ("order", (negate(exceeds(ADA, ZERO, 90, "cm")), exceeds(ADA, ZERO, 2, "metre"))),
        ("distinct", (negate(("same", "Ada", "Ada")),)),
        ("distinct", (negate(("same", "Ada", ("witness", "a"))),)),
        ("listed", listed(SINGERS, ["Ada", "Ada"])),
        ("listed", listed(SINGERS, ["Ada", ("witness", "a")])),
        ("listed", (*listed(SINGERS, ["Ada"])[:1], exceeds(SINGERS, ZERO, 1))),
        ("identity", (("same", "Ada", "Ben"),)),
        ("identity", (negate(("same", *PEOPLE)), negate(holds("P", "Ada")), holds("Q", "Ben"))),
    ],
)
def test_a_law_does_not_cover_what_could_be_false(law, clause):
    assert not LAWS[law](clause)
