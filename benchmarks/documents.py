"""Checking documents: speed against the judge on every sentence, and scaling.

python -m benchmarks.documents DATA/suite speed [--sample 1000]
python -m benchmarks.documents DATA/suite alone [--rows 100]
python -m benchmarks.documents DATA/suite scaling [--words 1000 10000 100000]
"""

from __future__ import annotations

import argparse
import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from sklearn.metrics import balanced_accuracy_score

from benchmarks.suite.__main__ import score_set
from benchmarks.suite.sets import DOCUMENTS, Rows, suite_sets
from nnl_allennlp import Reasoner
from nnl_allennlp.judges.loading import DEFAULT_JUDGE, load_judge
from nnl_allennlp.proving.premises.splitting import split_sentences

_WORDS_A_CLAIM = 500
_THRESHOLDS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 0.8, 0.9, 0.95, 0.98)
_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024  # in the unit of `ru_maxrss`


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path, help=f"a folder with {', '.join(DOCUMENTS)} as .jsonl")
    parser.add_argument("--judge", default=DEFAULT_JUDGE)
    parts = parser.add_subparsers(required=True, dest="part")
    speed = parts.add_parser("speed")
    speed.add_argument("--sample", type=int, default=1000, help="pairs for the judge alone")
    speed.set_defaults(measure=measure_speed)
    alone = parts.add_parser("alone", help="the accuracy of the judge on every sentence")
    alone.add_argument("--rows", type=int, default=sys.maxsize, help="random rows of each set")
    alone.set_defaults(measure=measure_alone)
    scaling = parts.add_parser("scaling")
    scaling.add_argument("--words", type=int, nargs="+", default=[1000, 10_000, 100_000])
    scaling.set_defaults(measure=measure_scaling)
    return parser.parse_args()


def sentences_of(row: dict[str, Any]) -> list[str]:
    if "premises" in row:
        return [text for text in row["premises"] if text.strip()]
    return [row["premise"][start:end] for start, end in split_sentences(row["premise"])]


def warmed_up(judge: Any) -> Reasoner:
    """With its models loaded, which neither side of a comparison should pay for."""
    reasoner = Reasoner(judge)
    source = "A poodle ran 5 km. It was tired on 3 May. Every dog barks. Ann sang."
    reasoner.verify(source, "A dog ran 5000 m. The animal needed rest. Ann made music and left.")
    return reasoner


def measure_speed(args: argparse.Namespace) -> Iterator[Sequence[object]]:
    """`Reasoner` answers every row. The judge alone is timed on a sample, and that is scaled up."""
    yield "Set", "Balanced accuracy", "Gold evidence", "Reasoner, s", "Every sentence, s", "Ratio"
    judge, sets = load_judge(args.judge), suite_sets(args.suite)
    reasoner, figures = warmed_up(judge), []
    for name in DOCUMENTS:
        rows = sets[name]()
        pairs = sorted({(text, row["hypothesis"]) for row in rows for text in sentences_of(row)})
        sample = random.Random(0).sample(pairs, min(args.sample, len(pairs)))
        sample = [pair for pair in sample if judge.fits(*pair)]
        start = time.process_time()
        answers = list(reasoner.prove_all(rows))
        middle = time.process_time()
        judge.judge(sample)
        times = middle - start, (time.process_time() - middle) * len(pairs) / len(sample)
        accuracy = score_set(rows, answers)[0].accuracy(balanced=True)
        figures.append((accuracy, *times))
        yield name, f"{accuracy:.1f}", gold_evidence(rows, answers), *_compared(*times)
    accuracy, ours, theirs = map(sum, zip(*figures, strict=True))
    yield "all", f"{accuracy / len(figures):.1f}", "", *_compared(ours, theirs)


def _compared(ours: float, theirs: float) -> list[str]:
    return [f"{figure:.1f}" for figure in (ours, theirs, theirs / ours)]


def gold_evidence(rows: Rows, answers: Rows) -> str:
    """How many supported claims cite a sentence that the set marks as evidence."""
    found = [
        any(item["index"] in row["evidence"] for item in answer.get("evidence", ()))
        for row, answer in zip(rows, answers, strict=True)
        if row["label"] == "entailment" and "evidence" in row
    ]
    return f"{sum(found)} of {len(found)}" if found else ""


def measure_alone(args: argparse.Namespace) -> Iterator[Sequence[object]]:
    """A claim gets its best sentence's probability. The threshold is the best for these rows."""
    yield "Threshold", *DOCUMENTS, "Mean"
    judge, sets, scored = load_judge(args.judge), suite_sets(args.suite), []
    for name in DOCUMENTS:
        rows = sets[name]()
        rows = random.Random(0).sample(rows, min(args.rows, len(rows)))
        gold = [row["label"] == "entailment" for row in rows]
        scored.append((gold, np.array([_best_support(judge, row) for row in rows])))
    table = {
        threshold: [100 * balanced_accuracy_score(gold, p >= threshold) for gold, p in scored]
        for threshold in _THRESHOLDS
    }
    best = max(table, key=lambda threshold: mean(table[threshold]))
    yield best, *(f"{figure:.1f}" for figure in (*table[best], mean(table[best])))


def _best_support(judge: Any, row: dict[str, Any]) -> float:
    pairs = [(text, row["hypothesis"]) for text in sentences_of(row)]
    verdicts = judge.judge([pair for pair in pairs if judge.fits(*pair)])
    return max((verdict.entailment for verdict in verdicts), default=0.0)


def measure_scaling(args: argparse.Namespace) -> Iterator[Sequence[object]]:
    yield "Words", "Claims", "First claim, s", "All claims, s", "Added memory, MB"
    sets = suite_sets(args.suite)
    documents = {"\n".join(sentences_of(r)): r["hypothesis"] for n in DOCUMENTS for r in sets[n]()}
    shuffled = random.Random(0).sample(sorted(documents.items()), len(documents))
    for words in args.words:
        texts, claims, size = [], [], 0
        for text, claim in shuffled:
            if size < words:
                texts.append(" ".join(text.split(" ")[: words - size]))
                claims.append(claim)
                size += len(texts[-1].split())
        claims = claims[: max(1, words // _WORDS_A_CLAIM)]
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            run = fresh.submit(verify_once, args.judge, "\n\n".join(texts), claims)
        yield f"{size:,}", len(claims), *run.result()


def verify_once(judge: str, source: str, claims: list[str]) -> list[str]:
    reasoner = warmed_up(judge)
    memory, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    reasoner.verify(source, claims[0])
    first = time.process_time() - start
    reasoner.verify(source, "\n\n".join(claims[1:] or claims))
    added = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory) / _MEGABYTE
    return [f"{first:.2f}", f"{time.process_time() - start:.1f}", f"{added:.0f}"]


def main() -> None:
    args = parse_arguments()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NNL_CACHE"] = cache  # so that every sentence is parsed afresh
        for number, cells in enumerate(args.measure(args)):
            print("|", " | ".join(map(str, cells)), "|", flush=True)
            if not number:
                print("|---" * len(cells) + "|")


if __name__ == "__main__":
    main()
