"""Checks that a proof starts from asserted evidence, and ends in the claim that was made."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from nnl_allennlp.logic.answer import PROVED
from nnl_allennlp.logic.licences import LICENCES
from nnl_allennlp.logic.spelling import spells
from nnl_allennlp.logic.step_checker import is_doubted

_SETTING = "setting"  # the rule of the licences by which a source asserts a sentence
_PRONOUNS = frozenset(("he", "him", "his", "she", "her", "it", "its", "they", "them", "their"))

_Json = Mapping[str, Any]


def evidence_problems(answer: _Json) -> list[str]:
    """What keeps the answer from being `proved`, if it says that it is. Its steps are readable."""
    if answer.get("status") != PROVED:
        return []
    try:
        problems = [*_doubts(answer), *_settings(answer), *_start(answer), *_end(answer)]
    except (AttributeError, LookupError, TypeError):
        return ["`evidence`, `conflict` or `claim` is not in the form of docs/formats.md"]
    return [f"the status is proved, but {problem}" for problem in problems]


def lost_pronouns(text: str, meaning: str) -> list[str]:
    """The pronouns of a claim that its meaning replaces, which is always a guess."""
    written, meant = (set(re.findall(r"\w+", each.lower())) for each in (text, meaning))
    return sorted(_PRONOUNS & written - meant)


def _doubts(answer: _Json) -> Iterator[str]:
    if is_doubted(answer):
        yield "the answer has a doubt"
    if any(other.get("status") == PROVED for other in answer.get("conflict", ())):
        yield "the source proves the opposite too"


def _settings(answer: _Json) -> Iterator[str]:
    for cited in answer.get("evidence", ()):
        licence = LICENCES.get(cited.get("licence", ""))
        if is_doubted(cited) or not (licence and _SETTING in licence.rules):
            yield f"no licence says that the source asserts {cited['text']!r}"


def _start(answer: _Json) -> Iterator[str]:
    """Lemmas and parts cite their own evidence, and are checked against it."""
    if "evidence" not in answer and "claim" not in answer:
        return
    if not answer.get("evidence"):
        yield "it cites no evidence"
    elif parts := answer.get("parts"):
        theirs = [each for part in parts for each in part["evidence"]]
        if any(each not in theirs for each in answer["evidence"]):
            yield "its `evidence` is not that of its parts"
    elif not answer.get("lemmas"):
        cited = " ".join(each["text"] for each in answer["evidence"])
        if not spells(cited, answer["premise_tokens"]):
            yield "the proof does not start from its `evidence`"


def _end(answer: _Json) -> Iterator[str]:
    if "claim" not in answer:
        return
    text = answer["claim"]["text"]
    meaning = answer["claim"].get("meaning", text)
    if not spells(meaning, answer["hypothesis_tokens"]):
        yield "the proof does not end in its `claim`"
    for pronoun in lost_pronouns(text, meaning):
        yield f"what {pronoun!r} stands for in the claim is a guess"
