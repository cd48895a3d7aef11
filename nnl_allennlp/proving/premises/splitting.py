"""Finds the sentences of a text: first by its layout, then by Punkt (Kiss and Strunk 2006)."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.proof import Span

if TYPE_CHECKING:
    from nltk.tokenize.punkt import PunktSentenceTokenizer

_TABLE = read_table("sentence_breaks")
_ABBREVIATIONS, _BEFORE_NUMBER, _STARTERS = (
    {word for row in _TABLE if row["kind"] == kind for word in row["words"].split()}
    for kind in ("abbreviation", "before_number", "starter")
)
_WRAP_WIDTHS = range(30, 121)  # of text that was broken into lines to fit a page

_MAY_BREAK = re.compile(r"[.?!]\S{0,3}\s+\S|[\n\r\u2028\u2029]|^\W")
_LINE = re.compile(r"[^\n\r\u2028\u2029]*(?:\r\n|.|$)", re.DOTALL)
_MARKER = re.compile(
    r"\s*(?:#{1,6}|[-*+•◦▪‣·–—]|\(?(?:\d{1,2}|[a-z])[.)]|\d\ufe0f?\u20e3)\s+(?=\S)"
)
_FULL_STOP = re.compile(r"[.?!:][\"'’”)\]]*\s*$")
_LAST_WORD = re.compile(r"([\w.]+) ?\.\)?$")
_INITIALS = re.compile(r"[^\W\d](\.[^\W\d])+")
_NEXT_WORD = re.compile(r"\w+|.")
# Punkt reads straight quotes only, and takes "5." for an ordinal. Offsets stay as they are.
_FOR_PUNKT = str.maketrans("‘’“”«»\u00a00123456789", '\'\'"""" ' + 10 * "#")


def split_sentences(text: str) -> list[Span]:
    """The character offsets of each sentence, heading and list item that has a word in it."""
    if not _MAY_BREAK.search(text):
        spans = [(0, len(text.rstrip()))]
    else:
        spans = [
            (offset + start, offset + end)
            for offset, stop in _blocks(text)
            for start, end in _sentences(text[offset:stop])
        ]
    return [(start, end) for start, end in spans if any(map(str.isalnum, text[start:end]))]


def _blocks(text: str) -> Iterator[Span]:
    """Paragraphs, headings and list items, without their bullets."""
    for paragraph in _paragraphs(text):
        starts = [paragraph[0], *_fresh_lines(paragraph)]
        ends = [line.start() for line in starts[1:]] + [paragraph[-1].end()]
        for line, end in zip(starts, ends, strict=True):
            # "- 5 degrees is cold", alone, is no list.
            marker = _MARKER.match(line[0]) if line[0] != text else None
            yield line.start() + (marker.end() if marker else _indent(line[0])), end


def _paragraphs(text: str) -> Iterator[list[re.Match[str]]]:
    lines: list[re.Match[str]] = []
    for line in _LINE.finditer(text):  # the last match is always empty
        if line[0].strip():
            lines.append(line)
        elif lines:
            yield lines
            lines = []


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _fresh_lines(lines: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    """The lines of a paragraph that do not run on from the one above."""
    width = max(len(line[0].rstrip()) for line in lines)
    is_prose = bool(_FULL_STOP.search(lines[-1][0][-20:]))
    has_capitals = not lines[0][0].lstrip()[0].islower()
    for previous, line in pairwise(lines):
        above, first = previous[0].rstrip(), line[0].split(maxsplit=1)[0]
        if _MARKER.match(line[0]) or above.lstrip().startswith("#") or first.endswith(":"):
            runs_on = False
        elif first[0].islower():
            runs_on = is_prose or has_capitals
        else:
            was_full = width in _WRAP_WIDTHS and len(above) + len(first) >= 0.85 * width
            runs_on = is_prose and was_full and first.lower() not in _STARTERS
        if not runs_on:
            yield line


def _sentences(block: str) -> Iterator[Span]:
    start = 0
    for (_, end), (following, _) in pairwise(_punkt().span_tokenize(block.translate(_FOR_PUNKT))):
        [word, *_] = _NEXT_WORD.findall(block, following, following + 20)
        is_numbering = end - start < 4 and block[start].isdigit()
        if not is_numbering and not _is_false_stop(
            block[start], block[max(start, end - 20) : end], word
        ):
            yield start, end
            start = following
    yield start, len(block.rstrip())


def _is_false_stop(opening: str, ending: str, following: str) -> bool:
    """As in "H.W. Bush", "Fig. 3", and '"Why?" she asked'.

    In doubt it is false, since half a sentence may assert what the whole does not.
    """
    match = _LAST_WORD.search(ending)
    word = match[1].lower() if match else ""
    is_starter = following.lower() in _STARTERS
    if _INITIALS.fullmatch(word):
        return not (is_starter and following.istitle())
    if following.islower():
        return not opening.islower() and not (word and is_starter)
    return following in ",;" or (following.isdigit() and word in _BEFORE_NUMBER)


@cache
def _punkt() -> PunktSentenceTokenizer:
    from nltk.tokenize.punkt import _ORTHO_LC, PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = _ABBREVIATIONS
    for word in _STARTERS:  # known in lower case, so that a capital on it starts a sentence
        parameters.add_ortho_context(word, _ORTHO_LC)
    return PunktSentenceTokenizer(parameters)
