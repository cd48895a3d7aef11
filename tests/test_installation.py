"""The package as users get it: installed from a wheel or a git URL, and run outside the checkout.

Each install goes into a new environment that borrows only the dependencies of this one.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from http.client import HTTPConnection
from pathlib import Path

import pytest

from nnl_allennlp.language.storage.resources import data_folder, find_wordnet

pytestmark = [pytest.mark.slow, pytest.mark.installation]

CHECKOUT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip"]
ROW = {"source": "No animals may enter.", "answer": "No dogs may enter."}


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-4000:]
    return result.stdout


def files_under(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


class Environment:
    def __init__(self, folder, requirement):
        venv.create(folder, symlinks=True)
        self.bin = folder / "bin"
        site = Path(sysconfig.get_path("purelib", vars={"base": folder}))
        self.package = site / "nnl_allennlp"
        install = ["-m", "pip", "install", "--no-deps", "--ignore-installed"]
        # A plain path in a .pth file brings the dependencies, but not the editable checkout.
        (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
        run(self.bin / "python", *install, requirement, cwd=folder)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository with a copy of the project, so that no build touches the checkout."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("nnl_allennlp", "training_configs"):
        shutil.copytree(CHECKOUT / name, folder / name)
    for name in ("setup.py", "pyproject.toml", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "-m", "Copy the project")
    return folder


@pytest.fixture(scope="module")
def shipped(source):
    configs = files_under(source / "training_configs")
    configs = {f"training_configs/{name}": content for name, content in configs.items()}
    return {**files_under(source / "nnl_allennlp"), **configs}


@pytest.fixture(scope="module")
def from_wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", "--no-deps", "-w", folder, source)
    return Environment(folder / "env", *folder.glob("*.whl"))


def test_the_wheel_holds_every_file(from_wheel, shipped):
    assert any(name.startswith("language/lexicons/") for name in shipped)
    assert files_under(from_wheel.package) == shipped


def test_a_git_url_installs_the_same_files(source, shipped, tmp_path):
    environment = Environment(tmp_path / "env", f"git+{source.as_uri()}")
    assert files_under(environment.package) == shipped
    assert "prover" in run(environment.bin / "nnl", "config", cwd=tmp_path)
    assert_the_commands_work(environment, tmp_path)


def test_the_commands_work_from_the_wheel(from_wheel, tmp_path):
    assert_the_commands_work(from_wheel, tmp_path)


def assert_the_commands_work(environment, folder):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    (folder / "source.txt").write_text("The shop opens at noon. No animals may enter.")
    (folder / "claims.txt").write_text("No dogs may enter.")
    (folder / "rows.jsonl").write_text(json.dumps(ROW))
    nnl = environment.bin / "nnl"
    assert_serves(nnl, cwd=folder, env=variables)
    for arguments, expected in (
        (["prove", "No animals sleep.", "No cats sleep."], "proved. Every step is sure."),
        (["verify", "source.txt", "claims.txt"], "SUPPORTED, PROVED"),
        (["assess", "rows.jsonl", "--format", "html"], "1 supported (100.0%; 1 proved)"),
    ):
        assert expected in run(nnl, *arguments, "--judge", "none", cwd=folder, env=variables)


def assert_serves(nnl, **options):
    command = [nnl, "serve", "--port", "0", "--judge", "none"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as server:
        try:
            [port] = re.findall(r"Serving on http://127\.0\.0\.1:(\d+)/", server.stderr.readline())
            connection = HTTPConnection("127.0.0.1", int(port), timeout=60)
            connection.request("POST", "/assess", json.dumps(ROW))
            assert json.load(connection.getresponse())["verdict"] == "supported"
            connection.request("GET", "/")
            assert b"<textarea" in connection.getresponse().read()
        finally:
            server.terminate()
        assert server.stderr.read() == ""


def test_train_evaluate_and_predict_after_registering(from_wheel, tmp_path):
    # A new home, for `--register`, from which the WordNet of this machine is still found.
    variables = {
        "HOME": tmp_path,
        "NNL_DATA": data_folder(),
        "NLTK_DATA": find_wordnet().parents[1],
    }
    variables = {**os.environ, **{name: str(path) for name, path in variables.items()}}
    variables.pop("PYTHONPATH", None)

    def command(program, *arguments):
        return run(from_wheel.bin / program, *arguments, cwd=tmp_path, env=variables)

    def allennlp(*arguments):
        return command("python", "-c", "import allennlp.commands as c; c.main()", *arguments)

    command("nnl", "setup", "--register")
    command("nnl", "config", "demo")
    command("nnl", "generate", "monotonicity", "-o", "pairs.jsonl", "--count", 24)
    paths = {"train_data_path": "pairs.jsonl", "validation_data_path": "pairs.jsonl"}
    allennlp("train", "demo.jsonnet", "-s", "run", "-o", json.dumps(paths))
    (tmp_path / "run" / "model.tar.gz").rename(tmp_path / "moved.tar.gz")
    shutil.rmtree(tmp_path / "run")
    allennlp("evaluate", "moved.tar.gz", "pairs.jsonl", "--output-file", "metrics.json")
    allennlp("predict", "moved.tar.gz", "pairs.jsonl", "--output-file", "answers.jsonl")
    command("nnl", "check", "answers.jsonl")

    gold, answers = (
        [json.loads(line)["label"] for line in (tmp_path / name).read_text().splitlines()]
        for name in ("pairs.jsonl", "answers.jsonl")
    )
    right = sum(label == answer for label, answer in zip(gold, answers, strict=True))
    accuracy = json.loads((tmp_path / "metrics.json").read_text())["accuracy"]
    assert accuracy == pytest.approx(right / 24) and accuracy > 0.6


def test_spacy_finds_the_component_with_no_import(from_wheel, tmp_path):
    code = "import spacy, sys; spacy.blank('en').add_pipe('nnl_polarity'); print(*sys.modules)"
    modules = run(from_wheel.bin / "python", "-c", code, cwd=tmp_path).split()
    assert "nnl_allennlp.language.marking.spacy_component" in modules and "allennlp" not in modules


@pytest.mark.skipif(sys.version_info >= (3, 11), reason="allennlp-models needs AllenNLP's pins")
def test_loads_beside_allennlp_models(tmp_path):
    packages = ["allennlp-models==2.10.1", "conllu==4.4.2", "py-rouge==1.1", "word2number==1.1"]
    run(*PIP, "install", "--no-deps", "--target", tmp_path, *packages, "ftfy<7", "wcwidth")
    code = """
import nltk
nltk.download = lambda name: None  # allennlp-models would download corpora as it is imported
from allennlp.common.plugins import import_plugins
from allennlp.common.util import import_module_and_submodules
from allennlp.models import Model
import_plugins()
import_module_and_submodules("allennlp_models")
import_module_and_submodules("nnl_allennlp")  # raises on a name that is taken
print(Model.by_name("esim").__module__, Model.by_name("nnl_esim").__module__)
"""
    theirs, ours = run(sys.executable, "-c", code, cwd=tmp_path).split()[-2:]
    assert theirs.startswith("allennlp_models.") and ours.startswith("nnl_allennlp.")
