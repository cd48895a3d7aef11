"""Text that remembers where each of its characters came from."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

_NOWHERE = -1
_LINE = re.compile(r"[^\n\r]*(?:\r\n|[\n\r]|$)")


@dataclass(frozen=True, slots=True)
class Traced:
    """`offsets[i]` is where `text[i]` stood in the original. Slices and edits keep that true."""

    text: str
    offsets: Sequence[int]

    @classmethod
    def at(cls, text: str, start: int = 0) -> Traced:
        """A stretch of the original that begins at `start`."""
        return cls(text, range(start, start + len(text)))

    @classmethod
    def added(cls, text: str) -> Traced:
        """Characters that the original does not have."""
        return cls(text, [_NOWHERE] * len(text))

    @classmethod
    def join(cls, pieces: Iterable[Traced], separator: str = "") -> Traced:
        texts: list[str] = []
        offsets = array("i")
        for piece in pieces:
            if texts:
                offsets.extend([_NOWHERE] * len(separator))
            texts.append(piece.text)
            offsets.extend(piece.offsets)
        return cls(separator.join(texts), offsets)

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, stretch: slice) -> Traced:
        return Traced(self.text[stretch], self.offsets[stretch])

    def strip(self) -> Traced:
        return self[len(self.text) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def lines(self) -> list[Traced]:
        """Without their line ends."""
        matches = _LINE.finditer(self.text)
        return [self[m.start() : m.start() + len(m[0].rstrip("\r\n"))] for m in matches if m[0]]

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> Traced:
        """As `re.sub`. What is put in takes the place of what was there."""
        pieces, end = [], 0
        for match in pattern.finditer(self.text):
            text = new if isinstance(new, str) else new(match)
            if text != match[0]:
                pieces += [self[end : match.start()], self[slice(*match.span())].respelled(text)]
                end = match.end()
        return Traced.join([*pieces, self[end:]]) if pieces else self

    def respelled(self, text: str) -> Traced:
        """Other characters for the same stretch: "fi" for a ligature."""
        kept = list(self.offsets[: len(text)]) or [_NOWHERE]
        return Traced(text, (kept + kept[-1:] * len(text))[: len(text)])

    def span(self) -> tuple[int, int] | None:
        """The stretch of the original that it covers."""
        placed = [offset for offset in self.offsets if offset != _NOWHERE]
        return (placed[0], placed[-1] + 1) if placed else None

    def anchors(self) -> tuple[tuple[int, int], ...]:
        """The offsets as `Block.anchors` has them."""
        if isinstance(self.offsets, range):
            return ((0, self.offsets.start),)
        anchors, shift = [], None
        for ours, theirs in enumerate(self.offsets):
            if theirs != _NOWHERE and theirs - ours != shift:
                anchors.append((ours, theirs))
                shift = theirs - ours
        return tuple(anchors)
