"""The verdicts of many assessments, counted, and scored against the rows' own labels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from nnl_allennlp.explain.outcomes import (
    CONTRADICTED,
    ERROR,
    NO_CLAIMS,
    SUPPORTED,
    UNSUPPORTED,
    Outcome,
    counted,
    outcome_of,
)
from nnl_allennlp.logic.answer import PROVED


class Tally:
    """An answer is flagged if it is unsupported or contradicted. F1 is that of the flags."""

    def __init__(self) -> None:
        self.outcomes: Counter[Outcome] = Counter()
        self._proved = 0
        self._flags: Counter[tuple[bool, bool]] = Counter()  # whether it should be, whether it is

    def add(self, assessment: Mapping[str, Any]) -> None:
        outcome = outcome_of(assessment)
        self.outcomes[outcome] += 1
        self._proved += outcome is SUPPORTED and assessment["status"] == PROVED
        if gold := assessment.get("gold_label"):
            self._flags[gold != SUPPORTED.word, outcome in (UNSUPPORTED, CONTRADICTED)] += 1

    def sentences(self) -> Iterator[str]:
        yield self._counts()
        if self._flags:
            yield self._scores()

    def _counts(self) -> str:
        total, supported = self.outcomes.total(), self.outcomes[SUPPORTED]
        counts = [f"{supported:,} supported ({supported / total:.1%}; {self._proved:,} proved)"]
        others = (UNSUPPORTED, CONTRADICTED, NO_CLAIMS, ERROR)
        counts += [other.counted(self.outcomes[other]) for other in others if self.outcomes[other]]
        return f"{counted(total, 'answer')}: {', '.join(counts)}."

    def _scores(self) -> str:
        caught, missed = self._flags[True, True], self._flags[True, False]
        passed, false_alarms = self._flags[False, False], self._flags[False, True]
        bad, good = caught + missed, passed + false_alarms
        scores = (
            f"balanced accuracy {(caught / bad + passed / good) / 2:.1%}, "
            f"F1 {2 * caught / (2 * caught + missed + false_alarms):.1%}"
            if bad and good
            else "balanced accuracy and F1 need both labels"
        )
        return (
            f"On {bad + good:,} with a label: {scores} (flagged {caught:,} of {bad:,} unsupported, "
            f"and {false_alarms:,} of {good:,} supported)."
        )
