"""`nnl generate join|propositional|quantifiers`: the artificial languages of Bowman et al."""

from __future__ import annotations

import argparse
import importlib
import sys
from pathlib import Path
from typing import Any

# For each language, its summary and its generator's arguments, with their defaults.
_LANGUAGES: dict[str, tuple[str, dict[str, tuple[int, str]]]] = {
    "join": (
        "relations between random sets, for bowman_join",
        {"sets": (80, "named sets"), "entities": (7, "entities in the universe")},
    ),
    "propositional": (
        "pairs of formulae labelled by truth tables, for bowman_propositional",
        {
            "pairs": (20_000, "the most pairs of each size"),
            "train_size": (4, "the most connectives in a training formula"),
            "test_size": (12, "the most connectives in a test formula"),
        },
    ),
    "quantifiers": (
        "quantified sentences labelled by natural logic, for bowman_quantifiers",
        {"pairs": (35_000, "pairs in all")},
    ),
}


def add_subcommands(subparsers: Any) -> None:
    for language, (summary, options) in _LANGUAGES.items():
        parser = subparsers.add_parser(language, help=summary, description=summary)
        parser.set_defaults(func=_generate, language=language)
        add = parser.add_argument
        add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="for the TSV files")
        for name, (default, meaning) in {**options, "seed": (0, "the random seed")}.items():
            flag = f"--{name.replace('_', '-')}"
            add(flag, type=int, default=default, help=f"{meaning} (default: %(default)s)")


def _generate(args: argparse.Namespace) -> None:
    from nnl_allennlp.generators.bowman_corpus import write_corpus

    module = importlib.import_module(f"nnl_allennlp.generators.bowman_{args.language}")
    options = {name: getattr(args, name) for name in _LANGUAGES[args.language][1]}
    corpus = getattr(module, f"generate_{args.language}")(args.seed, **options)
    write_corpus(corpus, args.output)
    counts = ", ".join(f"{name}.tsv {len(rows)}" for name, rows in corpus.items())
    print(f"Wrote pairs to {args.output}: {counts}", file=sys.stderr)
