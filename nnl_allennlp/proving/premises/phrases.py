"""Cuts phrases out of a parsed sentence."""

from __future__ import annotations

from collections.abc import Iterable

from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.proving.planning.wording import opening_word

_NO_PARTICULAR = ("determiner", "pronoun", "focus", "negation")


def words_of(marked: MarkedSentence, tokens: Iterable[int]) -> list[str]:
    """The tokens in order, spelt as in mid-sentence, with no stop or comma at either end."""
    words = [marked.words[token] if token else opening_word(marked) for token in sorted(tokens)]
    inner = [index for index, word in enumerate(words) if word not in (".", ",", ";", ":", "!")]
    return words[inner[0] : inner[-1] + 1] if inner else []


def subject_of(syntax: Syntax, verb: int) -> int | None:
    return next(iter(syntax.dependents(verb, *SUBJECTS)), None)


def determiners_of(marked: MarkedSentence, syntax: Syntax, noun: int) -> set[str]:
    """What the quantifiers of a noun phrase mean, such as `definite`, `all` or `numeral`."""
    tokens = syntax.noun_phrase(noun)
    return {m.meaning for m in marked.mentions if m.start in tokens and m.kind in _NO_PARTICULAR}
