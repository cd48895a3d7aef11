"""The operator lexicon: its rows, and where their phrases occur in a sentence."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.knowledge.quantifiers import MEANINGS
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.words import read_number, starts_number
from nnl_allennlp.logic.projectivity import IDENTITY, Signature
from nnl_allennlp.logic.relations import Relation

NUMBER = "N"
SUPERLATIVE = "JJS"
QUANTIFIER_KINDS = ("determiner", "pronoun")
VERB_KINDS = ("verb", "attitude")
_COLUMNS = ("phrase", "kind", "restrictor", "scope", "number", "meaning", "example")


@dataclass(frozen=True)
class Operator:
    """One phrase of one row. docs/knowledge.md explains the columns."""

    words: tuple[str, ...]
    kind: str
    restrictor: Signature
    scope: Signature
    number: Signature
    meaning: str


@dataclass(frozen=True)
class Match:
    operator: Operator
    start: int
    end: int
    number: float | None = None
    number_tokens: range = range(0)


def read_operators(row: Mapping[str, Any], kinds: Collection[str]) -> list[Operator]:
    """The operators of a row, whose `phrase` may list several, separated by `|`."""
    try:
        if not isinstance(row, Mapping) or not all(isinstance(v, str) for v in row.values()):
            raise ValueError(f"it must map some of {', '.join(_COLUMNS)} to text")
        if unknown := sorted(set(row) - set(_COLUMNS)):
            raise ValueError(f"unknown key {unknown[0]!r}; use {', '.join(_COLUMNS)}")
        if row.get("kind") not in kinds:
            raise ValueError(f"`kind` must be one of {', '.join(kinds)}")
        phrases = [phrase.split() for phrase in row.get("phrase", "").split("|")]
        if not all(phrases):
            raise ValueError("it needs a `phrase`")
        restrictor, scope, number = (
            Signature.parse(row[column]) if row.get(column) else IDENTITY
            for column in ("restrictor", "scope", "number")
        )
        meaning = row.get("meaning", "").strip()
        if meaning and row["kind"] not in QUANTIFIER_KINDS:
            Relation.parse(meaning)
        elif meaning and meaning.split()[0] not in MEANINGS:
            raise ValueError(f"`meaning` must be empty or one of {', '.join(MEANINGS)}")
    except ValueError as error:
        raise InputError(f"Cannot use the operator {row!r}: {error}.") from None
    return [
        Operator(
            tuple(word if word in (NUMBER, SUPERLATIVE) else word.lower() for word in phrase),
            row["kind"],
            restrictor,
            scope,
            number,
            meaning,
        )
        for phrase in phrases
    ]


class OperatorLexicon:
    """Finds operators. Longer phrases come first, then earlier rows."""

    def __init__(self, operators: Iterable[Operator]) -> None:
        self._by_first_word: dict[str, list[Operator]] = defaultdict(list)
        for operator in sorted(operators, key=lambda operator: -len(operator.words)):
            self._by_first_word[operator.words[0]].append(operator)

    def matches(self, syntax: Syntax, start: int) -> Iterator[Match]:
        form, lemma = syntax.forms[start], syntax.lemmas[start]
        candidates = self._by_first_word.get(form, [])
        if starts_number(form):
            candidates = candidates + self._by_first_word.get(NUMBER, [])
        if lemma != form and lemma in self._by_first_word:
            candidates = candidates + [
                operator for operator in self._by_first_word[lemma] if operator.kind in VERB_KINDS
            ]
        if syntax.tags[start] == SUPERLATIVE:
            candidates = candidates + self._by_first_word.get(SUPERLATIVE, [])
        for operator in candidates:
            if match := _match(operator, syntax.forms, start):
                yield match


def _match(operator: Operator, forms: list[str], start: int) -> Match | None:
    position, value, digits = start, None, range(0)
    for word in operator.words:
        if word == NUMBER:
            if not (number := read_number(forms, position)):
                return None
            value, digits = number[0], range(position, number[1])
            position = digits.stop
        elif position == start or (position < len(forms) and forms[position] == word):
            position += 1
        else:
            return None
    return Match(operator, start, position, value, digits)
