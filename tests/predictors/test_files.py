"""`nnl predict`, and the tables that it writes."""

import csv
import gzip
import json

import pytest

from nnl_allennlp.cli.main import main
from nnl_allennlp.explain.cells import proof_summary
from nnl_allennlp.files.tables import as_text

TABLE = """Spring audit
ID;Text;Claim;Verdict;proof
a;No bakers own boats.;No bakers own canoes.;0;=1+1
b;;Otters swim.;1;@me

c;"-2 otters; one café";Otters swim.;1;-3
d;too;many;1;cells;here
"""
COLUMNS = ["--column", "premise=Text", "--column", "hypothesis=Claim", "--column", "label=Verdict"]


@pytest.fixture
def predict(pair_predictor, pairs_archive, tmp_path, monkeypatch):
    monkeypatch.setattr("nnl_allennlp.cli.pair_options.load_predictor", lambda *_: pair_predictor)
    monkeypatch.setattr(pair_predictor, "format", pair_predictor.format)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv.gz").write_bytes(gzip.compress(TABLE.encode("cp1252")))
    return lambda *arguments: main(["predict", str(pairs_archive), *arguments])


def read_table(path, **options):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **options))


def test_json_lines_out(predict, capsys):
    labels = ["--label", "0=entailment", "--label", "1=not_entailment"]
    assert predict("in.csv.gz", *COLUMNS, *labels, "--batch-size", "3") == 0
    printed = capsys.readouterr()
    answers = [json.loads(line) for line in printed.out.splitlines()]
    assert [(x["id"], x.get("gold_label"), x.get("line")) for x in answers] == [
        ("a", "entailment", None),
        ("b", None, 4),
        ("c", "neutral", None),
        ("d", None, 7),
    ]
    assert "in.csv.gz, line 4: the premise is empty" in printed.err and "4/4" in printed.err
    assert printed.err.endswith("2 predicted, 2 errors\n")


def test_table_out(predict, caplog):
    assert predict("in.csv.gz", *COLUMNS, "-o", "out.csv") == 0
    assert "integer label 0 is ambiguous" in caplog.text
    header, first, second, third, fourth = read_table("out.csv")
    assert header[4:9] == ["proof", "predicted_label", "probability", "proof_2", "error"]
    assert first[:5] == ["a", "No bakers own boats.", "No bakers own canoes.", "0", "'=1+1"]
    assert 1 / 3 <= float(first[6]) <= 1 and "[canoes]" in first[7] and first[8] == ""
    assert second[4:9] == ["'@me", "", "", "", "line 4: the premise is empty; give a sentence"]
    assert (third[1], third[4]) == ("'-2 otters; one café", "-3")
    assert fourth[4] == "cells,here" and "6 cells" in fourth[8]


def test_a_table_from_json_has_every_key(predict, tmp_path):
    pair = {"premise": "Otters swim.", "hypothesis": "Otters move."}
    (tmp_path / "in.jsonl").write_text(
        f"oops\n{json.dumps(pair)}\n{json.dumps({'=x': [1], **pair})}"
    )
    assert predict("in.jsonl", "-o", "out.tsv") == 0
    rows = read_table("out.tsv", delimiter="\t")
    assert [row[:3] for row in rows] == [
        ["premise", "hypothesis", "'=x"],
        ["", "", ""],
        [*pair.values(), ""],
        [*pair.values(), "[1]"],
    ]


def test_the_lexicon_reaches_the_model(predict, pair_predictor, tmp_path, monkeypatch):
    seen, forward = [], pair_predictor._model.forward
    spy = lambda **batch: seen.extend(batch["metadata"]) or forward(**batch)  # noqa: E731
    monkeypatch.setattr(pair_predictor._model, "forward", spy)
    (tmp_path / "terms.tsv").write_text("canoe\t<\tboat\n")
    assert predict("in.csv.gz", *COLUMNS, "--lexicon", "terms.tsv") == 0
    first, second = (pair["lexicon"] for pair in seen)
    assert first is second and first.relation(("canoe",), ("boat",)).ascii == "<"


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["absent.csv", "-o", "kept.csv"], "no such file"),
        (["in.csv.gz", "-o", "kept.csv"], "found the columns 'ID', 'Text'"),
        (["in.csv.gz", "-o", "kept.csv", *COLUMNS, "--batch-size", "0"], "batch size"),
        (["kept.csv", "-o", "./kept.csv"], "this is the input file"),
        (["kept.csv"], "no pairs"),
        (["in.csv.gz", "-o", "out.xlsx"], "cannot write this format"),
        (["in.csv.gz", "-o", "absent/out.csv"], "cannot write there"),
    ],
)
def test_a_refusal_loses_nothing(predict, tmp_path, capsys, arguments, message):
    (tmp_path / "kept.csv").write_text("premise,hypothesis\n")
    assert predict(*arguments) == 2
    assert message in capsys.readouterr().err
    assert (tmp_path / "kept.csv").read_text() == "premise,hypothesis\n"


@pytest.mark.parametrize("text", ["=A1", "+1+1", "-1+1", "@SUM(1)", "  =A1", "\tx", '"=A1', "＝A1"])
def test_no_cell_is_a_formula(text):
    assert as_text(text) == "'" + text


def test_other_text_stays_as_it_is():
    assert [as_text(x) for x in ("a = b; -ish", "-1.5", 7, None)] == [
        "a = b; -ish",
        "-1.5",
        "7",
        "",
    ]
    assert as_text("a;=A1") == "a;'=A1"


def test_proof_summary():
    step = {"source": "rule", "polarity": "up", "premise_span": [0, 1], "hypothesis_span": [0, 1]}
    same = {**step, "relation": "equivalence", "state": "equivalence"}
    deletion = {**step, "premise_span": [1, 2], "hypothesis_span": [1, 1]}
    deletion.update(relation="forward_entailment", state="forward_entailment")
    tokens = {"premise_tokens": ["Sing", "loudly"], "hypothesis_tokens": ["sing"]}
    summary = proof_summary({**tokens, "proof": [same, deletion]})
    assert summary == "[loudly] ⊏ [] (rule, up) ⇒ forward_entailment"
