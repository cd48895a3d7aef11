import io
import json
from datetime import datetime

import openpyxl
import pytest

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.records import (
    Cell,
    Home,
    records_in_text,
    records_of_delimited,
    records_of_grid,
    records_of_json,
    records_of_json_text,
    records_of_workbook,
)
from nnl_allennlp.documents.records.blocks import MAX_DEPTH, MAX_ROWS
from nnl_allennlp.errors import InputError

HOME = Home("sales")
CLEAN = "region,units,price\nNorth,1200,4.5\nSouth,900,12.25\n"
ROWS = [
    {"region": "North", "units": 1200, "price": 4.5},
    {"region": "South", "units": 900, "price": 12.25},
]


def rows_of(blocks):
    records = [block for block in blocks if block.kind is Kind.RECORD]
    return [{".".join(field.keys): field.value for field in block.fields} for block in records]


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", ",,\n"),
        "\ufeffsep=;\n" + CLEAN.replace(",", ";"),
        "region;units;price\nNorth;1.200;4,5\nSouth;900;12,25\n",
        "region;units;price\nNorth;1 200;4,5\nSouth;900;12,25\n",
        'region,units,price\nNorth,"1,200",4.50\n\n,,\nSouth,900,12.25',
        "Sales by region,,\nExported,2025-01-05,\n\n" + CLEAN + "\nPrices are without any tax.\n",
        "region,units,price\nNorth,1200,4.5\nregion,units,price\nSouth,900,12.25\n",
        json.dumps(ROWS, indent=2),
        json.dumps({"data": ROWS}),
        "\n".join(map(json.dumps, ROWS)),
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_rows(text):
    assert rows_of(records_in_text(text, HOME)) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "Ann paid 1,200 dollars\nBob paid 1,300 dollars",
        "Well, it rained\nSadly, we stayed\nLater, it cleared",
        "Ann: I agree.\nBob: I do not.\nCy: Nor I.",
        "x = 5 solves the equation.",
        "[1] The fee is $5.",
        "| a | b |\n|---|---|\n| 1 | 2 |",
        "- red,1\n- blue,2",
    ],
)
def test_prose_is_not_taken_for_records(text):
    assert records_in_text(text, HOME) is None


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ('name,note\n"Ann ""A"" Lee",n\nn,"a,b"\n', ['Ann ""A"" Lee', "n", "n", "a,b"]),
        ('{"a": "a", "b": {"c": [1.50, null]}, "a": true}', ["a", "1.50", "null", "true"]),
        ('[db]\nport = 5432  # usual\nname = "port"', ["5432", "port"]),
    ],
)
def test_a_value_knows_where_it_is_written(text, written):
    blocks = records_in_text(text, Home(offset=3))
    spans = [field.span for block in blocks for field in block.fields]
    assert [f"...{text}"[start:end] for start, end in spans] == written


def test_each_value_stays_with_its_own_record():
    order = {"items": [{"name": "Lamp", "size": {"w/h": 2}}, {"name": "Rug"}], "paid": False}
    blocks = records_of_json(order, HOME)
    assert [block.level for block in blocks] == [0, 1, 1]
    assert rows_of(blocks) == [{"paid": False}, {"name": "Lamp", "size.w/h": 2}, {"name": "Rug"}]
    assert blocks[1].fields[1].place.pointer == "/items/0/size/w~1h"


def test_objects_with_the_same_keys_are_rows_named_by_their_keys():
    plans = {"basic": {"price": 4}, "plus": {"price": 9}}
    assert rows_of(records_of_json(plans, HOME)) == [
        {"": "basic", "price": 4},
        {"": "plus", "price": 9},
    ]


def test_cells_are_read_by_the_conventions_of_their_table():
    text = "id,day,open,share,loss\n007,25/03/2024,Yes,12%,(5)\nNO,01/02/2024,no,n/a,3\n"
    assert rows_of(records_of_delimited(text, HOME)) == [
        {"id": "007", "day": "2024-03-25", "open": True, "share": "12%", "loss": -5},
        {"id": "NO", "day": "2024-02-01", "open": False, "share": None, "loss": 3},
    ]


def test_each_column_has_its_own_decimal_mark_and_a_fence_is_no_row():
    text = "```csv\nname;price;share\nRug;4,5;7.5%\nMat;1.200;8.125%\n```\n"
    assert rows_of(records_of_delimited(text, HOME)) == [
        {"name": "Rug", "price": 4.5, "share": "7.5%"},
        {"name": "Mat", "price": 1200, "share": "8.125%"},
    ]


def test_a_grid_may_hold_two_tables_a_grouped_header_or_pairs():
    def read(*rows):
        return rows_of(records_of_grid([[Cell(text) for text in row] for row in rows], HOME))

    two = read(["a", "b"], ["x", "1"], [], ["c", "d"], ["y", "2"])
    assert two == [{"a": "x", "b": 1}, {"c": "y", "d": 2}]
    grouped = read(["city", "rain", "rain"], ["city", "May", "June"], ["Oslo", "53", "65"])
    assert grouped == [{"city": "Oslo", "rain.May": 53, "rain.June": 65}]
    assert read(["Weight", "2 kg"], ["Colour", "red"]) == [{"Weight": "2 kg", "Colour": "red"}]


def test_a_workbook_is_read_as_it_is_shown():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Sales"])
    sheet.append(["region", "day", "share", "price"])
    sheet.append(["North", datetime(2025, 3, 14), 0.07, 1200])
    sheet.append([None, datetime(2025, 3, 15), 0.125, 0.1 + 0.2])
    sheet.merge_cells("A1:D1")
    sheet.merge_cells("A3:A4")
    sheet["C3"].number_format = sheet["C4"].number_format = "0%"
    sheet["D3"].number_format = "[$€-407]#,##0"
    title, *records = records_of_workbook(saved(book), HOME)
    assert (title.kind, title.text) == (Kind.HEADING, "Sales")
    assert rows_of(records) == [
        {"region": "North", "day": "2025-03-14", "share": "7%", "price": "€1200"},
        {"region": "North", "day": "2025-03-15", "share": "12.5%", "price": 0.3},
    ]
    assert records[1].fields[2].place.cell == "C4"


@pytest.mark.parametrize(
    ("read", "given", "message"),
    [
        (records_of_delimited, CLEAN + "East,1,200,3\n", "line 4: the row has 4 cells"),
        (records_of_delimited, CLEAN + '"East,1,2\nWest,3,4\n', "line 4: a quote"),
        (records_of_delimited, "region;units\nNorth;1.200\n", "row 2: the point in '1.200'"),
        (records_of_delimited, 'a,b,c\n"4,5",4.5,1.200\n', "row 2: the point in '1.200'"),
        (records_of_delimited, "North,1200,4.5\nSouth,900,3.5\n", "has no header"),
        (records_of_delimited, "a,b\n" + "x,1\n" * (MAX_ROWS + 1), "limit of 100,000 rows"),
        (records_of_json_text, '{"a": 1,\n "b": }', "line 2: invalid JSON"),
        (records_of_json_text, "[" * 100_000, f"more than {MAX_DEPTH} deep"),
        (records_of_json_text, '{"a":' * 40 + "1" + "}" * 40, f"more than {MAX_DEPTH} deep"),
        (records_of_json, [{}] * (MAX_ROWS + 1), "limit of 100,000 rows"),
        (records_of_workbook, b"region,units", "is no .xlsx workbook"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, given, message):
    with pytest.raises(InputError, match=f"^sales.*{message}"):
        read(given, HOME)
