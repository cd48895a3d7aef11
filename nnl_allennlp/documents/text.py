"""Reads a string. Plain text is read as Markdown, of which it is a case."""

from __future__ import annotations

import re

from nnl_allennlp.documents.blocks import finish
from nnl_allennlp.documents.document import Block, Kind
from nnl_allennlp.documents.drafts import Draft
from nnl_allennlp.documents.formats.html import read_html
from nnl_allennlp.documents.formats.markdown import read_markdown
from nnl_allennlp.documents.layout.pages import PAGE_LABEL, furniture
from nnl_allennlp.documents.records import Home
from nnl_allennlp.documents.traced import Traced

_NO_HOME = Home()
_PLAIN_LINE = re.compile(r"[A-Za-z](?![.)])(?:[a-z0-9 ,'\"$%;-]|[A-Z](?![A-Z])|[.?](?!\S))*")
_MARKUP = re.compile(r"[\n\r*_`~<>&\\\[#]")
_PAGE = re.compile(r"\s*(?:<!doctype html|<\?xml[^>]*>\s*<|<html\b|<body\b)", re.IGNORECASE)
_FRAGMENT = re.compile(r"\s*<(?:div|p|h[1-6]|ul|ol|table|article|section|main)\b.*>\s*", re.DOTALL)
_PAGE_LABEL = re.compile(rf"^[ \t]*{PAGE_LABEL}[ \t]*(?=\r?$)", re.MULTILINE)
_SUBSTITUTES = str.maketrans("\u2028\u2029\x85\f\v\ufeff", "\n\n\n\n\n ")  # offsets stay
_LEADING_NUMBER = re.compile(r"[-+–—] ?[\d$€£]|\d+\. ")


def read_blocks(text: str, home: Home = _NO_HOME) -> list[Block]:
    """The blocks of plain text, Markdown or HTML. A form feed ends a page."""
    if _PLAIN_LINE.fullmatch(text) and "  " not in text:  # as most premises are
        return [Block(Kind.PARAGRAPH, text.rstrip(), home.origin, ((0, 0),))]
    if _LEADING_NUMBER.match(text) and not _MARKUP.search(text):  # "- 5 degrees" is no list
        return [Block(Kind.PARAGRAPH, text.rstrip(), home.origin, ((0, 0),))]
    if is_html(text):
        return finish(read_html(text), home)
    page_starts = [0, *(feed.end() for feed in re.finditer("\f", text))] if "\f" in text else []
    return finish(_drafts(_without_furniture(text).translate(_SUBSTITUTES)), home, page_starts)


def is_html(text: str) -> bool:
    return bool(_PAGE.match(text) or (_FRAGMENT.fullmatch(text) and "\n\n" not in text.strip()))


def _drafts(text: str) -> list[Draft]:
    if _MARKUP.search(text) or not text.strip():
        return read_markdown(text)
    return [Draft(Kind.PARAGRAPH, [Traced.at(text)])]


def _without_furniture(text: str) -> str:
    """With spaces for page numbers and running heads, so that offsets stay as they are."""
    text = _PAGE_LABEL.sub(lambda label: " " * len(label[0]), text) if "\n" in text else text
    if "\f" not in text:
        return text
    pages = [page.splitlines(keepends=True) for page in text.split("\f")]
    filled = [[n for n, line in enumerate(lines) if line.strip()] for lines in pages]
    printed = [[lines[n] for n in numbers] for lines, numbers in zip(pages, filled, strict=True)]
    for page, line in furniture(printed):
        pages[page][filled[page][line]] = re.sub(r"\S", " ", printed[page][line])
    return "\f".join(map("".join, pages))
