"""Print the tables of docs/scaling.md: peak memory and CPU time as the input grows."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

from benchmarks.speed.command import GIGABYTE, usage_of
from nnl_allennlp.cli.config import config_folder
from nnl_allennlp.files.pairs import read_pairs
from nnl_allennlp.generators.monotonicity import generate_monotonicity

SNLI_PAIRS = 550_000


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scaling", description=__doc__)
    parts = parser.add_subparsers(required=True, dest="part")
    train = parts.add_parser("train", help="`allennlp train`: read everything, then a few batches")
    train.add_argument("--config", default="nnl_sequential", help="a shipped config")
    train.add_argument("--pairs", type=int, nargs="+", default=[SNLI_PAIRS])
    train.add_argument("--workers", type=int, default=0)
    train.set_defaults(measure=measure_training)
    predict = parts.add_parser("predict", help="`allennlp predict` against the number of pairs")
    predict.add_argument("--pairs", type=int, nargs="+", default=[10_000, 100_000])
    predict.set_defaults(measure=measure_prediction)
    prove = parts.add_parser("prove", help="`Reasoner(judge=None)` against the number of pairs")
    prove.add_argument("--pairs", type=int, nargs="+", default=[10_000, 100_000])
    prove.set_defaults(measure=measure_proving)
    length = parts.add_parser("length", help="prediction against the length of the sentences")
    length.add_argument("--tokens", type=int, nargs="+", default=[16, 32, 64, 128, 256, 512])
    length.add_argument("--batch-size", type=int, default=32)
    length.set_defaults(measure=measure_length)
    for part in (predict, length):
        part.add_argument("archive")
    for part in (train, predict, prove):
        part.add_argument("--data", help="pairs to use, repeated as needed; default: generated")
    return parser.parse_args()


def measure_training(args: argparse.Namespace, scratch: Path) -> Iterator[Sequence[object]]:
    yield "Pairs", "Peak memory", "CPU time"
    validation = write_corpus(scratch / "validation.jsonl", 32, args.data)
    for count in args.pairs:
        overrides = {
            "train_data_path": str(write_corpus(scratch / "train.jsonl", count, args.data)),
            "validation_data_path": str(validation),
            "data_loader.batches_per_epoch": 5,
            "data_loader.num_workers": args.workers,
            "trainer.num_epochs": 1,
        }
        config = config_folder() / f"{args.config}.jsonnet"
        arguments = ["train", config, "-s", scratch / str(count), "-o", json.dumps(overrides)]
        yield f"{count:,}", *run_allennlp(arguments, scratch)


def measure_prediction(args: argparse.Namespace, scratch: Path) -> Iterator[Sequence[object]]:
    yield "Pairs", "Peak memory", "CPU time", "Errors"
    output = scratch / "predictions.jsonl"
    for count in args.pairs:
        corpus = write_corpus(scratch / "pairs.jsonl", count, args.data)
        options = ["--batch-size", 256, "--silent", "--output-file", output]
        figures = run_allennlp(["predict", args.archive, corpus, *options], scratch)
        with output.open() as lines:
            answered = sum("label" in json.loads(line) for line in lines)
        yield f"{count:,}", *figures, count - answered


def measure_proving(args: argparse.Namespace, scratch: Path) -> Iterator[Sequence[object]]:
    """One run, whose peak so far is read after each number of pairs."""
    from nnl_allennlp import Reasoner

    os.environ["NNL_CACHE"] = "off"
    yield "Pairs", "Peak memory", "CPU time", "Errors"
    with write_corpus(scratch / "pairs.jsonl", max(args.pairs), args.data).open() as lines:
        answers = Reasoner(judge=None).prove_all(map(json.loads, lines))
        start, errors = time.process_time(), 0
        for count, answer in enumerate(answers, 1):
            errors += "error" in answer
            if count in args.pairs:
                yield f"{count:,}", peak_memory(), f"{time.process_time() - start:.0f} s", errors


def measure_length(args: argparse.Namespace, scratch: Path) -> Iterator[Sequence[object]]:
    """Each pair joins generated ones with "and", so its edits grow with its length."""
    from nnl_allennlp.predictors.loading import load_predictor

    os.environ["NNL_CACHE"] = "off"
    predictor = load_predictor(args.archive)
    predictor.predict("Every dog sleeps.", "Every cat sleeps.")  # loads what is loaded on first use
    rows = cycle(generate_monotonicity(count=2000))
    yield "Tokens a sentence", "Peak memory", "CPU time a pair", "Errors"
    for tokens in sorted(args.tokens):
        requests = []
        for _ in range(args.batch_size):
            sides: dict[str, list[str]] = {"premise": [], "hypothesis": []}
            while min(map(len, sides.values())) < tokens:
                row = next(rows)
                for side, words in sides.items():
                    words += [*filter(str.isalnum, row[f"{side}_tokens"]), "and"]
            requests.append({side: " ".join(words[:tokens]) for side, words in sides.items()})
        start = time.process_time()
        errors = sum("error" in answer for answer in predictor.predict_batch_json(requests))
        seconds = (time.process_time() - start) / args.batch_size
        yield tokens, peak_memory(), f"{1000 * seconds:.1f} ms", errors


def peak_memory() -> str:
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / GIGABYTE:.2f} GB"


def write_corpus(path: Path, count: int, data: str | None) -> Path:
    def repeated(source: str) -> Iterator[dict[str, object]]:
        while True:
            yield from (pair._asdict() for pair in read_pairs(source))

    rows = islice(repeated(data), count) if data else generate_monotonicity(count=count)
    with path.open("w") as file:
        for row in rows:
            kept = {key: row[key] for key in ("premise", "hypothesis", "label")}
            print(json.dumps(kept), file=file)
    return path


def run_allennlp(arguments: Sequence[object], scratch: Path) -> tuple[str, str]:
    """The peak resident memory of the command's largest process, and its CPU time."""
    command = [sys.executable, "-m", "allennlp", *map(str, arguments)]
    command += ["--include-package", "nnl_allennlp.plugin"]
    with (scratch / "log").open("w") as log:
        try:
            usage = usage_of(subprocess.Popen(command, stdout=log, stderr=log))
        except subprocess.CalledProcessError:
            sys.exit((scratch / "log").read_text()[-2000:])
    return f"{usage.gigabytes:.2f} GB", f"{usage.seconds:.0f} s"


def main() -> None:
    args = parse_arguments()
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with tempfile.TemporaryDirectory() as scratch:
        for number, cells in enumerate(args.measure(args, Path(scratch))):
            print(f"| {' | '.join(map(str, cells))} |", flush=True)
            if number == 0:
                print("|---" * len(cells) + "|")


if __name__ == "__main__":
    main()
