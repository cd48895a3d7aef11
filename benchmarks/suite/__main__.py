"""Score `Reasoner` on a folder of sets, and replay all its proofs.

python -m benchmarks.suite DATA/suite [--judge none] [--only hans med] [--errors FOLDER]
"""

from __future__ import annotations

import argparse
import json
import random
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.suite.scores import Score
from benchmarks.suite.sets import (
    DOCUMENTS,
    EVERYDAY,
    IGNORES_POLARITY,
    Rows,
    further_sets,
    suite_sets,
)
from nnl_allennlp import Reasoner

_ASKED = ("premise", "premises", "hypothesis")


def parse_arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("suite", type=Path, help="a folder of .jsonl sets; MED and others are sought beside it")
    add("--cases", type=Path, help="a folder with pairs.tsv and passages.jsonl")
    add("--judge", help="a name, a folder or none (default: the default judge)")
    add("--only", nargs="+", metavar="SET")
    add("--sample", type=int, metavar="N", help="score N random rows of each set")
    add("--tags", action="store_true", help="also give the accuracy for each tag")
    add("--errors", type=Path, help="a folder for the wrong answers")
    return parser.parse_args(argv)


def score_set(rows: Rows, answers: Iterable[dict[str, Any]]) -> tuple[Score, Rows]:
    score, wrong = Score(), []
    for row, answer in zip(rows, answers, strict=True):
        broken = score.broken
        if not score.add(row, answer) or score.broken > broken:
            wrong.append({"row": row, "answer": answer})
    return score, wrong


def precision(right: int, proved: int) -> str:
    share = f"{100 * right / proved:.1f}" if proved else "-"
    return f"proved {proved:5}, {right:5} right, precision {share:>5}"


def main(argv: list[str] | None = None) -> None:
    args = parse_arguments(argv)
    suite = suite_sets(args.suite)
    sets = suite | further_sets(args.suite.parent, args.cases or args.suite.parent.parent / "cases")
    if unknown := set(args.only or ()) - set(sets):
        raise SystemExit(f"No set {min(unknown)}; there are {', '.join(sets)}.")
    judge = {"judge": None if args.judge == "none" else args.judge} if args.judge else {}
    reasoner = Reasoner(**judge)
    scores: dict[str, Score] = {}
    for name in args.only or sets:
        rows = sets[name]()
        if args.sample:
            rows = random.Random(0).sample(rows, min(args.sample, len(rows)))
        start = time.process_time()
        questions = ({key: row[key] for key in _ASKED if key in row} for row in rows)
        score, wrong = score_set(rows, reasoner.prove_all(questions))
        scores[name] = score
        print(
            f"{name:17}{score.rows:6} rows  accuracy {score.accuracy(name in DOCUMENTS):5.1f}  "
            f"{precision(*score.proofs)}  errors {score.errors}  not replayed {score.broken}  "
            f"{time.process_time() - start:.0f} s",
            flush=True,
        )
        for tag, share in sorted(score.shares("tag").items()) if args.tags else ():
            print(f"    {share:5.1f}  {tag}")
        if args.errors:
            args.errors.mkdir(parents=True, exist_ok=True)
            lines = "".join(json.dumps(error) + "\n" for error in wrong)
            (args.errors / f"{name}.jsonl").write_text(lines, encoding="utf-8")
    for title, group in (("everyday sets", EVERYDAY), ("documents", DOCUMENTS)):
        if all(name in scores for name in group):
            average = mean(scores[name].accuracy(name in DOCUMENTS) for name in group)
            print(f"Mean of the {title}: {average:.1f}")
    pooled = [s.proofs for name, s in scores.items() if name in suite and name != IGNORES_POLARITY]
    if pooled:
        totals = map(sum, zip(*pooled, strict=True))
        print(f"Pooled over the suite, less {IGNORES_POLARITY}: {precision(*totals)}")


if __name__ == "__main__":
    main()
