import json

import pytest

from nnl_allennlp.cli.main import main
from nnl_allennlp.files.pairs import read_pairs


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def nnl(command):
    return main(command.split())


def sentences(path):
    return {text for pair in read_pairs(path) for text in (pair.premise, pair.hypothesis)}


def test_two_disjoint_files_that_read_and_check():
    options = "-o data/train.jsonl --count 60 --validation dev.jsonl --validation-count 20 --hops 3"
    assert nnl(f"generate monotonicity {options}") == 0
    train, dev = sentences("data/train.jsonl"), sentences("dev.jsonl")
    assert (len(train), len(dev), len(train & dev)) == (120, 40, 0)
    assert nnl("check data/train.jsonl") == 0


@pytest.mark.parametrize(
    "command, message",
    [
        ("monotonicity --hops 9", "use numbers from 1 to 5"),
        ("monotonicity --count -1", "cannot be negative"),
        ("monotonicity --validation ./out.jsonl", "give two files"),
        ("wordnet-hop out.jsonl", "this is the input file"),
        ("wordnet-hop missing.tsv", "missing.tsv"),
        ("wordnet-hop swaps.csv", "no pair can take a hop"),
    ],
)
def test_a_refusal_leaves_the_output_alone(command, message, tmp_path, capsys):
    (tmp_path / "out.jsonl").write_text("earlier")
    (tmp_path / "swaps.csv").write_text("premise,hypothesis,label\nA dog ran.,A cat ran.,neutral\n")
    assert nnl(f"generate {command} -o out.jsonl") == 2
    assert message in capsys.readouterr().err
    assert (tmp_path / "out.jsonl").read_text() == "earlier"


def test_wordnet_hop(tmp_path, capsys):
    (tmp_path / "pairs.csv").write_text(
        "premise,hypothesis,label\n"
        "No dogs barked.,No dogs barked loudly.,entailment\n"
        "A dog ran.,A cat ran.,neutral\n"
    )
    assert nnl("generate wordnet-hop pairs.csv -o two.jsonl --per-pair 3") == 0
    assert "Skipped 1 that are not one phrase apart" in capsys.readouterr().err
    rows = [json.loads(line) for line in (tmp_path / "two.jsonl").read_text().splitlines()]
    assert [len(row["proof"]) for row in rows] == [2, 2, 2]
    assert nnl("check two.jsonl") == 0
