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


def settle(
    tried: Sequence[Derivation], planner: Planner, lexicons: Sequence[TermLexicon]
) -> Dialogue[Ruling]:
    """`tried` are a pair's derivations, best first."""
    best = tried[0]
    small = Ruling.by_rules(best)
    if best.is_proved:
        return small
    changes = Changes(best)
    if changes.are_small:
        small = yield from by_small_steps(best)
    if _stands(small, changes):
        return small

    direct = next(derivation for derivation in tried if derivation.is_direct)
    if not (step := (yield from ask_widely(direct))):
        return small._replace(warning=TOO_LONG)
    is_one_edit = changes.are_small and len(changes.moves) == 1
    whole = step.ruling(strictly=is_one_edit)
    if whole.label == "entailment" and is_one_edit and changes.are_known:
        return small
    if small.label == whole.label and (changes.are_small or small.label != "neutral"):
        return small
    if whole.label == "neutral":
        return whole
    return (yield from _narrower(whole.label, tried, direct, planner, lexicons)) or whole


def _stands(ruling: Ruling, changes: Changes) -> bool:
    """Whether the small steps decide the pair, with no second opinion on the whole."""
    if ruling.label == "neutral":
        return changes.leave_no_question
    if not changes.are_small:
        return False
    if changes.are_under_an_operator or changes.are_known:
        return True
    # A judge takes most unlike words for opposites, so that one frame is no ground for a clash.
    return changes.are_few and (ruling.label == "entailment" or not ruling.choices)


def _narrower(
    label: str,
    tried: Sequence[Derivation],
    direct: Derivation,
    planner: Planner,
    lexicons: Sequence[TermLexicon],
) -> Dialogue[Ruling | None]:
    """A proof of the same label that shows which part of the premise matters."""
    focus = yield from focused(direct, planner, lexicons)
    if focus is None:
        return None
    if Changes(focus).are_small and (small := (yield from by_small_steps(focus))).label == label:
        return small
    step = yield from ask_widely(focus)
    return step.ruling() if step and step.ruling().label == label else None
