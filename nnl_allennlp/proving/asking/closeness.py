"""Tells a sentence with a few changes, which logic decides, from one that is said another way.

"The fox chased the rabbit" and "The rabbit chased the fox" are neutral whatever a judge says. But
where two sentences share only some words, the rules' steps are accidents of the alignment.
"""

from __future__ import annotations

from nnl_allennlp.language.knowledge.rule_book import stays_apart
from nnl_allennlp.logic.projectivity import Signature
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.asking.topic import stems_of
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Move

_INDEPENDENCE = Relation.INDEPENDENCE
_MOST_CHANGES = 5
_FEW_CHANGES = 2
_MOST_SWAPPED_WORDS = 2  # content words on either side of a substitution
_MOST_LOST_WORDS = 4


class Changes:
    """The edits of a derivation that change the meaning."""

    def __init__(self, derivation: Derivation) -> None:
        self._sides = derivation.premise.marked, derivation.hypothesis.marked
        self._stems = [stems_of(side) for side in self._sides]
        ours, theirs = (
            set(stems_of(side.written)) - {""}
            for side in (derivation.premise, derivation.hypothesis)
        )
        self._new_words, self._lost_words = len(theirs - ours), len(ours - theirs)
        self.moves = [move for move in derivation.best_order if not move.edit.is_trivial]
        self._edits = [move.edit for move in self.moves]
        self._swaps = [e for e in self._edits if not (e.is_deletion or e.is_insertion)]
        self._deletes = any(edit.is_deletion for edit in self._edits)
        self._inserts = any(edit.is_insertion for edit in self._edits)

    @property
    def are_small(self) -> bool:
        """Whether each can be asked about alone. A deletion with an insertion is a rewording."""
        kept = sum(map(bool, self._stems[1])) - sum(self._size(e, 1) for e in self._edits)
        return (
            len(self._edits) <= _MOST_CHANGES
            and not (self._deletes and self._inserts)
            and all(
                self._size(e, axis) <= _MOST_SWAPPED_WORDS for e in self._swaps for axis in (0, 1)
            )
            and sum(self._size(edit, 1) for edit in self._swaps) <= kept + 1
        )

    @property
    def are_few(self) -> bool:
        return len(self._edits) <= _FEW_CHANGES

    @property
    def are_under_an_operator(self) -> bool:
        """Whether one lies where both sentences are not upward, which a judge does not notice."""
        return any(
            all(
                anchor >= 0 and side.signatures[anchor].polarity != "up"
                for side, anchor in zip(self._sides, edit.anchors, strict=True)
            )
            for edit in self._edits
        )

    @property
    def are_known(self) -> bool:
        return all(edit.judgement.is_settled for edit in self._edits)

    @property
    def leave_no_question(self) -> bool:
        """Whether the pair is neutral, if these steps are, whatever a judge makes of it whole."""
        if self._trade_roles() or self._lift_words_out():
            return True
        failing = [move.edit for move in self.moves if self._fails(move)]
        swaps_fail = any(edit in self._swaps for edit in failing)
        if swaps_fail and self.are_under_an_operator and self._new_words <= 2 >= self._lost_words:
            return True
        if not self.are_small:
            return False
        if self.are_under_an_operator and self.are_few:
            return True
        if len(self._edits) == 1:
            return not _may_exclude(self.moves[0])
        if self.are_known and not self._deletes:
            return True
        return any(e.judgement.is_certain and (e in self._swaps or self.are_known) for e in failing)

    def _trade_roles(self) -> bool:
        """Much the same words, in other roles."""
        for edit in self._swaps:
            old, new = (self._words(edit, axis) for axis in (0, 1))
            is_apart = stays_apart(edit.judgement) and edit.judgement.relation is _INDEPENDENCE
            if is_apart and old and new and (old != new or self.are_few):
                if self._new_words <= 2 and self._lost_words <= 3:
                    return True
            elif new - old and not self._new_words and self.are_small and len(self._edits) <= 3:
                return True  # the word comes from elsewhere in the premise
        return False

    def _lift_words_out(self) -> bool:
        """The hypothesis is words of the premise, taken from under "if" or "believes"."""
        if self._new_words or self._inserts:
            return False
        if not any(stays_apart(edit.judgement) for edit in self._edits):
            return False
        if all(edit.is_deletion and self._is_at_an_end(edit) for edit in self._edits):
            return True
        is_simple = self.are_few or (len(self._edits) == 3 and not self._swaps)
        return is_simple and self._lost_words <= _MOST_LOST_WORDS

    def _fails(self, move: Move) -> bool:
        """Whether a rule knows the step, and it leads nowhere from its place."""
        judgement = move.edit.judgement
        return (
            judgement.is_settled and move.signature.project(judgement.relation).label == "neutral"
        )

    def _is_at_an_end(self, edit: Edit) -> bool:
        start, end = edit.premise_span
        return not (any(self._stems[0][:start]) and any(self._stems[0][end:]))

    def _words(self, edit: Edit, axis: int) -> set[str]:
        return set(self._stems[axis][slice(*edit.spans[axis])]) - {""}

    def _size(self, edit: Edit, axis: int) -> int:
        return sum(map(bool, self._stems[axis][slice(*edit.spans[axis])]))


def _may_exclude(move: Move) -> bool:
    """Whether the sentences may clash as wholes. "Some dogs bark" never denies "Some cats bark"."""
    judgement = move.edit.judgement
    if judgement.source == "lexicon" or move.signature is Signature.ADDITIVE:
        return False
    if judgement.relation is Relation.ALTERNATION and stays_apart(judgement):
        return True  # "may return within 30 days", "may return within 90 days"
    return judgement.needs_same_referent or Relation.ALTERNATION in judgement.alternatives
