import csv
import json
from pathlib import Path

import numpy
import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.assessment_rows import Request, RequestFormat, read_request
from nnl_allennlp.files.pairs import PairFormat
from nnl_allennlp.files.row import Row

CHUNKS = ["We open at 9.", "We close at 5."]
PLAIN = {"source": "We open at 9.", "answer": "At 9."}


@pytest.mark.parametrize(
    "names",
    [
        ("question", "source", "answer"),
        ("user_input", "retrieved_contexts", "response"),
        ("input", "retrieval_context", "actual_output"),
        ("Question", "Contexts", " Answer "),
    ],
)
def test_each_tools_names_give_the_same_request(names):
    cells = dict(zip(names, ("When?", CHUNKS, "At 9."), strict=True))
    assert read_request(cells) == Request(CHUNKS, "At 9.", "When?")


def test_a_row_of_a_data_frame_is_read():
    cells = {"source": numpy.array(CHUNKS), "answer": "At 9.", "question": float("nan")}
    assert read_request(cells) == Request(CHUNKS, "At 9.")


@pytest.mark.parametrize(
    "cells, message",
    [
        ([], "expected a JSON object with a source and an answer, not an array"),
        ({"answer": "At 9."}, "the key 'source' is missing"),
        ({"source": "A.", "response": " "}, "the key 'response' is empty"),
        (PLAIN | {"answer": 9}, "the answer is a number, not a string"),
        (PLAIN | {"question": ["When?"]}, "the question is an array"),
        (PLAIN | {"source": []}, "the source is an empty list"),
        (PLAIN | {"source": ["A.", None]}, "the source holds null"),
        (PLAIN | {"source": Path(__file__)}, "A file that a row names is never opened"),
        (PLAIN | {"answer": "caf\udce9"}, "the answer is not valid Unicode"),
        (PLAIN | {"Answer": "At 10."}, "'answer' and 'Answer' have the same name"),
    ],
)
def test_a_bad_row_names_its_fault(cells, message):
    with pytest.raises(InputError, match=message):
        read_request(cells)


def test_labels_and_spans_are_read_when_asked_for():
    marked = read_request(PLAIN | {"label": "not_entailment", "spans": [{"start": 3, "end": 4}]})
    assert (marked.label, marked.spans) == ("unsupported", ((3, 4),))
    assert (read_request(PLAIN).label, read_request(PLAIN).spans) == (None, None)
    odd = read_request(PLAIN | {"label": 1, "spans": [[3, 40]]})
    with pytest.raises(InputError, match="1 is not a label"):
        _ = odd.label
    with pytest.raises(InputError, match="within the answer's 5 characters"):
        _ = odd.spans


def test_a_table_holds_lists_and_objects_under_the_users_own_names(tmp_path):
    path = tmp_path / "rows.csv"
    rows = [(str(CHUNKS), "At 9.", 1), ('{"opens": 9}', "At 8.", 0), ("[1] says so", "So.", "")]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("Context", "Reply", "label"), *rows])
    labels = {"1": "supported", "0": "unsupported"}
    form = RequestFormat({"source": "Context", "answer": "Reply"}, labels)
    assert [(r.source, r.label) for r in map(form.request, form.rows(path))] == [
        (CHUNKS, "supported"),
        ({"opens": 9}, "unsupported"),
        ("[1] says so", None),
    ]


@pytest.mark.parametrize(
    "spell",
    [json.dumps, str, lambda x: str(numpy.array(x)), lambda x: str(x).replace(", ", ",\xa0")],
    ids=["JSON", "Python", "NumPy", "no-break spaces"],
)
def test_the_chunks_in_a_cell_stay_apart(spell):
    chunks = ["We don't lend maps.", 'Ask for "Bo".\nHe knows.', "We close at 5. " * 9, "Café [1]"]
    row = Row(2, {"source": spell(chunks), "answer": "At 9."}, header=("source", "answer"))
    assert RequestFormat().request(row).source == chunks


def test_a_premise_may_be_a_record_where_the_format_allows_it():
    row = Row(1, {"premise": {"opens": 9}, "hypothesis": "It opens at 9."})
    assert PairFormat(records=True).pair(row).given == {"opens": 9}
    with pytest.raises(InputError, match="the premise is an object, not a string"):
        PairFormat().pair(row)
