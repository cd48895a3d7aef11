"""Parsing the tokens of any tokeniser, whose words may be split otherwise than spaCy's."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from allennlp.data import Token

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.cleaning import normalise
from nnl_allennlp.language.text.sentence import MarkedSentence

_SPECIAL = re.compile(r"\[[A-Z]+\]|<\|?/?\w+\|?>|@+\w+@+")  # [SEP], </s>, @start@
_UNKNOWN = re.compile(r"\[UNK\]|<unk>|@@UNKNOWN@@")  # stands for a word, so it parts nothing
_WORD_START = ("Ġ", "▁")  # byte-level BPE and SentencePiece
_WORD_GOES_ON = "##"  # WordPiece
_LONGEST_PIECE = 100  # spaCy's tokeniser takes quadratic time on a run of punctuation
_LETTER = re.compile(r"\w")


class Stretch(NamedTuple):
    """Tokens between special ones, parsed as one text."""

    start: int
    marked: MarkedSentence
    words: list[int]  # for each token, the word of `marked` that holds its first letter


def parse_tokens(tokens: Sequence[Token], marker: SentenceMarker) -> list[Stretch]:
    """A special token, such as [SEP], is in no stretch. Nor is one of nothing but white space."""
    marks_starts = any(token.text and token.text.startswith(_WORD_START) for token in tokens)
    found = []
    for is_special, group in groupby(enumerate(tokens), lambda item: _is_special(item[1])):
        places, run = zip(*group, strict=True)
        pieces = list(_pieces(run, marks_starts))
        if not is_special and (text := "".join(pieces).strip()):
            found.append((places[0], text, pieces))
    parses = marker.mark([text for _, text, _ in found])
    return [
        Stretch(start, marked, _words_of(pieces, marked.words))
        for (start, _, pieces), marked in zip(found, parses, strict=True)
    ]


def _is_special(token: Token) -> bool:
    text = token.text or ""
    return bool(_SPECIAL.fullmatch(text)) and not _UNKNOWN.fullmatch(text)


def _pieces(tokens: Sequence[Token], marks_starts: bool) -> Iterator[str]:
    """Each token's text, after a space unless it goes on with the word before."""
    end = None
    for token in tokens:
        text = _UNKNOWN.sub("something", token.text or "")
        if marks_starts:
            goes_on, text = not text.startswith(_WORD_START), text.lstrip("".join(_WORD_START))
        elif text.startswith(_WORD_GOES_ON) and text.strip("#"):
            goes_on, text = True, text.removeprefix(_WORD_GOES_ON)
        else:
            goes_on = end is not None and token.idx == end
        end = token.idx_end
        yield ("" if goes_on else " ") + normalise(text)[:_LONGEST_PIECE]


def _words_of(pieces: Sequence[str], words: Sequence[str]) -> list[int]:
    """Matches the two by counting characters, without spaces."""
    pieces = [piece.replace(" ", "") for piece in pieces]
    ends = list(accumulate(map(len, words)))
    found = []
    for piece, start in zip(pieces, accumulate(map(len, pieces), initial=0), strict=False):
        letter = _LETTER.search(piece)
        found.append(bisect_right(ends, start + (letter.start() if letter else 0)))
    return [min(word, len(words) - 1) for word in found]
