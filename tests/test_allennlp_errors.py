import sys

import pytest
from allennlp.common import logging as allennlp_logging

from nnl_allennlp import allennlp_errors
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
