"""`nnl generate`: write a labelled synthetic corpus."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.relations import LABELS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subparsers = parser.add_subparsers(metavar="CORPUS", required=True)
    _add_monotonicity(subparsers)


def run(args: argparse.Namespace) -> int:
    return args.func(args) or 0


def _add_monotonicity(subparsers: Any) -> None:
    summary = "English pairs with gold proofs, cross-checked on small worlds"
    parser = subparsers.add_parser("monotonicity", help=summary, description=summary)
    parser.set_defaults(func=_monotonicity)
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the JSONL file to write")
    add("--count", type=int, default=5000, help="pairs in it (default: %(default)s)")
    add("--validation", type=Path, metavar="FILE", help="a second file, with no sentence in common")
    add("--validation-count", type=int, default=500, metavar="COUNT", help="(default: %(default)s)")
    add("--hops", type=int, nargs="+", default=[1, 2], help="edits a pair, 1 to 5 (default: 1 2)")
    add("--depth", type=int, default=2, help="nesting of clauses, 0 to 2 (default: %(default)s)")
    add("--labels", nargs="+", choices=LABELS, default=LABELS, help="(default: all three)")
    add("--seed", type=int, default=0, help="(default: %(default)s)")


def _monotonicity(args: argparse.Namespace) -> None:
    from nnl_allennlp.generators.monotonicity import generate_monotonicity

    held_out = args.validation_count if args.validation else 0
    if min(args.count, held_out) < 0:
        raise InputError("--count and --validation-count cannot be negative")
    if args.validation and args.validation.resolve() == args.output.resolve():
        raise InputError(f"--output and --validation both name {args.output}; give two files")
    pairs = generate_monotonicity(
        count=held_out + args.count,
        seed=args.seed,
        hops=args.hops,
        depth=args.depth,
        labels=args.labels,
    )
    if args.validation:  # first, so that it stays the same when --count changes
        _write(islice(pairs, held_out), args.validation, held_out)
    _write(pairs, args.output, args.count)


def _write(pairs: Iterable[dict[str, Any]], path: Path, total: int | None = None) -> None:
    from tqdm import tqdm

    labels: Counter[str] = Counter()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        for pair in tqdm(pairs, total=total, unit=" pairs", disable=None, leave=False):
            file.write(json.dumps(pair, ensure_ascii=False) + "\n")
            labels[pair["label"]] += 1
    shares = ", ".join(f"{labels[label]} {label}" for label in LABELS)
    print(f"Wrote {labels.total()} pairs to {path}: {shares}", file=sys.stderr)
