"""The words of a claim that its source does not bear out, with the reason for each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from nnl_allennlp.explain.citations import one_line
from nnl_allennlp.explain.wording import shorten_quotes


class Fault(NamedTuple):
    words: str  # empty if it is the whole claim
    reason: str

    def __str__(self) -> str:
        quoted = f"“{self.words}”"
        if not self.words or quoted in self.reason:
            return self.reason
        return f"{shorten_quotes(quoted)}: {self.reason}"


def faults_of(answer: Mapping[str, Any]) -> Iterator[Fault]:
    """A claim's `spans` count the whole text that was checked, and a pair's its hypothesis."""
    claim = answer.get("claim") or {"text": answer.get("hypothesis_text", "")}
    text, offset = claim["text"], claim.get("span", [0])[0]
    for span in answer.get("spans", ()):
        start, end = span["start"] - offset, span["end"] - offset
        has_more = any(map(str.isalnum, text[:start] + text[end:]))
        yield Fault(one_line(text[start:end]) if has_more else "", span["reason"])
