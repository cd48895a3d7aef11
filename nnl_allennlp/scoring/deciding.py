"""Decides the claims that no prover has proved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.conclusion import Conclusion, probabilities
from nnl_allennlp.proving.guessing.focus import focused
from nnl_allennlp.proving.guessing.wide import with_wide_step
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.proving.planning.planner import Planner
from nnl_allennlp.scoring.candidates import by_wide_step, conclusion_for
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.faults import faults_in
from nnl_allennlp.scoring.questions import Inquiry, ask
from nnl_allennlp.scoring.weighing import Weighing, weigh
from nnl_allennlp.scoring.weights import Scorer

TOO_LONG = "The pair is longer than the judge can read, so only the rules were tried."


class Decider:
    """Chooses among each case's candidate proofs. With no judge, they are the attempts."""

    def __init__(self, judge: PairJudge | None, scorer: Scorer, marker: SentenceMarker) -> None:
        self.judge = judge
        self._scorer = scorer
        self._marker = marker
        self._planner = Planner()

    def decide(self, cases: Sequence[Case]) -> list[Conclusion]:
        """A conclusion for each case, `likely` or `unproved`, with the scorer's probabilities."""
        weighings = weigh(cases, self.judge, self._marker)
        conclusions = [conclusion_for(each, self.probabilities(each)) for each in weighings]
        conclusions = self._narrowed(weighings, conclusions)
        return list(map(_annotated, weighings, conclusions))

    def probabilities(self, weighing: Weighing) -> dict[str, float]:
        if not weighing.features:
            return probabilities("neutral")
        return self._scorer.probabilities(weighing.features, weighing.labels)

    def _narrowed(
        self, weighings: Sequence[Weighing], conclusions: Sequence[Conclusion]
    ) -> list[Conclusion]:
        """Shows which part of a sentence bears a claim out, where the judge agrees that it does."""
        inquiries = list(map(self._narrower_inquiry, weighings, conclusions))
        found = []
        for weighing, whole, inquiry, verdicts in zip(
            weighings, conclusions, inquiries, ask(self.judge, inquiries), strict=True
        ):
            if inquiry.wide and verdicts[0].label == whole.label:
                heard = inquiry.questions[0], verdicts[0]
                narrower = by_wide_step(inquiry.wide, weighing, whole.label_probs, *heard)
                whole = replace(whole, proof=narrower.proof)
            found.append(whole)
        return found

    def _narrower_inquiry(self, weighing: Weighing, whole: Conclusion) -> Inquiry:
        """About the premise without the phrases that the claim never mentions, if any can go."""
        case, is_judged = weighing.case, any(step.asked for step in whole.proof.steps)
        if not (
            case.direct and weighing.inquiry.wide and is_judged and whole.label == "entailment"
        ):
            return Inquiry()
        if weighing.verdicts[0].label != whole.label:
            return Inquiry()
        if not (focus := focused(case.direct, self._planner, self._marker, case.lexicons)):
            return Inquiry()
        wide, target = with_wide_step(focus)
        return Inquiry(((str(focus.premise.marked.sentence), target),), wide=wide)


def _annotated(weighing: Weighing, conclusion: Conclusion) -> Conclusion:
    if weighing.inquiry.is_too_long:
        conclusion = replace(conclusion, warnings=(*conclusion.warnings, TOO_LONG))
    if conclusion.label == "entailment" or conclusion.faults:
        return conclusion
    return replace(conclusion, faults=faults_in(weighing.case.claim, weighing.words, conclusion))
