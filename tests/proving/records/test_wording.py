import pytest

from nnl_allennlp.documents.document import Document, Origin
from nnl_allennlp.documents.records import Home, records_in_text, records_of_json
from nnl_allennlp.proving.records.wording import statements


def worded(source):
    if isinstance(source, str):
        document = Document(records_in_text(source, Home()), (Origin("", source),))
    else:
        document = Document(records_of_json(source, Home()))
    return [statement for block in statements(document).values() for statement in block]


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        ({"order_id": "A-1", "total_usd": 9.5}, "The total of order A-1 is $9.50."),
        ({"currency": "EUR", "items": [{"name": "Rug", "price": 8}]}, "The price of Rug is €8."),
        ({"name": "Olive", "OutdoorSeating": False}, "Olive has no outdoor seating."),
        ({"name": "Olive", "Parking": {"street": True}}, "Olive has street parking."),
        ({"name": "Olive", "WiFi": "no"}, "Olive has no wifi."),
        ({"signature_required": False}, "Signature is not required."),
        ({"name": "Rug", "in_stock": True}, "Rug is in stock."),
        ({"due_date": "2025-03-14"}, "The due date is March 14, 2025."),
        ({"defect_rate": 0.025}, "The defect rate is 0.025, or 2.5%."),
        ({"title": "Fog", "Edited by": ["Ann", "Bob"]}, "Fog was edited by Ann and Bob."),
        ("[cache]\nmax_size_mb = 128", "The cache maximum size is 128 MB."),
        (
            "day,open,close\nMon-Fri,09:00,17:00",
            "is open from 9:00 am to 5:00 pm on Monday to Friday.",
        ),
        (
            "area,quarter,units\nEast,Q1,8\nEast,Q2,9\nWest,Q1,7",
            "number of units of East in Q2 is 9.",
        ),
        ("Feature,Lite,Pro\nDisk (GB),10,50\nSSO,No,Yes", "The disk of Pro is 50 GB."),
        ("plan,Fee per month ($)\nLite,4\nPro,9", "The fee of Pro is $9 per month."),
        ("plan,Fee per month\nLite,$4\nPro,$9", "The fee of Pro is $9 per month."),
        ("plan,Sales (millions)\nLite,$4\nPro,$9", "The sales of Pro is $9 million."),
        ({"currency": "GBP", "rate_per_night": 140}, "The rate is £140 per night."),
        ({"currency": "GBP", "tax_rate": 0.2}, "The tax rate is 0.2, or 20%."),
        ({"currency": "GBP", "total_items": 3}, "The total items is 3."),
        ({"flight": "NK 482", "from": "Oslo"}, "Flight NK 482 is from Oslo."),
        ({"id": "B-1", "check_in": "2025-06-12"}, "The check in of id B-1 is June 12, 2025."),
        ({"name": "Olive", "fare": {"refundable": False}}, "fare of Olive is not refundable."),
        ({"name": "805 Deli", "wifi": False}, "805 Deli has no wifi."),
        ({"issued": "2025-02-03"}, "It was issued on February 3, 2025."),
        ("team,won\nElm,3\nAsh,4", "Elm won 3."),
        ({"hours": {"Monday": "0:0-0:0"}}, "It is closed or open all day on Monday."),
        (",2023,2024\nProfit ($m),1.5,2\nStaff,3,4", "The profit in 2023 is $1,500,000."),
    ],
)
def test_a_field_is_worded_as_a_sentence(source, sentence):
    assert any(statement.text.endswith(sentence) for statement in worded(source))


def test_null_says_nothing():
    assert [statement.text for statement in worded({"name": "Olive", "wifi": None})] == [
        "The name is Olive."
    ]


def test_days_with_the_same_hours_are_said_together():
    hours = {"Monday": "9:0-17:0", "Tuesday": "9:0-17:0", "Friday": "9:0-0:0"}
    assert [statement.text for statement in worded({"hours": hours})] == [
        "It is open from 9:00 am to 5:00 pm on Monday and Tuesday.",
        "It is open from 9:00 am to 12:00 am on Friday.",
    ]


def test_a_long_text_is_left_as_prose_with_its_place():
    text = "We came for lunch and had to wait an hour. The soup was cold when it came."
    prose = worded({"name": "Olive", "reviews": [{"text": text}, {"text": "Fine"}]})[1]
    assert (prose.text, prose.is_prose, prose.place.pointer) == (text, True, "/reviews/0/text")
    assert prose.context == ("Olive", "review 1", "text")
