"""A sentence cut finer than its tokens, so that "10mg/kg" and "10 mg / kg" read alike."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import read_table

_PIECE = re.compile(
    r"[0-9]+(?:[.,][0-9]+)*(?:[eE][-+]?[0-9]+)?|^\.[0-9]+|[²³¼-¾⅐-⅞]|[^\W\d²³¼-¾⅐-⅞]+|\S"
)
Meaning = TypeVar("Meaning")


class Phrases(Generic[Meaning]):
    """Phrases, separated by `|`, in lower case, with their meanings."""

    def __init__(self, rows: Iterable[tuple[str, Meaning]]) -> None:
        self.by_first: dict[str, list[tuple[list[str], Meaning]]] = defaultdict(list)
        entries = [(_PIECE.findall(p), meaning) for text, meaning in rows for p in text.split("|")]
        for pieces, meaning in sorted(entries, key=lambda entry: -len(entry[0])):
            self.by_first[pieces[0]].append((pieces, meaning))


_WORD_ROWS = read_table("quantity_words")
WORDS = {
    kind: Phrases((row["phrase"], row["value"]) for row in _WORD_ROWS if row["kind"] == kind)
    for kind in {row["kind"] for row in _WORD_ROWS}
}
LEMMAS = {
    row["kind"]: frozenset(row["lemmas"].split("|")) for row in read_table("quantity_contexts")
}


class Cursor:
    """A reader that finds nothing may leave `at` anywhere: its caller puts it back."""

    def __init__(self, syntax: Syntax) -> None:
        self.syntax = syntax
        cut = [_PIECE.findall(word) for word in syntax.words]
        self.written = [piece for pieces in cut for piece in pieces]
        self.pieces = [piece.lower() for piece in self.written]
        self._tokens = [token for token, pieces in enumerate(cut) for _ in pieces]
        self.is_in_capitals = (
            sum(map(str.isalpha, self.written)) > 2 and "".join(self.written).isupper()
        )
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        index = self.at + ahead
        return self.pieces[index] if 0 <= index < len(self.pieces) else ""

    def token(self, ahead: int = 0) -> int:
        """The token that a piece belongs to, or the number of tokens beyond the last piece."""
        index = self.at + ahead
        if index < 0:
            return -1
        return self._tokens[index] if index < len(self._tokens) else len(self.syntax)

    def tag(self, ahead: int = 0) -> str:
        token = self.token(ahead)
        return self.syntax.tags[token] if 0 <= token < len(self.syntax) else ""

    def is_joined(self, ahead: int = 0) -> bool:
        """Whether a piece is in the same token as the piece before it."""
        return self.token(ahead) == self.token(ahead - 1)

    def skip(self, *pieces: str) -> bool:
        """Step over the next piece if it is one of these."""
        found = self.peek() in pieces
        self.at += found
        return found

    def skip_all(self, *pieces: str) -> bool:
        """Step over these pieces if all of them come next."""
        found = tuple(self.pieces[self.at : self.at + len(pieces)]) == pieces
        self.at += found * len(pieces)
        return found

    def take_all(self, phrases: Phrases[Meaning]) -> list[Meaning]:
        """Step over the longest phrase that comes next, and give every meaning of it."""
        meanings, length = [], 0
        for pieces, meaning in phrases.by_first.get(self.peek(), ()):
            span = slice(self.at, self.at + len(pieces))
            if len(pieces) >= length and pieces == self.pieces[span]:
                meanings.append(meaning)
                length = len(pieces)
        self.at += length
        return meanings

    def take(self, kind: str) -> str | None:
        """Step over a phrase of this kind in `quantity_words.tsv`, and give its value."""
        return next(iter(self.take_all(WORDS[kind])), None)
