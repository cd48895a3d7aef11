"""A parsed sentence as plain data, and the operator scopes found in it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.projectivity import IDENTITY, Signature

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span


@dataclass(frozen=True)
class Sentence:
    """Parallel columns, one entry a token. A root is its own head; a text may have several."""

    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    tags: tuple[str, ...]  # Penn Treebank
    deps: tuple[str, ...]
    heads: tuple[int, ...]
    text: str = field(default="", compare=False)  # as the parser saw it, where that is known
    is_repaired: bool = field(default=False, compare=False)

    @classmethod
    def from_doc(cls, doc: Doc | Span) -> Sentence:
        offset = doc[0].i if len(doc) else 0
        return cls(
            words=tuple(token.text for token in doc),
            lemmas=tuple(token.lemma_.lower() for token in doc),
            tags=tuple(token.tag_ for token in doc),
            deps=tuple(token.dep_ for token in doc),
            heads=tuple(token.head.i - offset for token in doc),
        )

    def __len__(self) -> int:
        return len(self.words)

    def __str__(self) -> str:
        return self.text or join_words(self.words)


@dataclass(frozen=True)
class Scope:
    """One argument of one operator."""

    operator: str  # as the operator lexicon spells it: "at most"
    trigger: tuple[int, ...]  # the operator's own tokens
    tokens: frozenset[int]
    signature: Signature


class Mention(NamedTuple):
    """An operator's own tokens, with the `kind` and `meaning` of its row in the lexicon."""

    start: int
    end: int
    kind: str
    meaning: str
    number: float | None


@dataclass(frozen=True)
class MarkedSentence:
    """A sentence with its operator scopes, innermost first."""

    sentence: Sentence
    scopes: tuple[Scope, ...]
    mentions: tuple[Mention, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return self.sentence.words

    def scopes_over(self, token: int) -> list[Scope]:
        return [scope for scope in self.scopes if token in scope.tokens]

    @cached_property
    def signatures(self) -> tuple[Signature, ...]:
        """The composed projectivity of each token's position."""
        signatures = [IDENTITY] * len(self.sentence)
        for scope in self.scopes:
            for token in scope.tokens:
                signatures[token] = scope.signature.around(signatures[token])
        return tuple(signatures)

    def operators(self, token: int) -> list[str]:
        """The operators above a token, innermost first."""
        return [scope.operator for scope in self.scopes_over(token)]
