import pytest

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.proving.judge import Verdict
from nnl_allennlp.proving.rules.quantity_guard import check_quantities

FILM = "The film cost $30 million, opened on 5 June 2015 and has grossed over $87 million."
AGREES, IS_UNSURE = Verdict(1.0, 0.0, 0.0), Verdict(0.0, 0.0, 1.0)


def check(premise, hypothesis):
    return check_quantities(*SentenceMarker().mark([premise, hypothesis]))


def label_of(verdict):
    return verdict._fields[verdict.index(max(verdict))]


@pytest.mark.parametrize(
    "hypothesis, question, label",
    [
        ("It earned less than $79 million.", "It earned over $87 million.", "contradiction"),
        ("It earned more than $85 million.", "It earned over $87 million.", "entailment"),
        ("It earned more than $89 million.", "It earned over $87 million.", "contradiction"),
        ("It cost under $40 million.", "It cost $30 million.", "entailment"),
        ("It cost €35 million.", "It cost $30 million.", "neutral"),
        ("It came out before 2016.", "It came out on 5 June 2015.", "entailment"),
        ("It came out in July 2015.", "It came out on 5 June 2015.", "contradiction"),
        ("It runs for 95 minutes.", "It runs for 95 minutes.", "neutral"),
        ("It cost $30 million.", "It cost $30 million.", "entailment"),
        ("It is one of the hits.", "It is one of the hits.", "entailment"),
    ],
)
def test_the_judge_is_asked_only_about_the_rest(hypothesis, question, label):
    found = check(FILM, hypothesis)
    assert (found.question, label_of(found.weigh(AGREES))) == (question, label)


def test_a_new_name_is_taken_for_an_unnamed_subject_and_the_reason_says_so():
    found = check(FILM, "Toy Story 4 earned over $85 million.")
    assert found.question == "The film earned over $87 million."
    assert found.reason.endswith("It takes “the film” to be “Toy Story 4”.")
    named = check("Bob left after he paid $87.", "Ann paid over $85.")
    assert named.question == "Ann paid $87."


def test_a_hypothesis_with_no_quantity_needs_no_check():
    assert check(FILM, "The film opened.") is None


@pytest.mark.parametrize(
    "premise, hypothesis, label",
    [
        ("Over 100 people came.", "More than 200 guests came.", "neutral"),
        ("The usual fee is $20, and the top fee is $80.", "The usual fee is $80.", "contradiction"),
        ("Some 42% say it is good, and 58% say it is bad.", "42% call it good.", "entailment"),
        ("Nobody paid more than $5.", "No guest paid more than $9.", "entailment"),
        ("Nobody paid more than $9.", "No guest paid more than $5.", "neutral"),
        ("She came third.", "She did not come fourth.", "entailment"),
        (
            "You may return it within 30 days.",
            "You may send it back within 90 days.",
            "contradiction",
        ),
        ("In 2019 sales were $5 million.", "In 2020 sales reached $6 million.", "neutral"),
    ],
)
def test_the_place_of_a_quantity_counts(premise, hypothesis, label):
    assert label_of(check(premise, hypothesis).weigh(AGREES)) == label


@pytest.mark.parametrize(
    "premise, hypothesis, label",
    [
        ("The film opened in 2015.", "Heat opened in 2016.", "contradiction"),
        ("The film grossed $87 million.", "Heat took under $86 million.", "contradiction"),
        ("The film grossed $87 million.", "The film cost $86 million.", "neutral"),
        ("Ann is 30 years old.", "Bob is 31 years old.", "neutral"),
        ("Sales rose 5% in France.", "Sales rose 6% in Spain.", "neutral"),
        ("He bought 30 apples.", "He bought 29 pears.", "neutral"),
    ],
)
def test_an_unsure_judge_is_overruled_only_about_the_same_thing(premise, hypothesis, label):
    assert label_of(check(premise, hypothesis).weigh(IS_UNSURE)) == label


@pytest.mark.parametrize(
    "premise, hypothesis, label",
    [
        ("It is five hundred a month.", "Rent is five hundred dollars a month.", "entailment"),
        ("The trip takes a year.", "It lasts about one year.", "entailment"),
        ("They waste about 12% of it.", "12% is thrown away.", "entailment"),
        ("She ran from one door to the other.", "There were at least two doors.", "entailment"),
        ("They waste nearly 12% of it.", "12% is thrown away.", "neutral"),
        ("Ann fed 50 goats.", "Ann paid $50.", "neutral"),
    ],
)
def test_the_judge_reads_a_figure_that_is_only_worded_otherwise(premise, hypothesis, label):
    assert label_of(check(premise, hypothesis).weigh(AGREES)) == label


def test_a_date_within_an_open_period_is_not_left_to_the_judge():
    found = check("The firm has expanded since 1992.", "The company expanded in 1993.")
    assert "1993" not in found.question and label_of(found.weigh(AGREES)) == "neutral"
