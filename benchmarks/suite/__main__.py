"""Score `Reasoner` on a folder of sets, beside its judge alone, and replay all its proofs.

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

from benchmarks.suite.scores import Score, judge_alone
from benchmarks.suite.sets import (
    BALANCED,
    DOCUMENTS,
    EVERYDAY,
    IGNORES_POLARITY,
    SHUFFLED,
    Rows,
    further_sets,
    suite_sets,
)
from nnl_allennlp import Reasoner
from nnl_allennlp.judges.loading import DEFAULT_JUDGE, load_judge

_ASKED = ("premise", "premises", "hypothesis")


def parse_arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("suite", type=Path, help="a folder of .jsonl sets; MED and others are sought beside it")
    add("--cases", type=Path, help="a folder with pairs.tsv and passages.jsonl")
    add("--judge", default=DEFAULT_JUDGE, help="a name, a folder or none (default: %(default)s)")
    add("--cuda-device", type=int, default=-1)
    add("--no-alone", dest="alone", action="store_false", help="skip the judge on its own")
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


def report_set(name: str, score: Score, alone: Score | None, pace: str) -> None:
    beside = f"judge alone {alone.accuracy():5.1f}  " if alone else ""
    print(
        f"{name:17}{score.rows:6} rows  accuracy {score.accuracy(name in BALANCED):5.1f}  {beside}"
        f"{precision(*score.proofs)}  errors {score.errors}  not replayed {score.broken}  "
        f"{pace}",
        flush=True,
    )
    if alone:
        print(f"    {whole_steps([score])}")
    if name == SHUFFLED:
        shares = (f"{100 * s.contradictions / s.rows:.1f}%" for s in (score, alone) if s)
        print(f"    called a contradiction: {', by the judge alone '.join(shares)}")


def whole_steps(scores: list[Score]) -> str:
    likely = sum(score.seen["status", "likely"] for score in scores)
    steps = 100 * sum(score.whole_steps for score in scores) / max(likely, 1)
    questions = 100 * sum(score.whole_questions for score in scores) / max(likely, 1)
    return (
        f"likely {likely}: {steps:.1f}% are one whole-sentence step, "
        f"{questions:.1f}% one step asked of the whole pair"
    )


def report_groups(scores: dict[str, Score], alone: dict[str, Score], suite: Iterable[str]) -> None:
    for title, group in (("everyday sets", EVERYDAY), ("documents", DOCUMENTS)):
        if all(name in scores for name in group):
            average = mean(scores[name].accuracy(name in DOCUMENTS) for name in group)
            print(f"Mean of the {title}: {average:.1f}")
    if all(name in alone for name in EVERYDAY):
        print(f"The judge alone on them: {mean(alone[n].accuracy() for n in EVERYDAY):.1f}")
        print(f"Everyday answers that are {whole_steps([scores[name] for name in EVERYDAY])}")
    pooled = [scores[name].proofs for name in suite if name in scores and name != IGNORES_POLARITY]
    if pooled:
        totals = map(sum, zip(*pooled, strict=True))
        print(f"Pooled over the suite, less {IGNORES_POLARITY}: {precision(*totals)}")


def main(argv: list[str] | None = None) -> None:
    args = parse_arguments(argv)
    suite = suite_sets(args.suite)
    sets = suite | further_sets(args.suite.parent, args.cases or args.suite.parent.parent / "cases")
    if unknown := set(args.only or ()) - set(sets):
        raise SystemExit(f"No set {min(unknown)}; there are {', '.join(sets)}.")
    judge = None if args.judge == "none" else load_judge(args.judge, args.cuda_device)
    reasoner = Reasoner(judge)
    reasoner.prove("A poodle ran 5 km.", "An animal was out for 5000 m.")  # loads what it needs
    scores: dict[str, Score] = {}
    alone: dict[str, Score] = {}
    for name in args.only or sets:
        rows = sets[name]()
        if args.sample:
            rows = random.Random(0).sample(rows, min(args.sample, len(rows)))
        start = time.process_time()
        questions = ({key: row[key] for key in _ASKED if key in row} for row in rows)
        answers = list(reasoner.prove_all(questions))
        seconds = time.process_time() - start
        pace = f"{seconds:.0f} s"
        scores[name], wrong = score_set(rows, answers)
        if judge and args.alone and name not in DOCUMENTS:  # most do not fit its window
            start = time.process_time()
            alone[name], _ = score_set(rows, judge_alone(judge, rows))
            pace += f", {seconds / (time.process_time() - start):.2f} times the judge's"
        report_set(name, scores[name], alone.get(name), pace)
        for tag, share in sorted(scores[name].shares("tag").items()) if args.tags else ():
            print(f"    {share:5.1f}  {tag}")
        if args.errors:
            args.errors.mkdir(parents=True, exist_ok=True)
            lines = "".join(json.dumps(error) + "\n" for error in wrong)
            (args.errors / f"{name}.jsonl").write_text(lines, encoding="utf-8")
    report_groups(scores, alone, suite)


if __name__ == "__main__":
    main()
