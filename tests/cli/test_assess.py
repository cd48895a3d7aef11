import csv
import io
import json

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.cli.main import main
from nnl_allennlp.cli.reasoner_options import Settings

SOURCE = "No animals may enter. The shop does not sell wine."
ROWS = [
    {"id": "a", "source": SOURCE, "answer": "No cats may enter.", "label": "supported"},
    {"id": "b", "retrieved_contexts": [SOURCE], "response": "Owls eat mice.", "label": "supported"},
    {"id": "c", "source": SOURCE},
    {"id": "d", "source": SOURCE, "answer": "The shop sells wine.", "label": "unsupported"},
    {"id": "e", "retrieval_context": [SOURCE], "actual_output": "Thanks for asking!"},
]


@pytest.fixture
def assess(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, rows=ROWS, status=0):
        lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
        (tmp_path / "rows.jsonl").write_text("".join(f"{line}\n" for line in lines))
        assert main(["assess", "rows.jsonl", "--judge", "none", *arguments]) == status
        return capsys.readouterr()

    return run


def test_each_row_gets_a_verdict_or_an_error_in_order(assess):
    printed = assess(rows=[*ROWS, "{oops"])
    results = list(map(json.loads, printed.out.splitlines()))
    assert [(r.get("id"), r.get("verdict"), r.get("line")) for r in results] == [
        ("a", "supported", None),
        ("b", "unsupported", None),
        ("c", None, 3),
        ("d", "contradicted", None),
        ("e", "no_claims", None),
        (None, None, 6),
    ]
    assert "rows.jsonl, line 3: the key 'answer' is missing" in printed.err and "6/6" in printed.err
    assert printed.err.splitlines()[-2:] == [
        "6 answers: 1 supported (16.7%; 1 proved), 1 unsupported, 1 contradicted, "
        "1 with no claims, 2 with an error.",
        "On 3 with a label: balanced accuracy 75.0%, F1 66.7% "
        "(flagged 1 of 1 unsupported, and 1 of 2 supported).",
    ]


def test_a_label_that_is_not_understood_costs_one_warning(assess, caplog):
    rows = [row | {"label": 1} for row in ROWS[:2]]
    assert "with a label" not in assess(rows=rows).err
    assert caplog.text.count("1 is not a label") == 1
    assert "On 2 with a label" in assess("--label", "1=supported", rows=rows).err


def test_a_path_in_a_row_is_only_text(assess, tmp_path):
    (tmp_path / "policy.txt").write_text(SOURCE)
    rows = [{"source": str(tmp_path / "policy.txt"), "answer": "No animals may enter."}]
    assert json.loads(assess(rows=rows).out)["verdict"] == "unsupported"


@pytest.mark.parametrize("name, delimiter", [("out.csv", ","), ("out.tsv", "\t")])
def test_a_table(assess, tmp_path, name, delimiter):
    assess("-o", name, rows=[*ROWS, ROWS[0] | {"answer": "=Owls eat mice."}])
    text = (tmp_path / name).read_text("utf-8-sig")
    good, _, bad, wrong, _, formula = csv.DictReader(io.StringIO(text), delimiter=delimiter)
    assert (good["id"], good["verdict"], good["status"]) == ("a", "supported", "proved")
    assert bad["error"].startswith("line 3: ") and formula["answer"] == "'=Owls eat mice."
    assert wrong["flagged"].startswith("Claim 1: ") and "does not sell wine" in wrong["evidence"]
    assert sorted(path.name for path in tmp_path.iterdir()) == [name, "rows.jsonl"]


@pytest.mark.parametrize(
    "ids, fail_on, status",
    [
        ("ae", "unsupported", 0),
        ("ab", "unsupported", 3),
        ("ab", "contradicted", 0),
        ("ad", "contradicted", 3),
        ("ac", "contradicted", 3),
        ("c", "contradicted", 3),
    ],
)
def test_the_gate_still_writes_the_output(assess, tmp_path, ids, fail_on, status):
    rows = [row for row in ROWS if row["id"] in ids]
    assess("--fail-on", fail_on, "-o", "out.jsonl", rows=rows, status=status)
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == len(ids)


def test_a_claim_that_could_not_be_checked_passes_no_gate(assess):
    rows = [ROWS[0] | {"answer": "No cats may enter.\n\n" + "so " * 600}]
    assess("--fail-on", "contradicted", rows=rows, status=3)


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.html"])
def test_a_stopped_run_goes_on_where_it_was(assess, tmp_path, monkeypatch, name):
    def watched(reasoner, rows):
        asked.extend(row["id"] for row in rows)
        if asked == ["a", "b", "c", "d"]:
            raise KeyboardInterrupt
        return usual(reasoner, rows)

    assess("-o", name)
    whole, usual, asked = (tmp_path / name).read_bytes(), Reasoner.assess_all, []
    (tmp_path / name).unlink()
    monkeypatch.setattr(Reasoner, "assess_all", watched)
    monkeypatch.setattr("nnl_allennlp.cli.assess._ROWS_AT_ONCE", 2)
    assess("-o", name, status=130)
    assert not (tmp_path / name).exists()
    messages = assess("-o", name).err
    assert "\rResuming at line 3, " in messages and "5 answers" in messages
    assert "".join(asked) == "abcd" + "cde" and (tmp_path / name).read_bytes() == whole
    assert sorted(path.name for path in tmp_path.iterdir()) == [name, "rows.jsonl"]


@pytest.mark.parametrize(
    "arguments, rows, message",
    [
        ([], [], "rows.jsonl: the file has no rows"),
        (["-o", "rows.jsonl"], ROWS, "this is the input file"),
        (["--column", "premise=text"], ROWS, "'premise' is not a role"),
        (["--label", "1=good"], ROWS, "'good' is not a label"),
    ],
)
def test_mistakes_are_refused_before_the_wait(assess, monkeypatch, arguments, rows, message):
    monkeypatch.delattr(Settings, "open")
    assert message in assess(*arguments, rows=rows, status=2).err


@pytest.mark.slow
def test_workers_give_the_same_output(assess, monkeypatch):
    monkeypatch.setattr("nnl_allennlp.cli.assess._ROWS_AT_ONCE", 1)
    assert assess("--workers", "2", rows=ROWS * 3).out == assess(rows=ROWS * 3).out
