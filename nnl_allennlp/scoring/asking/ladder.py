"""Asks a judge about as little as will do: a word, else a phrase, else a clause, else the pair."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.planner import Planner
from nnl_allennlp.scoring.asking.closeness import Changes
from nnl_allennlp.scoring.asking.dialogue import Dialogue
from nnl_allennlp.scoring.asking.focus import focused
from nnl_allennlp.scoring.asking.ruling import Ruling
from nnl_allennlp.scoring.asking.small_steps import by_small_steps
from nnl_allennlp.scoring.asking.wide_step import TOO_LONG, ask_widely

_ALL_BUT_CERTAIN = 0.985


def settle(
    tried: Sequence[Derivation], planner: Planner, lexicons: Sequence[TermLexicon]
) -> Dialogue[Ruling]:
    """`tried` are a pair's derivations, best first."""
    best = tried[0]
    if best.is_proved or (changes := Changes(best)).are_of_form or changes.lift_a_clause:
        return Ruling.by_rules(best)
    small = yield from _by_words_or_phrases(best, changes)
    direct = next(derivation for derivation in tried if derivation.is_direct)
    # A rewrite that led nowhere says nothing about how close the two sentences are.
    if _stands(small, Changes(direct) if small.label == "neutral" else changes):
        return small

    if not (step := (yield from ask_widely(direct))):
        return small._replace(warning=TOO_LONG)
    whole = step.ruling()
    # A judge takes nearly equal sentences for equal, so there it must be all but certain.
    is_believed = not changes.are_known and step.verdict.entailment >= _ALL_BUT_CERTAIN
    is_one_edit = changes.are_small and len(changes.moves) == 1
    if whole.label == "entailment" and is_one_edit and not is_believed:
        # Nor is a clash between two frames believed, where the judge finds none in the sentences.
        return Ruling.by_rules(best) if small.label == "contradiction" else small
    if whole.label == "neutral":
        return small if small.label == "neutral" and small.choices else whole
    if small.label == whole.label:
        return small
    return (yield from _narrower(whole.label, direct, planner, lexicons)) or whole


def _by_words_or_phrases(derivation: Derivation, changes: Changes) -> Dialogue[Ruling]:
    """Phrases are merged only under an operator. Elsewhere the wide step does that job."""
    plan, ruling = derivation.plan, Ruling.by_rules(derivation)
    has_phrases = plan.wide and changes.are_for_polarity
    is_one_phrase = has_phrases and changes.are_one_phrase
    if (changes.are_small or changes.are_for_polarity) and not is_one_phrase:
        ruling = yield from by_small_steps(derivation, plan.narrow)
    if is_one_phrase or (has_phrases and ruling.label == "neutral"):
        phrases = yield from by_small_steps(derivation, plan.wide)
        if phrases.choices and phrases.label != "contradiction":
            return phrases
    return ruling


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
