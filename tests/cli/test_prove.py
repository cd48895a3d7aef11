import csv
import io
import json
import subprocess
import sys

import pytest

from nnl_allennlp.cli.main import main
from nnl_allennlp.cli.reasoner_options import Settings
from nnl_allennlp.judges import loading
from nnl_allennlp.logic.checker import check_prediction

PAIR = ("No animals sleep.", "No cats sleep.")


@pytest.fixture
def prove(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_bytes(
        "text;claim;gold\nNo animals sleep.;No cats sleep.;ano\n;No cats sleep.;ne\n"
        "Jiří did not pay.;Jiří paid.;ne\n".encode("cp1250")
    )

    def run(*arguments, status=0):
        assert main(["prove", "--judge", "none", *arguments]) == status
        return capsys.readouterr()

    return run


OPTIONS = "--encoding cp1250 --column premise=text --column hypothesis=claim --column label=gold"
FILE = ["pairs.csv", *OPTIONS.split(), "--label", "ano=entailment", "--label", "ne=contradiction"]


def test_a_pair_is_printed_and_written(prove, tmp_path):
    text = prove(*PAIR, "-o", "proof.jsonl").out
    assert "animals → cats" in text and "Status      proved." in text
    answer = json.loads((tmp_path / "proof.jsonl").read_text())
    assert (answer["label"], check_prediction(answer)) == ("entailment", [])
    assert json.loads(prove(*PAIR, "--format", "jsonl").out) == answer


def test_a_passage_is_cited(prove):
    assert "Evidence    [2] “No animals sleep.”" in prove(f"It is noon. {PAIR[0]}", PAIR[1]).out


def test_the_users_lexicon_decides_a_step(prove, tmp_path):
    (tmp_path / "terms.tsv").write_text("blicket\t<\twidget\n")
    pair = ("No widget broke.", "No blicket broke.")
    assert "Label       neutral." in prove(*pair).out
    assert "Label       entailment." in prove(*pair, "--lexicon", "terms.tsv").out


def test_a_file_as_json_lines(prove):
    printed = prove(*FILE)
    answers = map(json.loads, printed.out.splitlines())
    assert [(a.get("label"), a.get("gold_label"), a.get("line")) for a in answers] == [
        ("entailment", "entailment", None),
        (None, None, 3),
        ("contradiction", "contradiction", None),
    ]
    assert "pairs.csv, line 3: the premise is empty" in printed.err and "3/3" in printed.err


@pytest.mark.parametrize("name, delimiter", [("out.csv", ","), ("out.TSV", "\t")])
def test_a_file_as_a_table(prove, tmp_path, name, delimiter):
    prove(*FILE, "-o", name)
    text = (tmp_path / name).read_text("utf-8-sig")
    first, bad, last = csv.DictReader(io.StringIO(text), delimiter=delimiter)
    assert list(first)[3:8] == ["predicted_label", "probability", "proof", "error", "status"]
    assert first["status"] == "proved" and first["explanation"].endswith("→ “No cats sleep.”")
    assert bad["error"].startswith("line 3") and bad["warnings"] == ""
    assert (last["claim"], last["predicted_label"]) == ("Jiří paid.", "contradiction")


def test_a_file_as_a_report(prove, tmp_path):
    prove(*FILE, "-o", "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "<h1>Proofs for pairs.csv</h1>" in page and "Accuracy 100.0% (2 of 2" in page


def test_an_interrupted_run_leaves_the_earlier_output(prove, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "out.csv").write_text("earlier")
    monkeypatch.setattr("nnl_allennlp.cli.pair_files.answer_cells", interrupt)
    prove(*FILE, "-o", "out.csv", status=130)
    assert (tmp_path / "out.csv").read_text() == "earlier"
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == ["out.csv", "out.csv.nnl-partial", "pairs.csv"]


@pytest.mark.parametrize(
    "arguments, wanted",
    [([], (loading.DEFAULT_JUDGE, -1)), (["--judge", "mine", "--cuda-device", "1"], ("mine", 1))],
)
def test_the_judge_and_the_device_reach_the_loader(monkeypatch, arguments, wanted):
    calls = []
    monkeypatch.setattr(loading, "load_judge", lambda *call: calls.append(call))
    assert main(["prove", *PAIR, *arguments]) == 0
    assert calls == [wanted]


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["Only one sentence."], "give a file, or a premise and a hypothesis"),
        (["Cats sleep.", " "], "the hypothesis is empty"),
        (["pairs.csv", "Cats sleep."], "is the name of a file"),
        ([*PAIR, "-o", "proof.xlsx"], "end the name in .jsonl, .csv, .tsv or .html"),
        ([*PAIR, "-o", "missing/proof.html"], "a folder that exists"),
        (["pairs.csv", "-o", "./pairs.csv"], "this is the input file"),
        ([*PAIR, "--lexicon", "pairs.csv", "-o", "pairs.csv"], "this is the input file"),
        (["pairs.csv", "--encoding", "klingon"], "is not an encoding"),
    ],
)
def test_mistakes_are_refused_before_the_wait(prove, monkeypatch, arguments, message):
    monkeypatch.delattr(Settings, "open")
    assert message in prove(*arguments, status=2).err


@pytest.mark.slow
def test_without_a_judge_nothing_heavy_is_imported():
    code = """
import sys
from nnl_allennlp.cli.main import main
sys.argv[1:] = ["prove", "--judge", "none", "It weighs 2 kg.", "It weighs 2000 grams."]
status = main()
heavy = ("allennlp", "torch", "transformers", "scipy", "sklearn", "matplotlib")
sys.exit(status or [name for name in heavy if sys.modules.get(name)] or 0)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Label " in result.stdout
