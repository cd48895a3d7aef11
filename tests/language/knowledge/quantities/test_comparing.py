import itertools
import operator
from fractions import Fraction

import pytest

from nnl_allennlp.language.knowledge.quantities import compare
from nnl_allennlp.logic.relations import Relation, set_relation

TESTS = {
    "exactly": operator.eq,
    "more than": operator.gt,
    "at least": operator.ge,
    "less than": operator.lt,
    "at most": operator.le,
}


def meanings(figures, unit, values, size=1):
    return {
        f"{bound} {figure} {unit}": {value for value in values if test(value, figure * size)}
        for bound, test in TESTS.items()
        for figure in figures
    }


def test_bounds_on_measures_relate_as_their_sets_of_values_do(read):
    values = {Fraction(n, 2) for n in range(600)}
    sets = meanings((1, 2), "m", values, size=100) | meanings((100, 150), "cm", values)
    sets["1 to 2 m"] = {value for value in values if 100 <= value <= 200}
    quantities = dict(zip(sets, read(*sets), strict=True))
    for old, new in itertools.product(sets, repeat=2):
        judgement = compare(quantities[old], quantities[new])
        assert judgement.is_certain
        assert judgement.relation is set_relation(sets[old], sets[new], values), (old, new)


def test_a_sure_relation_of_counts_holds_on_both_readings_of_a_bare_one(read):
    values, figures = set(range(9)), (2, 3, 5)
    bounded = meanings(figures, "dogs", values)
    readings = [
        bounded | {f"{n} dogs": bounded[f"{bound} {n} dogs"] for n in figures}
        for bound in ("exactly", "at least")
    ]
    quantities = dict(zip(readings[0], read(*readings[0], frame="Ann saw {}."), strict=True))
    holds = {
        "entailment": lambda old, new: old <= new,
        "contradiction": lambda old, new: not old & new,
    }
    for old, new in itertools.product(quantities, repeat=2):
        judgement = compare(quantities[old], quantities[new])
        for label, test in holds.items():
            is_true = all(test(sets[old], sets[new]) for sets in readings)
            sure = judgement.relation if judgement.is_certain else judgement.floor
            assert (sure is not None and sure.label == label) == is_true, (old, new)


@pytest.mark.parametrize(
    "old, new, symbol, is_certain",
    [
        ("100°C", "212°F", "=", True),
        ("24 months", "2 years", "=", True),
        ("60 mph", "over 90 km/h", "<", True),
        ("1 in 1,000", "0.1%", "=", True),
        ("101 cm", "1 m", "|", True),
        ("1/3", "33%", "=", False),
        ("1/4", "26%", "|", True),
        ("5 miles", "8 km", "=", False),
        ("5 miles", "9 km", "|", True),
        ("30 days", "1 month", "=", False),
        ("30 days", "under 1 month", "<", False),
        ("20 days", "under 1 month", "<", True),
        ("1 gallon", "under 4 litres", "<", False),
        ("1 GB", "1024 MB", "=", False),
        ("10 mg a day", "70 mg a week", "=", False),
        ("3 out of 4", "6 out of 8", "=", False),
        ("5 pounds", "£5", "=", False),
        ("5 pounds", "80 oz", "=", False),
        ("5 oz", "under 6 ounces", "<", True),
        ("5 to 7 ounces", "under 200 g", "<", False),
        ("5 ounces a day", "under 1 kg a day", "<", True),
        ("1 kcal", "1000 calories", "=", False),
        ("500 calories", "under 1 kcal", "|", False),
        ("500 calories", "under 600 kcal", "<", True),
        ("5 nm", "under 1 mm", "<", False),
        ("1 acre", "43,560 square feet", "=", True),
        ("640 acres", "1 square mile", "=", True),
        ("5 mM", "5 mmol/L", "=", True),
        ("5 mM", "0.5 cm", "#", True),
        ("50 Nm", "50 nanometres", "#", True),
        ("5 ML", "5 mL", "|", True),
        ("5 mSv", "5 MSv", "|", True),
        ("8 Mb", "8 MB", "|", True),
        ("8 Mbps", "8 MBps", "|", True),
        ("5 KG", "5000 g", "=", True),
        ("5 MG", "5 mg", "=", False),
        ("600 requests per minute", "600 requests per second", "|", False),
        ("600 requests per minute", "over 500 requests a minute", "<", True),
        ("$12 per user", "$12 per team", "#", True),
        ("$12 per user per month", "$12 per month", "#", True),
        ("$12 per month per user", "under $20 per user per month", "<", True),
        ("5 g per 100 ml", "5 g per ml", "|", True),
        ("4.98 kg", "5.0 kg", "<", False),
        ("4,980 g", "5.0 kg", "<", False),
        ("5.0 kg", "4.98 kg", ">", False),
        ("4.7 kg", "5.0 kg", "|", True),
        ("2.4 mg", "2 mg", "#", False),
        ("99.9%", "100%", "#", False),
        ("$49,870", "$50,000", "<", False),
        ("$1,220", "$1,200", "|", False),
        ("31 days", "30 days", "|", True),
        ("10 days", "1 week", "|", True),
        ("half a million dollars", "a million dollars", "|", True),
        ("3/4/65", "after 2020", "|", False),
        ("3/4/21", "after 2020", "<", False),
        ("3/4/21", "March 4, 1921", "=", False),
        ("$50", "€45", "#", True),
        ("$50", "over €1", "#", True),
        ("20 mg", "20 ml", "|", False),
        ("25 degrees", "25°C", "=", False),
        ("$4.2 billion", "$4 billion", "<", False),
        ("$4.2 billion", "$4.3 billion", "|", True),
        ("$1.4 billion", "$1 billion", "#", False),
        ("about 20 mg", "under 50 mg", "<", True),
        ("about 20 mg", "over 19 mg", "<", False),
        ("25 mg", "about 20 mg", "#", False),
        ("90 mg", "about 20 mg", "|", False),
        ("nearly 100 mg", "under 100 mg", "<", True),
        ("101 mg", "nearly 100 mg", "|", False),
        ("29 February 2020", "in February", "<", True),
        ("1 March 2021", "29 February", "|", True),
        ("31 December 2021", "in December", "<", True),
        ("in March 2020", "14 March", "#", True),
        ("in early 2000", "in 2000", "<", True),
        ("in January 2000", "in early 2000", "<", False),
        ("in 1995", "between 1990 and 2000", "<", True),
        ("before 1990", "after 1980", "#", True),
        ("14/3/20", "14 March 2020", "=", False),
        ("in the top 5", "in the top 10", "<", True),
        ("3/4/2020", "in 2020", "<", False),
        ("3/4/2020", "4/3/2020", "|", False),
        ("3:30", "3:30 pm", "=", False),
        ("3:30", "4:30", "|", True),
        ("11 pm", "before midnight", "<", True),
        ("1 am", "after midnight", "<", True),
    ],
)
def test_the_relation_and_whether_it_is_sure(read, old, new, symbol, is_certain):
    judgement = compare(*read(old, new))
    assert (judgement.relation, judgement.is_certain) == (Relation.parse(symbol), is_certain)


@pytest.mark.parametrize(
    "frame, fahrenheit, is_certain",
    [
        ("The water rose by {} today.", "9°F", True),
        ("The room is {} warmer.", "9°F", True),
        ("The difference is {}.", "9°F", True),
        ("We saw a rise of {} today.", "9°F", True),
        ("It was {} above the average.", "9°F", True),
        ("The hysteresis is {}.", "9°F", False),
        ("The hysteresis is {}.", "41°F", False),
        ("The water is {}.", "41°F", True),
        ("The temperature fell to {}.", "41°F", True),
        ("Store it at {}.", "41°F", True),
    ],
)
def test_only_a_level_of_temperature_converts_with_the_offset(read, frame, fahrenheit, is_certain):
    judgement = compare(*read("5°C", fahrenheit, frame=frame))
    assert (judgement.relation, judgement.is_certain) == (Relation.EQUIVALENCE, is_certain)
