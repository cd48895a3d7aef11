"""Random English problems, judged by trying every small world. The two share no code."""

import random
from itertools import product

NOUNS = ("baker", "pilot", "voter")
NAMES = ("Ada", "Ben", "Cy")


def verdict(worlds, premises, hypothesis):
    values = {hypothesis(world) for world in worlds if all(holds(world) for holds in premises)}
    return {(True,): "entailment", (False,): "contradiction"}.get(
        tuple(values), "neutral" if values else ""
    )


def compare(problems, worlds, solve):
    """Each problem is a list of (sentence, truth in a world), with the hypothesis last."""
    outcomes = solve(*(([text for text, _ in p[:-1]], p[-1][0]) for p in problems))
    decided = 0
    for problem, outcome in zip(problems, outcomes, strict=True):
        *premises, hypothesis = (holds for _, holds in problem)
        truth = verdict(worlds, premises, hypothesis)
        texts = [text for text, _ in problem]
        if truth and outcome.answer and outcome.answer["status"] == "proved":
            assert outcome.answer["label"] == truth, texts
            decided += 1
        is_trivial = verdict(worlds, [], hypothesis) != "neutral"
        if truth and outcome.settled and not is_trivial:
            assert truth == "neutral", texts
    return decided


def categorical(rng):
    a, b = rng.sample(range(3), 2)
    one, other = NOUNS[a], NOUNS[b]
    return rng.choice(
        [
            (f"All {one}s are {other}s.", lambda w: all(x[b] for x in w if x[a])),
            (f"Only {other}s are {one}s.", lambda w: all(x[b] for x in w if x[a])),
            (f"No {one} is a {other}.", lambda w: not any(x[b] for x in w if x[a])),
            (f"Some {one}s are {other}s.", lambda w: any(x[b] for x in w if x[a])),
            (f"Some {one} is not a {other}.", lambda w: not all(x[b] for x in w if x[a])),
            (f"Not every {one} is a {other}.", lambda w: not all(x[b] for x in w if x[a])),
            (
                f"Every {one} who is not a {other} is a {NOUNS[3 - a - b]}.",
                lambda w: all(x[b] or x[3 - a - b] for x in w if x[a]),
            ),
        ]
    )


def test_syllogisms(solve):
    rng, kinds = random.Random(0), list(product((False, True), repeat=3))
    worlds = [
        [k for k, kept in zip(kinds, mask, strict=True) if kept]
        for mask in product((0, 1), repeat=8)
    ]
    problems = [[categorical(rng) for _ in range(rng.choice((3, 4)))] for _ in range(150)]
    outcomes = solve(*(([text for text, _ in p[:-1]], p[-1][0]) for p in problems))
    decided = 0
    for problem, outcome in zip(problems, outcomes, strict=True):
        *premises, hypothesis = (holds for _, holds in problem)
        answer = outcome.answer or {"assumptions": []}
        granted = [
            n for n, noun in enumerate(NOUNS) if f"is a {noun}" in " ".join(answer["assumptions"])
        ]
        # "Something is a baker and is not a pilot" grants more than the nouns alone.
        if any("not" in assumption for assumption in answer["assumptions"]):
            continue
        allowed = [w for w in worlds if all(any(x[n] for x in w) for n in granted)]
        truth = verdict(allowed, premises, hypothesis)
        if truth and (outcome.answer or outcome.settled):
            assert answer.get("label", "neutral") == truth, [text for text, _ in problem]
            decided += truth != "neutral"
    assert decided > 30


def fact(rng):
    person, is_true = rng.randrange(3), rng.random() < 0.6
    verb, base = rng.choice([("sings", "sing"), ("dances", "dance")])
    text = f"{NAMES[person]} {verb if is_true else f'does not {base}'}"
    return text, lambda world: world[person + 3 * (base == "dance")] == is_true


def compound(rng):
    (a, first), (b, second) = fact(rng), fact(rng)
    one, other = rng.sample(range(3), 2)
    return rng.choice(
        [
            (f"{a}.", first),
            (f"{a}.", first),
            (f"{a} and {b}.", lambda w: first(w) and second(w)),
            (f"Either {a} or {b}.", lambda w: first(w) or second(w)),
            (f"If {a}, then {b}.", lambda w: not first(w) or second(w)),
            (f"{a} if {b}.", lambda w: first(w) or not second(w)),
            (f"{a} only if {b}.", lambda w: not first(w) or second(w)),
            (f"{a} unless {b}.", lambda w: first(w) or second(w)),
            (f"{a} if and only if {b}.", lambda w: first(w) == second(w)),
            (f"Neither {NAMES[one]} nor {NAMES[other]} sings.", lambda w: not (w[one] or w[other])),
        ]
    )


def test_connectives(solve):
    rng = random.Random(1)
    problems = [[compound(rng) for _ in range(rng.choice((3, 4, 5)))] for _ in range(150)]
    assert compare(problems, list(product((False, True), repeat=6)), solve) > 30


def comparison(rng):
    a, b = rng.sample(range(3), 2)
    phrase, holds = rng.choice(
        [
            ("taller than", int.__gt__),
            ("shorter than", int.__lt__),
            ("less tall than", int.__lt__),
            ("not taller than", int.__le__),
            ("no shorter than", int.__ge__),
            ("at least as tall as", int.__ge__),
            ("not as tall as", int.__lt__),
            ("exactly as tall as", int.__eq__),
        ]
    )
    return f"{NAMES[a]} is {phrase} {NAMES[b]}.", lambda world: holds(world[a], world[b])


def test_comparisons(solve):
    rng = random.Random(2)
    problems = [[comparison(rng) for _ in range(3)] for _ in range(120)]
    assert compare(problems, list(product(range(3), repeat=3)), solve) > 30


def headcount(rng):
    a, b = rng.sample(range(3), 2)
    size, word = rng.choice([(2, "two"), (3, "three")])
    return rng.choice(
        [
            (f"Zoe has seen {NAMES[a]}.", lambda w: w[a]),
            (f"Zoe has not seen {NAMES[a]}.", lambda w: not w[a]),
            (f"Zoe has seen {NAMES[a]} and {NAMES[b]}.", lambda w: w[a] and w[b]),
            (f"Zoe has seen only {NAMES[a]}.", lambda w: w[a] and sum(w) == 1),
            (
                f"Zoe has only seen {NAMES[a]} and {NAMES[b]}.",
                lambda w: w[a] and w[b] and sum(w) == 2,
            ),
            (f"Zoe has seen at least {word} things.", lambda w: sum(w) >= size),
            (f"Zoe has seen fewer than {word} things.", lambda w: sum(w) < size),
            (f"Zoe has seen exactly {word} things.", lambda w: sum(w) == size),
        ]
    )


def test_only_and_counts(solve):
    rng = random.Random(3)
    problems = [[headcount(rng) for _ in range(3)] for _ in range(120)]
    assert compare(problems, list(product((False, True), repeat=7)), solve) > 20
