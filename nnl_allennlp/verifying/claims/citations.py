"""Finds citations such as "[2]", "(Source 2)" and "the second passage"."""

from __future__ import annotations

import re
from typing import NamedTuple

from nnl_allennlp.documents.traced import Traced
from nnl_allennlp.verifying.claims.vocabulary import has_a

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
_NO_CHUNK = re.compile(r"(?:p\.|page|step|section) ?[\d.]+|\]\(.*|【\d+:.*|[\w-]+\.[a-z]{2,4}\b")
_MENTION = re.compile(
    rf"\b(?:the )?(?:{_NOUN} #?(?P<numbers>{_NUMBERS})(?![.,]\d)"
    rf"|(?P<ordinal>{'|'.join(_ORDINALS)}) (?:passage|excerpt|chunk|snippet))",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(\d+)(?: ?[–-] ?(\d+))?")
_SOURCES_TITLE = re.compile(
    rf"{_NOUN}(?: used| cited| consulted)?(?::(?P<rest>.*))?", re.IGNORECASE
)
_ADDRESS = re.compile(r"https?://\S+|[\w-]+\.(?:pdf|docx|md|txt|html)\b")


class Citation(NamedTuple):
    offset: int
    chunks: tuple[int, ...]


def without_marks(text: str) -> tuple[Traced, list[Citation]]:
    """The text without its bracketed citations, and where each of them stood."""
    citations = []

    def cut(mark: re.Match[str]) -> str:
        if mark["code"]:
            return mark[0]
        citations.append(Citation(mark.start(), _numbers(_NO_CHUNK.sub("", mark[0]))))
        return ""

    return Traced.at(text).sub(_MARK, cut), citations


def heads_sources(sentence: str) -> bool:
    """Whether it is the title of a list of sources: "References", "Sources used:"."""
    title = _SOURCES_TITLE.fullmatch(sentence)
    return title is not None and not (title["rest"] or "").strip(" ,.")


def names_a_document(entry: str) -> bool:
    return bool(_ADDRESS.search(entry)) or has_a(entry, "source", "paper")


def only_cites(sentence: str) -> bool:
    """Whether it does nothing but name sources: "Source: the passage", ": handbook.pdf"."""
    title = _SOURCES_TITLE.fullmatch(sentence)
    rest = _ADDRESS.sub("", (title["rest"] or "") if title else sentence)
    is_named = bool(title or _ADDRESS.search(sentence))
    return is_named and not re.sub(r"(?i)the passages?|and|(?:p\.|page)|[\W\d]", "", rest)


def without_mentions(sentence: str) -> tuple[str, tuple[int, ...]]:
    """With "the passage" for "passage 2", and the numbers that were taken out."""
    chunks: list[int] = []

    def unnumbered(mention: re.Match[str]) -> str:
        ordinal = mention["ordinal"]
        found = (_ORDINALS.index(ordinal.lower()) + 1,) if ordinal else _numbers(mention["numbers"])
        chunks.extend(found)
        return f"{'the' if mention.start() else 'The'} passage{'s' if found[1:] else ''}"

    return _MENTION.sub(unnumbered, sentence), tuple(chunks)


def _numbers(text: str) -> tuple[int, ...]:
    ranges = ((int(first), int(last or first)) for first, last in _RANGE.findall(text))
    return tuple(n for first, last in ranges for n in range(first, min(last, first + 20) + 1))
