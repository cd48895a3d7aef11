"""Model-labelled claims against small records."""

import pytest

ORDER = {
    "order_id": "B-77",
    "status": "shipped",
    "carrier": "Parcelwing",
    "order_date": "2025-03-10",
    "estimated_delivery": "2025-03-14",
    "pickup": "2025-03-11T07:45:00",
    "currency": "USD",
    "total": 190,
    "tax_rate": 0.025,
    "max_items": 10,
    "signature_required": False,
    "gift_wrap": True,
    "insurance": None,
    "items": [
        {"name": "Desk lamp", "qty": 2, "unit_price": 35},
        {"name": "Wool rug", "qty": 1, "unit_price": 120},
    ],
}
SALES = """region,quarter,revenue_usd,units_sold
North,Q1,120000,800
North,Q2,150000,950
South,Q1,80000,610
South,Q2,72000,540
"""
PLANS = """\
| Plan | Price per month | Storage | SSO |
|---|---|---|---|
| Solo | $8 | 20 GB | No |
| Studio | $24 | 200 GB | No |
| Agency | $40 | 1 TB | Yes |
"""
STAFF = """name,role,manager,salary,absences,office
Ann Lee,Director,,150000,0,Oslo
Bo Chan,Engineer,Ann Lee,90000,4,Bergen
Cy Holt,Engineer,Bo Chan,80000,,Oslo
"""
CAFE = {
    "name": "Olive Yard",
    "address": "31 W Elm St",
    "state": "CA",
    "categories": "Cafes, Restaurants",
    "hours": {
        **dict.fromkeys(["Monday", "Tuesday", "Wednesday", "Thursday"], "9:0-17:0"),
        "Friday": "9:0-22:0",
        "Saturday": "10:0-22:0",
    },
    "attributes": {
        "OutdoorSeating": True,
        "RestaurantsTakeOut": True,
        "RestaurantsReservations": False,
        "WiFi": "no",
        "Music": None,
        "dogs_allowed": True,
        "Delivery": False,
    },
    "business_stars": 4.5,
    "review_info": [
        {
            "review_stars": 2,
            "review_text": "We came for lunch and had to wait an hour. The soup was cold.",
        },
        {"review_stars": 5, "review_text": "Fine"},
    ],
}
TRIP = {"flight": "NK 482", "from": "Lisbon", "to": "Oslo", "products": 5}
PERSON = {
    "name": "Ida Berg",
    "born": "9 February 1948",
    "died": "November 30, 2019",
    "years active": "1970-1990",
    "novels": "14 (2015)",
}
INVOICE = {"invoice": "INV-2291", "issued": "2025-02-03", "due": "2025-03-05"}
FLAT = {"flat": "4B", "monthly_rent_usd": 900, "furnished": False}
SHOP = {"name": "Elm", "delivery_days": "Monday to Friday", "in_stock": False}
PATIENT = {"patient": "Noor", "age": 54, "smoker": False, "dose_mg": 5, "father": {"age": 80}}
SETTINGS = "[cache]\nttl_seconds = 600\nmax_size_mb = 128\ntls_enabled = true\n"


def ids(value):
    return value if isinstance(value, str) and "\n" not in value else ""


@pytest.mark.parametrize(
    ("source", "claim", "cell"),
    [
        (ORDER, "The total is $190.", "/total"),
        (ORDER, "The desk lamp costs $35.", "/items/0/unit_price"),
        (ORDER, "The order has 2 desk lamps.", "/items/0/qty"),
        (ORDER, "A signature is not required.", "/signature_required"),
        (ORDER, "The order includes gift wrap.", "/gift_wrap"),
        (ORDER, "The carrier is Parcelwing.", "/carrier"),
        (ORDER, "The tax rate is 2.5%.", "/tax_rate"),
        (ORDER, "The estimated delivery date is March 14, 2025.", "/estimated_delivery"),
        (ORDER, "The order was placed on March 10, 2025.", "/order_date"),
        (ORDER, "The pickup is at 7:45 am.", "/pickup"),
        (SALES, "North had revenue of $150,000 in Q2.", "C3"),
        (PLANS, "Agency has 1 TB of storage.", "C4"),
        ("## Plans\n\n" + PLANS, "Solo costs $8 a month.", "B2"),
        ("item,stock\nCafe\u0301 lamp,3\nRug,4", "The stock of Café lamp is 3.", "B2"),
        (FLAT, "The rent is $900 per month.", "/monthly_rent_usd"),
        (FLAT, "It is unfurnished.", "/furnished"),
        (SHOP, "Elm is out of stock.", "/in_stock"),
        (SHOP, "Wednesday is a delivery day.", "/delivery_days"),
        (PLANS, "Only Agency has SSO.", "D4"),
        (STAFF, "Ann Lee had no absences.", "E2"),
        (STAFF, "Bo Chan's manager is Ann Lee.", "C3"),
        (CAFE, "Olive Yard has outdoor seating.", "/attributes/OutdoorSeating"),
        (CAFE, "The restaurant does not provide WiFi.", "/attributes/WiFi"),
        (CAFE, "Olive Yard allows dogs.", "/attributes/dogs_allowed"),
        (CAFE, "It is open from 9 am to 5 pm Monday to Thursday.", "/hours/Wednesday"),
        (PERSON, "Ida Berg was born on February 9, 1948.", "/born"),
        (SETTINGS, "The maximum size of the cache is 128 MB.", "/cache/max_size_mb"),
    ],
    ids=ids,
)
def test_a_look_up_is_proved_and_cites_its_cell(against, source, claim, cell):
    answer = against(source)(claim)
    assert (answer["label"], answer["status"]) == ("entailment", "proved")
    places = [evidence["place"] for evidence in answer["evidence"]]
    assert cell in [place.get("cell") or place["pointer"] for place in places]


@pytest.mark.parametrize(
    ("source", "claim", "lemma"),
    [
        (SALES, "Total Q1 revenue was $200,000.", "120,000 + 80,000 = 200,000"),
        (SALES, "North sold 190 more units than South in Q1.", "800 − 610 = 190"),
        (ORDER, "Three desk lamps cost $105.", "3 × 35 = 105"),
        (PLANS, "Studio costs three times as much as Solo.", "24 ÷ 8 = 3"),
        (SALES, "North made up 60% of Q1 revenue.", "120,000 ÷ 200,000 = 60%"),
        (SALES, "North revenue grew 25% from Q1 to Q2.", "150,000 ÷ 120,000 − 1 = 25%"),
        (SALES, "South revenue fell 10% from Q1 to Q2.", "1 − 72,000 ÷ 80,000 = 10%"),
        (SALES, "North's average revenue was $135,000.", "(120,000 + 150,000) ÷ 2 = 135,000"),
        (PLANS, "Two plans cost more than $20 a month.", "the number of (Studio, Agency) = 2"),
        (PLANS, "Agency is the most expensive plan.", "the largest of (8, 24, 40) = 40"),
        (PLANS, "The lowest price is $8 a month.", "the smallest of (8, 24, 40) = 8"),
        ({"rent": 900, "deposit": 1800}, "The deposit is twice the rent.", "1,800 ÷ 900 = 2"),
        (PLANS, "Agency costs $480 a year.", "40 × 12 = 480"),
        (
            INVOICE,
            "The invoice is due 30 days after it was issued.",
            "the days from 2025-02-03 to 2025-03-05 = 30",
        ),
        (SALES, "North's units sold rose 19% from Q1 to Q2.", "950 ÷ 800 − 1 = 18.75%"),
    ],
    ids=ids,
)
def test_the_words_choose_a_calculation(against, source, claim, lemma):
    answer = against(source)(claim)
    assert (answer["label"], answer["status"]) == ("entailment", "proved")
    assert lemma in [each["statement"] for each in answer["lemmas"]]


@pytest.mark.parametrize(
    ("source", "claim", "words", "reason"),
    [
        (ORDER, "The desk lamp costs $120.", "$120", "$35"),
        (ORDER, "A signature is required.", "signature is required", "not required"),
        (ORDER, "The pickup is at 7:45 pm.", "7:45 pm", "07:45"),
        (SALES, "North sold 610 units in Q1.", "610", "800"),
        (SALES, "North revenue grew 30% from Q1 to Q2.", "30%", "25%"),
        (SALES, "North's units sold rose 18.7% from Q1 to Q2.", "18.7%", "18.75%"),
        (SALES, "South revenue rose from Q1 to Q2.", "rose", "$72,000 is less than $80,000"),
        (PLANS, "Agency costs $400 a year.", "$400 a year", "$480 per year"),
        (PLANS, "Solo is the most expensive plan.", "Solo", "Agency"),
        (PLANS, "No plan costs more than $30 a month.", "$30 a month", "$40"),
        (CAFE, "Olive Yard accepts reservations.", "reservations", "no reservations"),
        (CAFE, "It is open from 9 am to 5 pm Monday to Friday.", "9 am to 5 pm", "10:00 pm"),
        (SHOP, "Elm delivers on Saturday.", "Saturday", "Monday to Friday"),
        (PATIENT, "Noor is 80 years old.", "80 years", "54"),
        (TRIP, "The flight goes from Oslo to Lisbon.", "Oslo", "Lisbon"),
        (PERSON, "Ida Berg died at the age of 72.", "72", "71."),
    ],
    ids=ids,
)
def test_a_wrong_value_is_a_contradiction_that_shows_the_right_one(
    against, source, claim, words, reason
):
    answer = against(source)(claim)
    span = answer["spans"][0]
    assert (answer["label"], claim[span["start"] : span["end"]]) == ("contradiction", words)
    assert reason in span["reason"]


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        (ORDER, "The order includes insurance."),
        (ORDER, "The order has no insurance."),
        (CAFE, "Olive Yard has no music."),
        (STAFF, "Cy Holt had 2 absences."),
        (ORDER, "The order was delivered on March 14, 2025."),
        ("These prices no longer apply.\n\n" + PLANS, "Solo costs $8 a month."),
        (PATIENT, "Her father is not a smoker."),
        (PLANS, "Solo used to cost $8 a month."),
        (STAFF, "Bo Chan's assistant earns 90,000."),
    ],
    ids=ids,
)
def test_an_empty_field_or_a_claim_that_says_more_is_left_open(against, source, claim):
    assert against(source)(claim)["label"] == "neutral"


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        (ORDER, "You paid $190."),
        (ORDER, "The total is $190 for each item."),
        (ORDER, "Order B-78 has a total of $190."),
        (ORDER, "The order has 10 items."),
        (ORDER, "Is the total $190?"),
        (SALES, "Revenue was $150,000."),
        (SALES, "North had revenue of $150,000 in Q3."),
        (SALES, "North had revenue of €150,000 in Q2."),
        (PLANS, "Solo costs $8 a year."),
        (PLANS, "Extra storage on Solo costs $8 a month."),
        (PLANS, "All plans have SSO."),
        (STAFF, "Ann Lee's manager is Bo Chan."),
        (STAFF, "Bo Chan has an engineer."),
        (STAFF, "Ann Lee pays 150,000."),
        (STAFF, "The total number of absences is 4."),
        (CAFE, "Olive Yard has dogs."),
        (PATIENT, "Noor has never been a smoker."),
        (PATIENT, "Noor was not a smoker."),
        (PATIENT, "The total dose is 5 mg."),
        ({"plan": "Lite", "support": "Email"}, "Lite supports email."),
        (TRIP, "The production is 5."),
        (PERSON, "Ida Berg has 14 novels."),
        (PLANS + "\nThese figures are not final.", "Solo costs $8 a month."),
        ("Sales (in thousands)\n\n" + SALES, "North had revenue of $150,000 in Q2."),
    ],
    ids=ids,
)
def test_what_the_cells_do_not_license_is_not_proved(against, source, claim):
    answer = against(source)(claim) or {}
    assert (answer.get("label"), answer.get("status")) != ("entailment", "proved")


@pytest.mark.parametrize(
    "claim",
    [
        "Olive Yard is a local business at 31 W Elm St.",
        "Olive Yard is at 31 W Elm Street in the state of California.",
        "One reviewer praised the soup.",
        "Olive Yard takes cash.",
        "One customer gave it 2 stars.",
        "It has an average rating of 4.5 stars in its reviews.",
        "The restaurant does not offer WiFi, but takeout is available.",
        "Despite the lack of WiFi, it has outdoor seating.",
        "It is open from 9 am to 5 pm on weekdays, and until 10 pm on Fridays and Saturdays.",
    ],
)
def test_a_true_claim_is_not_refuted_by_a_cell_that_it_is_not_about(against, claim):
    assert not (against(CAFE)(claim) or {}).get("spans")


@pytest.mark.parametrize("claim", ["5", "The price is 7.", "B costs 50% more than A."])
def test_odd_cells_prove_nothing(against, claim):
    rows = [{"name": "A", "price": 0}, {"name": "B", "price": 10**400}, {"": None}]
    assert (against(rows)(claim) or {}).get("status") != "proved"


@pytest.mark.parametrize(
    ("source", "claim", "label", "kind"),
    [
        (
            ORDER,
            "You paid $30 to Ann with gift wrap, and a signature is required.",
            "contradiction",
            "flipped boolean",
        ),
        (SALES, "North revenue grew in Q2.", "entailment", "guessed row"),
        (
            "Sales (in thousands)\n\n" + SALES,
            "North had revenue of $150 million in Q2.",
            "entailment",
            "note on the table",
        ),
        (PERSON, "Ida Berg was active for 20 years.", "entailment", "rounded cell"),
        ({"revenue_usd": 149800}, "Revenue was $150,000.", "contradiction", "rounded cell"),
        ({"revenue": 9, "costs": 4}, "The profit is 5.", "entailment", "guessed operation"),
    ],
    ids=ids,
)
def test_a_guess_is_only_likely_and_says_why(against, source, claim, label, kind):
    answer = against(source)(claim)
    assert (answer["label"], answer["status"]) == (label, "likely")
    assert kind in answer["proof"][0]["doubt_kinds"]
