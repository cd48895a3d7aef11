import pytest

from nnl_allennlp.language.discourse.completion import as_spoken_by, under_heading, under_lead_in
from nnl_allennlp.language.discourse.forms import Form, form_of


@pytest.mark.parametrize("form", Form, ids=lambda form: form.name)
def test_each_form_is_found_in_its_own_example(marker, form):
    assert form_of(marker.mark([form.value])[0]) is form


@pytest.mark.parametrize(
    "heading, fragment, expected",
    [
        ("Rugs", "Covered for 5 years.", "Rugs are covered for 5 years."),
        ("Lamps", "Covered for 2 years.", "Lamps are covered for 2 years."),
        ("The annex", "Open on Sundays.", "The annex is open on Sundays."),
        ("Team plan", "Includes ten seats.", "Team plan includes ten seats."),
        ("Tents", "Comes with pegs.", "Tents come with pegs."),
        ("Tents", "Not available in winter.", "Tents are not available in winter."),
        ("Rugs", "The warranty lasts 5 years.", None),
        ("How do I pay?", "Accepted at the door.", None),
    ],
)
def test_a_predicate_is_said_of_its_heading(marker, heading, fragment, expected):
    completion = under_heading(heading, fragment, marker)
    assert (completion and completion.sentence) == expected


@pytest.mark.parametrize(
    "lead_in, item, expected",
    [
        ("Do not:", "Take the tablets with alcohol.", "Do not take the tablets with alcohol."),
        ("Never:", "Store fuel indoors.", "Never store fuel indoors."),
        ("Tenants must:", "pay on time; and", "Tenants must pay on time."),
        ("The kit includes:", "A spare fuse", "The kit includes a spare fuse."),
        ("Stop if:", "You feel dizzy.", "Stop if you feel dizzy."),
        ("If you cancel early:", "You pay a fee.", "If you cancel early, you pay a fee."),
        ("The following items cannot be returned:", "Gift cards", "Gift cards cannot be returned."),
        ("These items are free:", "Tap water", "Tap water is free."),
        ("We accept the following:", "Bank transfers", "We accept bank transfers."),
        ("Side effects:", "Dry mouth", "Side effects include dry mouth."),
        ("We changed two things:", "The shop opens at nine.", None),
    ],
)
def test_an_item_is_joined_to_its_lead_in(marker, lead_in, item, expected):
    completion = under_lead_in(lead_in, item, marker)
    assert (completion and completion.sentence) == expected


@pytest.mark.parametrize(
    "speaker, turn, expected",
    [
        ("Agent", "I've refunded the charge.", "The agent has refunded the charge."),
        ("Customer", "My router is broken.", "The customer's router is broken."),
        ("Priya", "I need a van.", "Priya needs a van."),
        ("Priya", "The van is here.", None),
    ],
)
def test_a_speaker_takes_the_place_of_i(marker, speaker, turn, expected):
    completion = as_spoken_by(speaker, turn, marker)
    assert (completion and completion.sentence) == expected
