"""Rows, threads and earlier files survive each other's failures."""

import copy
import gc
import json
import re
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from nnl_allennlp.cli.main import main
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.row import Row
from nnl_allennlp.predictors.loading import load_predictor

STORED = Path(__file__).parents[2] / "fixtures" / "prover" / "stored.tar.gz"
GOOD = {"premise": "No animals sleep.", "hypothesis": "No cats sleep."}
WUGS = {"premise": "A wug sleeps.", "hypothesis": "A blicket sleeps."}


@pytest.fixture(scope="module")
def prover():
    return load_predictor(STORED)


@pytest.fixture
def nnl(prover, tmp_path, monkeypatch):
    monkeypatch.setattr("nnl_allennlp.cli.pair_options.load_predictor", lambda *_: prover)
    monkeypatch.setattr(prover, "format", prover.format)
    monkeypatch.chdir(tmp_path)
    shutil.copy(STORED, "model.html")  # a name that every command would write to
    Path("in.html").write_text(json.dumps(GOOD))
    Path("terms.html").write_text("wug\t<\tblicket\n")
    return lambda command, *arguments: main([command, "model.html", *arguments])


def relation_from_the_lexicon(answer):
    [relation] = [step["relation"] for step in answer["proof"] if step["source"] == "lexicon"]
    return relation


@pytest.mark.parametrize("stage", ["pairs_to_instances", "forward_on_instances"])
def test_any_exception_costs_one_row(prover, monkeypatch, stage):
    owner = prover._reader if stage == "pairs_to_instances" else prover._model
    work = getattr(owner, stage)

    def fragile(items):
        if any("wug" in str(item) for item in items):
            raise OverflowError("too large")
        return work(items)

    monkeypatch.setattr(owner, stage, fragile)
    first, bad, last = prover.predict_batch_json([GOOD, {**WUGS, "id": 7}, GOOD])
    assert first["label"] == last["label"] == "entailment"
    assert bad["id"] == 7 and "OverflowError: too large" in bad["error"]


def test_threads_get_their_own_lexicons(prover, frequent_switches):
    relations = ["forward_entailment", "reverse_entailment", "alternation"] * 20

    def ask(relation):
        return prover.predict(**WUGS, lexicon=[["wug", relation, "blicket"]])

    with ThreadPoolExecutor(6) as pool:
        assert list(map(relation_from_the_lexicon, pool.map(ask, relations))) == relations
    assert gc.isenabled()


def test_a_rows_own_lexicon_comes_first_and_none_is_copied(prover):
    shared = load_lexicon([["wug", "<", "blicket"]])
    rows = [Row(1, WUGS), Row(2, {**WUGS, "lexicon": [["wug", "|", "blicket"]]})]
    answers = prover.predict_rows(rows, shared)
    assert list(map(relation_from_the_lexicon, answers)) == ["forward_entailment", "alternation"]
    instance = prover._json_to_instance({**WUGS, "lexicon": shared})
    assert copy.deepcopy(instance["metadata"].metadata["lexicon"]) is shared


@pytest.mark.parametrize("command", ["predict", "explain"])
@pytest.mark.parametrize("target", ["in.html", "terms.html", "model.html"])
def test_no_input_is_written_over(nnl, capsys, command, target):
    before = Path(target).read_bytes()
    assert nnl(command, "in.html", "--lexicon", "terms.html", "-o", target) == 2
    assert "this is the input file" in capsys.readouterr().err
    assert Path(target).read_bytes() == before


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv"])
def test_an_interrupted_run_leaves_the_earlier_output(nnl, prover, monkeypatch, output):
    Path("in.jsonl").write_text(f"{json.dumps(GOOD)}\n" * 2)
    Path(output).write_text("earlier")
    before, answers = set(Path().iterdir()), [[prover.predict_json(GOOD)]]

    def interrupted(*_):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.setattr(prover, "predict_rows", interrupted)
    assert nnl("predict", "in.jsonl", "-o", output, "--batch-size", "1") == 130
    assert Path(output).read_text() == "earlier" and set(Path().iterdir()) == before


def test_a_contradictory_lexicon_is_refused_once(nnl, capsys):
    Path("terms.tsv").write_text("zork\t<\tquux\nzork\t|\tquux\n")
    assert nnl("predict", "in.html", "--lexicon", "terms.tsv") == 2
    printed = capsys.readouterr()
    assert not printed.out and printed.err.startswith("nnl: error: terms.tsv, lines 1 and 2: ")


@pytest.mark.parametrize("lexicon_encoding", ["utf-8", "mac_roman"])
def test_the_encoding_option(nnl, capsys, caplog, lexicon_encoding):
    table = "premise,hypothesis\nHe didn’t pay.,He paid.\nA wüg sleeps.,A blicket sleeps.\n"
    Path("in.csv").write_text(table, encoding="mac_roman")
    Path("terms.tsv").write_text("wüg\t<\tblicket\n", encoding=lexicon_encoding)
    assert nnl("predict", "in.csv", "--lexicon", "terms.tsv", "--encoding", "mac_roman") == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first["label"] == "contradiction" and not caplog.text
    assert relation_from_the_lexicon(second) == "forward_entailment"
    assert nnl("predict", "in.csv") == 0
    assert caplog.text.count("read as Windows-1252") == 1


def test_the_suggested_label_options_work_as_printed(nnl, capsys, caplog):
    Path("in.jsonl").write_text("\n".join(json.dumps({**GOOD, "label": n}) for n in (2, -1)))
    assert nnl("predict", "in.jsonl", "-o", "out.jsonl") == 0
    options = shlex.split(re.search(r"in `nnl`, (.*)\)", caplog.text)[1])
    caplog.clear()
    assert nnl("predict", "in.jsonl", *options) == 0
    answers = map(json.loads, capsys.readouterr().out.splitlines())
    assert [answer.get("gold_label") for answer in answers] == ["contradiction", None]
    assert not caplog.text
