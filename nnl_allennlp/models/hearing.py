"""A judge's verdicts on a pair's open edits, for a network that learns how far to trust them.

The questions and the features are the scorer's: the pair is asked about once and whole, unless
polarity must decide. The network weighs all seven relations, so it hears an edit both ways round.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.stems import stem
from nnl_allennlp.proving.concluding import conclude
from nnl_allennlp.proving.guessing.focus import focused
from nnl_allennlp.proving.guessing.frames import frame
from nnl_allennlp.proving.guessing.kinship import stems_of
from nnl_allennlp.proving.guessing.wide import with_wide_step
from nnl_allennlp.proving.judge import PairJudge, Question, Verdict, fits
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Order
from nnl_allennlp.proving.planning.planner import Plan, Planner
from nnl_allennlp.proving.rules.grammar import CHANGED_ROLE
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.deciding import TOO_LONG
from nnl_allennlp.scoring.questions import Inquiry, ask
from nnl_allennlp.scoring.remembering import RememberingJudge
from nnl_allennlp.scoring.weighing import Weighing, weigh

_MOST_FRAMES = 3


class Heard(NamedTuple):
    """A small edit has a verdict each way. A wide step has one, and the scorer's features."""

    asked: Question
    forward: Verdict
    backward: Verdict | None = None
    features: Mapping[str, float] = {}


class Hearing(NamedTuple):
    """`wide` has one order, which takes the place of the derivation's own wide ones."""

    derivation: Derivation
    heard: Mapping[Edit, Heard] = {}
    wide: Derivation | None = None
    warnings: tuple[str, ...] = ()

    def routes(self) -> list[tuple[Derivation, Order]]:
        """The orders of `written_plan`, each with the derivation that it belongs to."""
        own, wide = self.derivation, self.wide
        if wide is None:
            return [(own, order) for order in own.plan.orders]
        return [*((own, order) for order in own.plan.narrow), (wide, wide.best_order)]

    def written_plan(self) -> tuple[Plan, dict[Edit, Heard]]:
        """The plan with spans as written, and the verdicts on its edits."""
        plan = self.derivation.written_plan()
        if self.wide:
            plan = Plan(plan.narrow, self.wide.written_plan().narrow)
        heard = {
            written.edit: self.heard[move.edit]
            for (derivation, order), copy in zip(self.routes(), plan.orders, strict=True)
            for move, written in zip(derivation.whole(order), copy, strict=True)
            if move.edit in self.heard
        }
        return plan, heard


class _Agenda(NamedTuple):
    """A pair's hearing before the judge has answered."""

    inquiry: Inquiry
    edits: Sequence[Edit] = ()  # each has two of the questions, there and back
    weighing: Weighing | None = None


@dataclass(frozen=True)
class Hearer:
    judge: PairJudge
    planner: Planner
    marker: SentenceMarker

    def hear(
        self, found: Sequence[Sequence[Derivation]], lexicons: Sequence[Sequence[TermLexicon]]
    ) -> list[Hearing]:
        """`found` has each pair's derivations, best first."""
        judge = RememberingJudge(self.judge)
        is_open = {n: tried for n, tried in enumerate(found) if _leaves_a_question(tried[0])}
        if self.planner.search_orders:
            cases = [_case(tried, lexicons[n]) for n, tried in is_open.items()]
            agendas = [self._agenda(each) for each in weigh(cases, judge, self.marker)]
        else:
            agendas = [self._on_edits(best, _open_edits(best)) for best, *_ in is_open.values()]
        hearings = [Hearing(tried[0]) for tried in found]
        replies = ask(judge, [agenda.inquiry for agenda in agendas])
        for n, agenda, verdicts in zip(is_open, agendas, replies, strict=True):
            hearings[n] = _hearing(found[n][0], agenda, verdicts)
        return hearings

    def _agenda(self, weighing: Weighing) -> _Agenda:
        case, inquiry = weighing.case, weighing.inquiry
        if inquiry.route and case.derivation:
            return self._on_edits(case.derivation, list(inquiry.route.needs))
        if inquiry.wide and case.direct and weighing.verdicts[0].label == "entailment":
            focus = focused(case.direct, self.planner, self.marker, case.lexicons)
            if focus:
                wide, target = with_wide_step(focus)
                question = str(focus.premise.marked.sentence), target
                return _Agenda(Inquiry((question,), wide=wide), weighing=weighing)
        return _Agenda(Inquiry(), weighing=weighing)

    def _on_edits(self, derivation: Derivation, edits: Sequence[Edit]) -> _Agenda:
        frames = {edit: frame(derivation, edit) for edit in edits}
        frames = {edit: pair for edit, pair in frames.items() if fits(self.judge, *pair)}
        questions = (q for old, new in frames.values() for q in ((old, new), (new, old)))
        return _Agenda(Inquiry(tuple(questions)), list(frames))


def _leaves_a_question(best: Derivation) -> bool:
    """A proof does not, nor a neutral pair whose edits the rules all know.

    They know that swapped roles prove nothing, but not what a sentence rebuilt with new words says.
    """
    if best.label_of(best.best_order) != "neutral":
        return not best.is_proved
    judgements = [edit.judgement for edit in best.plan.edits]
    if not all(judgement.is_fixed for judgement in judgements):
        return True
    new_words = set(stems_of(best.hypothesis.marked)) - {"", *stems_of(best.premise.marked)}
    return bool(new_words) and any(judgement.rule == CHANGED_ROLE.rule for judgement in judgements)


def _open_edits(derivation: Derivation) -> list[Edit]:
    edits = (move.edit for move in derivation.plan.narrow[0])
    return [edit for edit in edits if not edit.judgement.is_fixed][:_MOST_FRAMES]


def _case(tried: Sequence[Derivation], lexicons: Sequence[TermLexicon]) -> Case:
    best = tried[0]
    premise, hypothesis = best.premise.written, best.hypothesis.written
    return Case(
        claim=str(hypothesis.sentence),
        passage=str(premise.sentence),
        attempts=(conclude(best),),
        derivation=best,
        direct=next(derivation for derivation in tried if derivation.is_direct),
        source={stem(word.lower()) for word in premise.words},
        lexicons=tuple(lexicons),
    )


def _hearing(best: Derivation, agenda: _Agenda, verdicts: Sequence[Verdict]) -> Hearing:
    if agenda.weighing is None:
        asked, forward, backward = agenda.inquiry.questions[::2], verdicts[::2], verdicts[1::2]
        heard = map(Heard, asked, forward, backward)
        return Hearing(best, dict(zip(agenda.edits, heard, strict=True)))
    whole = agenda.weighing
    inquiry = agenda.inquiry  # about fewer words of the premise, which stand if they are enough
    if not (verdicts and verdicts[0].label == "entailment"):
        inquiry, verdicts = whole.inquiry, whole.verdicts
    if not (inquiry.wide and whole.features):
        return Hearing(best, warnings=(TOO_LONG,) if inquiry.is_too_long else ())
    step = Heard(inquiry.questions[0], verdicts[0], features=whole.features)
    return Hearing(best, {inquiry.wide.best_order[0].edit: step}, inquiry.wide)
