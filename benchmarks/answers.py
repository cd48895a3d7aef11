"""Score `assess` on answers with marked spans, and time it against the judge that it calls.

python -m benchmarks.answers DATA/wild/ragtruth_qa.jsonl [--skip 300] [--rows 100] [--judge small]
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterable, Sequence
from itertools import islice

from benchmarks.scorer.outcomes import Outcome, accuracy, passed
from nnl_allennlp import Reasoner
from nnl_allennlp.dataset_readers.labelled_rows import read_labelled
from nnl_allennlp.judges.loading import load_judge
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.proving.judge import Question, Verdict


class TimedJudge:
    def __init__(self, name: str) -> None:
        self._judge = load_judge(name)
        self.name, self.fits, self.seconds = self._judge.name, self._judge.fits, 0.0

    def judge(self, pairs: Sequence[Question]) -> list[Verdict]:
        start = time.process_time()
        verdicts = self._judge.judge(pairs)
        self.seconds += time.process_time() - start
        return verdicts


def character_f1(marked: Sequence[Iterable[Span]], found: Sequence[Iterable[Span]]) -> float:
    """In percent, over the characters of all the answers together."""
    theirs, ours = (
        {(row, at) for row, spans in enumerate(side) for span in spans for at in range(*span)}
        for side in (marked, found)
    )
    return 200 * len(theirs & ours) / max(len(theirs) + len(ours), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers")
    parser.add_argument("--skip", type=int, default=0, help="first rows, which the scorer has seen")
    parser.add_argument("--rows", type=int)
    parser.add_argument("--judge", default="default")
    args = parser.parse_args()
    rows = list(islice(read_labelled(args.answers), args.skip, None))[: args.rows]
    judge = TimedJudge(args.judge)
    reasoner = Reasoner(judge)
    reasoner.assess("A poodle ran 5 km. It was tired.", "An animal needed rest after 5000 m.")
    judge.seconds, start = 0.0, time.process_time()
    results = list(reasoner.assess_all(row.request for row in rows))
    ratio = (time.process_time() - start) / judge.seconds
    found = [[(span["start"], span["end"]) for span in each.get("spans", ())] for each in results]
    outcomes = [
        Outcome(row.gold, "neutral" if spans or "error" in result else "entailment", 0.0)
        for row, result, spans in zip(rows, results, found, strict=True)
    ]
    print(f"Balanced accuracy on {len(rows)} answers: {accuracy(outcomes, balanced=True):.1f}")
    print(f"Passed: {passed(outcomes, True)} faithful, {passed(outcomes, False)} unfaithful")
    print(f"F1 of marked characters: {character_f1([r.spans or () for r in rows], found):.1f}")
    print(f"Time: {ratio:.2f} times the judge's share of it")


if __name__ == "__main__":
    main()
