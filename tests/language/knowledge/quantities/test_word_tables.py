"""Every phrase of every row of the tables of units and of words around numbers."""

import pint
import pytest

from nnl_allennlp.language.knowledge.quantities.units import SPELLINGS
from nnl_allennlp.language.text.tables import read_table

# For each kind of word: a phrase with it, and one that means the same without it.
BOUNDS = {">": "more than", ">=": "at least", "<": "less than", "<=": "at most", "=": "exactly"}
BOUNDS |= {"~": "about", "~<": "nearly", "~>": "just over"}
WHEN = {"=": "in", "<": "before", ">": "after", "<=": "by", ">=": "on or after", "~": "circa"}
WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
STRETCHES = {"0 1/2": "1 April", "1/4 3/4": "15 April", "1/2 1": "30 April"}
FRAMES = {
    "bound": lambda word, value: (f"{word} 7 kg", f"{BOUNDS[value]} 7 kg"),
    "place": lambda word, value: (f"{word} 7 kg", f"{value}7 kg"),
    "bound after": lambda word, value: (f"7 kg {word}", f"{BOUNDS[value]} 7 kg"),
    "sign": lambda word, value: (f"{word} 1 kg", f"{value} kg"),
    "short scale": lambda word, value: (f"$1{word}", f"${value}"),
    "part": lambda word, value: (
        f"one {word} of it" if word[-1] != "s" else f"one {word[:-1].replace('ve', 'f')} of it",
        f"1/{value}",
    ),
    "times": lambda word, value: (f"{word} a day", f"{value} times a day"),
    "per": lambda word, _: (f"7 kg {word} hour", "7 kg/h"),
    "rate": lambda word, value: (f"7 kg {word}", f"7 kg per {value}"),
    "range": lambda word, _: (f"5 {word} 7 kg", "between 5 and 7 kg"),
    "margin": lambda word, _: (f"6 {word} 1 kg", "between 5 and 7 kg"),
    "when": lambda word, value: (f"{word} 3 May 1990", f"{WHEN[value]} 3 May 1990"),
    "day half": lambda word, value: (f"7 {word}", "19:00" if value == "pm" else "07:00"),
    "minutes": lambda word, value: (f"{word} three", f"3:{value}"),
    "hour": lambda word, value: (word, "12 pm" if value == "12" else "00:00"),
    "month": lambda word, value: (f"20 {word.title()} 1990", f"{value.title()} 20, 1990"),
    "weekday": lambda word, value: (f"on {word}", WEEK[int(value)]),
}
WORDS = read_table("quantity_words")


def rows_of(kind):
    rows = [row for row in WORDS if row["kind"] == kind]
    return [(word, row["value"]) for row in rows for word in row["phrase"].split("|")]


def test_every_kind_of_word_is_tried():
    assert {row["kind"] for row in WORDS} == {*FRAMES, "plural scale", "stretch"}


@pytest.mark.parametrize("kind", FRAMES)
def test_each_word_means_what_its_row_says(read, kind):
    pairs = [FRAMES[kind](word, value) for word, value in rows_of(kind)]
    ours, theirs = (read(*phrases, frame="It was {}") for phrases in zip(*pairs, strict=True))
    assert [p for p, a, b in zip(pairs, ours, theirs, strict=True) if a.key != b.key] == []


def test_a_plural_scale_is_at_least_its_value(read):
    words, values = zip(*rows_of("plural scale"), strict=True)
    assert [str(quantity.outer.low[0]) for quantity in read(*words)] == list(values)


def test_a_stretch_of_a_month_holds_its_own_days(read):
    for word, value in rows_of("stretch"):
        stretch, *days = read(f"{word} April", *STRETCHES.values())
        assert stretch.interval.holds(days[list(STRETCHES).index(value)].interval)
        assert not all(stretch.interval.holds(day.interval) for day in days)


def test_each_ordinal_is_its_number(read):
    rows = [row for row in read_table("numerals") if row["ordinal"]]
    ranks = read(*(row["ordinal"] for row in rows), frame="It was her {} song.")
    assert [str(rank.figure) for rank in ranks] == [row["value"] for row in rows]


def test_each_spelling_of_a_unit_is_read(read):
    quantities = read(*(f"7 {spelling.text}" for spelling in SPELLINGS))
    missed = [
        spelling.text
        for spelling, quantity in zip(SPELLINGS, quantities, strict=True)
        if spelling.measure not in [reading.measure for reading in quantity.readings]
    ]
    assert missed == []


def test_pint_agrees_with_the_dimensions_of_the_table():
    registry, units = pint.UnitRegistry(), {}
    for spelling in SPELLINGS:
        units.setdefault(spelling.measure.dimension, set()).add(spelling.measure.name)
    for dimension, names in units.items():
        if len(names) > 1 and dimension not in ("money", "share", "points"):
            assert len({registry.get_dimensionality(name) for name in names}) == 1, dimension
