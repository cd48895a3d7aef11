"""Finds the sentences of a paragraph by Punkt (Kiss and Strunk 2006)."""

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
_ABBREVIATIONS, _BEFORE_NUMBER, STARTERS = (
    {word for row in _TABLE if row["kind"] == kind for word in row["words"].split()}
    for kind in ("abbreviation", "before_number", "starter")
)
_MAY_BREAK = re.compile(r"[.?!]\S{0,3}\s+\S")
_LAST_WORD = re.compile(r"([\w.]+) ?\.\)?$")
_INITIALS = re.compile(r"[^\W\d](\.[^\W\d])+")
_NEXT_WORD = re.compile(r"\w+|.")
# Punkt reads straight quotes only, and takes "5." for an ordinal. Offsets stay as they are.
_FOR_PUNKT = str.maketrans("‘’“”«»\u00a00123456789", '\'\'"""" ' + 10 * "#")


def sentence_spans(paragraph: str) -> Iterator[Span]:
    """The offsets of each sentence of running text."""
    start = 0
    if _MAY_BREAK.search(paragraph):
        candidates = _punkt().span_tokenize(paragraph.translate(_FOR_PUNKT))
        for (_, end), (following, _) in pairwise(candidates):
            [word, *_] = _NEXT_WORD.findall(paragraph, following, following + 20)
            is_numbering = end - start < 4 and paragraph[start].isdigit()
            ending = paragraph[max(start, end - 20) : end]
            if not is_numbering and not _is_false_stop(paragraph[start], ending, word):
                yield start, end
                start = following
    yield start, len(paragraph.rstrip())


def ends_in_abbreviation(text: str) -> bool:
    """Whether the full stop at the end may be that of "Dr." or "U.S."."""
    word = _last_word(text[-20:])
    return word in _ABBREVIATIONS or bool(_INITIALS.fullmatch(word))


def _last_word(ending: str) -> str:
    match = _LAST_WORD.search(ending)
    return match[1].lower() if match else ""


def _is_false_stop(opening: str, ending: str, following: str) -> bool:
    """As in "H.W. Bush", "Fig. 3", and '"Why?" she asked'.

    In doubt it is false, since half a sentence may assert what the whole does not.
    """
    word = _last_word(ending)
    is_starter = following.lower() in STARTERS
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
    for word in STARTERS:  # known in lower case, so that a capital on it starts a sentence
        parameters.add_ortho_context(word, _ORTHO_LC)
    return PunktSentenceTokenizer(parameters)


def sentences_of(text: str) -> tuple[str, ...]:
    """The sentences of running text. One sentence stays exactly as it is."""
    spans = list(sentence_spans(text))
    return tuple(text[start:end] for start, end in spans) if spans[1:] else (text,)
