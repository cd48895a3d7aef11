import pytest

from nnl_allennlp.files.journal import Journal
from nnl_allennlp.files.row import Row


@pytest.fixture
def run(tmp_path):
    """Answers the letters of a word, keeps the journal, and gives those that were worked out."""

    def run(word, settings="judge"):
        def answer(rows):
            for row in rows:
                worked_out.append(row.cells["letter"])
                yield row, {"capital": row.cells["letter"].upper()}

        worked_out = []
        rows = [Row(line, {"letter": letter}) for line, letter in enumerate(word, 1)]
        answers = Journal(tmp_path / "out", settings).resume(rows, answer)
        assert "".join(found["capital"] for _, found in answers) == word.upper()
        return "".join(worked_out)

    return run


def test_only_the_same_rows_under_the_same_settings_are_spared(run):
    assert run("abc") == "abc"
    assert run("abcde") == "de"
    assert run("abXde") == "Xde"
    assert run("abXde") == ""
    assert run("abXde", "another judge") == "abXde"


@pytest.mark.parametrize("lost", [1, 9])
def test_a_line_that_a_kill_cut_short_is_answered_again(run, tmp_path, lost):
    run("abc")
    path = tmp_path / "out.nnl-partial"
    path.write_bytes(path.read_bytes()[:-lost])
    assert (run("abcd"), run("abcd")) == ("cd", "")
    assert path.stat().st_mode & 0o077 == 0
