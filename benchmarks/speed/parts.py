"""Print the speed ratios of docs/results.md. Each process runs on one thread."""

import argparse
import multiprocessing
import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.speed import command, versions
from benchmarks.speed.timing import HEADER, Result

# Each part, and the data that it reads.
PARTS = {
    "rules": "med",
    "earlier": "med",
    "judged": "mnli",
    "assess": "answers",
    "workers": "answers",
    "service": None,
    "start": None,
    "archive": "med",
    "lexicon": "med",
    "aggregation": None,
    "backward": None,
    "epoch": "snli",
    "reading": "snli",
}
_WITH_ARCHIVE = {"archive", "lexicon"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the four files below")
    parser.add_argument("--med", default="med/dev.tsv")
    parser.add_argument("--mnli", default="suite/mnli.jsonl")
    parser.add_argument("--snli", default="snli/train_113k.jsonl")
    parser.add_argument("--answers", default="wild/ragtruth_qa.jsonl")
    parser.add_argument("--judge", default="default", help="as for `nnl prove`")
    parser.add_argument("--earlier", type=Path, help="a checkout of another version, to race")
    parser.add_argument("--archive", type=Path, help="a prover; by default one is trained briefly")
    parser.add_argument("--only", nargs="+", choices=PARTS)
    parser.add_argument("--sample", type=int, help="the most rows for a transformer to read")
    parser.add_argument("--epoch-pairs", type=int, default=1024)
    parser.add_argument("--reading-pairs", type=int, default=20_000)
    args = parser.parse_args()
    args.only = args.only or [part for part in PARTS if part != "earlier" or args.earlier]
    if "earlier" in args.only and not args.earlier:
        parser.error("name the checkout to compare with --earlier")
    if args.sample is not None and args.sample < 1:
        parser.error("--sample must be 1 or more")
    args.files = {part: args.data / vars(args)[name] for part, name in PARTS.items() if name}
    for part, path in args.files.items():
        if part in args.only and not path.is_file():
            parser.error(f"{path} is missing; add it, or leave {part} out with --only")
    return args


def measure(part: str, args: argparse.Namespace, scratch: Path) -> Iterator[Result]:
    data = args.files.get(part)
    commands = {
        "earlier": lambda: versions.measure(args.earlier, data),
        "workers": lambda: command.measure_workers(data, args.sample, args.judge, scratch),
        "service": lambda: command.measure_service(args.judge, scratch),
        "start": command.measure_start,
    }
    if part in commands:  # a child's peak memory starts at its parent's, so import little
        return commands[part]()

    import nnl_allennlp.plugin  # noqa: F401
    from benchmarks.speed import aggregation, backward, proofs, training

    archive = args.archive
    if part in _WITH_ARCHIVE:
        archive = archive or training.brief_prover(scratch)
    return {
        "rules": lambda: proofs.measure_rules(data, args.sample),
        "judged": lambda: proofs.measure_judged(data, args.sample, args.judge),
        "assess": lambda: proofs.measure_assessing(data, args.sample, args.judge),
        "archive": lambda: proofs.measure_archive(archive, data, args.sample),
        "lexicon": lambda: proofs.measure_lexicon(archive, data),
        "aggregation": aggregation.measure,
        "backward": backward.measure,
        "epoch": lambda: training.measure_epoch(data, args.epoch_pairs, scratch),
        "reading": lambda: training.measure_reading(data, args.reading_pairs),
    }[part]()


def _print_part(part: str, args: argparse.Namespace, scratch: Path) -> None:
    for result in measure(part, args, scratch):
        print(result.row(), flush=True)


def main() -> None:
    args = parse_arguments()
    # These are read when the libraries load.
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    os.environ.update(TOKENIZERS_PARALLELISM="false", NNL_CACHE="off")
    print(HEADER, flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for part in args.only:
            # A process for each, so that none finds the parses or the synsets of another.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                process.submit(_print_part, part, args, Path(scratch)).result()
