"""Spellings that mean the same: contractions and numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

_FULL_FORMS = {"n't": "not", "nt": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
}
_MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_DIGITS = re.compile(r"([0-9]{1,15}|[0-9]{1,3}(,[0-9]{3}){1,4})(\.[0-9]{1,9})?")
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


def is_punctuation(word: str) -> bool:
    return not word.strip(".,;:!?'\"`()[]{}-–—…")


def join_words(words: Iterable[str]) -> str:
    """Tokens as running text, with no space before a comma or after an opening bracket."""
    return _NEEDLESS_SPACE.sub("", _QUOTED.sub(r'"\1"', " ".join(words)))


def starts_number(form: str) -> bool:
    return form in _VALUES or (form[:1].isdigit() and bool(_DIGITS.fullmatch(form)))


def read_number(forms: Sequence[str], start: int) -> tuple[float, int] | None:
    """The value and the end of the number at `start`, such as "two hundred twenty - one"."""
    if start >= len(forms) or not starts_number(forms[start]):
        return None
    first = forms[start]
    group = _VALUES[first] if first in _VALUES else float(first.replace(",", ""))
    total, end = 0.0, start + 1
    while end < len(forms):
        following = end + 1 if forms[end] == "-" and end + 1 < len(forms) else end
        form, previous = forms[following], forms[end - 1]
        if form in _MULTIPLIERS:
            group *= _MULTIPLIERS[form]
            if _MULTIPLIERS[form] >= 1000:
                total, group = total + group, 0
        elif form in _VALUES and (
            previous in _MULTIPLIERS or (_VALUES.get(previous, 0) >= 20 and _VALUES[form] < 10)
        ):
            group += _VALUES[form]
        else:
            break
        end = following + 1
    return total + group, end
