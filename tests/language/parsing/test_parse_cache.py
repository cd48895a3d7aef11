import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from nnl_allennlp.language.parsing.parse_cache import ParseCache
from nnl_allennlp.language.storage import disk_cache
from nnl_allennlp.language.storage.disk_cache import FILE_NAME, cache_folder
from nnl_allennlp.language.text.sentence import Sentence

PRELUDE = """
import os, resource, signal, sys
from pathlib import Path
from nnl_allennlp.language.parsing.parse_cache import ParseCache
from nnl_allennlp.language.text.sentence import Sentence
cache = ParseCache(Path(sys.argv[1]), "v")
def parses(prefix, count):
    words = [f"{prefix}{number}" for number in range(count)]
    return {word: Sentence((word,), (word,), ("NN",), ("ROOT",), (0,)) for word in words}
"""


def parses(prefix, count):
    words = [f"{prefix}{number}" for number in range(count)]
    return {word: Sentence((word,), (word,), ("NN",), ("ROOT",), (0,)) for word in words}


def start(folder, script):
    command = [sys.executable, "-c", PRELUDE + script, str(folder)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def holds(cache, expected):
    return cache.get(list(expected)) == expected


@pytest.fixture
def cache(tmp_path):
    cache = ParseCache(tmp_path, "v")
    cache.put(parses("old", 1200))
    return cache


def test_round_trip_is_keyed_by_text_and_version(cache, tmp_path):
    assert holds(ParseCache(tmp_path, "v"), parses("old", 1200))
    assert cache.get(["new0"]) == {}
    assert ParseCache(tmp_path, "w").get(["old0"]) == {}


def test_a_changed_byte_loses_only_its_entry(cache, tmp_path):
    path = tmp_path / FILE_NAME
    path.write_bytes(path.read_bytes().replace(b'"old777"', b'"odd777"'))
    assert set(parses("old", 1200)) - set(cache.get(list(parses("old", 1200)))) == {"old777"}
    cache.put(parses("old", 1200))
    assert holds(cache, parses("old", 1200))


@pytest.mark.parametrize("value", [None, 7, "", "text", b"\xff\xfe"])
def test_an_entry_of_another_type_is_a_miss(cache, tmp_path, value):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE parses SET parse = ?", [value])
    assert cache.get(["old0"]) == {}


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database" * 100,
        lambda content: content[: len(content) // 2],
        lambda content: content[:8192] + bytes(len(content) - 8192),
        lambda content: content.replace(b"parse BLOB", b"parsx BLOB"),
    ],
    ids=["overwritten", "truncated", "zeroed", "schema"],
)
def test_a_damaged_file_is_rebuilt(cache, tmp_path, damage):
    path = tmp_path / FILE_NAME
    path.write_bytes(damage(path.read_bytes()))
    assert cache.get(["old0", "old1199"]) == {}
    cache.put(parses("new", 3))
    assert holds(cache, parses("new", 3))


def test_an_unusable_folder_warns_once(tmp_path, caplog):
    (tmp_path / "file").touch()
    cache = ParseCache(tmp_path / "file" / "cache", "v")
    cache.put(parses("new", 3))
    assert cache.get(["new0"]) == {}
    assert caplog.text.count("only costs speed") == 1


def test_a_held_lock_is_not_taken_for_damage(cache, tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "_LOCK_SECONDS", 0.01)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        cache.put(parses("new", 3))
        assert cache.get(["old0"]) == {}
    assert holds(cache, parses("old", 1200))


def test_a_full_disk_keeps_what_was_stored(cache, tmp_path):
    size = (tmp_path / FILE_NAME).stat().st_size
    writer = start(
        tmp_path,
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size + 8192},) * 2)\n"
        "cache.put(parses('new', 5000))",
    )
    assert "only costs speed" in writer.communicate()[1]
    assert writer.returncode == 0
    assert holds(cache, parses("old", 1200))
    assert cache.get(["new0"]) == {}


def test_a_process_killed_in_mid_write_keeps_what_was_stored(cache, tmp_path):
    writer = start(
        tmp_path,
        "with cache._entries._connection() as connection:\n"
        "    connection.execute('PRAGMA cache_size = 1')\n"  # so that changes reach the file
        "    connection.execute('UPDATE parses SET parse = zeroblob(500)')\n"
        "    os.kill(os.getpid(), signal.SIGKILL)",
    )
    writer.communicate()
    assert writer.returncode == -signal.SIGKILL
    assert (tmp_path / f"{FILE_NAME}-journal").exists()
    assert holds(cache, parses("old", 1200))


def test_two_processes_write_at_once(tmp_path):
    script = "for batch in range(60): cache.put(parses(f'{os.getpid()}-{batch}-', 20))"
    writers = [start(tmp_path, script) for _ in range(2)]
    assert [writer.communicate()[1] for writer in writers] == ["", ""]
    cache = ParseCache(tmp_path, "v")
    assert all(holds(cache, parses(f"{w.pid}-{n}-", 20)) for w in writers for n in range(60))


def test_the_folder_follows_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("NNL_CACHE", "OFF")
    assert cache_folder(is_dataset=True) is None
    monkeypatch.setenv("NNL_CACHE", str(tmp_path))
    assert cache_folder(is_dataset=True) == tmp_path
    monkeypatch.delenv("NNL_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache_folder(is_dataset=True) == tmp_path / "nnl_allennlp"
