"""The one word for each outcome, of a pair, of a claim and of a whole answer."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from nnl_allennlp.logic.answer import LIKELY, PROVED


class Outcome(NamedTuple):
    """The sign is there so that colour is never the only cue."""

    label: str  # as in an answer; the style sheets know it too
    word: str
    sign: str

    def counted(self, number: int) -> str:
        """Such as `3 supported`, or `3 with an error`."""
        phrase = {ERROR: "with an error", NO_CLAIMS: "with no claims"}.get(self, self.word)
        return f"{number:,} {phrase}"


SUPPORTED = Outcome("entailment", "supported", "✓")
CONTRADICTED = Outcome("contradiction", "contradicted", "✗")
UNSUPPORTED = Outcome("neutral", "unsupported", "?")
NO_CLAIMS = Outcome("no_claims", "no claims", "–")
ERROR = Outcome("error", "error", "!")
WORST_FIRST = (CONTRADICTED, UNSUPPORTED, ERROR, SUPPORTED, NO_CLAIMS)

_BY_NAME = {name: outcome for outcome in WORST_FIRST for name in (outcome.label, outcome.word)}


def outcome_named(name: str) -> Outcome:
    """For a label or a verdict. A model's own labels, such as the seven relations, stay."""
    return _BY_NAME.get(name) or Outcome(name, name, "•")


def outcome_of(result: Mapping[str, Any]) -> Outcome:
    """For an answer or an assessment."""
    if "error" in result:
        return ERROR
    if not result.get("claim", {}).get("checked", True):
        return NO_CLAIMS
    return outcome_named(result.get("verdict") or result["label"])


def certainty(result: Mapping[str, Any]) -> str:
    """`proved`, `likely`, or nothing: only a support or a contradiction can be either."""
    is_shown = outcome_of(result) in (SUPPORTED, CONTRADICTED)
    return result["status"] if is_shown and result.get("status") in (PROVED, LIKELY) else ""


def describe_outcome(result: Mapping[str, Any]) -> str:
    """Such as `supported, proved` or `unsupported`."""
    return ", ".join(filter(None, (outcome_of(result).word, certainty(result))))


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
