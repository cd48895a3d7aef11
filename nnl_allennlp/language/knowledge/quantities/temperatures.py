"""Whether a temperature is a level or a difference: 5 °C is 41 °F, but 5 °C warmer is 9 °F."""

from __future__ import annotations

import re

from nnl_allennlp.language.knowledge.quantities.cursor import LEMMAS
from nnl_allennlp.language.knowledge.quantities.quantity import DIFFERENCE, LEVEL, Quantity
from nnl_allennlp.language.knowledge.sorts import is_amount, is_tangible
from nnl_allennlp.language.parsing.clauses import ancestors
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax

# By its form, since the tagger takes "warmer" and "cooler" for nouns.
_COMPARING = re.compile(
    "(warm|cool|cold|hott|high|low|mild|chilli|great)er"
    "|more|less|too|above|below|apart|off|over|under|short|high|low|out|up|down|beyond|past"
)
_MARGINS = (("or", "take"), ("or", "minus"))
_AFTER_A_READING = (
    *("", ".", ",", ";", ")", "(", "and", "but", "when", "at", "in", "on", "during"),
    *("today", "yesterday", "now", "outside", "inside"),
)


def sense_of_temperature(syntax: Syntax, quantity: Quantity) -> str:
    """`LEVEL` or `DIFFERENCE` where a word shows which, and else nothing."""
    start, end = quantity.start, quantity.end
    before = syntax.form(start - 1)
    if quantity.aspect:
        return DIFFERENCE if quantity.aspect == "by" else LEVEL
    if syntax.forms[start] == "within" or _COMPARING.fullmatch(syntax.form(end)):
        return DIFFERENCE
    is_an_amount = syntax.form(end) == "of" and syntax.form(end + 1) not in ("heat", "fever")
    if is_an_amount or (syntax.form(start - 2), before) in _MARGINS:  # "5 °C of warming"
        return DIFFERENCE
    measured = _measured_words(syntax, start, end)
    if any(syntax.lemmas[word] in LEMMAS["difference"] | LEMMAS["change"] for word in measured):
        return "" if before in ("at", "from") else DIFFERENCE
    if before in ("by", "±"):
        return DIFFERENCE
    return LEVEL if _is_a_reading(syntax, quantity, measured) else ""


def _is_a_reading(syntax: Syntax, quantity: Quantity, measured: list[int]) -> bool:
    """As in "the oven is 200 °C" and "bake it at 200 °C", but not "it is 5 °C from boiling"."""
    before, after = syntax.form(quantity.start - 1), quantity.end
    verbs = {syntax.lemmas[word] for word in measured if syntax.is_verb(word)}
    if before in ("at", "from"):
        return after == len(syntax) or syntax.tags[after] != "NNS"  # "at 10 °C stages"
    if before == "to":
        return not verbs.isdisjoint(LEMMAS["heating"])
    if syntax.form(after) not in _AFTER_A_READING:
        return False
    if before == "of":  # "a fever of 39 °C"
        return syntax.lemmas[max(quantity.start - 2, 0)] in LEMMAS["level"]
    is_direct = quantity.start > 0 and syntax.tags[quantity.start - 1] not in ("IN", "DT")
    is_stated = verbs <= LEMMAS["reading"] or syntax.forms[quantity.start] in ("above", "below")
    nouns = [word for word in measured if syntax.tags[word].startswith(("NN", "PRP"))]
    return is_direct and is_stated and all(_has_a_temperature(syntax, noun) for noun in nouns)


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
