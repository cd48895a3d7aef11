"""Whether a temperature is a level or a difference: 5 °C is 41 °F, but 5 °C warmer is 9 °F."""

from __future__ import annotations

import re

from nnl_allennlp.language.knowledge.quantities.cursor import LEMMAS
from nnl_allennlp.language.knowledge.quantities.quantity import DIFFERENCE, LEVEL, Quantity
from nnl_allennlp.language.knowledge.sorts import is_amount, is_tangible
from nnl_allennlp.language.parsing.clauses import ancestors
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax

_BEFORE = {"by": DIFFERENCE, "±": DIFFERENCE, "at": LEVEL, "to": LEVEL, "from": LEVEL}
# By its form, since the tagger takes "warmer" and "cooler" for nouns.
_COMPARING = re.compile(
    "(warm|cool|cold|hott|high|low|mild|chilli|great)er|more|less|too|above|below|apart|off|over|under|short"
)


def sense_of_temperature(syntax: Syntax, quantity: Quantity) -> str:
    """`LEVEL` or `DIFFERENCE` where a word shows which, and else nothing."""
    start, end = quantity.start, quantity.end
    if quantity.aspect:
        return DIFFERENCE if quantity.aspect == "by" else LEVEL
    if syntax.forms[start] == "within" or _COMPARING.fullmatch(syntax.form(end)):
        return DIFFERENCE
    measured = _measured_words(syntax, start, end)
    if any(syntax.lemmas[word] in LEMMAS["difference"] | LEMMAS["change"] for word in measured):
        return "" if syntax.form(start - 1) in ("at", "from") else DIFFERENCE
    if syntax.form(start - 1) in _BEFORE:
        return _BEFORE[syntax.form(start - 1)]
    nouns = [word for word in measured if syntax.tags[word].startswith(("NN", "PRP"))]
    return LEVEL if all(_has_a_temperature(syntax, noun) for noun in nouns) else ""


def _has_a_temperature(syntax: Syntax, noun: int) -> bool:
    lemma = syntax.lemmas[noun]
    return lemma in LEMMAS["level"] or (is_tangible(syntax, noun) and not is_amount(lemma))


def _measured_words(syntax: Syntax, start: int, end: int) -> list[int]:
    """The words from the figure up to its verb, and that verb's subject."""
    words = []
    for token in ancestors(syntax, end - 1):
        if not start <= token < end:
            words.append(token)
            if syntax.is_verb(token):
                return words + syntax.dependents(token, *SUBJECTS)
    return words
