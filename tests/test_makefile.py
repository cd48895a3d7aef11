"""Which Python `make` builds its environment with. The Pythons here are stand-ins."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

MAKE = shutil.which("make")
pytestmark = pytest.mark.skipif(not MAKE, reason="needs make")

# Claims a version, and makes an environment whose pip does nothing.
PYTHON = """#!{python} -S
import pathlib, sys
if sys.argv[1] == "-c":
    sys.modules["ensurepip"], sys.version_info = sys, {version}
    exec(sys.argv[2])
pip = pathlib.Path(sys.argv[3], "bin", "pip")
pip.parent.mkdir(parents=True)
pip.write_text("#!/bin/sh\\n# {version}")
pip.chmod(0o755)
"""


@pytest.fixture
def make(tmp_path):
    def run(pythons, *arguments):
        for name, version in pythons.items():
            (tmp_path / name).write_text(PYTHON.format(python=sys.executable, version=version))
            (tmp_path / name).chmod(0o755)
        (tmp_path / "touch").symlink_to(shutil.which("touch"))
        (tmp_path / "setup.py").touch()
        command = [MAKE, "-f", Path(__file__).parents[1] / "Makefile", ".venv/.installed"]
        variables = {"PATH": str(tmp_path), "HOME": str(tmp_path)}
        return subprocess.run(
            [*command, *arguments], cwd=tmp_path, env=variables, capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    "pythons, arguments, chosen",
    [
        ({"python3": (3, 12, 1)}, [], (3, 12, 1)),
        ({"python3": (3, 14, 0), "python3.13": (3, 13, 9)}, [], (3, 13, 9)),
        ({"python3.10": (3, 10, 0), "python3.11": (3, 11, 0)}, [], (3, 11, 0)),
        ({"old": (3, 10, 0), "python3.11": (3, 11, 0)}, ["PYTHON=old"], (3, 10, 0)),
    ],
)
def test_a_supported_python_is_taken(make, tmp_path, pythons, arguments, chosen):
    assert make(pythons, *arguments).returncode == 0
    assert (tmp_path / ".venv/bin/pip").read_text().endswith(str(chosen))


def test_with_none_it_says_what_to_install(make, tmp_path):
    result = make({"python3": (3, 14, 0), "python": (3, 9, 18)})
    assert result.returncode and "no Python 3.10 to 3.13" in result.stderr
    assert not (tmp_path / ".venv").exists()
