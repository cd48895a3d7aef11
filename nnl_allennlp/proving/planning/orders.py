"""Orders in which to apply edits, and the context of each edit when its turn comes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from nnl_allennlp.language.text.sentence import MarkedSentence, Scope
from nnl_allennlp.logic.projectivity import Signature, compose
from nnl_allennlp.logic.relations import Relation, join
from nnl_allennlp.proving.planning.edits import Edit

_TRY_ALL_UP_TO = 3
_SEARCH_UP_TO = 24
_MOST_PIVOTS = 4


class Move(NamedTuple):
    edit: Edit
    signature: Signature
    operators: tuple[str, ...]


Order = tuple[Move, ...]


class _Governor(NamedTuple):
    """A scope over an edit. If `switch` is an edit, the scope ends or begins with it."""

    position: float
    scope: Scope
    switch: Edit | None
    in_hypothesis: bool


class Contexts:
    """The operators above each edit, in the sentence as it stands after some other edits."""

    def __init__(
        self, premise: MarkedSentence, hypothesis: MarkedSentence, edits: Sequence[Edit]
    ) -> None:
        changes = [edit for edit in edits if not edit.is_trivial]
        scopes = [
            (axis, scope, next((edit for edit in changes if _holds(edit, axis, scope)), None))
            for axis, sentence in enumerate((premise, hypothesis))
            for scope in sentence.scopes
        ]
        self.switches = {switch for _, _, switch in scopes if switch}
        self.reversals = {
            switch
            for axis, scope, switch in scopes
            if switch
            and scope.signature.polarity == "down"
            and max(scope.tokens) >= switch.spans[axis][1]
        }
        self._governors: dict[Edit, list[_Governor]] = {}
        for edit in edits:
            # A substitution stands in both sentences; the shorter one is more often parsed right.
            shorter = len(hypothesis.words) < len(premise.words)
            home = int(edit.is_insertion or (shorter and not edit.is_deletion))
            governors = [
                _Governor(_position(scope, switch, axis, home), scope, switch, bool(axis))
                for axis, scope, switch in scopes
                if edit.anchors[axis] in scope.tokens
                and (axis == home or switch)
                and not _holds(edit, axis, scope)
            ]
            self._governors[edit] = sorted(governors, key=lambda governor: -governor.position)

    def move(self, edit: Edit, done: set[Edit]) -> Move:
        live = [
            governor.scope
            for governor in self._governors[edit]
            if governor.switch is None or (governor.switch in done) == governor.in_hypothesis
        ]
        signature = compose(scope.signature for scope in live)
        return Move(edit, signature, tuple(scope.operator for scope in live))

    def in_order(self, edits: Sequence[Edit]) -> Order:
        moves, done = [], set[Edit]()
        for edit in edits:
            moves.append(self.move(edit, done))
            done.add(edit)
        return tuple(moves)


def _holds(edit: Edit, axis: int, scope: Scope) -> bool:
    start, end = edit.spans[axis]
    return edit.anchors[axis] >= 0 and bool(scope.trigger) and start <= scope.trigger[0] < end


def _position(scope: Scope, switch: Edit | None, axis: int, home: int) -> float:
    """Where an operator stands in the edit's own sentence; later operators are further in."""
    if switch and axis != home:
        return switch.spans[home][0] - 0.5
    return scope.trigger[0] if scope.trigger else min(scope.tokens) - 0.5


def promising_orders(edits: Sequence[Edit], contexts: Contexts) -> list[Order]:
    """Left to right, then the orders that could keep the join informative."""
    changes = [edit for edit in edits if not edit.is_trivial]
    orders = [tuple(changes)]
    if 1 < len(changes) <= _TRY_ALL_UP_TO:
        orders.extend(permutations(changes))
    elif len(changes) <= _SEARCH_UP_TO:
        orders.extend(_greedy_orders(changes, contexts))
    trivial = [edit for edit in edits if edit.is_trivial]
    others = list(dict.fromkeys(orders))[1:]
    return [contexts.in_order(edits), *(contexts.in_order([*trivial, *o]) for o in others)]


def _greedy_orders(changes: list[Edit], contexts: Contexts) -> Iterator[tuple[Edit, ...]]:
    """A proof is entailments, then at most one exclusion, then reverse entailments."""
    pivots = [
        edit
        for edit in changes
        if edit.judgement.relation in (Relation.NEGATION, Relation.ALTERNATION, Relation.COVER)
        or Relation.ALTERNATION in edit.judgement.alternatives
    ]
    pivots.sort(key=lambda edit: not edit.judgement.is_fixed)
    # An operator waits for the edits that need it as it is.
    waiting = sorted(changes, key=lambda edit: edit in contexts.switches)
    for pivot in [None, *pivots[:_MOST_PIVOTS]]:
        order: list[Edit] = []
        left, state = list(waiting), Relation.EQUIVALENCE
        while left:
            done = set(order)
            after = {edit: join(state, _guess(contexts.move(edit, done))) for edit in left}
            fits = (e for e in left if e is not pivot and after[e].label != "neutral")
            chosen = next(fits, pivot if pivot in left else left[0])
            state = Relation.ALTERNATION if chosen is pivot else after[chosen]
            order.append(chosen)
            left.remove(chosen)
        yield tuple(order)


def _guess(move: Move) -> Relation:
    judgement = move.edit.judgement
    if judgement.relation is Relation.INDEPENDENCE and not judgement.is_fixed:
        return Relation.EQUIVALENCE
    return move.signature.project(judgement.relation)
