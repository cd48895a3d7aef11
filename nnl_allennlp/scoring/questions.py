"""What a judge is asked about a case: the claim once and whole, unless polarity must decide."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from nnl_allennlp.proving.guessing.polarity import (
    Route,
    is_all_under_operators,
    route_through,
    turns_on_polarity,
)
from nnl_allennlp.proving.guessing.wide import with_wide_step
from nnl_allennlp.proving.judge import PairJudge, Question, Verdict, fits
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.core import core_of


class Inquiry(NamedTuple):
    """The questions for one case, and the proof in which their answers would be steps."""

    questions: tuple[Question, ...] = ()
    is_for_polarity: bool = False
    route: Route | None = None  # through the case's derivation, if the questions are its edits'
    wide: Derivation | None = None  # if the question is about one sentence, and is its first step
    is_too_long: bool = False

    @property
    def is_whole(self) -> bool:
        return bool(self.questions) and not self.is_for_polarity


def inquiry_for(case: Case, judge: PairJudge | None) -> Inquiry:
    """For "Ann fed no animal" and "Ann fed no kitten", asks whether a kitten is an animal."""
    if case.is_undecidable or case.is_against_the_lexicon:
        return Inquiry()
    inquiry = _for_polarity(case, judge) or (_about_the_whole(case) if judge else Inquiry())
    if judge and not all(fits(judge, *question) for question in inquiry.questions):
        return Inquiry(is_too_long=True)
    return inquiry


def second_inquiry(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Inquiry:
    """About the core of a passage that the judge took for a contradiction.

    It often does so where sentences that are much alike stand side by side, as in two recipes.
    """
    if not inquiry.is_whole or verdicts[0].label != "contradiction":
        return Inquiry()
    [(passage, claim)] = inquiry.questions
    core = core_of(passage, claim)
    return Inquiry(((core, claim),) if core != passage else ())


def ask(judge: PairJudge | None, inquiries: Sequence[Inquiry]) -> list[tuple[Verdict, ...]]:
    """The verdicts on each inquiry's questions, which are put in one batch and once each."""
    questions = list(dict.fromkeys(q for inquiry in inquiries for q in inquiry.questions))
    replies = judge.judge(questions) if judge and questions else []
    verdicts = {q: Verdict(*reply) for q, reply in zip(questions, replies, strict=True)}
    return [tuple(verdicts[q] for q in inquiry.questions) for inquiry in inquiries]


def _for_polarity(case: Case, judge: PairJudge | None) -> Inquiry | None:
    if not (case.derivation and turns_on_polarity(case.derivation) and case.rests_on_nearest):
        return None
    route = route_through(case.derivation) if judge else None
    if judge and not (route or case.guess or is_all_under_operators(case.derivation)):
        return None
    needs = route.needs.values() if route else ()
    return Inquiry(tuple(q for need in needs for q in need.questions), True, route)


def _about_the_whole(case: Case) -> Inquiry:
    if case.direct and case.is_one_sentence:
        wide, target = with_wide_step(case.direct)
        return Inquiry(((case.passage, target),), wide=wide)
    return Inquiry(((case.passage, case.claim),) if case.passage else ())
