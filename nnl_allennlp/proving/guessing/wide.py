"""One open step over all that lies between the words that two sentences begin and end with."""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.language.knowledge.judgement import OPEN_RELATIONS, Judgement
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import Span, is_punctuation
from nnl_allennlp.logic.relations import Relation, join
from nnl_allennlp.proving.concluding import RELATION_OF
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Contexts, Move, Order
from nnl_allennlp.proving.planning.planner import Plan, guess
from nnl_allennlp.proving.planning.wording import sentence_without

_OPEN = Judgement(Relation.INDEPENDENCE, "judge", "phrase", OPEN_RELATIONS)


def with_wide_step(derivation: Derivation) -> tuple[Derivation, str]:
    """The derivation with one order: the wide step, then each entry of the user's lexicon.

    Also gives the sentence that the wide step leads to, which is what the judge is asked about.
    """
    premise, hypothesis = derivation.premise.marked, derivation.hypothesis.marked
    edits = [move.edit for move in derivation.plan.narrow[0]]
    entries = [edit for edit in edits if edit.judgement.source == "lexicon"]
    others = [edit for edit in edits if edit not in entries]
    parts = tuple(edit for edit in others if not edit.is_trivial)
    wide = Edit(*_differing(premise, hypothesis), _OPEN, parts=parts or tuple(edits))
    order: Order = ()
    if entries:
        wide = replace(wide, is_reordering=True)  # so that it may enclose them
        order = Contexts(premise, hypothesis, edits).in_order([*others, *entries])[len(others) :]
    plan = Plan([(Move(wide, IDENTITY, ()), *order)], [])
    return replace(derivation, plan=plan), sentence_without(premise, hypothesis, entries)


def labels_through(wide: Derivation) -> set[str]:
    """The labels that the wide step can give, and that the lexicon's entries after it keep."""
    rest = guess(wide.plan.narrow[0][1:])
    return {label for label, first in RELATION_OF.items() if join(first, rest).label == label}


def _differing(premise: MarkedSentence, hypothesis: MarkedSentence) -> tuple[Span, Span]:
    """The spans between the common ends. They take in any downward operator above them."""
    sides = premise, hypothesis
    tokens = [[t for t, w in enumerate(side.words) if not is_punctuation(w)] for side in sides]
    ours, theirs = ([s.words[t].lower() for t in ts] for s, ts in zip(sides, tokens, strict=True))
    room = min(len(ours), len(theirs)) - 1
    if room < 0:
        return (0, len(premise.words)), (0, len(hypothesis.words))
    head = next((i for i in range(room) if ours[i] != theirs[i]), room)
    tail = next((i for i in range(room - head) if ours[~i] != theirs[~i]), room - head)
    while True:
        spans = [(kept[head], kept[~tail] + 1) for kept in tokens]
        above = [
            trigger < span[0]
            for side, span in zip(sides, spans, strict=True)
            for trigger in _triggers_above(side, span)
        ]
        if any(above) and head:
            head -= 1
        elif not all(above) and tail:
            tail -= 1
        else:
            return spans[0], spans[1]


def _triggers_above(marked: MarkedSentence, span: Span) -> list[int]:
    inside = range(*span)
    return [
        trigger
        for scope in marked.scopes
        if scope.signature.polarity != "up" and not scope.tokens.isdisjoint(inside)
        for trigger in scope.trigger
        if trigger not in inside
    ]
