"""Reads Markdown with markdown-it, and traces its text back to the characters that were typed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.drafts import Draft
from nnl_allennlp.documents.formats.html import conceals, read_html
from nnl_allennlp.documents.formats.inline import InlineReader
from nnl_allennlp.documents.traced import Traced

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINE_START = re.compile(r"\r\n|[\n\r]")
_OPENING_TAG = re.compile(r"\s*<(\w+)[^<>]*>")
_LONGEST_NUMBER = 3  # of an item; "2019. That was the year" is none


def read_markdown(text: str) -> list[Draft]:
    return list(_Reader(text).drafts())


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._line_starts = [0, *(end.end() for end in _LINE_START.finditer(text)), len(text)]
        self._inline = InlineReader(text)
        self._items: list[Token] = []  # those around the current token
        self._is_item_empty = False
        self._quotations = 0

    def drafts(self) -> Iterator[Draft]:
        tokens = iter(_parser().parse(self._text))
        for token in tokens:
            for draft in self._drafts(token, tokens):
                draft.is_quoted |= self._quotations > 0
                yield draft

    def _drafts(self, token: Token, rest: Iterator[Token]) -> Iterator[Draft]:
        match token.type:
            case "blockquote_open" | "blockquote_close":
                self._quotations += token.nesting
            case "list_item_open":
                self._items.append(token)
                self._is_item_empty = True
            case "list_item_close":
                yield from self._lone_number(self._items.pop())
            case "heading_open":
                yield from self._heading(token, self._lines(next(rest)))
            case "paragraph_open":
                yield self._paragraph(self._lines(next(rest)))
            case "table_open":
                yield Draft(Kind.RECORD, rows=list(self._rows(rest)), has_header=True)
            case "fence":
                yield from self._code(token)
            case "html_block":
                yield from self._html(token, rest)

    def _stretch(self, token: Token) -> tuple[int, int]:
        first, last = token.map or (0, 0)
        return self._line_starts[first], self._line_starts[last]

    def _lines(self, inline: Token) -> list[Traced]:
        return self._inline.read(inline, *self._stretch(inline))

    def _heading(self, token: Token, lines: list[Traced]) -> Iterator[Draft]:
        """Dashes under a whole paragraph are a rule, and make no heading of it."""
        is_underlined = not token.markup.startswith("#")
        if is_underlined and (lines[1:] or any(line.text.endswith(".") for line in lines)):
            yield Draft(Kind.PARAGRAPH, lines)
        else:
            yield Draft(Kind.HEADING, lines, int(token.tag[1]))

    def _paragraph(self, lines: list[Traced]) -> Draft:
        if not self._items or not lines:
            return Draft(Kind.PARAGRAPH, lines)
        if not self._is_item_empty:  # a later paragraph of an item is read under its first
            return Draft(Kind.ITEM, lines, len(self._items))
        self._is_item_empty = False
        item = self._items[-1]
        if len(item.info) > _LONGEST_NUMBER:
            return Draft(
                Kind.PARAGRAPH, [Traced.join([self._number(item), lines[0]], " "), *lines[1:]]
            )
        return Draft(
            Kind.ITEM, lines, len(self._items) - 1, marker=item.info and item.info + item.markup
        )

    def _number(self, item: Token) -> Traced:
        start = self._text.index(item.info, self._stretch(item)[0])
        return Traced.at(item.info + item.markup, start)

    def _lone_number(self, item: Token) -> Iterator[Draft]:
        """An item with nothing in it is a number that ends a sentence: "25."."""
        if self._is_item_empty and item.info:
            yield Draft(Kind.PARAGRAPH, [self._number(item)])
        self._is_item_empty = False

    def _rows(self, tokens: Iterator[Token]) -> Iterator[list[Traced]]:
        for token in tokens:
            if token.type == "table_close":
                return
            if token.type == "tr_open":
                stretch, row = self._stretch(token), []
            elif token.type == "inline":
                row.append(Traced.join(self._inline.read(token, *stretch), " "))
            elif token.type == "tr_close":
                yield row

    def _code(self, fence: Token) -> Iterator[Draft]:
        start, end = self._stretch(fence)
        lines = Traced.at(self._text[start:end], start).lines()[1:]
        kept = [line for line in lines if line.text.strip(" \t>`~")]
        yield Draft(Kind.CODE, kept)

    def _html(self, token: Token, rest: Iterator[Token]) -> Sequence[Draft]:
        """An element that conceals its content does so up to its end, past any blank lines."""
        start, end = self._stretch(token)
        tag = _OPENING_TAG.match(token.content)
        if tag and conceals(tag[0]):
            closing = f"</{tag[1]}"
            if closing not in token.content:
                ends = (self._stretch(t)[1] for t in rest if closing in t.content)
                end = next(ends, len(self._text))
        return read_html(self._text[start:end], start)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # slow to import, and a pair of sentences needs none

    # Indented text is prose as often as code. "[1]: A note" defines no link, but is kept.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    return parser.disable(["code", "reference", "text_join"])
