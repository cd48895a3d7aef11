"""Finds the sentences of a text that lie in a quotation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

# A straight mark opens only before a word, so that the one in 5" is no quotation. A single one
# must also open a sentence and close at a stop, which no apostrophe does.
_DOUBLE = re.compile(r'(?P<opens>«|(?<![^\s(\[:—])"(?=\S))|[»"]')
_SINGLE = re.compile(r"(?P<opens>(?:^|(?<=[:,] ))'(?=[A-Z]))|[.,!?]'(?!\w)|\w'[.,!?]")
_WHOLLY_QUOTED = re.compile(r"""(["«'])[^"«»]*[.!?]["»']""")
_LONGEST = 12  # sentences of a quotation that runs over several paragraphs


def quoted_positions(sentences: Sequence[str], paragraphs: Sequence[int]) -> set[int]:
    """Those that are quoted whole, or that share a quotation with another sentence.

    `paragraphs` numbers the paragraph of each. A quotation that never closes ends with its own.
    """
    found = {p for p, sentence in enumerate(sentences) if _WHOLLY_QUOTED.fullmatch(sentence)}
    for marks in (_DOUBLE, _SINGLE):
        for first, last in _quotations(sentences, marks):
            is_closed = last is not None and (
                paragraphs[last] == paragraphs[first] or last - first <= _LONGEST
            )
            if last is not None and is_closed:
                found.update(range(first, last + 1) if last > first else ())
            elif marks is _DOUBLE:
                found.update(_rest_of_paragraph(paragraphs, first, found))
    return found


def _quotations(
    sentences: Sequence[str], marks: re.Pattern[str]
) -> Iterator[tuple[int, int | None]]:
    """The sentence in which each quotation opens, and the one in which it closes, if any."""
    opened = None
    for position, sentence in enumerate(sentences):
        for mark in marks.finditer(sentence):
            if opened is not None:
                has_words = any(map(str.isalnum, sentence[: mark.end()]))
                yield opened, None if mark["opens"] else position - (not has_words)
            opened = position if mark["opens"] else None
    if opened is not None:
        yield opened, None


def _rest_of_paragraph(paragraphs: Sequence[int], first: int, known: set[int]) -> range:
    end = first + 1
    while end < len(paragraphs) and paragraphs[end] == paragraphs[first] and end not in known:
        end += 1
    return range(first, end)
