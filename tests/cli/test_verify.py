import csv
import io
import json

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.cli.main import main
from nnl_allennlp.cli.reasoner_options import Settings
from nnl_allennlp.documents.limits import MAX_WORDS

SOURCE = "The café opens at noon.\r\nThe café does not sell wine.\r\nNo animals may enter.\r\n"
CLAIMS = f"No cats may enter. The café sells wine.\n\n{'so ' * 600}on.\n\n=Owls eat mice.\n"
FILES = ("source.txt", "claims.txt")


@pytest.fixture
def verify(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in zip(FILES, (SOURCE, CLAIMS), strict=True):
        (tmp_path / name).write_bytes(text.encode())

    def run(*arguments, status=0):
        assert main(["verify", "--judge", "none", *arguments]) == status
        return capsys.readouterr()

    return run


def test_each_claim_is_printed_with_its_evidence(verify):
    printed = verify(*FILES)
    first, second, long, last, summary = printed.out.split("\n\n")
    assert first.splitlines()[:4] == [
        "1.  No cats may enter.",
        "    SUPPORTED, PROVED",
        "    Evidence    [3] “No animals may enter.” (source.txt)",
        "    Differs     The claim says “cats” in place of “animals”.",
    ]
    assert "CONTRADICTED, PROVED" in second and "does not sell wine" in second
    assert "ERROR" in long and "UNSUPPORTED" in last
    assert summary.startswith("4 claims: 1 supported (1 proved), 1 contradicted (1 proved)")
    assert summary.endswith("\nVerdict: contradicted\n") and "4/4" in printed.err
    assert "claims.txt, line 3: the claim has more than the limit of 512 tokens" in printed.err
    assert "max_tokens" not in printed.err


def test_offsets_count_the_characters_of_the_files(verify, tmp_path):
    for name, text in zip(FILES, (SOURCE, CLAIMS), strict=True):
        (tmp_path / name).write_bytes(text.encode("mac_roman"))
    printed = verify(*FILES, "--encoding", "mac_roman", "-o", "-")
    answer = json.loads(printed.out.splitlines()[1])
    assert CLAIMS[slice(*answer["claim"]["span"])] == "The café sells wine."
    assert SOURCE[slice(*answer["evidence"][0]["span"])] == "The café does not sell wine."
    assert "4 claims" in printed.err


def test_a_table(verify, tmp_path):
    assert "SUPPORTED" in verify(*FILES, "-o", "out.csv").out
    first, _, long, last = csv.DictReader(
        io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))
    )
    assert [first[name] for name in ("number", "verdict", "status", "evidence")] == [
        "1",
        "supported",
        "proved",
        "[3] “No animals may enter.” (source.txt)",
    ]
    assert long["error"].startswith("line 3: ")
    assert last["claim"] == "'=Owls eat mice."


def test_a_report_on_claims_from_standard_input(verify, tmp_path, monkeypatch):
    stream = io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"No cats may enter.")))
    monkeypatch.setattr("sys.stdin", stream)
    verify("source.txt", "-", "-o", "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "<h1>standard input, checked against source.txt</h1>" in page
    assert 'tabindex="-1">No animals may enter.</span>' in page


def test_the_status_is_1_if_no_claim_could_be_checked(verify, tmp_path):
    (tmp_path / "claims.txt").write_text("so " * 600)
    assert "1 claim: 1 with an error." in verify(*FILES, status=1).out


@pytest.mark.parametrize(
    "text, failing",
    [
        ("No cats may enter.", []),
        ("Thanks for asking!", []),
        ("No cats may enter. Owls eat mice.", ["unsupported"]),
        ("The café sells wine.", ["unsupported", "contradicted"]),
        ("No cats may enter.\n\n" + "so " * 600, ["unsupported", "contradicted"]),
    ],
    ids=["supported", "no claims", "unsupported", "contradicted", "error"],
)
def test_the_gate(verify, tmp_path, text, failing):
    (tmp_path / "claims.txt").write_text(text, encoding="utf-8")
    for verdict in ("unsupported", "contradicted"):
        printed = verify(*FILES, "--fail-on", verdict, status=3 if verdict in failing else 0)
        assert ("did not pass" in printed.err) == (verdict in failing)


def test_evidence_names_its_file_and_a_text_is_not_its_own_source(verify, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    (folder / "garden.md").write_text("A poodle guards the gate.")
    (folder / "answer.md").write_text("A dog guards the gate. No cats may enter. Owls eat mice.")
    printed = verify("source.txt", "notes", "notes/answer.md", "--format", "jsonl")
    first, second, third = map(json.loads, printed.out.splitlines())
    places = [answer["evidence"][0]["place"]["source"] for answer in (first, second)]
    assert (places, third["label"]) == (["garden.md", "source.txt"], "neutral")


def test_a_question_makes_a_statement_of_a_bare_reply(verify, tmp_path):
    (tmp_path / "claims.txt").write_text("No.")
    printed = verify(*FILES, "--question", "Does the café sell wine?", "--fail-on", "unsupported")
    assert "Read as     The café does not sell wine." in printed.out


def test_a_source_on_standard_input(verify, monkeypatch):
    stream = io.TextIOWrapper(io.BufferedReader(io.BytesIO(SOURCE.encode())))
    monkeypatch.setattr("sys.stdin", stream)
    assert "“No animals may enter.” (standard input)" in verify("-", "claims.txt").out


@pytest.mark.parametrize("form", ["jsonl", "csv", None])
def test_an_interrupted_run_has_printed_what_it_found(verify, monkeypatch, form):
    def interrupted(reasoner, source, claims):
        if claims[0].index == 2:
            raise KeyboardInterrupt
        return usual(reasoner, source, claims)

    usual = Reasoner.verify_claims
    monkeypatch.setattr(Reasoner, "verify_claims", interrupted)
    monkeypatch.setattr("nnl_allennlp.cli.verify._CLAIMS_AT_ONCE", 2)
    printed = verify(*FILES, *(["--format", form] if form else []), status=130).out
    assert "No cats may enter." in printed and "sells wine." in printed and "Owls" not in printed


@pytest.mark.slow
def test_workers_give_the_same_answers(verify, monkeypatch):
    monkeypatch.setattr("nnl_allennlp.cli.verify._CLAIMS_AT_ONCE", 1)
    assert verify(*FILES, "-o", "-", "--workers", "2").out == verify(*FILES, "-o", "-").out


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["source.txt", "Cats sleep."], "Cats sleep.: no such file; name a text file"),
        (["-", "-"], "standard input cannot be both"),
        (["blank.txt", "claims.txt"], "blank.txt: the source has no words"),
        (["source.txt", "blank.txt"], "blank.txt: the text to verify has no words"),
        (["long.txt", "claims.txt"], "long.txt is over the limit"),
        (["claims.txt", "paper.pdf"], "paper.pdf: the text to check must be plain text"),
        (["paper.pdf", "claims.txt"], "paper.pdf: "),
        ([".", "claims.txt", "-o", "out.html"], "out.html: this lies in the source folder"),
        ([*FILES, "-o", "claims.txt", "--format", "csv"], "this is the input file"),
        ([*FILES, "-o", "source.txt"], "this is the input file"),
        ([*FILES, "-o", "out.txt"], "cannot write this format"),
    ],
)
def test_mistakes_are_refused_before_the_wait(verify, tmp_path, monkeypatch, arguments, message):
    (tmp_path / "blank.txt").write_text("---\n")
    (tmp_path / "long.txt").write_text("a " * (MAX_WORDS + 1))
    (tmp_path / "paper.pdf").write_text("%PDF-1.7")
    monkeypatch.delattr(Settings, "open")
    assert message in verify(*arguments, status=2).err
