from dataclasses import replace
from pathlib import Path

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.language.knowledge.quantities import LEMMAS
from nnl_allennlp.language.marking.polarity import PolarityMarker
from nnl_allennlp.language.parsing.parser import Parser
from nnl_allennlp.proving.rules.quantity_counterparts import placed_in
from nnl_allennlp.proving.rules.quantity_relating import relate

FIXTURES = Path(__file__).parents[3] / "fixtures"
TABLE = (FIXTURES / "quantities.tsv").read_text(encoding="utf-8")
EXAMPLES = [line.split("\t")[1:] for line in TABLE.splitlines()[1:]]
NEVER_PROVED = [
    ("The lift holds up to 8 people.", "The lift holds up to 10 people."),
    ("You may take up to 4 tablets.", "You may take up to 6 tablets."),
    ("You must be 18 years old.", "You must be under 20 years old."),
    ("Sales doubled over five years.", "Sales doubled over three years."),
    ("Sales rose by at most 1%.", "Sales rose."),
    ("Sales fell in March 2020.", "Sales fell in 2020."),
    ("It was illegal before 1980.", "It was illegal before 1990."),
    ("People died in 1980.", "People died in 1990."),
    ("They sat under three trees.", "They sat under five trees."),
    ("It is the second largest city.", "It is the largest city."),
    ("The glass is 50% full.", "The glass is full."),
    ("He is twice as old as Bob.", "He is as old as Bob."),
    ("12% of the patients died.", "The patients died."),
    ("She read the book for two hours.", "She read the book."),
    ("The power is 5 mW.", "The power is 5 MW and steady."),
    ("She read pages 5 to 7.", "She read pages 3 to 9."),
    ("Sales did not rise by less than 5%.", "Sales rose by at least 5%."),
    ("She was born a year after 1980.", "She was born a year after 1970."),
    ("She was born shortly after 1980.", "She was born shortly after 1970."),
    ("The dose is slightly under 50 mg.", "The dose is slightly under 500 mg."),
    ("The fee is a bit less than $50.", "The fee is a bit less than $500."),
    ("They won 2-3.", "They won 1-4."),
    ("Three out of 4 judges agreed.", "Six out of 8 judges agreed."),
    ("The parcel does not weigh 5 kg.", "The parcel does not weigh 6 kg."),
    ("The thermometer reads 5 °C high.", "The thermometer reads 41 °F high."),
    ("The water heated 10 °C in an hour.", "The water heated 50 °F in an hour."),
    ("It is 20 °C, give or take 5 °C.", "It is 68 °F, give or take 41 °F."),
    ("The planet is on course for 3 °C.", "The planet is on course for 37.4 °F."),
    ("The logger measures to 0.5 °C.", "The logger measures to 32.9 °F."),
    ("The dial is marked at 10 °C intervals.", "The dial is marked at 50 °F intervals."),
    ("The conductance is 5 mS.", "The conductance is 5 ms."),
    ("The magnet produces 3 T.", "The magnet produces 3 t."),
    ("The genome is 5 Mbp.", "The genome is 5 mbp."),
    ("The rock is 65 Ma old.", "The rock is 65 mA old."),
    ("The transformer is rated 5 MVA.", "The transformer is rated 5 mVA."),
    ("The phone supports 5G.", "The phone supports 4G."),
    ("She worked 2 days.", "She worked 48 hours."),
    ("You have 10 days or less to appeal.", "You have 20 days or less to appeal."),
    ("The legal age is 18 or over.", "The legal age is 12 or over."),
    ("Obesity is a BMI over 30.", "Obesity is a BMI over 20."),
    ("Free returns are within 10 days.", "Free returns are within 30 days."),
    (
        "Repairs reported within 30 days cost nothing.",
        "Repairs reported within 90 days cost nothing.",
    ),
    ("Two or more late payments ended the deal.", "One or more late payments ended the deal."),
    ("It deleted accounts after more than 90 days.", "It deleted accounts after more than 9 days."),
]
# The other sentence is taken to settle which sense of a word is meant.
STILL_PROVED = [
    pytest.param(*pair, marks=pytest.mark.xfail(strict=True, reason="a word has another sense"))
    for pair in [
        ("The fund raised 5m.", "The fund raised 5 metres."),
        ("The angle is 30 minutes.", "The angle is half an hour."),
        ("The heat island is 5 °C.", "The heat island is 41 °F."),
    ]
]


@pytest.fixture(scope="module")
def reasoner():
    return Reasoner(judge=None)


@pytest.mark.parametrize("premise, hypothesis, label, status", EXAMPLES)
def test_an_example_of_each_kind(reasoner, premise, hypothesis, label, status):
    answer = reasoner.prove(premise, hypothesis)
    assert (answer["label"], answer["status"]) == (label, status)


@pytest.mark.parametrize("premise, hypothesis", NEVER_PROVED + STILL_PROVED)
def test_what_need_not_follow_is_not_proved(reasoner, premise, hypothesis):
    assert reasoner.prove(premise, hypothesis)["status"] != "proved"


def test_an_absurd_number_costs_no_row(reasoner):
    numbers = ["one" + " hundred" * 200, "9" * 400, "1e999", "1/0", "5 out of 0", "7" * 24 + "e99"]
    rows = [{"premise": f"It is {number} kg.", "hypothesis": "It is 5 g."} for number in numbers]
    assert all(answer["label"] != "entailment" for answer in reasoner.prove_all(rows))


# For each kind of word: a pair with a word in its place, and what shows that it took effect.
CONTEXTS = {
    "change": ("It moved to 5%.", "It moved by 5%.", lambda j: j.rule == "change and level"),
    "taking": ("It rose 5%.", "It rose to 5%.", lambda j: j.rule != "change and level"),
    "once": ("It moved in 1980.", "It moved in 1990.", lambda j: j.is_certain),
    "lasting": ("It moved in 1980.", "It moved in 1990.", lambda j: j.rule == "overlapping times"),
    "measuring": ("It moved an hour.", "It moved 2 hours.", lambda j: j is not None),
    "permission": ("It will be under $5.", "It will be under $9.", lambda j: j.rule == "limit"),
    "obligation": ("It will be $5.", "It will be under $9.", lambda j: not j.is_certain),
    "ruling": ("It goes within 5 days.", "It goes within 9 days.", lambda j: j.rule == "limit"),
    "consequence": (
        "More than 3 men are here.",
        "More than 2 men are here.",
        lambda j: j.rule == "threshold",
    ),
    "offering": ("It has a 5 kg bag.", "It has a 9 kg bag.", lambda j: j.rule == "one of several"),
    "difference": ("It was 5°C.", "It was 9°F.", lambda j: j.relation.label == "entailment"),
    "level": ("The hysteresis is 5°C.", "The hysteresis is 41°F.", lambda j: j.is_certain),
    "reading": ("It moved 5°C.", "It moved 41°F.", lambda j: j.is_certain),
    "heating": ("It moved to 5°C.", "It moved to 41°F.", lambda j: j.is_certain),
    "working": ("It moved 2 days.", "It moved 48 hours.", lambda j: not j.is_certain),
    "stating": ("It moves more than 5 kg.", "It moves more than 4 kg.", lambda j: j.is_certain),
    "threshold": ("The dose is over 5 mg.", "The dose is over 4 mg.", lambda j: not j.is_certain),
}


@pytest.mark.parametrize("kind", sorted(set(LEMMAS) - {"rated"}))
def test_each_word_of_a_context_has_its_effect(kind):
    *texts, shows = CONTEXTS[kind]
    sentences, marker = Parser().parse(texts), PolarityMarker()

    def with_lemma(sentence, lemma):
        at = 4 if kind == "consequence" else 1
        return replace(sentence, lemmas=(*sentence.lemmas[:at], lemma, *sentence.lemmas[at + 1 :]))

    def judgement(lemma):
        old, new = (placed_in(marker.mark(with_lemma(s, lemma) if lemma else s)) for s in sentences)
        return relate(old[0], new[0]) if old else None

    assert not shows(judgement(None))
    assert [lemma for lemma in LEMMAS[kind] if not shows(judgement(lemma))] == []


def test_each_noun_that_amounts_are_rated_by_is_a_denominator():
    [sentence], marker = Parser().parse(["It costs $5 a night."]), PolarityMarker()
    for noun in LEMMAS["rated"]:
        lemmas = (*sentence.lemmas[:-2], noun, ".")
        [placed] = placed_in(marker.mark(replace(sentence, lemmas=lemmas)))
        assert placed.quantity.measure.name == f"dollar/{noun}"
