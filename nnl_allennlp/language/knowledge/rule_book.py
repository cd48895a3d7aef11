"""What the tables of rules say of a judgement's rule."""

from __future__ import annotations

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.logic.licences import Flag, rules_named


def stays_apart(judgement: Judgement) -> bool:
    """Whether no network or judge may talk the edit away inside a wider one."""
    return judgement.source == "lexicon" or judgement.has(Flag.APART)


def is_loose(judgement: Judgement) -> bool:
    return not judgement.is_fixed or judgement.has(Flag.LOOSE)


def reason_for(judgement: Judgement, old: str, new: str) -> str:
    """The rule's sentence of explanation for these words, or nothing if it has none."""
    if judgement.explanation:
        return judgement.explanation
    reasons = (rule.reason for rule in rules_named(judgement.rule))
    return " ".join(reason.format(old=old, new=new, phrase=old or new) for reason in reasons)
