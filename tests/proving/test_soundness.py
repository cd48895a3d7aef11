"""No `proved` answer may be false. These tests look for one beyond the examples."""

from itertools import product
from random import Random

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.generators.fragment.determiners import DETERMINERS, NAME
from nnl_allennlp.generators.fragment.edits import draw_edit
from nnl_allennlp.generators.fragment.grammar import DeadEnd, Grammar
from nnl_allennlp.generators.fragment.surface import Surface
from nnl_allennlp.generators.fragment.syntax import sites
from nnl_allennlp.generators.fragment.usage import is_natural
from nnl_allennlp.generators.fragment.worlds import Worlds
from nnl_allennlp.logic.checker import check_prediction


def answers(pairs):
    rows = [{"premise": premise, "hypothesis": hypothesis} for premise, hypothesis in pairs]
    found = list(Reasoner(judge=None).prove_all(rows))
    assert [problem for answer in found for problem in check_prediction(answer)] == []
    return found


SUBJECTS = ["the nurse", "Ann", "a farmer", "the old dog", "my neighbours", "every pilot", "Bob"]
PREDICATES = [
    "was arrested",
    "bought a bike",
    "did not win",
    "danced",
    "is hungry",
    "paid $10",
    "lives in Rome",
    "has never seen the sea",
    "sold the piano to a teacher",
]
JOINS = [
    "{} {} and {} {}.",
    "{} {}, but {} {}.",
    "{} {}; {} {}.",
    "{} {}. {} {}.",
    "{} {}, {} {}.",
    "{} {} because {} {}.",
    "{} {} while {} {}.",
    "Although {} {}, {} {}.",
    "{} {} or {} {}.",
    "If {} {}, {} {}.",
]


def capital(text):
    return ". ".join(part[0].upper() + part[1:] for part in text.split(". "))


def splices(seed, count):
    random = Random(seed)
    for _ in range(count):
        (first, second), (one, other) = random.sample(SUBJECTS, 2), random.sample(PREDICATES, 2)
        premise = capital(random.choice(JOINS).format(first, one, second, other))
        yield from ((premise, capital(f"{s} {p}.")) for s, p in ((first, other), (second, one)))


def test_no_splice_of_two_clauses_is_proved():
    pairs = list(splices(seed=0, count=250))
    assert [p for p, a in zip(pairs, answers(pairs), strict=True) if a["status"] == "proved"] == []


def random_pair(random):
    """Edits go anywhere and in any direction, even where the generator would shun them."""
    grammar = Grammar(random)
    statement = grammar.statement(random.randrange(3))
    if not is_natural(list(sites(statement))):
        raise DeadEnd
    premise, changes = Surface(statement).text, []
    for _ in range(random.randint(1, 3)):
        site = random.choice([s for s in sites(statement) if s.role != "auxiliary"])
        if site.role == "determiner" and site.slot.value is not NAME:
            new = random.choice([other for other in DETERMINERS if other is not NAME])
        else:
            new = draw_edit(site._replace(context=()), grammar).new
        changes.append((site.slot, site.slot.value))
        site.slot.value = new
    if not is_natural(list(sites(statement))):
        raise DeadEnd
    worlds = Worlds(grammar.words)
    hypothesis, after = Surface(statement).text, worlds.truth(statement)
    for slot, old in reversed(changes):
        slot.value = old
    return premise, hypothesis, worlds.truth(statement), after


def refuted_proofs(seed, count):
    """The `proved` pairs that some world refutes, and how many were proved."""
    random, cases = Random(seed), []
    while len(cases) < count:
        try:
            cases.append(random_pair(random))
        except DeadEnd:
            continue
    refuted, proved = [], 0
    for case, answer in zip(cases, answers([case[:2] for case in cases]), strict=True):
        before, after = case[2:]
        possible = before.value & before.felicitous & before.inhabited
        possible &= after.felicitous & after.inhabited
        proved += answer["status"] == "proved"
        if (
            answer["status"] == "proved"
            and (possible & (after.value != (answer["label"] == "entailment"))).any()
        ):
            refuted.append(case[:2])
    return refuted, proved


def test_no_small_world_refutes_a_proof():
    refuted, proved = refuted_proofs(seed=0, count=1200)
    assert refuted == []
    assert proved > 150


BOOLEAN = {
    "Ann does not sing or dance.": lambda a, b: not (a or b),
    "Ann does not sing and does not dance.": lambda a, b: not a and not b,
    "Ann does not both sing and dance.": lambda a, b: not (a and b),
    "Ann does not sing or does not dance.": lambda a, b: not a or not b,
    "Ann neither sings nor dances.": lambda a, b: not (a or b),
    "Ann sings and dances.": lambda a, b: a and b,
    "Ann sings or dances.": lambda a, b: a or b,
    "Ann sings.": lambda a, b: a,
    "Ann does not dance.": lambda a, b: not b,
    "If Ann sings, Ann dances.": lambda a, b: not a or b,
    "If Ann dances, Ann sings.": lambda a, b: not b or a,
    "If Ann does not dance, Ann does not sing.": lambda a, b: b or not a,
    "If Ann does not sing, Ann does not dance.": lambda a, b: a or not b,
    "Ann sings only if Ann dances.": lambda a, b: not a or b,
    "Ann sings unless Ann dances.": lambda a, b: a or b,
}
QUANTIFIED = {
    "Every poet is a banker.": lambda a, b: a <= b,
    "All bankers are poets.": lambda a, b: b <= a,
    "Some poets are bankers.": lambda a, b: bool(a & b),
    "Some bankers are poets.": lambda a, b: bool(a & b),
    "No poets are bankers.": lambda a, b: not a & b,
    "No banker is a poet.": lambda a, b: not a & b,
    "Some poets are not bankers.": lambda a, b: bool(a - b),
    "Some bankers are not poets.": lambda a, b: bool(b - a),
    "Not all poets are bankers.": lambda a, b: bool(a - b),
    "No poets are not bankers.": lambda a, b: a <= b,
    "Only poets are bankers.": lambda a, b: b <= a,
    "Most poets are bankers.": lambda a, b: 2 * len(a & b) > len(a),
}
COMPARED = {
    "Ann is taller than Bob.": lambda a, b: a > b,
    "Bob is taller than Ann.": lambda a, b: b > a,
    "Ann is shorter than Bob.": lambda a, b: a < b,
    "Bob is less tall than Ann.": lambda a, b: b < a,
    "Ann is as tall as Bob.": lambda a, b: a >= b,
    "Bob is not as tall as Ann.": lambda a, b: b < a,
    "Ann is not taller than Bob.": lambda a, b: a <= b,
}
SETS = [{n for n in range(3) if bits >> n & 1} for bits in range(1, 8)]


@pytest.mark.parametrize(
    "meanings, values, least",
    [(BOOLEAN, [False, True], 30), (QUANTIFIED, SETS, 30), (COMPARED, [1, 2], 20)],
    ids=["connectives", "quantifiers", "comparisons"],
)
def test_equivalent_structures_hold_in_every_small_world(meanings, values, least):
    pairs = [(first, second) for first in meanings for second in meanings if first != second]
    proved = [(p, a) for p, a in zip(pairs, answers(pairs), strict=True) if a["status"] == "proved"]
    refuted = [
        (premise, hypothesis)
        for (premise, hypothesis), answer in proved
        if any(
            meanings[premise](*world)
            and meanings[hypothesis](*world) != (answer["label"] == "entailment")
            for world in product(values, repeat=2)
        )
    ]
    assert refuted == []
    assert len(proved) >= least
