"""Asks a judge about as little as will do: a word, else a phrase, else a clause, else the pair."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.proving.asking.closeness import Changes
from nnl_allennlp.proving.asking.dialogue import Dialogue
from nnl_allennlp.proving.asking.focus import focused
from nnl_allennlp.proving.asking.ruling import Ruling
from nnl_allennlp.proving.asking.small_steps import by_small_steps
from nnl_allennlp.proving.asking.wide_step import TOO_LONG, ask_widely
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.planner import Planner

_ALL_BUT_CERTAIN = 0.985


def settle(
    tried: Sequence[Derivation], planner: Planner, lexicons: Sequence[TermLexicon]
) -> Dialogue[Ruling]:
    """`tried` are a pair's derivations, best first."""
    best = tried[0]
    small = Ruling.by_rules(best)
    if best.is_proved:
        return small
    changes = Changes(best)
    if changes.are_of_form:
        return small
    # In an upward place, the wide step below does for a phrase.
    has_phrases = best.plan.wide and changes.are_for_polarity
    if (changes.are_small or changes.are_for_polarity) and not (has_phrases and changes.are_one_phrase):
        small = yield from by_small_steps(best, best.plan.narrow)
    if has_phrases and (small.label == "neutral" or changes.are_one_phrase):
        phrases = yield from by_small_steps(best, best.plan.wide)
        if phrases.label == "entailment":
            return phrases
        if phrases.label == "neutral" and phrases.choices:
            small = phrases
    if _stands(small, changes):
        return small

    direct = next(derivation for derivation in tried if derivation.is_direct)
    if not (step := (yield from ask_widely(direct))):
        return small._replace(warning=TOO_LONG)
    whole = step.ruling()
    if whole.label == "entailment" and changes.are_small and len(changes.moves) == 1:
        # A judge takes nearly equal sentences for equal, so it must be all but certain.
        if changes.are_known or step.verdict.entailment < _ALL_BUT_CERTAIN:
            return small
    if whole.label == "neutral":
        return small if small.label == "neutral" and small.choices else whole
    if small.label == whole.label:
        return small
    return (yield from _narrower(whole.label, direct, planner, lexicons)) or whole


def _stands(ruling: Ruling, changes: Changes) -> bool:
    """Whether the small steps decide the pair, with no second opinion on the whole."""
    if ruling.label == "neutral":
        return changes.leave_no_question
    if not changes.are_small:
        return changes.are_for_polarity
    if changes.are_under_an_operator or changes.are_known:
        return True
    # A judge takes most unlike words for opposites, so that one frame is no ground for a clash.
    return changes.are_few and (ruling.label == "entailment" or not ruling.choices)


def _narrower(
    label: str,
    direct: Derivation,
    planner: Planner,
    lexicons: Sequence[TermLexicon],
) -> Dialogue[Ruling | None]:
    """A proof of the same label that shows which part of the premise matters."""
    for closely in (True, False):
        focus = yield from focused(direct, planner, lexicons, closely)
        if focus is None:
            continue
        changes = Changes(focus)
        if changes.are_small and changes.are_few:
            small = yield from by_small_steps(focus, focus.plan.narrow)
            if small.label == label:
                return small
        step = yield from ask_widely(focus)
        if step and step.ruling().label == label:
            return step.ruling()
    return None
