"""Reading SNLI twice, and training on it."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from allennlp.common import Params
from allennlp.data import DataLoader, DatasetReader, Vocabulary
from allennlp.models import Model
from allennlp.training import GradientDescentTrainer, Trainer

from benchmarks.speed.timing import Result, Work, empty_cache, seconds, side_by_side
from nnl_allennlp.cli.config import config_folder
from nnl_allennlp.generators.monotonicity import generate_monotonicity
from nnl_allennlp.language.parsing.parser import load_pipeline


def shipped_config(name: str) -> Params:
    return Params.from_file(config_folder() / f"{name}.jsonnet")


def measure_reading(snli: Path, pairs: int) -> Iterator[Result]:
    def read() -> float:
        reader = _reader(shipped_config("nnl_sequential"), pairs)  # a new one remembers nothing
        return seconds(lambda: list(reader.read(str(snli))))

    load_pipeline()
    with empty_cache():
        first, second = read(), read()
    yield Result(f"Reading {pairs:,} SNLI pairs again", "the first time", second, first)


def measure_epoch(snli: Path, pairs: int, scratch: Path) -> Iterator[Result]:
    ours, esim = (_epoch(name, snli, pairs, scratch / name) for name in ("nnl_sequential", "esim"))
    ours(), esim()  # a first epoch also reads WordNet's synsets, which a real one hardly notices
    times = side_by_side(ours, esim, rounds=5)
    work = f"An epoch of `nnl_sequential`, {pairs:,} pairs"
    yield Result(work, "`nnl_esim` at the same sizes", *times)


def _reader(config: Params, pairs: int) -> DatasetReader:
    return DatasetReader.from_params(
        Params({**config["dataset_reader"].as_dict(), "max_instances": pairs})
    )


def _epoch(name: str, snli: Path, pairs: int, folder: Path) -> Work:
    """One epoch of AllenNLP's trainer, without validation or checkpoints."""
    config = shipped_config(name)
    loader = DataLoader.from_params(
        config["data_loader"], reader=_reader(config, pairs), data_path=str(snli)
    )
    vocabulary = Vocabulary.from_instances(loader.iter_instances())
    loader.index_with(vocabulary)
    folder.mkdir()
    trainer = Trainer.from_params(
        Params({**config["trainer"].as_dict(), "cuda_device": -1, "run_confidence_checks": False}),
        model=Model.from_params(config["model"], vocab=vocabulary),
        data_loader=loader,
        serialization_dir=str(folder),
    )
    assert isinstance(trainer, GradientDescentTrainer)
    return lambda: trainer._train_epoch(0)


def brief_prover(scratch: Path) -> Path:
    """An archive of the `prover` config after two batches: the weights don't affect its speed."""
    corpus, run = scratch / "corpus.jsonl", scratch / "prover"
    if run.exists():
        return run / "model.tar.gz"
    corpus.write_text("".join(json.dumps(row) + "\n" for row in generate_monotonicity(count=64)))
    overrides = {
        "train_data_path": str(corpus),
        "validation_data_path": str(corpus),
        "dataset_reader.max_instances": 64,
        "trainer.num_epochs": 1,
    }
    # In a process of its own, since training logs to standard output from then on.
    command = [sys.executable, "-m", "allennlp", "train", str(config_folder() / "prover.jsonnet")]
    command += ["-s", str(run), "-o", json.dumps(overrides), "--include-package", "nnl_allennlp"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return run / "model.tar.gz"
