import multiprocessing
import os
import signal
from itertools import count, islice
from types import SimpleNamespace

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.cli.reasoner_options import Settings
from nnl_allennlp.cli.workers import OneWorker, open_workers
from nnl_allennlp.errors import InputError, NnlError

pytestmark = pytest.mark.slow


def lengths(_, texts):
    return map(len, texts)


class Idle(Settings):
    """Loads no models."""

    def open(self):
        return SimpleNamespace(forget_verdicts=lambda: None)


@pytest.fixture
def workers(monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath)
    before = multiprocessing.active_children()
    with open_workers(Idle(None), 2) as workers:
        yield workers, [each for each in multiprocessing.active_children() if each not in before]
    assert multiprocessing.active_children() == before


def test_results_come_in_order_from_an_endless_input(workers):
    texts = ("x" * length for length in count())
    assert [n for _, n in islice(workers[0].map(lengths, texts, 3), 50)] == list(range(50))
    assert len(next(texts)) < 100


def test_a_batch_gets_the_same_results_whatever_came_before():
    def judge(pairs):
        """As with a real model, a verdict varies a little with the rest of its batch."""
        return [(0.6 + len(pairs) / 1000, 0.1, 0.3 - len(pairs) / 1000)] * len(pairs)

    def results(rows):
        worker = OneWorker(Settings(None))
        worker.reasoner = Reasoner(SimpleNamespace(judge=judge))
        return list(worker.map(Reasoner.prove_all, rows, 2))

    claims = ("Ann is happy.", "Ann took a trip.", "Ann is happy.", "Ann saw the sights.")
    rows = [{"premise": "Ann flew to Rome.", "hypothesis": claim} for claim in claims]
    assert results(rows)[2:] == results(rows[2:])


def test_a_worker_that_dies_costs_an_error(workers):
    pool, (first, _) = workers
    results = pool.map(lengths, ("x" * 500_000 for _ in count()), 1)  # more than a pipe holds
    next(results)
    os.kill(first.pid, signal.SIGKILL)
    with pytest.raises(NnlError, match="a worker died"):
        list(results)


def test_an_error_in_loading_keeps_its_message(tmp_path):
    settings = Settings(None, scorer=str(tmp_path / "absent.json"))
    with open_workers(settings, 2) as pool, pytest.raises(InputError, match="absent.json"):
        list(pool.map(getattr, ["x"], 1))
