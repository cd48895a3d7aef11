"""Finds citations such as "[2]", "(Source 2)" and "the second passage"."""

from __future__ import annotations

import re
from typing import NamedTuple

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_NOUN = r"(?:passage|source|document|doc|chunk|context|excerpt|snippet|reference|ref|citation)s?"
_NUMBERS = r"[1-9]\d{0,2}(?:(?: ?[,;&–-] ?|,? and )[1-9]\d{0,2})*(?!\d)"
_NAMED = rf"{_NOUN}[ :#_.]{{0,2}}{_NUMBERS}"
_INSIDE = (
    rf"(?:(?:see|per|from|in|cf\.|according to|(?:as )?\w+ed in) )?{_NAMED}"
    rf"(?:(?: ?[,;&] ?|,? and ){_NAMED})*(?:, (?:p\.|page|step|section) ?[\d.]+)?"
    rf"|{_NOUN}: [^()\[\]\n]{{1,80}}|[\w-]+\.(?:pdf|docx|md|txt|html)(?:,? (?:p\.|page) ?\d+)?"
    r"|(?:p\.|page) ?\d+"
)
_MARK = re.compile(
    r"(?P<code>`[^`\n]*`|\b(?:is|are|=) \[[\d, ]+\])"
    rf"|(?:(?<=\]),)? ?(?:\[\[?\^?(?:{_NUMBERS}|{_INSIDE})\]\]?(?:\([^()\s]*\))?|\((?:{_INSIDE})\)"
    r"|【[^【】\n]{1,60}】|<sup>[\[\]\d, ]+</sup>)",
    re.IGNORECASE,
)
_NO_CHUNK = re.compile(r"(?:p\.|page|step|section) ?[\d.]+|\]\(.*|【\d+:.*|\S+\.[a-z]{2,4}\b")
_MENTION = re.compile(
    rf"\b(?:the )?(?:{_NOUN} #?(?P<numbers>{_NUMBERS})(?![.,]\d)"
    rf"|(?P<ordinal>{'|'.join(_ORDINALS)}) (?:passage|excerpt|chunk|snippet))",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(\d+)(?: ?[–-] ?(\d+))?")
_LINE_END = re.compile(r"[ \t]*(?:[\r\n]|$)")
_UNSEEN = "\u2060"  # which the reader of documents drops


class Citation(NamedTuple):
    offset: int
    chunks: tuple[int, ...]


def without_marks(text: str) -> tuple[str, list[Citation]]:
    """The text with its bracketed citations blanked out, so that offsets stay as they are."""
    citations = []

    def blank(mark: re.Match[str]) -> str:
        if mark["code"]:
            return mark[0]
        citations.append(Citation(mark.start(), _numbers(_NO_CHUNK.sub("", mark[0]))))
        return _UNSEEN * len(mark[0])

    blanked = _MARK.sub(blank, text)
    return re.sub(f"{_UNSEEN}+", _as_space_at_line_end, blanked), citations


def without_mentions(sentence: str) -> tuple[str, tuple[int, ...]]:
    """With "the passage" for "passage 2", and the numbers that were taken out."""
    chunks: list[int] = []

    def unnumbered(mention: re.Match[str]) -> str:
        ordinal = mention["ordinal"]
        found = (_ORDINALS.index(ordinal.lower()) + 1,) if ordinal else _numbers(mention["numbers"])
        chunks.extend(found)
        return f"{'the' if mention.start() else 'The'} passage{'s' if found[1:] else ''}"

    return _MENTION.sub(unnumbered, sentence), tuple(chunks)


def _as_space_at_line_end(blank: re.Match[str]) -> str:
    return " " * len(blank[0]) if _LINE_END.match(blank.string, blank.end()) else blank[0]


def _numbers(text: str) -> tuple[int, ...]:
    ranges = ((int(first), int(last or first)) for first, last in _RANGE.findall(text))
    return tuple(n for first, last in ranges for n in range(first, min(last, first + 20) + 1))
