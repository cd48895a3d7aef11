import _jsonnet
import pytest

from nnl_allennlp.cli.config import config_folder
from nnl_allennlp.cli.main import main

NAMES = sorted(path.stem for path in config_folder().glob("*.jsonnet"))


def test_lists_every_config(capsys):
    assert main(["config"]) == 0
    listed = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert sorted(listed) == NAMES and "prover" in listed


@pytest.mark.parametrize("name", ["prover", "nnl_tree", "bowman_join_nn"])
def test_a_copy_means_the_same_as_the_original(name, tmp_path):
    assert main(["config", name, str(tmp_path / "mine")]) == 0
    copy, original = (folder / f"{name}.jsonnet" for folder in (tmp_path / "mine", config_folder()))
    assert _jsonnet.evaluate_file(str(copy)) == _jsonnet.evaluate_file(str(original))


def test_edited_files_are_kept_unless_forced(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "common.libsonnet").write_text("mine")
    assert main(["config", "esim"]) == 2
    assert "would overwrite your common.libsonnet" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert main(["config", "esim", "--force"]) == 0
    assert (tmp_path / "common.libsonnet").read_text() != "mine"
    assert main(["config", "esim.jsonnet"]) == 0


def test_an_unknown_name_lists_the_choices(capsys):
    assert main(["config", "../setup.py"]) == 2
    assert "nnl_sequential" in capsys.readouterr().err
