import csv
import json
from pathlib import Path

import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.pairs import PairFormat, read_pairs
from nnl_allennlp.files.row import Row

FRACAS = Path(__file__).parents[2] / "fixtures" / "pairs" / "fracas.xml"
GIVEN = ["Otters  don’t fly.", "", "Pim is an otter."]
CLEAN = ("Otters don't fly.", "", "Pim is an otter.")
JOINED = "Otters don't fly. Pim is an otter."


def pair(**cells):
    return PairFormat().pair(Row(1, {**cells, "hypothesis": "Pim swims."}))


@pytest.mark.parametrize(
    "cells",
    [
        {"premises": GIVEN},
        {"Premises": GIVEN},
        {"premise": GIVEN},
        {"premise": None, "premises": GIVEN},
        {"premise": " ".join(filter(None, GIVEN)), "premises": GIVEN},
    ],
)
def test_a_list_keeps_its_indexes(cells):
    found = pair(**cells)
    assert (found.premise, found.premises, found.source) == (JOINED, CLEAN, None)


def test_a_premise_that_differs_from_the_list_counts():
    found = pair(premise="Pim dives.", premises=GIVEN)
    assert (found.premise, found.premises) == ("Pim dives.", None)


@pytest.mark.parametrize("spell", [json.dumps, repr])
def test_a_list_in_a_cell(tmp_path, spell):
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [["premises", "hypothesis"], [spell(GIVEN), "b"], ["['Tis] so [sic]", "b"]]
        csv.writer(file).writerows(rows)
    listed, passage = read_pairs(tmp_path / "in.csv")
    assert listed.premises == CLEAN
    assert (passage.premise, passage.premises) == ("['Tis] so [sic]", None)


def test_the_source_is_kept_only_where_cleaning_changed_it():
    assert pair(premise="Refunds\n\nWe pay.").source == "Refunds\n\nWe pay."
    assert pair(premise="We pay.").source is None


@pytest.mark.parametrize(
    "premises, message",
    [([], "is empty"), ([" "], "is empty"), (["a", 7], "index 1 is a number"), (7, "a number")],
)
def test_bad_lists(premises, message):
    with pytest.raises(InputError, match=message):
        pair(premises=premises)


def test_fracas_has_several_premises_on_request():
    usual, every = list(read_pairs(FRACAS)), list(read_pairs(FRACAS, several_premises=True))
    assert [found for found in every if not found.premises] == usual
    [several] = [found for found in every if found.premises]
    assert len(several.premises) == 2 and several.premise == " ".join(several.premises)
    assert several.label is not None
