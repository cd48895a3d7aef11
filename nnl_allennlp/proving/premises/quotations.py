"""Finds the sentences of a text that lie in a quotation of several sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from nnl_allennlp.logic.proof import Span

# A straight mark opens only before a word, so that the one in 5" is no quotation.
_MARK = re.compile(r'(?P<opens>[“«]|(?<![^\s(\[:—])"(?=\S))|[”»"]')
_NEW_PARAGRAPH = re.compile(r"\n\s*\n")


def are_quoted(text: str, sentences: Sequence[Span]) -> Iterator[bool]:
    """For each sentence, whether a quotation is open at either of its ends."""
    is_open, last = False, 0
    for start, end in sentences:
        is_open = was_open = is_open and not _NEW_PARAGRAPH.search(text, last, start)
        for mark in _MARK.finditer(text, last, end):
            is_open = bool(mark["opens"])
        last = end
        yield was_open or is_open
