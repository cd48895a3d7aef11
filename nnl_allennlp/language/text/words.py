"""Spellings that mean the same: contractions and numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from nnl_allennlp.language.text.numerals import read_numeral, starts_numeral

_FULL_FORMS = {"n't": "not", "nt": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_QUOTED = re.compile(r'" ([^"]*) "')
_NEEDLESS_SPACE = re.compile(
    r" (?=[.,;:!?%)\]]+(?: |$)|(?:n't|'s|'re|'m|'ve|'ll|'d|')(?: |$)|- [^\W\d])"
    r"|(?<=[(\[$€£]) |(?<=\w -) (?=[^\W\d])|(?<=\bcan) (?=not\b)",
    re.IGNORECASE,
)


def spell_out(words: Sequence[str]) -> list[str]:
    """The words in lower case, with contractions in full."""
    forms = [_FULL_FORMS.get(word, word) for word in map(str.lower, words)]
    for index in range(len(forms) - 1):
        if forms[index + 1] == "not":
            forms[index] = _BEFORE_NOT.get(forms[index], forms[index])
    return forms


def join_words(words: Iterable[str]) -> str:
    """Tokens as running text, with no space before a comma or after an opening bracket."""
    return _NEEDLESS_SPACE.sub("", _QUOTED.sub(r'"\1"', " ".join(words)))


def starts_number(form: str) -> bool:
    return starts_numeral(form)


def read_number(forms: Sequence[str], start: int) -> tuple[float, int] | None:
    """The value and the end of the number at `start`, such as "two hundred twenty - one"."""
    numeral = read_numeral(forms, start)
    return (float(numeral.value), numeral.end) if numeral else None
