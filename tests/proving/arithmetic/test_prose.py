"""Model-labelled claims against the figures of a few sentences."""

import pytest

PRICES = "A standard ticket is $18 and a child ticket is $9. Parking costs $3 per hour."
PARCELS = "The depot shipped 4,200 parcels in May and 5,040 in June."
CLUB = "Membership rose from 1,600 to 2,000. Of the 2,000 members, 500 are students."
TERM = "This Agreement commences on 1 April 2025 and continues for twelve (12) months."

# The source, a claim with a gap, its right and a wrong figure, and the lemma.
CALCULATIONS = [
    ("Pro costs $40 a month.", "Pro costs {} a year.", "$480", "$400", "40 × 12 = 480"),
    (
        "Revenue rose from $120,000 to $150,000.",
        "Revenue rose by {}.",
        "25%",
        "20%",
        "150,000 ÷ 120,000 − 1 = 25%",
    ),
    ("The toll fell from €10 to €8.", "The toll fell by {}.", "€2", "€3", "10 − 8 = 2"),
    (PARCELS, "It shipped {} parcels in total.", "9,240", "9,000", "4,200 + 5,040 = 9,240"),
    (
        PARCELS,
        "The depot shipped {} more parcels in June than in May.",
        "840",
        "740",
        "5,040 − 4,200 = 840",
    ),
    (CLUB, "{} of the members are students.", "25%", "40%", "500 ÷ 2,000 = 25%"),
    (
        PRICES,
        "Two standard tickets and one child ticket cost {}.",
        "$45",
        "$54",
        "36 + 9 = 45",
    ),
    (PRICES, "Four hours of parking cost {}.", "$12", "$15", "4 × 3 = 12"),
    (
        "Lite is $12 per user per month.",
        "Five users cost {} per month.",
        "$60",
        "$50",
        "5 × 12 = 60",
    ),
    (
        "The jacket costs $120. This week it is 25% off.",
        "The jacket costs {} after the discount.",
        "$90",
        "$95",
        "120 × 75% = 90",
    ),
    ("Ann had 9 plums and gave 4 to Bob.", "Ann has {} plums left.", "5", "13", "9 − 4 = 5"),
    (
        "There are 42 pens, and each box holds 6 pens.",
        "There are {} boxes.",
        "7",
        "8",
        "42 ÷ 6 = 7",
    ),
    (
        "Ann scored 70 points and Bob scored 90 points.",
        "They scored {} points on average.",
        "80",
        "85",
        "(70 + 90) ÷ 2 = 80",
    ),
    (
        "Revenue was $900 and costs were $600.",
        "Revenue exceeded costs by {}.",
        "$300",
        "$400",
        "900 − 600 = 300",
    ),
    (
        "The trial started on 10 January 2022 and finished on 10 October 2022.",
        "The trial lasted {} months.",
        "nine",
        "six",
        "the months from 2022-01-10 to 2022-10-10 = 9",
    ),
    (
        TERM,
        "The agreement ends on {} 2026.",
        "1 April",
        "1 June",
        "12 months after 2025-04-01 = 2026-04-01",
    ),
    (
        "The firm reported revenue of $4,870,000.",
        "Revenue was {} million.",
        "$4.9",
        "$4.8",
        "The figure is $4,870,000.",
    ),
]


@pytest.mark.parametrize(("source", "claim", "right", "wrong", "lemma"), CALCULATIONS)
def test_the_words_choose_the_calculation_whatever_the_figure(
    against, source, claim, right, wrong, lemma
):
    answers = [against(source)(claim.format(figure)) for figure in (right, wrong)]
    assert [answer["label"] for answer in answers] == ["entailment", "contradiction"]
    assert all(lemma in [each["statement"] for each in answer["lemmas"]] for answer in answers)


@pytest.mark.parametrize(
    ("source", "claim", "status"),
    [
        ("Pro costs $40 a month.", "Pro costs $480 a year.", "proved"),
        ("Sales rose from $100 to $150 in May.", "Sales rose by 50% in May.", "proved"),
        ("Shipping is free on orders over $50.", "Shipping is free on an order of $75.", "proved"),
        ("Ann earned $3,000 a month.", "Ann earned $36,000 a year.", "likely"),
        ("Ann picked 2 plums and Bob picked 9 plums.", "11 plums were picked.", "likely"),
    ],
)
def test_only_a_sentence_that_is_restated_word_for_word_gives_a_proof(
    against, source, claim, status
):
    answer = against(source)(claim)
    assert (answer["label"], answer["status"]) == ("entailment", status)


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("Shipping is free on orders over $50.", "Shipping is free on an order of $50."),
        ("Some parcels over 5 kg are inspected.", "A parcel of 8 kg is inspected."),
        ("Two dogs over 20 kg were adopted.", "A dog of 25 kg was adopted."),
        ("Rent is $900 a month for students.", "Rent is $10,800 a year."),
        ("The fine is up to $50 a day.", "The fine is $350 a week."),
        ("Members get 10% off over $40.", "Members pay $36."),
        ("Tim has 350 apples and 100 pears.", "Tim has 450 apples and 100 pears."),
        ("If a side is under 30 cm, what is the area?", "If a side is 20 cm, what is the area?"),
        ("Fill in page 2. Then fill in page 3.", "Fill in page 5."),
        ("If the plan is renewed, it costs $40 a month.", "The plan costs $480 a year."),
        ("Revenue was $4,200, up 8%.", "Revenue was $336."),
    ],
)
def test_a_figure_that_merely_fits_is_not_supported(against, source, claim):
    assert (against(source)(claim) or {}).get("label") != "entailment"
