"""Print the rows of docs/performance.md. Both sides of every ratio run on one thread."""

import argparse
import multiprocessing
import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.speed.timing import HEADER, Result, empty_cache

# Each part, and the data that it reads.
PARTS = {
    "rules": "med",
    "rules-everyday": "mnli",
    "judged": "med",
    "judged-everyday": "mnli",
    "command": None,
    "proofs": "med",
    "proofs-everyday": "mnli",
    "lexicon": "med",
    "aggregation": None,
    "backward": None,
    "epoch": "snli",
    "reading": "snli",
}
_WITH_ARCHIVE = {"proofs", "proofs-everyday", "lexicon"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the three files below")
    parser.add_argument("--med", default="med/dev.tsv")
    parser.add_argument("--mnli", default="suite/mnli.jsonl")
    parser.add_argument("--snli", default="snli/train_113k.jsonl")
    parser.add_argument("--archive", type=Path, help="a prover; by default one is trained briefly")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument(
        "--sample", type=int, help="the most pairs for a baseline's transformer to read"
    )
    parser.add_argument("--epoch-pairs", type=int, default=1024)
    parser.add_argument("--reading-pairs", type=int, default=20_000)
    args = parser.parse_args()
    if args.sample is not None and args.sample < 1:
        parser.error("--sample must be 1 or more")
    args.files = {part: args.data / vars(args)[name] for part, name in PARTS.items() if name}
    for part, path in args.files.items():
        if part in args.only and not path.is_file():
            parser.error(f"{path} is missing; add it, or leave {part} out with --only")
    return args


def measure(part: str, args: argparse.Namespace, scratch: Path) -> Iterator[Result]:
    if part == "command":  # a child's peak memory starts at its parent's, so import little
        from benchmarks.speed import command

        return command.measure()

    import nnl_allennlp.plugin  # noqa: F401
    from benchmarks.speed import aggregation, backward, proofs, training

    data = args.files.get(part)
    archive = args.archive
    if part in _WITH_ARCHIVE:
        archive = archive or training.brief_prover(scratch)
    return {
        "rules": lambda: proofs.measure_rules(data, args.sample, target=20),
        "rules-everyday": lambda: proofs.measure_rules(data, args.sample, target=None),
        "judged": lambda: proofs.measure_judged(data, args.sample, "auto", target=3),
        "judged-everyday": lambda: proofs.measure_judged(data, args.sample, "float32", 1 / 1.5),
        "proofs": lambda: proofs.measure_archive(archive, data, args.sample, has_targets=True),
        "proofs-everyday": lambda: proofs.measure_archive(archive, data, args.sample, False),
        "lexicon": lambda: proofs.measure_lexicon(archive, data),
        "aggregation": aggregation.measure,
        "backward": backward.measure,
        "epoch": lambda: training.measure_epoch(data, args.epoch_pairs, scratch),
        "reading": lambda: training.measure_reading(data, args.reading_pairs),
    }[part]()


def _print_part(part: str, args: argparse.Namespace, scratch: Path) -> None:
    with empty_cache():
        for result in measure(part, args, scratch):
            print(result.row(), flush=True)


def main() -> None:
    args = parse_arguments()
    # These are read when the libraries load.
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    print(HEADER, flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for part in args.only:
            # A process for each, so that none finds the parses or the synsets of another.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                process.submit(_print_part, part, args, Path(scratch)).result()
