"""From a syntax tree to inflected tokens, with the span that each slot fills."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from nnl_allennlp.generators.fragment.syntax import (
    Clause,
    NounPhrase,
    Predicate,
    Prepositional,
    Slot,
    Statement,
)
from nnl_allennlp.generators.fragment.vocabulary import Word, indefinite_article
from nnl_allennlp.logic.proof import Span


class Surface:
    """A statement's tokens as they are now. An empty slot has an empty span."""

    def __init__(self, statement: Statement) -> None:
        self.tokens: list[str] = []
        self.spans: dict[Slot, Span] = {}
        self.inside: dict[Slot, list[Slot]] = {}  # for the slots that hold a phrase
        self._tense = statement.tense
        if statement.condition:
            self.tokens.append("if")
            self._clause(statement.condition)
            self.tokens.append(",")
        self._clause(statement.main)
        self.tokens.append(".")
        for index, token in enumerate(self.tokens):
            if token == "a":
                self.tokens[index] = indefinite_article(self.tokens[index + 1])
        self.tokens[0] = self.tokens[0].capitalize()

    @property
    def text(self) -> str:
        return " ".join(self.tokens).replace(" n't", "n't").replace(" ,", ",").replace(" .", ".")

    def words_in(self, slot: Slot) -> list[str]:
        return [token.lower() for token in self.tokens[slice(*self.spans[slot])]]

    def _fill(self, slot: Slot, text: str) -> None:
        start = len(self.tokens)
        self.tokens += text.split()
        self.spans[slot] = (start, len(self.tokens))

    @contextmanager
    def _phrase(self, slot: Slot) -> Iterator[None]:
        start, slots_before = len(self.tokens), len(self.spans)
        yield
        self.inside[slot] = list(self.spans)[slots_before:]
        self.spans[slot] = (start, len(self.tokens))

    def _clause(self, clause: Clause) -> None:
        self._noun_phrase(clause.subject)
        self._predicate(clause.predicate, clause.subject.determiner.value.plural)

    def _noun_phrase(self, phrase: NounPhrase) -> None:
        plural = phrase.determiner.value.plural
        adjective, alternative = phrase.adjective.value, phrase.alternative.value
        self._fill(phrase.determiner, phrase.determiner.value.text)
        self._fill(phrase.adjective, adjective.base if adjective else "")
        self._fill(phrase.noun, _noun(phrase.noun.value, plural))
        self._fill(phrase.alternative, f"or {_noun(alternative, plural)}" if alternative else "")
        with self._phrase(phrase.modifier):
            if isinstance(phrase.modifier.value, Predicate):
                self.tokens.append("who" if phrase.kind == "person" else "that")
                self._predicate(phrase.modifier.value, plural)
            elif phrase.modifier.value:
                self._prepositional(phrase.modifier.value)

    def _prepositional(self, phrase: Prepositional) -> None:
        self._fill(phrase.negated, "without" if phrase.negated.value else phrase.preposition.base)
        self._noun_phrase(phrase.object)

    def _predicate(self, predicate: Predicate, plural: bool) -> None:
        past = self._tense == "past"
        negation = predicate.negation.value or ""
        needs_be = self._tense == "progressive" or predicate.head.value.part != "verb"
        needs_do = not needs_be and negation in ("not", "n't")
        be = (("is", "are"), ("was", "were"))[past][plural]
        do = "did" if past else ("does", "do")[plural]
        self._fill(predicate.auxiliary, be if needs_be else "")
        self._fill(predicate.negation, f"{do} {negation}" if needs_do else negation)
        self._fill(predicate.head, self._head(predicate.head.value, plural, needs_do))
        if predicate.object:
            self._noun_phrase(predicate.object)
        with self._phrase(predicate.coordination):
            if coordination := predicate.coordination.value:
                self._fill(coordination.conjunction, coordination.conjunction.value)
                self._fill(coordination.word, self._head(coordination.word.value, plural, needs_do))
        with self._phrase(predicate.adverbial):
            if isinstance(predicate.adverbial.value, Prepositional):
                self._prepositional(predicate.adverbial.value)
            elif predicate.adverbial.value:
                self.tokens += predicate.adverbial.value.base.split()

    def _head(self, word: Word, plural: bool, after_do: bool) -> str:
        if word.part == "noun":
            return word.with_s if plural else f"a {word.base}"
        if after_do:
            return word.base
        present = word.base if plural else word.with_s
        return {"past": word.past, "progressive": word.with_ing}.get(self._tense, present)


def _noun(word: Word, plural: bool) -> str:
    return word.with_s if plural else word.base
