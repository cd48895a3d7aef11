"""One judged step over all that lies between the words that two sentences begin and end with."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from nnl_allennlp.language.knowledge.judgement import OPEN_RELATIONS, Judgement
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import Span, is_punctuation
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.judge import Verdict
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Contexts, Move, Order
from nnl_allennlp.proving.planning.planner import Plan
from nnl_allennlp.proving.planning.wording import sentence_without
from nnl_allennlp.proving.rules.quantity_guard import QuantityCheck, check_quantities
from nnl_allennlp.scoring.asking.dialogue import Dialogue, Question, ask, parse
from nnl_allennlp.scoring.asking.ruling import SOURCE, Ruling, judged
from nnl_allennlp.scoring.asking.topic import Bond, bond_between

_OPEN = Judgement(Relation.INDEPENDENCE, SOURCE, "phrase", OPEN_RELATIONS)
TOO_LONG = "The pair is longer than the judge can read, so only the rules were tried."
# What a verdict's odds are multiplied by.
_ENTAILMENT_ODDS = 2.5
_CONTRADICTION_ODDS = {
    Bond.NONE: 0.0,
    Bond.FAINT: 1 / 400,
    Bond.WEAK: 1 / 20,
    Bond.STRONG: 1.0,
    Bond.CLOSE: 4.0,
}


class WideStep(NamedTuple):
    derivation: Derivation  # with one order, in which the step comes first
    asked: Question
    verdict: Verdict
    bond: Bond
    reason: str  # what a rule made of the quantities, which the judge was not left to compare

    @property
    def edit(self) -> Edit:
        return self.derivation.best_order[0].edit

    def ruling(self) -> Ruling:
        verdict = self.verdict.leaning(_ENTAILMENT_ODDS, _CONTRADICTION_ODDS[self.bond])
        details = {"reason": self.reason} if self.reason else {}
        choice = judged(verdict, self.asked, Relation.FORWARD_ENTAILMENT, **details)
        return Ruling(self.derivation, self.derivation.best_order, {self.edit: choice})


def ask_widely(derivation: Derivation) -> Dialogue[WideStep | None]:
    """None if the pair is too long for the judge."""
    widened, target = with_wide_step(derivation)
    premise, hypothesis = derivation.premise.marked, derivation.hypothesis.marked
    if target != str(hypothesis.sentence):
        hypothesis = yield from parse(target)
    check = check_quantities(premise, hypothesis) or QuantityCheck(target, "entailment", "")
    question = str(premise.sentence), check.question
    if not (verdict := (yield from ask(question))):
        return None
    bond = bond_between(premise, hypothesis)
    weighed = check.weigh(verdict)
    reason = check.reason if weighed.label != verdict.label else ""
    return WideStep(widened, question, weighed, bond, reason)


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
