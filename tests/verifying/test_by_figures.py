"""Records and arithmetic through the whole pipeline."""

import csv
import json
import zipfile

import openpyxl
import pytest

from nnl_allennlp.logic.checker import check_prediction

GRID = [["plan", "price_usd", "sso"], ["Solo", "8", "false"], ["Agency", "40", "true"]]
RECORDS = [{"plan": p, "price_usd": int(n), "sso": s == "true"} for p, n, s in GRID[1:]]
TEXT = "Agency costs $32 more than Solo. Solo has SSO."


def write_delimited(path):
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ";").writerows(GRID)


def write_workbook(path):
    book = openpyxl.Workbook()
    for row in [["Price list"], [], GRID[0], *(list(record.values()) for record in RECORDS)]:
        book.active.append(row)
    book.save(path)


def write_word(path):
    cell = "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>"
    rows = "".join(f"<w:tr>{''.join(map(cell.format, row))}</w:tr>" for row in GRID)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f'<w:document xmlns:w="{space}"><w:body><w:tbl>{rows}</w:tbl></w:body></w:document>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("word/document.xml", body)


def write_markdown(path):
    rows = [GRID[0], ["---"] * 3, *GRID[1:]]
    path.write_text("\n".join(f"| {' | '.join(row)} |" for row in rows))


def write_page(path):
    rows = "".join(f"<tr>{''.join(f'<td>{text}</td>' for text in row)}</tr>" for row in GRID)
    path.write_text(f"<table>{rows}</table>")


WRITERS = {
    ".json": lambda path: path.write_text(json.dumps(RECORDS)),
    ".jsonl": lambda path: path.write_text("\n".join(map(json.dumps, RECORDS))),
    ".csv": write_delimited,
    ".tsv": write_delimited,
    ".xlsx": write_workbook,
    ".docx": write_word,
    ".md": write_markdown,
    ".html": write_page,
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_one_table_gives_the_same_proofs_in_every_format(reasoner, tmp_path, suffix):
    WRITERS[suffix](path := tmp_path / f"plans{suffix}")
    answers = reasoner.verify(path, TEXT)
    found = [(answer["label"], answer["status"]) for answer in answers]
    assert found == [("entailment", "proved"), ("contradiction", "proved")]
    assert answers[0]["lemmas"][0]["statement"] == "40 − 8 = 32"
    assert [check_prediction(answer) for answer in answers] == [[], []]


def test_an_assessment_marks_the_wrong_figure_and_gives_the_right_one(reasoner):
    text = "Solo costs $8. Agency costs $45."
    result = reasoner.assess(RECORDS, text)
    [span] = result["spans"]
    assert (result["verdict"], result["status"]) == ("contradicted", "proved")
    assert (text[span["start"] : span["end"]], span["reason"]) == ("$45", "The source says $40.")


def test_a_long_text_in_a_field_is_read_as_prose(reasoner):
    note = "The parcel was left with a neighbour. The driver rang the bell twice on Monday."
    answer = reasoner.prove({"id": 7, "note": note}, "The driver rang the bell twice on Monday.")
    assert answer["label"] == "entailment"
    assert answer["evidence"][0]["place"]["pointer"] == "/note"
