"""Train, evaluate and print Tables 4 and 5 of Feng et al. 2020. Run it again to resume."""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.feng.data import Data
from benchmarks.feng.runs import RUNS, TEST_SETS, USUAL_SEED, Run
from benchmarks.feng.tables import report
from nnl_allennlp.errors import NnlError

_VECTORS = "model.text_field_embedder.token_embedders.tokens.pretrained_file"


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    data = Data(args.data, args.output / "data")
    runs = [replace(run, seed=seed) for seed in args.seeds for run in RUNS if run.name in args.runs]
    try:
        for run in runs:
            run.complete(data, args.output, _overrides(run, args), args.cuda_device, args.test_sets)
    except (NnlError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(report(args.output))
    return 0


def _overrides(run: Run, args: argparse.Namespace) -> dict[str, Any]:
    overrides: dict[str, Any] = {}
    if run.config not in ("bert", "prover"):
        if args.epochs:
            overrides["trainer.num_epochs"] = args.epochs
        if args.glove:
            overrides[_VECTORS] = str(args.glove.resolve())
        if args.vectors:
            overrides[_VECTORS] = f"spacy:{args.vectors}"
    if args.esim_aligner and run.config.startswith("nnl_"):
        esim = Run("esim", "snli").archive(args.output).resolve()
        if not esim.exists():
            raise NnlError(f"{run.name} aligns with {esim}; add esim-snli to --runs")
        overrides["model.aligner"] = {"pretrained_file": str(esim)}
    return {**overrides, **args.overrides}


def _parser() -> argparse.ArgumentParser:
    names = [run.name for run in RUNS]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.feng", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder that docs/results.md describes")
    parser.add_argument("--output", type=Path, default=Path("runs/feng"))
    parser.add_argument(
        "--runs",
        nargs="*",
        choices=names,
        default=[name for name in names if name != "bert-snli"],
        metavar="RUN",
        help=f"any of {', '.join(names)} (default: all but bert-snli); none just prints",
    )
    parser.add_argument("--seeds", nargs="+", type=int, default=[USUAL_SEED], metavar="SEED")
    parser.add_argument(
        "--test-sets",
        nargs="*",
        choices=TEST_SETS,
        default=TEST_SETS,
        metavar="SET",
        help=f"any of {', '.join(TEST_SETS)} (default: all)",
    )
    parser.add_argument("--epochs", type=int, help="for ESIM and the nnl models")
    vectors = parser.add_mutually_exclusive_group()
    vectors.add_argument("--glove", type=Path, help="a GloVe file, in place of spaCy's vectors")
    vectors.add_argument(
        "--vectors", metavar="PIPELINE", help="take them from another pipeline: en_core_web_lg"
    )
    parser.add_argument(
        "--esim-aligner", action="store_true", help="hard-align with esim-snli, as the paper does"
    )
    parser.add_argument(
        "-o", "--overrides", type=json.loads, default={}, help="as for `allennlp train`"
    )
    parser.add_argument("--cuda-device", type=int, default=-1)
    return parser


if __name__ == "__main__":
    sys.exit(main())
