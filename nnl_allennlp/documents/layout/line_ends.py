"""Tells a line that was wrapped to fit a page from one that its writer ended."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from nnl_allennlp.documents.layout.words import OPENERS, PREPOSITIONS
from nnl_allennlp.language.text.sentence_breaks import STARTERS, ends_in_abbreviation

MAX_HEADING_WORDS = 10

_WRAP_WIDTHS = range(30, 141)  # of text that was broken into lines to fit a page
_USUAL_WIDTH = 60  # at least
_FULL = 0.85  # of the width; letters differ in breadth
_STOP = re.compile(r"[.?!…](?:[\"'’”)\]]|\s?\[\^?[\d, ]+\]|[¹²³⁰-⁹*†‡]|(?<=[a-z]\.)\d\d?)*\s*$")
_BROKEN_WORD = re.compile(r"\w[-‐\u00ad/]$")
_LAST_WORD = re.compile(r"(?<![\w'’-])[^\W\d]+(?:['’]t)?$")
_FIRST_WORD = re.compile(r"\W*(\w*)")


class End(Enum):
    WRAP = auto()  # the text runs on
    BREAK = auto()  # another block begins
    UNSURE = auto()


def is_stopped(line: str) -> bool:
    """Whether it ends as a sentence does, perhaps with a footnote mark."""
    return bool(_STOP.search(line[-40:]))


def is_unfinished(line: str) -> bool:
    """Whether grammar needs more after it: "It is not true that"."""
    word = _last_word(line)
    is_short = len(line.split()) <= MAX_HEADING_WORDS // 2
    if word == "May" or (is_short and line.istitle() and word.lower() not in ("the", "of", "and")):
        return False
    word = word.lower()
    is_opener = word in OPENERS or word.endswith(("n't", "n’t"))
    return is_opener or (word in PREPOSITIONS and not is_short) or is_broken_word(line)


def is_broken_word(line: str) -> bool:
    return bool(_BROKEN_WORD.search(line[-2:]))


def may_be_heading(line: str) -> bool:
    """Whether it is short, opens with a capital and has no punctuation at its end."""
    return (
        len(line.split()) <= MAX_HEADING_WORDS
        and _first_word(line)[:1].isupper()
        and not line.endswith((",", ";", ":"))
        and not is_stopped(line)
        and not is_unfinished(line)
    )


def runs_over_gap(above: Sequence[str], below: Sequence[str]) -> End:
    """Whether a sentence goes on from some lines to others, over a blank line or a page's end."""
    last, first = above[-1], below[0]
    around = [*above[-3:], *below[:2]]
    is_full = len(around) > 2 and len(above[-3:]) - 1 in _full_lines(around)
    if is_stopped(last):
        return End.WRAP if is_full and ends_in_abbreviation(last) else End.BREAK
    if last.endswith((":", ";")):
        return End.BREAK
    ending = " ".join(above[-2:])
    is_long = len(ending.split()) > MAX_HEADING_WORDS
    if is_unfinished(ending) or (_opens_in_lower_case(first) and (is_long or not ending.islower())):
        return End.WRAP
    if len(below) == 1 and may_be_heading(first):
        return End.BREAK
    if is_full and (is_long or not may_be_heading(last)) and not _opens_afresh(first):
        return End.WRAP
    return End.UNSURE if is_long else End.BREAK


class Measure:
    """How the lines of one paragraph are set. `full` has those that reach the margin, if known."""

    def __init__(self, lines: Sequence[str], full: set[int] | None = None) -> None:
        self._lines = lines
        self._full = _full_lines(lines) if full is None else full
        self._has_capitals = not _opens_in_lower_case(lines[0])
        self._is_prose = any(map(_is_punctuated, lines)) or (
            self._has_capitals and any(map(_opens_in_lower_case, lines))
        )

    def is_full(self, number: int) -> bool:
        """Whether the next line's first word would not have fitted on this one."""
        return number in self._full

    def end(self, number: int, opens_sentence: bool) -> End:
        """How a line ends. `opens_sentence` says that it is not the rest of a wrapped one."""
        above, below = self._lines[number : number + 2]
        is_full = self.is_full(number)
        if is_stopped(above):
            runs_on = is_full and not self._stands_alone(number + 1)
            return End.WRAP if runs_on or ends_in_abbreviation(above) else End.BREAK
        if above.endswith(":"):
            is_wrapped = is_full and _opens_in_lower_case(below) and not opens_sentence
            return End.WRAP if is_wrapped else End.BREAK
        if is_unfinished(above):
            return End.WRAP
        if _opens_in_lower_case(below):
            return End.WRAP if self._is_prose else End.UNSURE
        is_fresh = _opens_afresh(below)
        if above.endswith((",", ";")):
            return End.BREAK if is_fresh and not is_full else End.WRAP
        if self._is_prose and not is_fresh and (is_full or _last_word(above) in PREPOSITIONS):
            return End.WRAP
        is_heading = opens_sentence and self._is_prose and may_be_heading(above)
        return End.BREAK if is_heading else End.UNSURE

    def _stands_alone(self, number: int) -> bool:
        """Whether a line is short enough for a heading or a lead-in, and ends as one does."""
        line, following = self._lines[number], self._lines[number + 1 : number + 2]
        is_continued = self.is_full(number) or any(map(_opens_in_lower_case, following))
        return line.endswith(":") or (may_be_heading(line) and not is_continued)


def _full_lines(lines: Sequence[str]) -> set[int]:
    """One line of a long paragraph may stick out, where a word was put in after it was wrapped."""
    width, *shorter = sorted(map(len, lines), reverse=True)
    if len(shorter) > 2 and shorter[1] >= _FULL * shorter[0] and shorter[0] >= _USUAL_WIDTH:
        width = shorter[0]
    return {
        number
        for number, (above, below) in enumerate(pairwise(lines))
        if width in _WRAP_WIDTHS and len(above) + len(below.split()[0]) >= _FULL * width
    }


def _is_punctuated(line: str) -> bool:
    return is_stopped(line) or line.endswith(":") or ". " in line or ", " in line


def _opens_afresh(line: str) -> bool:
    """Whether its capital is on a word that has one only at the start of a sentence."""
    return _first_word(line).lower() in STARTERS and not line.isupper()


def _opens_in_lower_case(line: str) -> bool:
    return _first_word(line).islower() and not _first_word(line)[0].isdigit()


def _first_word(line: str) -> str:
    match = _FIRST_WORD.match(line)
    return match[1] if match else ""


def _last_word(line: str) -> str:
    match = _LAST_WORD.search(line[-30:])
    return match[0] if match else ""
