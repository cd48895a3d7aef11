"""What the tables of rules say of a judgement's rule."""

from __future__ import annotations

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.logic.licences import rules_named


def stays_apart(judgement: Judgement) -> bool:
    """Whether no network or judge may talk the edit away inside a wider one."""
    return judgement.source == "lexicon" or any(r.stays_apart for r in rules_named(judgement.rule))


def is_guess(judgement: Judgement) -> bool:
    return any(rule.is_guess for rule in rules_named(judgement.rule))


def is_loose(judgement: Judgement) -> bool:
    return not judgement.is_fixed or any(rule.is_loose for rule in rules_named(judgement.rule))


def reason_for(judgement: Judgement, old: str, new: str) -> str:
    """The rule's sentence of explanation for these words, or nothing if it has none."""
    reasons = (rule.reason for rule in rules_named(judgement.rule))
    return " ".join(reason.format(old=old, new=new, phrase=old or new) for reason in reasons)
