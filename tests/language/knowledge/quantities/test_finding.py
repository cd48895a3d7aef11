import random
import subprocess
import sys

import pytest

from nnl_allennlp.language.knowledge.quantities import compare, find_quantities
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.sentence import Sentence

SPELLINGS = [
    ["20 mg", "20mg", "twenty milligrams", "20.0 mg", "exactly 20 mg"],
    ["10 mg/kg per day", "10mg/kg/day", "10 mg per kg daily"],
    ["$4.2 billion", "$4.2bn", "4.2 billion dollars", "USD 4,200 million", "US$4.2B"],
    ["50 cents", "$0.50", "50¢", "half a dollar"],
    ["-3%", "−3 %", "–3 percent", "minus three per cent"],
    ["25%", "1/4", "¼"],
    ["2½ hours", "2 1/2 hours", "two and a half hours", "two hours and a half", "2.5 h"],
    ["70 inches", "5 feet 10 inches", "5 ft and 10 inches"],
    ["1,500,000", "a million and a half", "1.5 million", "1500k", "1.5e6"],
    ["500,000", "half a million", "5 lakh"],
    ["57 out of 100", "57/100"],
    ["5 to 7 days", "5-7 days", "5–7 days", "between 5 and 7 days", "6 ± 1 days"],
    ["$5 to $7 million", "$5-7 million", "between $5 million and $7 million"],
    ["<1%", "under 1%", "less than one percent"],
    ["at least 3 days", "3 or more days", "3 days or more", "3+ days", "≥3 days"],
    ["20 square meters", "20 m²", "20 m2", "20 sq m"],
    ["twice a day", "two times daily", "2 times per day"],
    ["21st", "twenty-first"],
    ["on 14 March 2020", "March 14th, 2020", "the 14th of March, 2020", "2020-03-14", "14.03.2020"],
    ["on 14 March 2020", "3/14/2020", "Mar. 14, 2020", "14-Mar-2020"],
    ["in 1984", "1984", "during 1984", "in nineteen eighty-four"],
    ["in Q3 2023", "the third quarter of 2023"],
    ["before 1991", "by 1990", "no later than 1990"],
    ["at 3:30 pm", "15:30", "3.30 p.m.", "3:30pm"],
    ["at noon", "12 pm"],
    ["2-1", "2–1"],
]


@pytest.mark.parametrize("spellings", SPELLINGS, ids=lambda spellings: spellings[1])
def test_spellings_of_one_quantity_have_one_key(read, spellings):
    keys = dict(zip(spellings, (quantity.key for quantity in read(*spellings)), strict=True))
    assert keys == dict.fromkeys(spellings, keys[spellings[0]])


def test_different_quantities_have_different_keys(read):
    phrases = {spellings[0] for spellings in SPELLINGS}
    phrases |= {"20 g", "3%", "about 20 mg", "5 mW", "5 MW", "€0.50", "3/4/2020", "4 March 2020"}
    phrases |= {"120/80", "3/2", "007", "7", "5 pounds", "5 lb", "3:30", "3:30 am"}
    assert len({quantity.key for quantity in read(*phrases)}) == len(phrases)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("No one saw the red one, and they like one another.", []),
        ("May I ask what April said?", []),
        ("Once a king, he now sells B12 against COVID-19.", []),
        ("Her half-brother waited a second time.", ["second"]),
        ("They sat under three trees.", ["three"]),
        ("They paid a $5 fee.", ["$ 5"]),
        ("The dose is 20 g.", ["20 g."]),
        ("The rate rose from 3% to 5%.", ["from 3 %", "to 5 %"]),
        ("She gave $5 to 2 charities.", ["$ 5", "2"]),
        ("He won 3 in 1999.", ["3", "in 1999"]),
        ("In March 20 people left.", ["In March", "20"]),
        ("It happened on February 30.", ["30"]),
        ("The 2019 film took an hour.", ["2019", "an hour"]),
    ],
)
def test_a_quantity_takes_its_own_words_and_no_others(found, text, expected):
    assert list(found(text)[0]) == expected


def test_only_a_number_of_things_is_a_count(found):
    [quantities] = found("At least 3 buses with 2000 seats left platform 9 after 20 minutes.")
    counts = [words for words, quantity in quantities.items() if quantity.is_count]
    assert counts == ["At least 3", "2000"]


def test_no_jumble_of_figures_breaks_reading_or_comparing():
    text = (
        "0 1 3 12 31 007 1999 2000 2199 1000 0.5 1e99 1e-99 -5 ½ 3/4 0/0 5/0 31/12/9999 1/1/0001 "
        "3/4/2020 0001-01-01 23:59 1990s 1000s 2nd 29th 0th hundred million dozen half a an and or "
        "to - – ± / per day year century quarter Q1 Q9 H2 $ € % mg °C °F square m pounds "
        "daily times twice about nearly over under between from by in before after around "
        "early late May February noon pm Monday of out the , . thousands rose nineteen eighty"
    )
    words = text.split()
    rng, quantities = random.Random(0), []
    for _ in range(4000):
        jumble = tuple(rng.choices(words, k=rng.randint(1, 7)))
        tags, deps, heads = (("CD",) * len(jumble), ("dep",) * len(jumble), (0,) * len(jumble))
        each = find_quantities(Syntax(Sentence(jumble, jumble, tags, deps, heads, "", True)))
        edges = [edge for quantity in each for edge in (quantity.start, quantity.end)]
        assert edges == sorted(edges) and all(edge <= len(jumble) for edge in edges)
        quantities += each
    quantities.sort(key=lambda quantity: (quantity.dimension, rng.random()))
    for old, new in zip(quantities, quantities[1:], strict=False):
        there, back = compare(old, new), compare(new, old)
        if there.is_certain and back.is_certain:
            assert there.relation is back.relation.converse, (old, new)


@pytest.mark.slow
def test_pint_is_imported_only_to_convert():
    script = (
        "import sys; from nnl_allennlp import Reasoner; prove = Reasoner(judge=None).prove\n"
        "for dose in ('10 mg', '2 g'):\n"
        "    prove('The dose is 20 mg.', f'The dose is {dose}.'); print('pint' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False", "True"]
