"""`nnl generate`: write a labelled synthetic corpus."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import Any

from nnl_allennlp.cli import generate_bowman
from nnl_allennlp.cli.pair_options import add_encoding_option
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.output import check_output, open_whole
from nnl_allennlp.files.text import split_paths
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE
from nnl_allennlp.logic.relations import LABELS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subparsers = parser.add_subparsers(metavar="CORPUS", required=True)
    _add_monotonicity(subparsers)
    _add_wordnet_hop(subparsers)
    generate_bowman.add_subcommands(subparsers)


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
    # The validation pairs come first, so that they stay the same when --count changes.
    first = [(args.validation, held_out)] if args.validation else []
    _write(pairs, [*first, (args.output, args.count)])


def _add_wordnet_hop(subparsers: Any) -> None:
    summary = "add a second edit, a WordNet noun, to pairs that differ by one phrase"
    parser = subparsers.add_parser("wordnet-hop", help=summary, description=summary)
    parser.set_defaults(func=_wordnet_hop)
    add = parser.add_argument
    add("file", help="labelled pairs, in any form that the readers take")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the JSONL file to write")
    add_encoding_option(parser)
    add("--per-pair", type=int, default=2, help="most new pairs from one (default: %(default)s)")
    add("--pipeline", default=DEFAULT_PIPELINE, help="of spaCy (default: %(default)s)")
    add("--seed", type=int, default=0, help="(default: %(default)s)")


def _wordnet_hop(args: argparse.Namespace) -> None:
    from nnl_allennlp.files.pairs import read_pairs
    from nnl_allennlp.generators.wordnet_hop import add_wordnet_hop

    if args.output.exists():
        check_output(args.output, split_paths(args.file))
    skipped: Counter[str] = Counter()
    pairs = add_wordnet_hop(
        read_pairs(args.file, encoding=args.encoding),
        per_pair=args.per_pair,
        seed=args.seed,
        pipeline=args.pipeline,
        skipped=skipped,
    )
    first = next(pairs, None)  # a file that gives nothing leaves an earlier output as it was
    if first:
        _write(chain([first], pairs), [(args.output, None)])
    for reason, count in skipped.most_common():
        print(f"Skipped {count} {reason}", file=sys.stderr)
    if not first:
        raise InputError(
            f"{args.file}: no pair can take a hop; give labelled pairs that differ by one "
            "inserted or deleted phrase and have a noun outside it"
        )


def _write(pairs: Iterator[dict[str, Any]], parts: list[tuple[Path, int | None]]) -> None:
    """So many pairs to each file. They go together, so none is replaced until all are written."""
    from tqdm import tqdm

    summaries = []
    with ExitStack() as stack:
        for path, total in parts:
            path.parent.mkdir(parents=True, exist_ok=True)
            file = stack.enter_context(open_whole(path))
            labels: Counter[str] = Counter()
            part = islice(pairs, total)
            for pair in tqdm(part, total=total, unit=" pairs", disable=None, leave=False):
                file.write(json.dumps(pair, ensure_ascii=False) + "\n")
                labels[pair["label"]] += 1
            file.flush()
            shares = ", ".join(f"{labels[label]} {label}" for label in LABELS)
            summaries.append(f"Wrote {labels.total()} pairs to {path}: {shares}")
    print(*summaries, sep="\n", file=sys.stderr)
