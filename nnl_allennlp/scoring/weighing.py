"""From cases to what the scorer sees of them. Training and answering share this one way."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.proving.judge import PairJudge, Verdict
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.features import features_of
from nnl_allennlp.scoring.features.comparison import Comparison
from nnl_allennlp.scoring.limits import open_labels
from nnl_allennlp.scoring.questions import Inquiry, ask, inquiry_for, second_inquiry


@dataclass(frozen=True, eq=False)
class Weighing:
    case: Case
    words: Comparison
    inquiry: Inquiry
    verdicts: tuple[Verdict, ...]  # one for each of the inquiry's questions
    second: Inquiry = Inquiry()  # about the passage's core, if there was cause
    second_verdicts: tuple[Verdict, ...] = ()

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return open_labels(self.case, self.inquiry)

    @cached_property
    def features(self) -> Mapping[str, float]:
        """None are measured where only neutral is open."""
        if not self.labels[1:]:
            return {}
        return features_of(self.case, self.words, self.inquiry, self.verdicts, self.second_verdicts)


def weigh(cases: Sequence[Case], judge: PairJudge | None, marker: SentenceMarker) -> list[Weighing]:
    """Parses all the texts in one batch, and puts each round of questions in another."""
    marked = iter(marker.mark([text for case in cases for text in (case.passage, case.claim)]))
    words = [Comparison(next(marked), next(marked), case.source) for case in cases]
    inquiries = [inquiry_for(case, judge) for case in cases]
    verdicts = ask(judge, inquiries)
    seconds = list(map(second_inquiry, inquiries, verdicts))
    return list(map(Weighing, cases, words, inquiries, verdicts, seconds, ask(judge, seconds)))
