"""`nnl setup` on a bare machine, with every host replaced by a server on this one."""

import hashlib
import io
import os
import socket
import sys
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import nltk.data
import pytest
from nltk.downloader import Downloader
from spacy import about

from nnl_allennlp.cli import setup
from nnl_allennlp.cli.main import main
from nnl_allennlp.errors import MissingResourceError
from nnl_allennlp.language.storage import resources
from nnl_allennlp.language.storage.downloads import pipeline, sources
from nnl_allennlp.language.storage.resources import WORDNET_FILES

SETUP = ["setup", "--pipeline", "en_toy", "--judge", "none"]
TOY_FILES = {"__init__.py": b"", "meta.json": b'{"lang": "en", "name": "toy", "version": "1.0"}'}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture
def machine(monkeypatch, tmp_path):
    folders = {name: tmp_path / name for name in ("home", "site", "served", "bin")}
    for folder in folders.values():
        folder.mkdir()
    handler = partial(QuietHandler, directory=folders["served"])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        for name in ("NNL_SOURCES", "NNL_DATA", "XDG_DATA_HOME"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HOME", str(folders["home"]))
        monkeypatch.setenv("PATH", str(folders["bin"]))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("NNL_CONDA_FORGE", url)
        monkeypatch.setattr(about, "__compatibility__", f"{url}/compatibility.json")
        monkeypatch.setattr(about, "__download_url__", f"{url}/download")
        monkeypatch.setattr(Downloader, "DEFAULT_URL", f"{url}/index.xml")
        monkeypatch.setattr(nltk.data, "path", [str(folders["home"] / "nltk_data")])
        monkeypatch.setattr(resources, "SYSTEM_WORDNET", tmp_path / "none")
        paths = SimpleNamespace(get_path=lambda name: str(folders["site"]))
        monkeypatch.setattr(pipeline, "sysconfig", paths)
        monkeypatch.syspath_prepend(folders["site"])
        yield SimpleNamespace(**folders)
        server.shutdown()


@pytest.fixture
def conda_package(machine, monkeypatch):
    path = machine.served / "noarch" / "spacy-model-en_toy-1.0-0.tar.bz2"
    path.parent.mkdir()
    with tarfile.open(path, "w:bz2") as archive:
        for name, content in TOY_FILES.items():
            member = tarfile.TarInfo(f"site-packages/en_toy/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    build = ("1.0-0.tar.bz2", hashlib.sha256(path.read_bytes()).hexdigest())
    monkeypatch.setitem(pipeline.CONDA_BUILDS, ("en_toy", pipeline.spacy_release()), build)
    return path


@pytest.fixture
def apt(machine):
    """Stand-ins for an apt-get that has no package lists yet, and for dpkg-deb."""
    scripts = {
        "apt-get": "lists = Path(__file__).with_name('lists')\n"
        "if 'update' in sys.argv: lists.touch()\n"
        "elif lists.exists(): Path('wordnet-base.deb').touch()\n"
        "else: sys.exit(100)",
        "dpkg-deb": "folder = Path(sys.argv[3], 'usr/share/wordnet'); folder.mkdir(parents=True)\n"
        f"for name in {WORDNET_FILES}: (folder / name).touch()",
    }
    for name, script in scripts.items():
        header = f"#!{sys.executable}\nimport sys\nfrom pathlib import Path\n"
        (machine.bin / name).write_text(header + script)
        (machine.bin / name).chmod(0o755)


def test_falls_back_on_conda_forge_and_the_system(machine, conda_package, apt, capsys):
    assert main(SETUP) == 0
    output = capsys.readouterr().out
    assert output.index("'maker'") < output.index("'conda-forge'") < output.index("en_toy-1.0")
    assert os.listdir(machine.site) == ["en_toy"]
    assert resources.find_wordnet() == machine.home / ".local/share/nnl_allennlp/wordnet"
    assert main(SETUP) == 0
    assert "trying" not in capsys.readouterr().out


def test_the_makers_downloaders_come_first(machine, conda_package, monkeypatch, capsys):
    def spacy_download(command):
        assert command[1:] == ["-m", "spacy", "download", "en_toy"]
        (machine.site / "en_toy").mkdir()
        for name, content in TOY_FILES.items():
            (machine.site / "en_toy" / name).write_bytes(content)

    def nltk_download(self, package):
        (machine.home / "nltk_data/corpora").mkdir(parents=True)
        zipfile.ZipFile(machine.home / f"nltk_data/corpora/{package}.zip", "w").close()
        return True

    (machine.served / "compatibility.json").touch()
    (machine.served / "index.xml").touch()
    monkeypatch.setattr(sources, "run_tool", spacy_download)
    monkeypatch.setattr(Downloader, "download", nltk_download)
    assert main(SETUP) == 0
    output = capsys.readouterr().out
    assert "wordnet.zip" in output and "en_toy-1.0" in output
    assert "conda-forge" not in output and "'system'" not in output


def test_with_no_source_it_says_what_to_do(machine, capsys):
    assert main(SETUP) == 2
    message = capsys.readouterr().err
    assert "cannot reach 127.0.0.1" in message
    assert "`pip install` it here" in message and "wordnet-base" in message


def test_a_corrupt_download_installs_nothing(machine, conda_package, apt, capsys):
    conda_package.write_bytes(conda_package.read_bytes()[:-1])
    assert main(SETUP) == 2
    assert "expected checksum" in capsys.readouterr().err
    assert os.listdir(machine.site) == []
    assert resources.find_wordnet() is not None


def test_a_silent_host_is_given_up(machine, monkeypatch):
    monkeypatch.setattr(sources, "CONNECT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        with pytest.raises(sources.SourceUnavailable, match="cannot reach"):
            sources.require_reachable(url)


def test_register_keeps_other_plugins_and_adds_ours_once(machine, conda_package, apt):
    plugins = machine.home / ".allennlp" / "plugins"
    plugins.parent.mkdir()
    plugins.write_text("their_plugin")
    for _ in range(2):
        assert main([*SETUP, "--register"]) == 0
    assert plugins.read_text() == "their_plugin\nnnl_allennlp.plugin\n"


def test_an_unknown_source_is_refused(machine, capsys):
    assert main([*SETUP, "--sources", "maker,pypi"]) == 2
    assert "Unknown source 'pypi'" in capsys.readouterr().err


def test_the_default_judge_is_fetched(machine, conda_package, apt, monkeypatch, capsys):
    monkeypatch.setattr(setup, "load_judge", lambda name: SimpleNamespace(name=name, revision="a1"))
    assert main(SETUP[:3]) == 0
    assert "Judge: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli a1" in capsys.readouterr().out


def test_only_a_judge_that_was_named_can_fail_it(machine, conda_package, apt, monkeypatch, capsys):
    def offline(name):
        raise MissingResourceError(f"Could not load {name}")

    monkeypatch.setattr(setup, "load_judge", offline)
    assert main(SETUP[:3]) == 0
    assert "Judge: none. Could not load" in capsys.readouterr().out
    assert main([*SETUP[:3], "--judge", "my/judge"]) == 2
    assert "Could not load my/judge" in capsys.readouterr().err
