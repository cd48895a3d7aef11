"""`nnl check`: replay the proofs in a predictions file."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.text import read_lines
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.verifying.assessment import assessment_of

if TYPE_CHECKING:
    from nnl_allennlp.proving.checking import DeepChecker


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="answers or assessments as JSON lines, or -")
    parser.add_argument(
        "--deep", action="store_true", help="also derive each rule's step again from the sentences"
    )
    parser.add_argument(
        "--lexicon", metavar="FILE", help="with --deep: the lexicon that the proofs were made with"
    )
    parser.add_argument(
        "--pipeline", default=DEFAULT_PIPELINE, help="with --deep (default: %(default)s)"
    )


def run(args: argparse.Namespace) -> int:
    """Exits with 1 if a proof fails. A line that only reports a bad input has no proof to check."""
    counts: Counter[str] = Counter()
    deep = _deep_checker(args) if getattr(args, "deep", False) else None
    for number, text in _lines(args.file):
        for place, problems in _line_problems(text, deep):
            counts["errors" if problems is None else "failed" if problems else "passed"] += 1
            for problem in problems or ():
                print(f"{args.file}, line {number}{place}: {problem}")
    checked = counts["passed"] + counts["failed"]
    if not checked:
        raise InputError(f"{args.file} holds no proof to check.")
    skipped = f"; error lines skipped: {counts['errors']}" if counts["errors"] else ""
    print(f"{counts['passed']} of {checked} proofs replay{skipped}")
    if deep and deep.trusting:
        print(
            f"{deep.trusting} rest on lexicon entries or operators that they state themselves, "
            "which were taken on trust. Give --lexicon to check the entries."
        )
    return int(counts["failed"] > 0)


def _line_problems(text: str, deep: DeepChecker | None) -> Iterator[tuple[str, list[str] | None]]:
    """For each proof on a line, its place there and its problems. An assessment has several."""
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        yield "", [f"not JSON ({error}); give one prediction a line"]
        return
    if not (isinstance(saved, dict) and isinstance(saved.get("claims"), list)):
        yield "", _problems(saved, deep)
        return
    found = [_problems(claim, deep) for claim in saved["claims"]]
    yield from ((f", claim {number}", problems) for number, problems in enumerate(found, 1))
    if not any(found) and (problems := _verdict_problems(saved)):
        yield "", problems


def _problems(prediction: Any, deep: DeepChecker | None) -> list[str] | None:
    """None for an error that stands in the place of an answer."""
    if isinstance(prediction, dict) and "error" in prediction and "label" not in prediction:
        return None
    return check_prediction(prediction) or (deep.check(prediction) if deep else [])


def _verdict_problems(assessment: dict[str, Any]) -> list[str]:
    try:
        derived = assessment_of(assessment["claims"])
    except (LookupError, TypeError):
        return ["its `claims` are not as `nnl assess` writes them"]
    return [
        f"`{key}` is {assessment.get(key)}, but the claims give {derived[key]}"
        for key in ("verdict", "status")
        if assessment.get(key) != derived[key]
    ]


def _deep_checker(args: argparse.Namespace) -> DeepChecker:
    from nnl_allennlp.files.lexicon import load_lexicon
    from nnl_allennlp.proving.checking import DeepChecker

    return DeepChecker(load_lexicon(args.lexicon) if args.lexicon else None, args.pipeline)


def _lines(path: str) -> Iterator[tuple[int, str]]:
    """The non-blank lines, whole: a long pair's prediction may pass the limit on input lines."""
    for number, parts in groupby(read_lines(path), key=lambda line: line.number):
        if (text := "".join(part.text for part in parts)).strip():
            yield number, text
