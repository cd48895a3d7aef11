import subprocess
import sys

import pytest
from allennlp.common.checks import ConfigurationError

from nnl_allennlp.cli import config
from nnl_allennlp.cli.main import COMMANDS, main
from nnl_allennlp.errors import InputError


def run_without(packages, code):
    """Run Python code in a process where `packages` cannot be imported."""
    block = f"""
import sys
class Block:
    def find_spec(self, name, *_):
        if name in {packages}:
            raise ModuleNotFoundError(f"No module named {{name!r}}", name=name)
sys.meta_path.insert(0, Block())
from nnl_allennlp.cli.main import build_parser, main
"""
    return subprocess.run([sys.executable, "-c", block + code], capture_output=True, text=True)


def test_help_needs_no_heavy_import():
    code = f"for name in {[None, *COMMANDS]}: build_parser(name)\nmain(['--help'])"
    result = run_without(["allennlp", "torch", "spacy", "nltk", "matplotlib"], code)
    assert (result.returncode, result.stderr) == (0, "")
    assert all(command in result.stdout for command in COMMANDS)


def test_polarity_imports_neither_allennlp_nor_torch():
    code = "sys.argv[1:] = ['polarity', 'No dogs bark']; main(); print('torch.nn' in sys.modules)"
    result = run_without(["allennlp"], code)
    assert result.stdout == "No↑ dogs↓ bark↓\nFalse\n", result.stderr


def test_without_allennlp_the_plugin_names_the_command_that_installs_it():
    result = run_without(["allennlp"], "import nnl_allennlp.plugin")
    assert result.stderr.rstrip().endswith("-m pip install --no-deps allennlp==2.10.1")


def fail_with(error, monkeypatch):
    def run(args):
        raise error

    monkeypatch.setattr(config, "run", run)
    return main(["config"])


@pytest.mark.parametrize(
    "error, words",
    [
        (InputError("pairs.tsv, line 3: no label"), "pairs.tsv, line 3: no label"),
        (FileNotFoundError(2, "No such file", "pairs.tsv"), "pairs.tsv: No such file"),
        (ConfigurationError("key 'model' is required"), "key 'model' is required"),
        (ModuleNotFoundError(name="allennlp.common"), "--no-deps allennlp==2.10.1"),
        (UnicodeDecodeError("utf-8", b"\xff", 0, 1, "invalid start byte"), "UTF-8"),
    ],
)
def test_a_user_error_is_a_message(error, words, monkeypatch, capsys):
    monkeypatch.delenv("NNL_DEBUG", raising=False)
    assert fail_with(error, monkeypatch) == 2
    assert words in capsys.readouterr().err


def test_an_interruption_is_no_error(monkeypatch):
    assert fail_with(KeyboardInterrupt(), monkeypatch) == 130


def test_bugs_and_debugging_keep_their_traceback(monkeypatch):
    with pytest.raises(ZeroDivisionError):
        fail_with(ZeroDivisionError(), monkeypatch)
    monkeypatch.setenv("NNL_DEBUG", "1")
    with pytest.raises(InputError):
        fail_with(InputError("bad"), monkeypatch)
