"""A judge's verdicts as they came, for a network that learns from labels how far to trust them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.proving.judge import Verdict
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Order
from nnl_allennlp.proving.planning.planner import Plan, Planner
from nnl_allennlp.scoring.asking.closeness import Changes
from nnl_allennlp.scoring.asking.dialogue import Dialogue, Question, ask
from nnl_allennlp.scoring.asking.focus import focused
from nnl_allennlp.scoring.asking.frames import frame
from nnl_allennlp.scoring.asking.topic import Bond
from nnl_allennlp.scoring.asking.wide_step import TOO_LONG, ask_widely

_MOST_FRAMES = 3


class Heard(NamedTuple):
    """A small edit is asked about in both directions, and a wide step in one."""

    asked: Question
    forward: Verdict
    backward: Verdict | None = None
    bond: Bond = Bond.STRONG


class Hearing(NamedTuple):
    """`wide` has one order, which takes the place of the derivation's own wide ones."""

    derivation: Derivation
    heard: Mapping[Edit, Heard] = {}
    wide: Derivation | None = None
    warning: str = ""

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


def hear(
    tried: Sequence[Derivation], planner: Planner, lexicons: Sequence[TermLexicon]
) -> Dialogue[Hearing]:
    """`tried` are a pair's derivations, best first."""
    if tried[0].is_proved:
        return Hearing(tried[0])
    best, changes = tried[0], Changes(tried[0])
    heard = {}
    if changes.are_small or changes.are_for_polarity or not planner.search_orders:
        heard = yield from _on_small_edits(best)
    is_decided = changes.leave_no_question and not (planner.same_scene and best.plan.wide)
    if is_decided or not planner.search_orders:
        return Hearing(best, heard)
    direct = next(derivation for derivation in tried if derivation.is_direct)
    wide = yield from ask_widely(direct)
    if wide is None:
        return Hearing(best, heard, warning=TOO_LONG)
    label = wide.verdict.label
    if label != "neutral" and (focus := (yield from focused(direct, planner, lexicons))):
        narrower = yield from ask_widely(focus)
        if narrower and narrower.verdict.label == label:
            wide = narrower
    heard[wide.edit] = Heard(wide.asked, wide.verdict, bond=wide.bond)
    return Hearing(best, heard, wide.derivation)


def _on_small_edits(derivation: Derivation) -> Dialogue[dict[Edit, Heard]]:
    heard = {}
    edits = [move.edit for move in derivation.plan.narrow[0] if move.edit.judgement.alternatives]
    for edit in edits[:_MOST_FRAMES]:
        old, new = frame(derivation, edit)
        forward = yield from ask((old, new))
        backward = yield from ask((new, old))
        if forward and backward:
            heard[edit] = Heard((old, new), forward, backward)
    return heard
