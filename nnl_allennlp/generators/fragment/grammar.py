"""Random phrases and statements."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from random import Random

from nnl_allennlp.generators.fragment.determiners import DETERMINERS, NAME, Determiner
from nnl_allennlp.generators.fragment.syntax import (
    Clause,
    Coordination,
    NounPhrase,
    Predicate,
    Prepositional,
    Slot,
    Statement,
)
from nnl_allennlp.generators.fragment.vocabulary import TENSES, Word, word_relation, words_for
from nnl_allennlp.logic.relations import Relation

_AGENTS = ("person", "animal")
_SUBJECTS = {"person": 26, "animal": 8, "vehicle": 1, "building": 1, "food": 1, "garment": 1}
_CUMULATIVE_WEIGHTS = list(accumulate(determiner.weight for determiner in DETERMINERS))
_ARTICLES = {d.text: d for d in DETERMINERS if d.text in ("a", "the")}


class DeadEnd(Exception):
    """No word fits here. The caller starts again."""


class Grammar:
    """Draws the parts of one statement, and of its edits, without saying anything twice."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.tense = random.choices(TENSES, (5, 2, 3))[0]
        self.words: list[Word] = []
        self._referents = 0

    def statement(self, depth: int) -> Statement:
        if self.tense == "present" and self._chance(0.35):
            return Statement(self.tense, self._clause(0), condition=self._clause(0))
        return Statement(self.tense, self._clause(depth))

    def word(self, part: str, kind: str) -> Word:
        return self.choose(_pool(part, kind, self.tense))

    def choose(self, words: Sequence[Word], replacing: Word | None = None) -> Word:
        """One of `words` that neither repeats nor contradicts a word already drawn."""
        for _ in range(4 if words else 0):
            word = self.random.choice(words)
            if all(other is replacing or _can_meet(word, other) for other in self.words):
                self.words.append(word)
                return word
        raise DeadEnd

    def modifier(self, phrase: NounPhrase) -> Predicate | Prepositional:
        if words_for("preposition", phrase.kind, self.tense) and self._chance(0.3):
            return self._prepositional(phrase.kind)
        return self._predicate(phrase.kind, phrase.depth - 1)

    def negation(self, predicate: Predicate) -> str:
        habitual = self.tense != "progressive" and predicate.head.value.part == "verb"
        return self.random.choices(("not", "n't", "never"), (6, 2, 2 * habitual))[0]

    def coordination(self, predicate: Predicate) -> Coordination:
        if predicate.object:
            raise DeadEnd
        words = words_for(predicate.head.value.part, predicate.kind, self.tense)
        word = self.choose([word for word in words if not word.objects])
        return Coordination(Slot(self.random.choice(("and", "or"))), Slot(word))

    def adverbial(self, predicate: Predicate) -> Word | Prepositional:
        head = predicate.head.value
        is_state = head.tenses == ("present", "past")
        if head.part != "verb" or is_state or (predicate.object and predicate.object.depth > 0):
            raise DeadEnd
        if predicate.object:  # a place could belong to the object
            return self.word("adverb", predicate.kind)
        if self._chance(0.25):
            return self._prepositional(predicate.kind)
        return self.word(self.random.choice(("manner", "adverb", "place")), predicate.kind)

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _clause(self, depth: int) -> Clause:
        kind = self.random.choices(list(_SUBJECTS), list(_SUBJECTS.values()))[0]
        return Clause(self._noun_phrase(kind, depth), self._predicate(kind, min(depth, 1)))

    def _noun_phrase(
        self, kind: str, depth: int, determiner: Determiner | None = None
    ) -> NounPhrase:
        while determiner is None or (determiner is NAME and kind != "person"):
            determiner = self.random.choices(DETERMINERS, cum_weights=_CUMULATIVE_WEIGHTS)[0]
        self._referents += 1
        noun = self.word("name" if determiner is NAME else "noun", kind)
        phrase = NounPhrase(kind, self._referents, depth, Slot(determiner), Slot(noun))
        if determiner is NAME:
            return phrase
        if self._chance(0.05):
            phrase.alternative.value = self.word("noun", kind)
            return phrase
        if self._chance(0.25):
            phrase.adjective.value = self.word("adjective", kind)
        if depth > 0 and self._chance(0.3 * depth):
            phrase.modifier.value = self.modifier(phrase)
        return phrase

    def _prepositional(self, kind: str) -> Prepositional:
        preposition = self.word("preposition", kind)
        accompanies = preposition.base == "with"
        article = _ARTICLES["a" if accompanies or self._chance(0.5) else "the"]
        phrase = self._noun_phrase(self.random.choice(preposition.objects), 0, article)
        phrase.after_preposition = True
        return Prepositional(preposition, Slot(accompanies and self._chance(0.5)), phrase)

    def _predicate(self, kind: str, depth: int) -> Predicate:
        part = "verb" if kind in _AGENTS and self._chance(0.82) else "adjective"
        if part == "adjective" and kind == "person" and self._chance(0.3):
            part = "noun"
        predicate = Predicate(kind, Slot(self.word(part, kind)))
        if objects := predicate.head.value.objects:
            object_depth = depth if self._chance(0.6) else 0
            predicate.object = self._noun_phrase(self.random.choice(objects), object_depth)
        if self._chance(0.2):
            predicate.negation.value = self.negation(predicate)
        try:
            if self._chance(0.2):
                predicate.coordination.value = self.coordination(predicate)
            elif self._chance(0.4):
                predicate.adverbial.value = self.adverbial(predicate)
        except DeadEnd:
            pass  # both are optional
        return predicate


@cache
def _pool(part: str, kind: str, tense: str) -> tuple[Word, ...]:
    """Hypernyms are few, so they come up more often: an edit can then narrow as well as widen."""
    words = words_for(part, kind, tense)
    above = {concept for word in words for _, concept, _ in word.lineage[:-1]}
    return words + 2 * tuple(word for word in words if word.concept in above)


def _can_meet(word: Word, other: Word) -> bool:
    relation = word_relation(word, other)
    if relation is Relation.ALTERNATION:  # dogs may chase cats, but no man is a woman
        return word.part == "noun" and word.kinds != ("person",)
    return relation is Relation.INDEPENDENCE
