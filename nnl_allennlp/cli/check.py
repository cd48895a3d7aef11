"""`nnl check`: replay the proofs in a predictions file."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.text import read_lines
from nnl_allennlp.logic.checker import check_prediction


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="JSON lines from `nnl predict` or `allennlp predict`, or -")


def run(args: argparse.Namespace) -> int:
    """Exits with 1 if a proof fails. A line that only reports a bad input has no proof to check."""
    counts: Counter[str] = Counter()
    for number, text in _lines(args.file):
        try:
            prediction: Any = json.loads(text)
        except (ValueError, RecursionError) as error:
            problems = [f"not JSON ({error}); give one prediction a line"]
        else:
            if isinstance(prediction, dict) and "error" in prediction and "label" not in prediction:
                counts["errors"] += 1
                continue
            problems = check_prediction(prediction)
        counts["failed" if problems else "passed"] += 1
        for problem in problems:
            print(f"{args.file}, line {number}: {problem}")
    checked = counts["passed"] + counts["failed"]
    if not checked:
        raise InputError(f"{args.file} holds no proof to check.")
    skipped = f"; error lines skipped: {counts['errors']}" if counts["errors"] else ""
    print(f"{counts['passed']} of {checked} proofs replay{skipped}")
    return int(counts["failed"] > 0)


def _lines(path: str) -> Iterator[tuple[int, str]]:
    """The non-blank lines, whole: a long pair's prediction may pass the limit on input lines."""
    for number, parts in groupby(read_lines(path), key=lambda line: line.number):
        if (text := "".join(part.text for part in parts)).strip():
            yield number, text
