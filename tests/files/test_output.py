import os
import signal
import subprocess
import sys

import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.output import check_output, open_whole, replacing, write_whole


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    return tmp_path / "out.txt"


@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_a_failure_leaves_the_folder_as_it_was(old, failure):
    for path in (old, old.with_name("new.txt")):
        with pytest.raises(failure), open_whole(path) as file:
            file.write("half")
            raise failure
    assert list(old.parent.iterdir()) == [old] and old.read_text() == "old"


def test_a_killed_process_leaves_the_old_file(old):
    code = (
        "import os, sys; from nnl_allennlp.files.output import open_whole\n"
        "with open_whole(sys.argv[1]) as f: f.write('half'); f.flush(); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", code, old]).returncode == -signal.SIGKILL
    assert old.read_text() == "old"


def test_a_link_and_the_permissions_stay(old):
    old.chmod(0o640)
    (link := old.with_name("link.svg")).symlink_to(old)
    with replacing(link) as draft:
        assert draft.name == "link.svg"
        draft.write_text("new")
    assert link.is_symlink() and old.read_text() == "new" and old.stat().st_mode & 0o777 == 0o640


def test_a_new_file_gets_the_usual_permissions(old):
    write_whole(new := old.with_name("new.txt"), "é\r\n")
    assert new.stat().st_mode == old.stat().st_mode and new.read_bytes() == "é\r\n".encode()


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_whole(pipe, "new")
        assert reader.read() == "new" and pipe.is_fifo()


@pytest.mark.parametrize(
    "source", ["out.txt", "./out.txt", "~/out.txt", "soft", "hard", "out.txt!member", "-"]
)
def test_an_input_is_refused_under_any_name(old, monkeypatch, source):
    monkeypatch.chdir(old.parent)
    monkeypatch.setenv("HOME", str(old.parent))
    os.symlink(old, "soft")
    os.link(old, "hard")
    with old.open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        check_output(old, [None, "absent", "https://example.org/out.txt"])
        with pytest.raises(InputError, match="this is the input file"):
            check_output(old, [source])


def test_a_place_that_cannot_be_written_is_refused(old, monkeypatch):
    for path in (old.parent, old.parent / "absent" / "out.txt"):
        with pytest.raises(InputError, match="cannot write there"):
            check_output(path)
    monkeypatch.setattr(os, "access", lambda path, mode: path != old)  # root may write anywhere
    with pytest.raises(InputError, match="no permission"):
        write_whole(old, "new")
