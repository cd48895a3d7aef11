"""Tells a sentence with a few changes, which logic decides, from one that is said another way.

"The fox chased the rabbit" and "The rabbit chased the fox" are neutral whatever a judge says. But
where two sentences share only some words, the rules' steps are accidents of the alignment.
"""

from __future__ import annotations

from nnl_allennlp.language.knowledge.clause_verbs import takes_a_clause
from nnl_allennlp.language.knowledge.rule_book import stays_apart
from nnl_allennlp.language.parsing.syntax import syntax_of
from nnl_allennlp.logic.projectivity import Signature
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Move
from nnl_allennlp.scoring.asking.topic import stems_of

_FEW_CHANGES, _MOST_CHANGES = 2, 5
_FEW_WORDS, _MOST_LOST_WORDS = 2, 3  # content words
_LONG_CLAUSE = 8  # content words
_OPENING_WORDS = 3  # content words by which a clause is recognised


class Changes:
    """The steps of a derivation that change the meaning."""

    def __init__(self, derivation: Derivation) -> None:
        self._sides = derivation.premise.marked, derivation.hypothesis.marked
        self._written = derivation.premise.written
        self._stems = [stems_of(side) for side in self._sides]
        self._ours, self._theirs = (
            set(stems_of(side.written)) - {""}
            for side in (derivation.premise, derivation.hypothesis)
        )
        self._new, self._lost = len(self._theirs - self._ours), len(self._ours - self._theirs)
        self.moves = [move for move in derivation.best_order if not move.edit.is_trivial]
        self._edits = [move.edit for move in self.moves]
        self._swaps = [e for e in self._edits if not (e.is_deletion or e.is_insertion)]
        self._deletes = any(edit.is_deletion for edit in self._edits)
        self._inserts = any(edit.is_insertion for edit in self._edits)
        self._negates = any(_is_a_denial(edit) for edit in self._edits)

    @property
    def are_small(self) -> bool:
        """Whether each can be asked about alone. A deletion with an insertion is a rewording."""
        kept = sum(map(bool, self._stems[1])) - sum(len(self._words(e)[1]) for e in self._edits)
        swapped = [self._words(edit) for edit in self._swaps]
        return (
            len(self._edits) <= _MOST_CHANGES
            and not (self._deletes and self._inserts)
            and all(len(words) <= _FEW_WORDS for pair in swapped for words in pair)
            and (sum(len(new) for _, new in swapped) <= kept + 1 or self.are_under_an_operator)
        )

    @property
    def are_few(self) -> bool:
        return len(self._edits) <= _FEW_CHANGES

    @property
    def are_one_phrase(self) -> bool:
        """Whether there are two, side by side, and some word of them is open."""
        if len(self._edits) != 2 or self.are_known:
            return False
        first, second = sorted(edit.spans for edit in self._edits)
        return all(ours[1] == theirs[0] for ours, theirs in zip(first, second, strict=True))

    @property
    def are_known(self) -> bool:
        return all(e.judgement.is_settled for e in self._edits)

    @property
    def are_of_form(self) -> bool:
        """Whether only a word's form is open, as in "was" and "is", which a judge ignores."""
        unsure = [edit for edit in self._edits if not edit.judgement.is_certain]
        return self.are_few and bool(unsure) and all(map(self._keeps_its_word, unsure))

    @property
    def lift_a_clause(self) -> bool:
        """Whether the hypothesis is the clause under "hopes that" or "did not dare to".

        A judge takes such a clause for asserted, or for denied, whatever the verb.
        """
        syntax, stems = syntax_of(self._written.sentence), stems_of(self._written)
        # In a long clause, one new word is as a rule a name that is spelt another way.
        if self._inserts or self._new > (len(self._theirs) > _LONG_CLAUSE):
            return False
        if syntax.forms[0] == "i":  # "I think that" asserts its clause
            return False
        for word, link in enumerate(syntax.forms[1:]):
            if link not in ("that", "to") or stems[word] in self._theirs:
                continue
            is_negated = "not" in syntax.forms[max(word - 2, 0) : word + 1]
            is_listed = takes_a_clause(syntax.lemmas[word], link)
            opens_a_clause = syntax.deps[word + 1] in ("mark", "aux")
            clause = list(filter(None, stems[word + 1 :]))[:_OPENING_WORDS]
            is_lifted = opens_a_clause and clause and self._theirs.issuperset(clause)
            if is_lifted and (is_negated or is_listed or link == "that"):
                return True
        return False

    @property
    def are_under_an_operator(self) -> bool:
        """Whether one lies where both sentences are not upward, which a judge does not notice."""
        return any(map(self._is_under_an_operator, self._edits))

    @property
    def are_for_polarity(self) -> bool:
        """Whether they are few, and an operator that both sentences share decides what they do."""
        if self.are_few and self.are_small:
            return self.are_under_an_operator
        return (
            len(self._edits) <= (_FEW_CHANGES + 1 if self.are_small else _FEW_CHANGES)
            and self._new <= _MOST_LOST_WORDS
            and all(map(self._is_under_an_operator, self._edits))
        )

    @property
    def leave_no_question(self) -> bool:
        """Whether the pair is neutral, if these steps are, whatever a judge makes of it whole."""
        if self._swaps and any(map(_is_a_near_denial, self._edits)):
            return False
        if self._trade_roles() or self._lift_words_out() or self._change_a_quantifier():
            return True
        if self.are_for_polarity or not self.are_small:
            return self.are_for_polarity
        if len(self.moves) == 1:
            return not _may_clash(self.moves[0])
        if all(edit.judgement.is_certain for edit in self._edits):
            return not self._deletes or any(map(_runs_backward, self.moves))
        if self._negates:
            return False
        if self.are_known and not self._deletes:
            return True
        return any(
            _runs_backward(move) and move.edit.judgement.is_certain
            for move in self.moves
            if self.are_known or move.edit in self._swaps
        )

    def _trade_roles(self) -> bool:
        """Much the same words, but one stands in another's place."""
        if self._new > _FEW_WORDS or self._lost > _MOST_LOST_WORDS:
            return False
        for edit in self._swaps:
            old, new = map(set, self._words(edit))
            if not (old and new):
                continue
            if old == new:  # "is eating", "is being eaten"
                trades = _blocks(edit) and self.are_few
            elif _blocks(edit):
                trades = old <= self._theirs and new <= self._ours
            else:
                is_moved = not self._new and len(new) == 1 and not new <= old
                trades = is_moved and self.are_small and self.are_few and self._fits_the_role(edit)
            if trades:
                return True
        return False

    def _fits_the_role(self, edit: Edit) -> bool:
        """A verb takes the role of a verb alone. In any other word's place, it was only moved."""
        was_a_verb, is_a_verb = (
            any(stems[word] and syntax_of(side.sentence).is_verb(word) for word in range(*span))
            for side, stems, span in zip(self._sides, self._stems, edit.spans, strict=True)
        )
        return was_a_verb or not is_a_verb

    def _lift_words_out(self) -> bool:
        """The hypothesis is words of the premise, taken from under "if" or "believes"."""
        if self._inserts or not all(_blocks(e) and not any(self._words(e)) for e in self._swaps):
            return False
        if not any(
            _blocks(edit) or edit.judgement.is_certain and stays_apart(edit.judgement)
            for edit in self._edits
        ):
            return False
        if all(self._is_at_an_end(edit) for edit in self._edits if edit.is_deletion):
            return True
        return len(self._edits) <= _FEW_CHANGES + 1 and self._lost <= _MOST_LOST_WORDS

    def _change_a_quantifier(self) -> bool:
        """Much the same words, with an operator that is known to change the wrong way."""
        if self._negates or max(self._new, self._lost) > _FEW_WORDS:
            return False
        return any(
            _runs_backward(move) and move.edit in self._swaps and self._is_operator(move.edit)
            for move in self.moves
        )

    def _is_under_an_operator(self, edit: Edit) -> bool:
        return all(
            anchor >= 0 and side.signatures[anchor].polarity != "up"
            for side, anchor in zip(self._sides, edit.anchors, strict=True)
        )

    def _keeps_its_word(self, edit: Edit) -> bool:
        ours, theirs = (
            side.sentence.lemmas[start:end]
            for side, (start, end) in zip(self._sides, edit.spans, strict=True)
        )
        return ours == theirs

    def _is_operator(self, edit: Edit) -> bool:
        return all(
            any(start <= mention.start < end for mention in side.mentions)
            for side, (start, end) in zip(self._sides, edit.spans, strict=True)
        )

    def _is_at_an_end(self, edit: Edit) -> bool:
        start, end = edit.premise_span
        return not (any(self._stems[0][:start]) and any(self._stems[0][end:]))

    def _words(self, edit: Edit) -> list[list[str]]:
        """The stems of the content words on either side of an edit."""
        spans = zip(self._stems, edit.spans, strict=True)
        return [list(filter(None, stems[start:end])) for stems, (start, end) in spans]


def _blocks(edit: Edit) -> bool:
    return stays_apart(edit.judgement) and edit.judgement.relation is Relation.INDEPENDENCE


def _is_a_denial(edit: Edit) -> bool:
    """A "not" or a "never" that comes or goes."""
    is_lone = edit.is_deletion or edit.is_insertion
    return is_lone and edit.judgement.relation.label == "contradiction"


def _is_a_near_denial(edit: Edit) -> bool:
    """ "Hardly" has no relation of its own, but "hardly any" clashes with "a lot"."""
    return edit.judgement.rule == "negation" and edit.judgement.relation is Relation.INDEPENDENCE


def _runs_backward(move: Move) -> bool:
    """Whether a rule knows the step, and in its place it makes the sentence say more."""
    judgement = move.edit.judgement
    projected = move.signature.project(judgement.relation)
    return judgement.is_settled and projected is Relation.REVERSE_ENTAILMENT


def _may_clash(move: Move) -> bool:
    """Whether the sentences may clash as wholes. "Some dogs bark" never denies "Some cats bark"."""
    judgement = move.edit.judgement
    if judgement.source == "lexicon" or move.signature is Signature.ADDITIVE:
        return False
    if judgement.relation is Relation.ALTERNATION and stays_apart(judgement):
        return True  # "may return within 30 days", "may return within 90 days"
    return judgement.needs_same_referent or Relation.ALTERNATION in judgement.alternatives
