"""Bullets and numbers that were typed before a line: "•", "(a)", "8.1", "[2]"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

BULLETS = "•◦▪▫‣⁃·●○■□◆◇►▶➢➤✦–—\uf0a7\uf0b7\uf0d8\uf076"  # the last four are Word's
TICKS = {"[ ]": False, "[x]": True, "[X]": True, "☐": False, "☑": True, "☒": True}

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_MARKER = re.compile(
    rf"(?P<bullet>[-*+](?=\s)|[{BULLETS}](?!\d)|o(?=\t)|\d\ufe0f?\u20e3)\s*(?=\S)"
    r"|(?:(?P<clause>\d{1,2}(?:\.\d{1,2})+)\.?(?=\s+(?:[\"“(]|[A-Z][a-z ]|[A-Z]{4}))"
    r"|\(?(?P<count>\d{1,3}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)])\s+(?=\S)"
)
_CHUNK_LABEL = re.compile(
    r"\s*(?:\[(?:(?:passage|source|doc|document|chunk) ?)?(\d{1,3})\]:?"
    r"|(?:passage|source|doc|document|chunk) ?(\d{1,3}) ?:)\s*(?=\S)",
    re.IGNORECASE,
)


class Marker(NamedTuple):
    """Markers of one `style` are siblings. `end` is where the line's own text begins."""

    text: str
    style: str
    end: int
    has_sibling: bool = True


def chunk_label(line: str) -> tuple[str, int] | None:
    """The number in a label like "[2]" or "Passage 2:", and where the text after it begins."""
    match = _CHUNK_LABEL.match(line)
    return (match[1] or match[2], match.end()) if match else None


class Numbering:
    """The markers of one text. "8.1" or "A." is one only beside "8.2" or "B.", since a line may
    also open with an amount or an initial."""

    def __init__(self, lines: Iterable[str]) -> None:
        matches = filter(None, map(_MARKER.match, lines))
        self._labels = {match["clause"] or match["count"] for match in matches}
        self._open: list[str] = []  # the styles of the lists around the last item

    def marker(self, line: str) -> Marker | None:
        if not (match := _MARKER.match(line)):
            return None
        if match["bullet"]:
            return Marker("", match["bullet"][-1], match.end())
        text, label = match[0].strip(), match["clause"] or match["count"]
        has_sibling = not self._labels.isdisjoint(_neighbours(label))
        is_ambiguous = bool(match["clause"]) or (label.isupper() and text.endswith("."))
        if is_ambiguous and not has_sibling:
            return None
        return Marker(text, self._style(text, label), match.end(), has_sibling)

    def depth(self, marker: Marker) -> int:
        """How deep the next item lies: a style that is new opens a list inside the last one."""
        if marker.style in self._open:
            del self._open[self._open.index(marker.style) :]
        self._open.append(marker.style)
        return len(self._open) - 1

    def close_lists(self) -> None:
        self._open.clear()

    def _style(self, text: str, label: str) -> str:
        """The first marker of its series: "(a)" for "(c)"."""
        if label[0].isdigit():
            return re.sub(r"\d+", "1", text)
        follows_letter = len(label) == 1 and chr(ord(label) - 1) in self._labels
        first = "i" if label.lower() in _ROMAN and not follows_letter else "a"
        return text.replace(label, first.upper() if label.isupper() else first)


def _neighbours(label: str) -> set[str]:
    if label[0].isdigit():
        section, dot, last = label.rpartition(".")
        return {f"{section}{dot}{int(last) + step:0{len(last)}}" for step in (-1, 1)} | {section}
    found = {chr(ord(label) + step) for step in (-1, 1)} if len(label) == 1 else set()
    if label.lower() in _ROMAN:
        position = _ROMAN.index(label.lower())
        numerals = {*_ROMAN[max(position - 1, 0) : position + 2]} - {label.lower()}
        found |= {numeral.upper() for numeral in numerals} if label.isupper() else numerals
    return found


def is_marker(word: str) -> bool:
    """Whether a word may be a bullet or an item's number."""
    match = _MARKER.match(f"{word}\tText")
    return match is not None and match[0].strip() == word
