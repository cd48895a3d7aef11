"""One sentence of the text that is checked."""

from __future__ import annotations

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.proof import Span

_TOKEN = re.compile(r"[^\W_]+|[$€£%]")


@dataclass(frozen=True, slots=True)
class Claim:
    """`text` is the stretch `span` of the checked text, with any markup that lies inside it."""

    index: int
    span: Span
    text: str
    meaning: str  # the statement to check: no markup or citations, and whole without its context
    is_checked: bool = True  # false for a greeting, a refusal or a bare heading
    is_bare: bool = False  # a phrase such as "14 days", of which nothing is said
    cites: tuple[int, ...] = ()  # the chunks that it names as its support, counted from 1
    doubts: tuple[Doubt, ...] = ()  # about `meaning`, where that is a guess
    assumptions: tuple[str, ...] = ()
    given: str = ""  # the question, headings and lead-ins, whose conditions it need not repeat

    def original(self, span: Span) -> Span:
        """The characters of the checked text that a stretch of `meaning` was read from.

        For words that were only understood, such as those of the question, it is the whole claim.
        """
        read, written = list(_TOKEN.finditer(self.meaning)), list(_TOKEN.finditer(self.text))
        ours, theirs = ([token[0].lower() for token in tokens] for tokens in (read, written))
        wanted = [
            i for i, token in enumerate(read) if token.start() < span[1] and span[0] < token.end()
        ]
        found: list[re.Match[str]] = []
        for change, start, end, first, last in SequenceMatcher(
            None, ours, theirs, False
        ).get_opcodes():
            inside = [index for index in wanted if start <= index < end]
            if change == "equal":
                found += [written[first + index - start] for index in inside]
            elif inside:
                found += written[first:last]
        if not found or len(wanted) == len(read):
            return self.span
        return self.span[0] + found[0].start(), self.span[0] + found[-1].end()
