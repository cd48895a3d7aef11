"""Print the table of docs/performance.md. Both sides of every ratio run on one thread."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.timing import HEADER, Result

PARTS = ("proofs", "lexicon", "aggregation", "epoch", "reading")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with med/dev.tsv and the SNLI file")
    parser.add_argument("--snli", default="snli/train_113k.jsonl", help="relative to the folder")
    parser.add_argument("--archive", type=Path, help="a prover; by default one is trained briefly")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--epoch-pairs", type=int, default=1024)
    parser.add_argument("--reading-pairs", type=int, default=20_000)
    args = parser.parse_args()
    args.med, args.snli = args.data / "med" / "dev.tsv", args.data / args.snli
    needed = {"proofs": args.med, "lexicon": args.med, "epoch": args.snli, "reading": args.snli}
    for part, path in needed.items():
        if part in args.only and not path.is_file():
            parser.error(f"{path} is missing; add it, or leave {part} out with --only")
    return args


def measure(args: argparse.Namespace, scratch: Path) -> Iterator[Result]:
    import nnl_allennlp.plugin  # noqa: F401
    from benchmarks.speed import aggregation, proofs, training

    if "aggregation" in args.only:
        yield from aggregation.measure()
    for part, run in (("proofs", proofs.measure), ("lexicon", proofs.measure_lexicon)):
        if part in args.only:
            args.archive = args.archive or training.brief_prover(scratch)
            yield from run(args.archive, args.med)
    if "epoch" in args.only:
        yield from training.measure_epoch(args.snli, args.epoch_pairs, scratch)
    if "reading" in args.only:
        yield from training.measure_reading(args.snli, args.reading_pairs)


def main() -> None:
    args = parse_arguments()
    # These are read when the libraries load.
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    print(HEADER)
    with tempfile.TemporaryDirectory() as scratch:
        for result in measure(args, Path(scratch)):
            print(result.row(), flush=True)


if __name__ == "__main__":
    main()
