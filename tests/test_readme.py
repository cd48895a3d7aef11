"""The examples of the README run, and print what they show."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from nnl_allennlp.cli.main import main
from nnl_allennlp.judges.loading import is_old_stack

ROOT = Path(__file__).parents[1]


def blocks(language):
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("session", blocks("console"), ids=lambda session: session[:24])
def test_a_session_prints_what_is_shown(session, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        program, *arguments = shlex.split(command)
        if program == "cat":
            assert (ROOT / "examples" / arguments[0]).read_text(encoding="utf-8") == shown
            Path(arguments[0]).write_text(shown, encoding="utf-8")
        else:
            assert main([*arguments, "--judge", "none"]) == 0
            assert capsys.readouterr().out == shown


@pytest.mark.slow
@pytest.mark.skipif(is_old_stack(), reason="the judge needs a later Python")
def test_the_readmes_python_example():
    [code] = blocks("python")
    names = {}
    exec(code, names)
    assert names["result"]["verdict"] == "supported"


@pytest.mark.slow
def test_the_readmes_training_commands(tmp_path):
    """CI itself runs the README's two `make` commands."""
    _, commands = blocks("sh")
    row = {"premise": "No animals sleep.", "hypothesis": "No cats sleep.", "label": "entailment"}
    for name in ("train", "dev", "test"):
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(row) + "\n")
    for name in ("training_configs", ".allennlp_plugins"):
        (tmp_path / name).symlink_to(ROOT / name)
    quick = '{"trainer.num_epochs": 1, "dataset_reader.generated.count": 8, "train_data_path"'
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", commands.replace('{"train_data_path"', quick)],
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    assert "1 of 1 proofs replay" in done.stdout
    assert (tmp_path / "report.html").is_file()
