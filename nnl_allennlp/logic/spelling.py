"""Whether a sentence that was read is the text that is cited for it."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterable

# Tags, the targets of links, and footnote marks.
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|(?<=\])\([^()\s]*\)|\[\^?\d+\]|[⁰¹²³⁴-⁹]")
_NO_LETTER = re.compile(r"[\W_ʹ-ʿ]")  # Unicode files some apostrophes among the letters


def letters(text: str | Iterable[str]) -> str:
    """What is left of a text or of its tokens, however it was tokenised, wrapped or capitalised."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFKC", "".join(text)).lower())


def spells(written: str, sentence: str | Iterable[str]) -> bool:
    """Whether a text says the sentence and no more, but for its markup.

    "Dogs **bark**.[2]" spells "Dogs bark.", and "No dogs bark." does not.
    """
    read = letters(sentence)
    return read in (letters(written), letters(html.unescape(_MARKUP.sub("", written))))
