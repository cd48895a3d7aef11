"""Asks a judge about as little as will do: a word, else a phrase, else a clause, else the pair."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.proving.asking.closeness import is_close, is_for_logic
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
    if tried[0].is_proved:
        return Ruling.by_rules(tried[0])
    if close := next(filter(is_close, tried), None):
        ruling = (yield from by_small_steps(close, close.plan.narrow)) or Ruling.by_rules(close)
        if ruling.label != "neutral" or is_for_logic(close):
            return ruling
    direct = next(derivation for derivation in tried if derivation.is_direct)
    if not (step := (yield from ask_widely(direct))):
        return Ruling.by_rules(tried[0])._replace(warning=TOO_LONG)
    whole = step.ruling()
    if whole.label == "neutral":
        return whole
    if (ruling := Ruling.by_rules(tried[0])).label == whole.label:
        return ruling
    if focus := (yield from focused(direct, planner, lexicons)):
        if is_close(focus):
            small = yield from by_small_steps(focus, focus.plan.narrow)
            if small and small.label == whole.label:
                return small
        step = yield from ask_widely(focus)
        if step and step.ruling().label == whole.label:
            return step.ruling()
    return whole
