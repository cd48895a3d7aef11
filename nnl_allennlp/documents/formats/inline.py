"""The text that a reader sees in a Markdown paragraph, traced to where it was typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nnl_allennlp.documents.formats.html import INLINE_TAGS, conceals
from nnl_allennlp.documents.traced import Traced

if TYPE_CHECKING:
    from markdown_it.token import Token

_TAG = re.compile(r"<(/?)(\w+)")
_DESTINATION = re.compile(r"[^\]]*\]\((?:[^()]|\([^()]*\))*\)")
_INDENT = re.compile(r"[^\n\r]*(?:\r\n|[\n\r])(?:[ \t]*>)*([ \t]{2})?")
_FOOTNOTE_LINK = re.compile(r"\^?\d{1,3}")
_NEW_LINE = Traced.added("\n")


class InlineReader:
    """Finds the pieces of each inline token in the text, which it reads once from start to end."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._cursor = self._end = 0

    def read(self, inline: Token, start: int, end: int) -> list[Traced]:
        """The lines of a token that lies between two offsets. An indented one opens with a space.

        Code keeps its backticks, and a link whose text is a number its brackets.
        """
        self._cursor, self._end = max(self._cursor, start), end
        opening = inline.content.partition("\n")[0]
        self._cursor = max(self._cursor, self._text.find(opening, self._cursor, end))
        pieces = list(self._visible(iter(inline.children or ())))
        text = pieces[0] if len(pieces) == 1 else Traced.join(pieces)
        return [line for line in text.lines() if line.text.strip()]

    def _visible(self, tokens: Iterator[Token]) -> Iterator[Traced]:
        struck = 0
        concealing = ""  # the tag that is open
        for token in tokens:
            pieces = list(self._pieces(token))
            tag = _TAG.match(token.content) if token.type == "html_inline" else None
            if token.tag == "s":
                struck += token.nesting
            elif tag and concealing:
                concealing = "" if tag[1] and tag[2] == concealing else concealing
            elif tag and conceals(token.content):
                concealing = tag[2]
            elif not struck and not concealing:
                yield from pieces

    def _pieces(self, token: Token) -> Iterator[Traced]:
        match token.type:
            case "text":
                yield self._linked_number(token.content) or self._find(token.content)
            case "text_special":  # an entity, or an escaped character
                yield self._find(token.markup).respelled(token.content)
            case "code_inline":
                words = Traced.join(map(self._find, token.content.split()), " ")
                yield from (Traced.added("`"), words, Traced.added("`"))
            case "softbreak" | "hardbreak":
                indent = self._skip(_INDENT)
                yield Traced.added("\n " if indent and indent[1] else "\n")
            case "link_close" | "image" if token.markup != "autolink":
                self._skip(_DESTINATION)
            case "html_inline":
                yield from self._tag(token.content)
            case "em_open" | "em_close" | "strong_open" | "strong_close":
                mark = self._find(token.markup)
                if self._is_between_digits(mark):  # "2*3*4"
                    yield mark

    def _tag(self, markup: str) -> Iterator[Traced]:
        """Nothing for a tag of HTML, but "<your name>" is text."""
        found, tag = self._find(markup), _TAG.match(markup)
        name = tag[2].lower() if tag else ""
        if name in ("br", "p", "li", "div"):
            yield _NEW_LINE
        elif name == "sup":
            yield Traced.added("]" if markup.startswith("</") else "[^")
        elif name and name not in INLINE_TAGS:
            yield found

    def _linked_number(self, text: str) -> Traced | None:
        is_linked = self._text.startswith(f"[{text}](", self._cursor)
        if not is_linked or not _FOOTNOTE_LINK.fullmatch(text):
            return None
        self._cursor += len(text) + 1
        return Traced.at(f"[{text}]", self._cursor - len(text) - 1)

    def _is_between_digits(self, mark: Traced) -> bool:
        around = self._text[max(self._cursor - len(mark) - 1, 0) : self._cursor + 1]
        return around[:1].isdigit() and around[-1:].isdigit()

    def _find(self, piece: str) -> Traced:
        start = self._text.find(piece, self._cursor, self._end)
        if start < 0:  # markdown-it has respelled it, as it does a bar in a table
            return Traced(piece, [self._cursor] * len(piece))
        self._cursor = start + len(piece)
        return Traced.at(piece, start)

    def _skip(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._cursor, self._end):
            self._cursor = match.end()
        return match
