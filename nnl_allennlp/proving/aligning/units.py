"""The pieces that two sentences are aligned by: words, and operators taken whole."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from nnl_allennlp.language.knowledge.quantities import Quantity, find_quantities
from nnl_allennlp.language.knowledge.wordnet import PARTS_OF_SPEECH, base_of_past
from nnl_allennlp.language.parsing.chunks import RELATIVES
from nnl_allennlp.language.parsing.syntax import RECENT_SENTENCES, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence, Mention
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.proving.aligning.roles import part_of

_OPERATOR_UNITS = ("determiner", "pronoun", "negation", "polarity_item")
_KEEPS_ITS_FORM = ("JJR", "JJS", "RBR", "RBS", "MD", "PRP$")


class Role(Enum):
    WORD = "word"
    LIGHT = "light"  # grammar that adds nothing: auxiliaries, "there", "who", "ever"
    DETERMINER = "determiner"
    PRONOUN = "pronoun"
    NEGATION = "negation"
    QUANTITY = "quantity"  # a measure or a date; a count of things is a determiner


@dataclass(slots=True, eq=False)
class Unit:
    start: int
    end: int
    role: Role
    form: str
    key: str  # the same for all inflections, and for quantifiers that mean the same
    part_of_speech: str = ""  # as WordNet has it; empty for closed classes
    mention: Mention | None = None
    voice: str = ""  # active or passive, for a verb with its own subject
    text: str = ""  # as written
    quantity: Quantity | None = None
    part: str = ""  # its part in its clause: subject, object, recipient or root

    @property
    def has_content(self) -> bool:
        return bool(self.part_of_speech or self.quantity)

    def same_as(self, other: Unit) -> bool:
        return self.key == other.key or (
            self.form == other.form
            and not self.role is other.role is Role.DETERMINER  # any
            and not (self.quantity and other.quantity)  # 5 mW, 5 MW
        )


class Side:
    """One sentence of a pair: its parse, its scopes and its units in the order compared."""

    def __init__(self, marked: MarkedSentence) -> None:
        self.marked = marked
        self.syntax = syntax_of(marked.sentence)
        self.units = list(_units(self.syntax, marked.words, marked.mentions))

    def are_neighbours(self, first: Unit, second: Unit) -> bool:
        """Whether only punctuation parts them in the sentence as written."""
        between = range(first.end, second.start)
        return first.end <= second.start and not any(map(self.syntax.is_word, between))

    def head_of(self, start: int, end: int) -> int:
        """The word that stands for a span, or -1 if it is empty."""
        syntax = self.syntax
        if end == start + 1:
            return start
        tops = [token for token in syntax.tops(start, end) if syntax.is_word(token)]
        content = [t for t in tops if syntax.deps[t] not in ("cc", "aux", "det", "mark", "nsubj")]
        return (content or tops or [start if start < end else -1])[-1]

    def has_operator_at(self, *tokens: int) -> bool:
        return any(m.start <= token < m.end for m in self.marked.mentions for token in tokens)

    def is_denied(self, token: int, verb: int) -> bool:
        """Whether a negation reaches over both a verb and a word of its clause."""
        return self.marked.signatures[token].polarity == "down" and any(
            verb in scope.tokens and mention.start in scope.trigger
            for mention in self.marked.mentions
            if mention.kind == "negation" or mention.meaning.partition(" ")[0] == "no"
            for scope in self.marked.scopes_over(token)
        )

    def reaches_beyond(self, start: int, end: int) -> bool:
        """Whether a span holds an operator that is not upward and governs a verb outside it."""
        return any(
            scope.trigger
            and start <= scope.trigger[0] < end
            and scope.signature.polarity != "up"
            and any(not start <= t < end and self.syntax.is_verb(t) for t in scope.tokens)
            for scope in self.marked.scopes
        )


def tokens_of(units: Sequence[Unit]) -> set[int]:
    """The tokens from the first of some neighbouring units to the last."""
    return set(range(units[0].start, units[-1].end))


def has_coordinator_at_edge(units: Sequence[Unit]) -> bool:
    return not {units[0].form, units[-1].form}.isdisjoint(("and", "or", "nor", "but"))


@lru_cache(maxsize=RECENT_SENTENCES)
def _units(syntax: Syntax, words: tuple[str, ...], mentions: tuple[Mention, ...]) -> list[Unit]:
    starts = {mention.start: mention for mention in mentions}
    quantities = {quantity.start: quantity for quantity in find_quantities(syntax)}
    units: list[Unit] = []
    for token in range(len(syntax)):
        mention, quantity = starts.get(token), quantities.get(token)
        if (units and token < units[-1].end) or not (quantity or syntax.is_word(token)):
            continue
        is_operator = mention and mention.kind in _OPERATOR_UNITS
        if quantity and not (mention and is_operator and mention.end >= quantity.end):
            form = " ".join(syntax.forms[token : quantity.end])
            unit = Unit(token, quantity.end, Role.QUANTITY, form, quantity.key)
        elif mention and is_operator:
            unit = _operator_unit(syntax, mention)
        else:
            unit = _word_unit(syntax, token, mention)
        if quantity and quantity.end == unit.end:
            unit.quantity, unit.key = quantity, quantity.key
        unit.text = " ".join(words[token : unit.end])
        unit.part = part_of(syntax, unit.end - 1)
        units.append(unit)
    return units


def _operator_unit(syntax: Syntax, mention: Mention) -> Unit:
    role = Role.LIGHT if mention.kind == "polarity_item" else Role(mention.kind)
    key = form = " ".join(syntax.forms[mention.start : mention.end])
    if role in (Role.DETERMINER, Role.PRONOUN) and mention.meaning:
        key = f"<{mention.meaning} {mention.number}>"
    return Unit(mention.start, mention.end, role, form, key, mention=mention)


def _word_unit(syntax: Syntax, token: int, mention: Mention | None) -> Unit:
    form, tag = syntax.forms[token], syntax.tags[token]
    key = form if tag in _KEEPS_ITS_FORM else syntax.lemmas[token] or form
    if (form, tag) == ("'d", "MD"):
        key = "would"
    elif tag == "VBD" and key == form:  # the lemmatiser took it for a noun
        key = base_of_past(form)
    if _is_light(syntax, token):
        key = "who" if tag in ("WP", "WDT") else key
        return Unit(token, token + 1, Role.LIGHT, form, key)
    voice = ""
    if tag.startswith("VB"):
        if syntax.dependents(token, "auxpass"):
            voice = "passive"
        elif syntax.dependents(token, "nsubj"):
            voice = "active"
    part = PARTS_OF_SPEECH.get(tag[:2], "")
    return Unit(token, token + 1, Role.WORD, form, key, part, mention, voice)


def _is_light(syntax: Syntax, token: int) -> bool:
    form, lemma, dep = syntax.forms[token], syntax.lemmas[token], syntax.deps[token]
    if lemma == "be" or syntax.tags[token] == "EX":
        return True
    if dep in ("aux", "auxpass"):
        return lemma in ("do", "have", "get", "to")
    if form in RELATIVES:
        return dep == "mark" or (token > 0 and syntax.tags[token] in ("WP", "WDT"))
    if form == "from":  # "kept her from leaving"
        return bool(syntax.dependents(token, "pcomp")) and syntax.is_verb(syntax.heads[token])
    if form == "of":  # "some of the dogs"
        shares = (q.end for q in find_quantities(syntax) if q.dimension == "share")
        return syntax.form(token - 1) in word_class("partitive") or token in shares
    return False
