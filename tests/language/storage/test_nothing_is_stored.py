"""A user's sentences reach the disk only if a folder is named for them."""

import tempfile
from pathlib import Path

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.cli.main import main
from nnl_allennlp.language.storage.disk_cache import FILE_NAME

ARCHIVE = Path(__file__).parents[3] / "fixtures" / "prover" / "stored.tar.gz"
PREMISE, HYPOTHESIS = "The clerk hid a red ledger.", "The clerk hid a ledger."


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Lists the files that have appeared in the working, cache and temporary folders."""
    given = {
        "source.txt": PREMISE,
        "text.txt": HYPOTHESIS,
        "pairs.tsv": f"premise\thypothesis\n{PREMISE}\t{HYPOTHESIS}\n",
    }
    for name, text in given.items():
        (tmp_path / name).write_text(text)
    monkeypatch.delenv("NNL_CACHE", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return lambda: {path.name for path in tmp_path.rglob("*") if path.is_file()} - set(given)


def test_a_reasoner_stores_nothing(written):
    reasoner = Reasoner(judge=None)
    assert reasoner.prove(PREMISE, HYPOTHESIS)["label"] == "entailment"
    assert reasoner.assess(PREMISE, HYPOTHESIS)["verdict"] == "supported"
    assert written() == set()


@pytest.mark.parametrize(
    "command",
    [
        ["prove", "--judge", "none", PREMISE, HYPOTHESIS],
        ["verify", "--judge", "none", "source.txt", "text.txt"],
        ["predict", str(ARCHIVE), "pairs.tsv"],
    ],
    ids=lambda command: command[0],
)
def test_a_command_stores_nothing(written, capsys, command):
    assert main(command) == 0
    assert "ledger" in capsys.readouterr().out
    assert written() == set()


def test_a_folder_that_is_named_takes_the_parses(written, tmp_path, monkeypatch):
    monkeypatch.setenv("NNL_CACHE", str(tmp_path / "mine"))
    Reasoner(judge=None).prove(PREMISE, HYPOTHESIS)
    assert written() == {FILE_NAME}
