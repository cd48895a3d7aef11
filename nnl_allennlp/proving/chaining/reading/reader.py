"""From sentences to readings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from nnl_allennlp.language.text.sentence import Sentence
from nnl_allennlp.logic.first_order.formulas import (
    Formula,
    Term,
    conjoin,
    constants_of,
    disjoin,
    every,
    free_variables,
    is_name,
    is_variable,
    substitute,
)
from nnl_allennlp.proving.chaining.reading.clauses import whole
from nnl_allennlp.proving.chaining.reading.notes import (
    ACTION,
    DOUBT,
    ROUGH,
    STRONGER,
    SUBJECT,
    Note,
    Unreadable,
    doubted,
    has_note,
    peel,
    repeats,
    values,
)
from nnl_allennlp.proving.chaining.reading.reference import (
    PRONOUNS,
    with_action_repeated,
    with_pronouns_bound,
)
from nnl_allennlp.proving.chaining.reading.sentences import sentence
from nnl_allennlp.proving.chaining.reading.words import Verbhood, Words, forms, words_of

MAX_WORDS = 160

_COMPLETE = "The list is taken to be complete."
_LICENSERS = {"not", "no", "never", "none", "neither", "if", "unless", "than"}


class Reading(NamedTuple):
    text: str
    formula: Formula
    notes: tuple[Note, ...]
    context: tuple[str, ...] = ()  # the sentences before it, if it leans on them

    def noted(self, kind: str) -> list[Any]:
        return values(list(self.notes), kind)

    @property
    def doubt(self) -> str:
        return " ".join(self.noted(DOUBT))

    @property
    def clauses(self) -> int:
        return sum(kind == SUBJECT for kind, _ in self.notes)

    @property
    def is_whole(self) -> bool:
        """Whether the grammar could not take it apart at all."""
        return self.formula[0] == "is" and len(self.formula) == 2

    def strengthened(self, is_measured: bool) -> Reading | None:
        """What a speaker may well mean, beyond what the words must: "a cat purrs" of every cat.

        Where the question is one of amounts, "as tall as" may be no taller, "three" no more, and
        a list complete.
        """
        parts = self.formula[1:] if self.formula[0] == "and" else (self.formula,)
        ways = [way for way in self.noted(STRONGER) if way[0] in parts]
        ways = [way for way in ways if is_measured or way[0][0] == "some"]
        frames = {part[:3] if part[0] == "is" and len(part) == 4 else None for part in parts}
        if is_measured and len(parts) > 1 and len(frames) == 1 and None not in frames:
            listed = disjoin(*(("same", "?x", part[3]) for part in parts))
            ways.append(((), every("?x", (*parts[0][:3], "?x"), listed), _COMPLETE))
        if not ways:
            return None
        doubts = tuple((DOUBT, doubt) for *_, doubt in ways)
        formula = conjoin(self.formula, *(way[1] for way in ways))
        return self._replace(formula=formula, notes=self.notes + doubts)


def read_all(texts: Sequence[str], parses: Sequence[Sentence]) -> list[Reading]:
    """A pronoun or "so did Bob" may lean on the sentence before."""
    readings: list[Reading] = []
    for text, parse in zip(texts, parses, strict=True):
        readings.append(_read(text, parse, readings[-1] if readings else None))
    return readings


def _read(text: str, parse: Sentence, before: Reading | None) -> Reading:
    formula, notes = _meaning(parse)
    leans = before and (repeats(formula) or free_variables(formula))
    if repeats(formula):
        actions = [*(before.noted(ACTION) if before else ()), *values(list(notes), ACTION)]
        formula = with_action_repeated(formula, actions)
        notes += ((DOUBT, "The missing verb phrase is taken to be the last full one."),)
        notes += tuple((ACTION, action) for action in actions)
    referents: dict[str, Term] = {}
    for pronoun in set(PRONOUNS) & set(free_variables(formula)):
        referents[pronoun] = referent = _referent(pronoun, before) or pronoun[1:]
        meant = "the same throughout" if referent == pronoun[1:] else referent
        notes += (
            (DOUBT, f"“{pronoun[1:].capitalize()}” is taken to be {meant}."),
            (ROUGH, pronoun),
        )
    formula, notes = substitute((formula, notes), referents) if referents else (formula, notes)
    if free_variables(formula) or repeats(formula):
        formula, whole_notes = peel(whole(words_of(parse)))
        notes = tuple(whole_notes)
    return Reading(text, formula, notes, (*before.context, before.text) if before and leans else ())


def _referent(pronoun: str, before: Reading | None) -> Term | None:
    subjects = before.noted(SUBJECT) if before else []
    if before is None or len(subjects) != 1 or is_variable(subjects[0]) or pronoun == "?they":
        return None
    if pronoun == "?it":
        rivals = [c for c in constants_of(before.formula) if c not in subjects and not is_name(c)]
        is_brought_up = before.formula[0] == "some"
        return None if rivals or is_brought_up else subjects[0]
    return subjects[0] if is_name(subjects[0]) or subjects[0].startswith("the ") else None


@lru_cache(maxsize=16_384)
def _meaning(parse: Sentence) -> tuple[Formula, tuple[Note, ...]]:
    words = words_of(parse)
    try:
        found = _parsed(words) if _is_plain(words) else None
        if found and "any" in forms(words[1:]) and not _LICENSERS & set(forms(words)):
            found = doubted(found, "“Any” may mean “some” or “every”.")
        found = found and with_pronouns_bound(found)
    except Unreadable:
        found = None
    formula, notes = peel(found or whole(words))
    return formula, tuple(notes)


def _is_plain(words: Words) -> bool:
    """Questions, quotations and asides in brackets are left whole."""
    marks = set('?"“”:()[]—–') | {"--", "-", "``", "''", "'"}
    if "any thing but" in " ".join(forms(words)):  # "anything but happy"
        return False
    return len(words) <= MAX_WORDS and not any(w.text in marks or "_" in w.text for w in words)


def _parsed(words: Words) -> Formula | None:
    """Words that the tagger missed are tried as verbs only if the sentence needs them."""
    sure = tuple(
        word._replace(verbhood=Verbhood.NONE) if word.verbhood is Verbhood.POSSIBLE else word
        for word in words
    )
    first = sentence(sure)
    if sure == words or first and not has_note(first, ROUGH):
        return first
    second = sentence(words)
    return second if second and not (first and has_note(second, ROUGH)) else first
