"""Whole training runs: on two processes, and after a kill."""

import json
import multiprocessing
import os
import signal
import socket
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model_from_file
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models import load_archive
from allennlp.training.util import evaluate

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp.generators.monotonicity import generate_monotonicity
from nnl_allennlp.metrics.pair_metrics import PairMetrics

FIXTURES = Path(__file__).parents[2] / "fixtures" / "pairs"


@pytest.fixture
def data(tmp_path):
    """65 pairs: one more than two ranks' batches of 32. Only the last two have gold steps."""
    path = tmp_path / "pairs.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in generate_monotonicity(count=63)))
    return f"{path},{FIXTURES / 'two_hop.tsv'}"


def train(folder, data, overrides, **options):
    overrides = {"train_data_path": data, "validation_data_path": data, **overrides}
    train_model_from_file(FIXTURES / "tiny.jsonnet", folder, overrides=overrides, **options)
    return json.loads((folder / "metrics.json").read_text())


@pytest.mark.slow
def test_two_processes_count_every_pair_once(data, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    overrides = {
        "distributed": {"cuda_devices": [-1, -1], "primary_port": port},
        "trainer": {"optimizer": {"type": "sgd", "lr": 0.0}, "num_epochs": 1},
    }
    two = train(tmp_path / "two", data, overrides, include_package=["nnl_allennlp.plugin"])

    archive = load_archive(tmp_path / "two" / "model.tar.gz")
    loader = SimpleDataLoader(list(archive.dataset_reader.read(data)), batch_size=32)
    loader.index_with(archive.model.vocab)
    one = evaluate(archive.model, loader)
    del one["loss"]  # AllenNLP's mean over batches, which depends on their sizes
    assert one["pairs"] == 65 and {"aggregation_f1", "downward_accuracy"} <= set(one)
    for stage in ("training", "validation"):  # nothing is learnt, so both see the same weights
        assert {name: two[f"{stage}_{name}"] for name in one} == pytest.approx(one)


def test_a_killed_run_recovers_to_the_same_weights(data, tmp_path):
    overrides = {"trainer.num_epochs": 3, "dataset_reader.generated": {"count": 5, "seed": 1}}
    overrides["validation_dataset_reader"] = {"type": "nnl_pairs"}
    expected = train(tmp_path / "whole", data, overrides)

    def train_until_killed():
        count = PairMetrics.__call__
        batches = iter(range(7))  # three of training and three of validation in an epoch

        def count_or_die(*args):
            if next(batches, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)
            count(*args)

        PairMetrics.__call__ = count_or_die
        train(tmp_path / "killed", data, overrides)

    process = multiprocessing.get_context("fork").Process(target=train_until_killed)
    process.start()
    process.join(120)
    process.kill()
    assert process.exitcode == -signal.SIGKILL
    assert [path.name for path in (tmp_path / "killed").glob("metrics*")] == [
        "metrics_epoch_0.json"
    ]

    recovered = train(tmp_path / "killed", data, overrides, recover=True)
    assert (recovered["epoch"], recovered["training_pairs"]) == (2, 70)
    assert recovered["training_loss"] == pytest.approx(expected["training_loss"])
    weights = [torch.load(tmp_path / run / "model_state_e3_b0.th") for run in ("whole", "killed")]
    assert all(torch.equal(value, weights[1][name]) for name, value in weights[0].items())
