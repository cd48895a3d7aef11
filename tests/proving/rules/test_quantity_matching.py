import pytest

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.proving.rules.quantity_matching import match_quantities

FILM = ["The film cost $30 million.", "It opened on 5 June 2015 and has grossed over $87 million."]
MARKER = SentenceMarker()


def matches(passage, claim):
    marked, *sentences = MARKER.mark([claim, *passage])
    return match_quantities(marked, sentences)


@pytest.mark.parametrize(
    "claim, outcome, source",
    [
        ("It cost 30,000,000 dollars.", "same", "$30 million"),
        ("It earned less than $79 million.", "conflicting", "over $87 million"),
        ("It earned more than $85 million.", "entailed", "over $87 million"),
        ("It earned more than $89 million.", "conflicting", "over $87 million"),
        ("It cost under $40 million.", "entailed", "$30 million"),
        ("It cost $87 million.", "conflicting", "$30 million"),
        ("It cost €35 million.", "unsettled", "$30 million"),
        ("It came out before 2016.", "entailed", "on 5 June 2015"),
        ("It came out in July 2015.", "conflicting", "on 5 June 2015"),
        ("It runs for 95 minutes.", "missing", None),
    ],
)
def test_a_quantity_is_compared_with_the_one_that_it_speaks_of(claim, outcome, source):
    [match] = matches(FILM, claim)
    assert (match.outcome.value, match.source and match.source.text) == (outcome, source)


@pytest.mark.parametrize(
    "passage, claim, outcome",
    [
        ("Over 100 people came.", "More than 200 guests came.", "unsettled"),
        ("The usual fee is $20, and the top fee is $80.", "The usual fee is $80.", "conflicting"),
        ("Some 42% say it is good, and 58% say it is bad.", "42% call it good.", "same"),
        ("Nobody paid more than $5.", "No guest paid more than $9.", "entailed"),
        ("Nobody paid more than $9.", "No guest paid more than $5.", "unsettled"),
        ("She came third.", "She did not come fourth.", "unsettled"),
        ("You may return it within 30 days.", "You may send it within 90 days.", "conflicting"),
        ("They waste about 12% of it.", "12% is thrown away.", "entailed"),
        ("Ann fed 50 goats.", "Ann paid $50.", "missing"),
        ("The weight is 42.", "It weighs 42 kg.", "same"),
        ("The firm has expanded since 1992.", "The company expanded in 1993.", "unsettled"),
    ],
)
def test_the_place_of_a_quantity_counts(passage, claim, outcome):
    assert [match.outcome.value for match in matches([passage], claim)] == [outcome]


def test_a_conflict_says_where_both_figures_stand():
    passage, claim = ["Prices fell.", "The discount is 15%."], "Members get a discount of 20%."
    [match] = matches(passage, claim)
    assert claim[slice(*match.claimed.span)] == "20%"
    assert passage[match.source.sentence][slice(*match.source.span)] == "15%"
    assert match.reason == "The source says 15%."


def test_only_a_small_count_may_be_worked_out():
    found = matches(["Ann and Bob left."], "Two people left with 40 bags for 2 hours.")
    assert [match.may_be_worked_out for match in found] == [True, False, False]
