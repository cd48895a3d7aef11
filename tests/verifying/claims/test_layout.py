import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnl_allennlp.verifying.claims import read_claims


@pytest.mark.parametrize(
    "text, expected",
    [
        ("The fee is **15%**, see [terms](http://a.b/c).", ["The fee is 15%, see terms."]),
        ("The fee is ~~10%~~ 15%.", ["The fee is 15%."]),
        ("### Lamps\n\nCovered for 5 years.", ["Lamps are covered for 5 years."]),
        ("## Pro plan\nThis plan is free.", ["The Pro plan is free."]),
        ("## North wing\nThe wing is shut.", ["North wing: The wing is shut."]),
        ("**Free**\n- 200 emails per day", ["Free: 200 emails per day"]),
        ("## Saver account\nWithdrawals are free.", ["Saver account: Withdrawals are free."]),
        ("## The pool closes in June", ["The pool closes in June."]),
        ("Do not:\n- Drive a car\n- Drink wine", ["Do not drive a car.", "Do not drink wine."]),
        ("You will need:\n- a passport", ["You will need a passport."]),
        ("The fees of the P60 are as follows:\n- Copies are free.", ["Copies are free."]),
        ("To move to O2, follow these steps:\n1. Ask for a code.", ["Ask for a code."]),
        ("- **Check-in:** 3 pm", ["The check-in is 3 pm."]),
        ("| Plan | Price |\n|---|---|\n| Pro | **$40** [2] |", ["The price of Pro is $40."]),
        ("Ann sang. She left.", ["Ann sang.", "Ann left."]),
        ('The film "Up: A Tale" won.', ['The film "Up: A Tale" won.']),
        ("Run this:\n```\nmake all\n```", ["make all"]),
    ],
)
def test_a_claim_is_read_with_what_stands_above_it(meanings, text, expected):
    assert meanings(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "## Pro plan\nThe plan is free.",
        "**Pro plan:** The plan is free.",
        "These statements are outdated:\n- The plan is free.",
        "Here are some old rumours:\n- The plan is free.",
        "## Myths\nThe plan is free.",
    ],
)
def test_a_copy_under_another_heading_is_not_proved(reasoner, text):
    assert reasoner.assess("The plan is free.", "The plan is free.")["status"] == "proved"
    assert reasoner.assess("The plan is free.", text)["status"] != "proved"


def test_a_pronoun_is_not_proved_from_the_same_words_about_another_thing(reasoner):
    source = "Pro includes 500 GB. The trial is small. It is free."
    result = reasoner.assess(source, "Pro includes 500 GB. It is free.")
    assert result["claims"][1]["claim"]["meaning"] == "Pro is free."
    assert result["status"] != "proved"


def test_offsets_count_the_text_as_it_was_written(claims):
    text = "Hi [1]!\r\n\r\n- **Fees** [2] are **25%** [3].\n"
    claim = claims(text)[-1]
    assert text[slice(*claim.span)] == claim.text == "**Fees** [2] are **25%** [3]."
    start = claim.meaning.index("25%")
    assert text[slice(*claim.original((start, start + 3)))] == "25%"


PIECES = [*"*_`#|>-:.?!,[]()\n\n  é", "[1]", "Yes", "Ann", "is", "or", "14", "Sources", "Thanks"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(*[st.lists(st.sampled_from(PIECES), max_size=size).map(" ".join) for size in (14, 6)])
def test_any_text_gives_claims_in_order_at_their_offsets(marker, text, question):
    found = read_claims(text, question, marker)
    assert all(claim.text == text[slice(*claim.span)] for claim in found)
    assert [claim.span for claim in found] == sorted(claim.span for claim in found)
