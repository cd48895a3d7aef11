"""Cuts phrases out of a parsed sentence, and joins them into a new one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.words import join_words

_QUANTIFYING = ("determiner", "pronoun", "focus", "negation")
_PAUSES = (",", ";", ":")
_STOPS = (".", "!", "?")
_DEGREES = re.compile(r"(?<=\d) ° (?=[CF]\b)")


def as_sentence(words: Sequence[str]) -> str:
    """Words as text, with a capital and without the commas that cutting and pasting strands."""
    kept: list[str] = []
    for word in words:
        while kept and kept[-1] in _PAUSES and word in _PAUSES + _STOPS:
            kept.pop()
        if word not in _PAUSES + _STOPS or (kept and kept[-1] not in _STOPS):
            kept.append(word)
    text = join_words(kept).rstrip("".join(_PAUSES))
    text = _DEGREES.sub("°", text)
    return text[:1].upper() + text[1:]


def opening_word(sentence: MarkedSentence) -> str:
    """The first word as it would be spelt further on: only a name keeps its capital."""
    word = sentence.words[0]
    is_name = sentence.sentence.tags[0].startswith("NNP") or word == "I" or word[1:2].isupper()
    return word if is_name else word.lower()


def words_of(marked: MarkedSentence, tokens: Iterable[int] | None = None) -> list[str]:
    """Some tokens, or all, spelt as in mid-sentence and with no stop or comma at either end."""
    tokens = range(len(marked.words)) if tokens is None else sorted(tokens)
    words = [marked.words[token] if token else opening_word(marked) for token in tokens]
    inner = [index for index, word in enumerate(words) if word not in (*_PAUSES, ".", "!")]
    return words[inner[0] : inner[-1] + 1] if inner else []


def quantifiers_of(marked: MarkedSentence, syntax: Syntax, noun: int) -> set[str]:
    """What the quantifiers of a noun phrase mean, such as `definite`, `all` or `numeral`."""
    tokens = syntax.noun_phrase(noun)
    return {m.meaning for m in marked.mentions if m.start in tokens and m.kind in _QUANTIFYING}
