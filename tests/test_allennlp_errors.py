import sys

import pytest
from allennlp.common import logging as allennlp_logging
from allennlp.data.data_loaders import MultiProcessDataLoader, WorkerError

from nnl_allennlp import allennlp_errors
from nnl_allennlp.dataset_readers.pairs import PairsReader
from nnl_allennlp.errors import InputError


@pytest.fixture
def report(monkeypatch, capsys, tmp_path):
    """What the user sees when `program` dies of `error`."""
    monkeypatch.delenv("NNL_DEBUG", raising=False)
    monkeypatch.setattr(sys, "excepthook", sys.__excepthook__)
    original = allennlp_logging.prepare_global_logging
    monkeypatch.setattr(allennlp_logging, "prepare_global_logging", original)

    def report(program, error, training=False):
        monkeypatch.setattr(sys, "argv", [program])
        allennlp_errors.shorten()
        if training:
            allennlp_logging.prepare_global_logging(tmp_path)
        try:
            raise error
        except Exception:
            sys.excepthook(*sys.exc_info())
        return "".join(capsys.readouterr()).strip()

    return report


@pytest.mark.parametrize(
    "program, training", [("bin/allennlp", True), ("allennlp/__main__.py", False)]
)
def test_a_user_error_is_one_line(report, program, training):
    message = report(program, InputError("a.tsv, line 3: no label"), training)
    assert message == "allennlp: error: a.tsv, line 3: no label"


def test_other_errors_keep_their_traceback(report):
    assert "Traceback" in report("bin/allennlp", ValueError("a bug"), training=True)


def test_other_programs_are_left_alone(report):
    assert "Traceback" in report("my_script.py", InputError("no label"))


def test_a_bad_row_in_a_worker_is_one_line(report, tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text("premise\thypothesis\tlabel\nDogs run\tDogs move\tit's so\n")
    with pytest.raises(InputError, match="line 2") as direct:
        list(PairsReader().read(path))
    with pytest.raises(WorkerError) as relayed:
        MultiProcessDataLoader(PairsReader(), path, batch_size=1, num_workers=2, quiet=True)
    assert report("bin/allennlp", relayed.value) == f"allennlp: error: {direct.value}"
