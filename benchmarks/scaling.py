"""Print peak memory and CPU time as the input grows."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from pathlib import Path

from benchmarks.speed.command import Usage, run_nnl, usage_of
from nnl_allennlp.cli.config import config_folder
from nnl_allennlp.files.pairs import read_pairs
from nnl_allennlp.generators.monotonicity import generate_monotonicity
from nnl_allennlp.proving.premises.splitting import split_sentences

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
    predict.add_argument("archive")
    for part in (train, predict):
        part.add_argument("--data", help="pairs to use, repeated as needed; default: generated")
    rows = parts.add_parser("rows", help="`nnl assess` against the number of rows, all different")
    rows.add_argument("--rows", type=int, nargs="+", default=[1_000, 10_000])
    rows.set_defaults(measure=measure_rows)
    words = parts.add_parser("words", help="`nnl verify` against the length of the source")
    words.add_argument("data", nargs="+", help="JSON lines whose sources or premises are joined")
    words.add_argument("--words", type=int, nargs="+", default=[1_000, 20_000, 200_000])
    words.add_argument("--claims", type=int, help="at most; default: one for each document")
    words.set_defaults(measure=measure_words)
    for part in (rows, words):
        part.add_argument("--judge", default="none", help="default: %(default)s")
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


def measure_rows(args: argparse.Namespace, scratch: Path) -> Iterator[Sequence[object]]:
    yield "Rows", "Peak memory", "CPU time"
    for count in args.rows:
        with (scratch / "rows.jsonl").open("w") as file:
            for number, pair in enumerate(generate_monotonicity(count=count)):
                # A word that is new in each row, as names and figures are.
                source = f"{pair['premise'].rstrip('.')}. The order is K{number}."
                print(json.dumps({"source": source, "answer": pair["hypothesis"]}), file=file)
        usage = run_nnl("assess", file.name, "--judge", args.judge, "-o", scratch / "out.jsonl")
        yield f"{count:,}", *shown(usage)


def measure_words(args: argparse.Namespace, scratch: Path) -> Iterator[Sequence[object]]:
    """The text grows with its source: it has a claim about each document that is joined."""
    yield "Words in the source", "Claims", "Peak memory", "CPU time, with start-up"
    claims, source, text = claims_by_document(args.data), scratch / "a.txt", scratch / "b.txt"
    lengths = list(accumulate(len(document.split()) for document in claims))
    for words in args.words:
        count = bisect_right(lengths, words)
        source.write_text("\n\n".join(islice(claims, count)), encoding="utf-8")
        checked = min(count, args.claims or count)
        text.write_text("\n\n".join(islice(claims.values(), checked)), encoding="utf-8")
        usage = run_nnl("verify", source, text, "--judge", args.judge)
        yield f"{lengths[count - 1]:,}", checked, *shown(usage)


def claims_by_document(paths: Sequence[str]) -> dict[str, str]:
    """Shuffled, so that a short source is of the same kinds as a long one."""
    rows = [json.loads(line) for path in paths for line in Path(path).read_bytes().splitlines()]
    random.Random(0).shuffle(rows)
    claims = {}
    for row in rows:
        document = row.get("source") or row.get("premise") or row["premises"]
        claim = row.get("answer") or row["hypothesis"]
        first_sentence = claim[slice(*split_sentences(claim)[0])]
        claims[document if isinstance(document, str) else " ".join(document)] = first_sentence
    return claims


def shown(usage: Usage) -> tuple[str, str]:
    return f"{usage.gigabytes:.2f} GB", f"{usage.seconds:.0f} s"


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
    return shown(usage)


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
