"""Cross-validate the fit that gives the shipped weights, and leave each set out of it whole.

python -m benchmarks.scorer DATA --cache FOLDER [--judge small] [--leave-out rte wice]
python -m benchmarks.scorer DATA --cache FOLDER --adapt contracts
"""

from __future__ import annotations

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from allennlp.common import Params

from benchmarks.scorer.corpus import UNRELATED, Corpus, Example
from benchmarks.scorer.outcomes import Outcome, by_judge, by_scorer, outcome_of
from benchmarks.scorer.report import BySet, draw_calibration, table
from benchmarks.suite.sets import EVERYDAY
from nnl_allennlp.judges.loading import load_judge
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.scoring.weights import NO_JUDGE, Scorer

CONFIG = Path(__file__).parents[2] / "training_configs/scorer.jsonnet"
ROWS = CONFIG.with_name("scorer_rows")


def parse_arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", help="the folder that holds suite/, wild/, snli/ and help/")
    add("--cache", required=True, help="a folder that keeps the rows' features for later runs")
    add("--judge", default="default", help="as for nnl (default: %(default)s)")
    add("--folds", type=int, default=4)
    add("--leave-out", nargs="+", default=[], metavar="SET", help="also fit without each of these")
    add("--adapt", metavar="SET", help="instead, fit without this set, and from there on to it")
    add("--curve", type=Path, help="a .png or .svg file for the calibration curve")
    return parser.parse_args(argv)


def scored(examples: Iterable[Example], scorer: Scorer) -> list[tuple[str, Outcome]]:
    return [
        (each.set, outcome_of(each.row.gold, [by_scorer(case, scorer) for case in each.cases]))
        for each in examples
    ]


def cross_validated(corpus: Corpus, examples: Sequence[Example], folds: int) -> BySet:
    outcomes = []
    for fold in range(folds):
        scorer = corpus.fit([each for each in examples if each.fold(folds) != fold])
        outcomes += scored((each for each in examples if each.fold(folds) == fold), scorer)
    return _by_set(outcomes)


def left_out(corpus: Corpus, examples: Sequence[Example], names: Sequence[str]) -> BySet:
    outcomes = []
    for name in names:
        scorer = corpus.fit([each for each in examples if each.set != name])
        outcomes += scored((each for each in examples if each.set == name), scorer)
    return _by_set(outcomes)


def adapted(corpus: Corpus, examples: Sequence[Example], args: argparse.Namespace) -> dict:
    """What a team gains by fitting its own rows, which the first weights never saw."""
    start = corpus.fit([each for each in examples if each.set != args.adapt])
    own = [each for each in examples if each.set == args.adapt]
    path = Path(args.cache, "start.tsv")
    path.write_text(start.as_text(), encoding="utf-8")
    settings = {"dataset_reader.judge": args.judge, "model.pretrained_file": str(path)}
    theirs = Corpus(Params.from_file(CONFIG, json.dumps(settings)))
    after = cross_validated(theirs, own, args.folds)
    return {"Fitted further": after, "Left out": _by_set(scored(own, start))}


def judged(judge: PairJudge, examples: Sequence[Example]) -> BySet:
    """The judge reads an everyday pair whole, and otherwise the passages that the scorer saw."""
    pairs = [each.row for each in examples if each.set in (*EVERYDAY, UNRELATED)]
    verdicts = iter(judge.judge([(row.source, row.text) for row in pairs]))
    return _by_set(
        (each.set, outcome_of(each.row.gold, [next(verdicts)._asdict()]))
        if each.set in (*EVERYDAY, UNRELATED)
        else (each.set, outcome_of(each.row.gold, list(map(by_judge, each.cases))))
        for each in examples
    )


def _by_set(outcomes: Iterable[tuple[str, Outcome]]) -> BySet:
    by_set = defaultdict(list)
    for name, outcome in outcomes:
        by_set[name].append(outcome)
    return dict(by_set)


def main(argv: list[str] | None = None) -> None:
    args = parse_arguments(argv)
    recipe, *given = map(
        json.dumps, (str(ROWS / "shipped.libsonnet"), args.data, args.judge, args.cache, str(ROWS))
    )
    config = Params.from_file(CONFIG, f"(import {recipe})({', '.join(given)})")
    corpus = Corpus(config)
    examples = list(corpus.read(config["train_data_path"]))
    if unknown := {*args.leave_out, args.adapt} - {None, *(each.set for each in examples)}:
        raise SystemExit(f"The scorer is fitted on no set {min(unknown)}.")
    if args.adapt:
        print(table(adapted(corpus, examples, args)))
        return
    methods = {"Cross-validated": cross_validated(corpus, examples, args.folds)}
    if args.leave_out:
        methods["Left out"] = left_out(corpus, examples, args.leave_out)
    if args.judge != NO_JUDGE:
        methods["Judge alone"] = judged(load_judge(args.judge), examples)
    print(table(methods))
    if args.curve:
        draw_calibration(methods, args.curve)


if __name__ == "__main__":
    main()
