"""One way from a premise to a hypothesis: rewrites of either, and the edits between the results."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from nnl_allennlp.language.knowledge.judgement import UNKNOWN
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Move, Order
from nnl_allennlp.proving.planning.planner import Plan, guess, is_proof
from nnl_allennlp.proving.planning.readings import Reading


@dataclass(frozen=True, eq=False)
class Derivation:
    """`plan` leads from `premise.marked` to `hypothesis.marked`, and counts their tokens."""

    premise: Reading
    hypothesis: Reading
    plan: Plan

    @property
    def is_direct(self) -> bool:
        return not (self.premise.parent or self.hypothesis.parent)

    @cached_property
    def best_order(self) -> Order:
        """The order of the small edits that proves most by knowledge alone."""
        return min(self.plan.narrow, key=lambda order: self.label_of(order) == "neutral")

    @cached_property
    def is_proved(self) -> bool:
        return is_proof(self.whole(self.best_order))

    def label_of(self, order: Order) -> str:
        return guess(self.whole(order)).label

    def whole(self, order: Order) -> Order:
        """An order of the plan, between the premise's rewrites and the hypothesis's, undone."""
        return (*self.opening, *order, *self.closing)

    @cached_property
    def opening(self) -> Order:
        return tuple(self._rewrite(reading, 0) for reading in self.premise.history[1:])

    @cached_property
    def closing(self) -> Order:
        return tuple(self._rewrite(reading, 1) for reading in self.hypothesis.history[:0:-1])

    def as_written(self, edit: Edit) -> Edit:
        """An edit of the plan, with spans that count the tokens of the sentences as written."""
        if self.is_direct:
            return edit
        ours = self.premise.as_written(edit.premise_span)
        theirs = self.hypothesis.as_written(edit.hypothesis_span)
        is_unwritten = ours[0] == ours[1] and theirs[0] == theirs[1]  # a rewrite added its words
        if is_unwritten or edit.is_reordering:
            return replace(self._spanning, judgement=edit.judgement, parts=edit.parts)
        return replace(edit, premise_span=ours, hypothesis_span=theirs)

    def written_plan(self) -> Plan:
        """The whole orders with spans as written, for a network that reads those sentences."""
        if self.is_direct:
            return self.plan
        edits = {edit: self.as_written(edit) for edit in self.plan.edits}
        narrow, wide = (
            [self.whole(tuple(m._replace(edit=edits[m.edit]) for m in order)) for order in orders]
            for orders in self.plan
        )
        return Plan(narrow, wide)

    @cached_property
    def _spanning(self) -> Edit:
        ours, theirs = ((0, len(side.written.words)) for side in (self.premise, self.hypothesis))
        return Edit(ours, theirs, UNKNOWN, is_reordering=True)

    def _rewrite(self, reading: Reading, axis: int) -> Move:
        assert reading.judgement is not None
        judgement = reading.judgement.converse if axis else reading.judgement
        edit = replace(self._spanning, judgement=judgement)
        if dropped := reading.dropped_edge():
            at_start = dropped[0] < min(origin for origin in reading.origins if origin >= 0)
            place = 0 if at_start else edit.spans[1 - axis][1]
            spans = ((place, place), dropped) if axis else (dropped, (place, place))
            edit = Edit(*spans, judgement)
        return Move(edit, IDENTITY, ())
