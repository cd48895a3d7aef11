"""The examples of docs/explain.md run, and print what the page shows."""

import re
import shlex
from pathlib import Path

import pytest

from nnl_allennlp.cli.main import main

PAGE = (Path(__file__).parents[2] / "docs" / "explain.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("session", blocks("console"), ids=["prove", "verify"])
def test_a_session_prints_what_is_shown(session, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        program, *arguments = shlex.split(command)
        if program == "cat":
            Path(arguments[0]).write_text(shown, encoding="utf-8")
        else:
            assert main([*arguments, "--judge", "none"]) == 0
            assert capsys.readouterr().out == shown


def test_the_python_example(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    [code] = blocks("python")
    exec(code, {})
    assert "SUPPORTED, PROVED" in capsys.readouterr().out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["claims.html", "proof.png"]
