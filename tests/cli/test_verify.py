import csv
import io
import json

import pytest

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
    assert first.splitlines() == [
        "1.  No cats may enter.",
        "    SUPPORTED, PROVED",
        "    Evidence    [3] “No animals may enter.”",
        "    Differs     The claim says “cats” in place of “animals”.",
    ]
    assert "CONTRADICTED, PROVED" in second and "leaves out “not”" in second
    assert "ERROR" in long and "UNSUPPORTED" in last
    assert summary.startswith("4 claims: 1 supported (1 proved), 1 contradicted (1 proved)")
    assert "0/4" in printed.err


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
        "[3] “No animals may enter.”",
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
    "arguments, message",
    [
        (["source.txt", "Cats sleep."], "Cats sleep.: no such file; name a text file"),
        (["-", "-"], "standard input cannot be both"),
        (["blank.txt", "claims.txt"], "blank.txt: the source has no words"),
        (["source.txt", "blank.txt"], "blank.txt: the text to verify has no words"),
        (["long.txt", "claims.txt"], "long.txt: the source is over the limit"),
        (["paper.pdf", "claims.txt"], "paper.pdf: this is not plain text"),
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
