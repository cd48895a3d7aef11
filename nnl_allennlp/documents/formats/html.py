"""Reads what a browser would show of a page, with Beautiful Soup. Nothing is fetched or run."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.drafts import Draft
from nnl_allennlp.documents.formats.concealment import concealed_by_style_sheets, is_concealed
from nnl_allennlp.documents.formats.html_tables import Grid, holds_data
from nnl_allennlp.documents.traced import Traced

INLINE_TAGS = re.findall(
    r"\w+",
    "a abbr b bdi big cite code del dfn em font i img input ins kbd label mark nobr q s samp "
    "small span strike strong sub sup time tt u var wbr",
)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_NEXT_TEXT = re.compile(
    r"""(?:<!--.*?-->|</?[a-zA-Z!?](?:"[^"<]*"|'[^'<]*'|[^<>])*>)*((?:[^<]+|<(?![/a-zA-Z!?]))*)""",
    re.DOTALL,
)
_ENTITY = re.compile(r"&#?\w+;?")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_FOOTNOTE_MARK = re.compile(r"\s*\[?(?:\d{1,3}(?:[,–-] ?\d{1,3})*|[*†‡a-z])\]?\s*")
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def read_html(page: str, start: int = 0) -> list[Draft]:
    """`start` is the offset of the page in a longer text."""
    soup = _parse(page)
    reader = _Reader(page, start, concealed_by_style_sheets(soup))
    reader.read(soup)
    return reader.drafts


def conceals(opening_tag: str) -> bool:
    """Whether an element's content is hidden or struck out."""
    element = _parse(opening_tag).find()
    return element is not None and is_concealed(element)


def _parse(page: str) -> Any:
    from nnl_allennlp.documents.formats.html_tree import Tree  # slow to import

    return Tree(page)


@dataclass(frozen=True, slots=True)
class _Setting:
    """What the elements around a text make of it."""

    kind: Kind = Kind.PARAGRAPH
    level: int = 0
    lists: int = 0
    is_quoted: bool = False
    is_preformatted: bool = False
    grid: Grid | None = None


class _Reader:
    def __init__(self, page: str, start: int, concealed: set[int]) -> None:
        self.drafts: list[Draft] = []
        self._page, self._start, self._concealed = page, start, concealed
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", page))]
        self._cursor = 0
        self._pieces: list[Traced] = []  # of the block that is being read
        self._item: Draft | None = None  # one whose text has not yet come
        self._numbers: dict[int, int] = {}  # of the last item of each ordered list

    def read(self, soup: Any) -> None:
        """With a stack, since tags that are never closed nest beyond the limit on recursion."""
        stack: list[tuple[Any, Iterator[Any], _Setting]] = [(soup, soup.children, _Setting())]
        while stack:
            parent, children, setting = stack[-1]
            node = next(children, None)
            if node is None:
                stack.pop()
                self._leave(parent, setting)
            elif node.name is None:
                self._read_text(node, setting)
            elif inner := self._enter(node, setting):
                stack.append((node, node.children, inner))

    def _read_text(self, node: Any, setting: _Setting) -> None:
        from bs4.element import PreformattedString

        if isinstance(node, PreformattedString):  # a comment or a declaration
            return
        start, self._cursor = next(_NEXT_TEXT.finditer(self._page, self._cursor)).span(1)
        typed = Traced.at(self._page[start : self._cursor], self._start + start)
        text = typed.sub(_ENTITY, lambda entity: html.unescape(entity[0]))
        if text.text.split() != node.split():
            text = typed.respelled(str(node))
        self._pieces.append(text if setting.is_preformatted else text.sub(_SPACE, " "))

    def _enter(self, element: Any, setting: _Setting) -> _Setting | None:
        """The setting inside an element, or None if its content is not to be read."""
        self._cursor = self._line_starts[element.sourceline - 1] + element.sourcepos
        if is_concealed(element) or id(element) in self._concealed:
            self._pass_over(element)
            return None
        if element.name == "sup":
            self._read_raised(element)
            return None
        if element.name == "br":
            self._pieces.append(Traced.added("\n"))
        elif element.name in INLINE_TAGS:
            self._add_sign(element, "opening")
        else:
            self._end_block(setting)
            return self._inside(element, setting)
        return setting

    def _leave(self, element: Any, setting: _Setting) -> None:
        if element.name in INLINE_TAGS:
            self._add_sign(element, "closing")
        elif element.name != "br":
            self._end_block(setting)
        if element.name == "li":
            self._item = None
        elif element.name == "table" and setting.grid:
            self.drafts.append(setting.grid.draft(setting.is_quoted))

    def _add_sign(self, element: Any, side: str) -> None:
        """What an inline element shows besides its text."""
        if element.name == "q":
            self._pieces.append(Traced.added('"'))
        elif element.name == "code" and element.parent.name != "pre":
            self._pieces.append(Traced.added("`"))
        elif side == "opening" and element.get("type") == "checkbox":
            self._pieces.append(Traced.added("[x] " if element.has_attr("checked") else "[ ] "))

    def _pass_over(self, element: Any) -> None:
        closing = f"</{element.name}"
        for _ in range(1 + len(element.find_all(element.name))):
            self._cursor = max(self._cursor, self._page.find(closing, self._cursor + 1))

    def _read_raised(self, element: Any) -> None:
        """A power is kept, as in "10⁶" and "m²"; a footnote mark is not."""
        text = element.get_text()
        before = self._pieces[-1].text if self._pieces else ""
        is_power = bool(re.search(r"(?:\d|\b[a-z]{1,2})$", before[-3:])) and not element.a
        if is_power or not _FOOTNOTE_MARK.fullmatch(text):
            self._pieces.append(Traced.at(text.translate(_RAISED), self._start + self._cursor))
        self._pass_over(element)

    def _inside(self, element: Any, setting: _Setting) -> _Setting:
        name = element.name
        if name == "table":
            return replace(setting, grid=Grid() if holds_data(element) else None)
        if setting.grid and name in ("tr", "td", "th"):
            setting.grid.open(element)
        if name in _HEADINGS or name == "caption":
            return replace(setting, kind=Kind.HEADING, level=_HEADINGS.get(name, 6))
        if name in ("ul", "ol"):
            return replace(setting, lists=setting.lists + 1)
        if name == "li":
            level = max(setting.lists - 1, 0)
            self._item = Draft(Kind.ITEM, level=level, marker=self._number(element))
            return replace(setting, kind=Kind.ITEM, level=level + 1)
        if name == "pre":
            kind = Kind.CODE if element.code else setting.kind
            return replace(setting, kind=kind, is_preformatted=True)
        return replace(setting, is_quoted=True) if name == "blockquote" else setting

    def _number(self, item: Any) -> str:
        if item.parent.name != "ol":
            return ""
        first = item.parent.get("start", "")
        before = self._numbers.get(id(item.parent), int(first) - 1 if first.isdecimal() else 0)
        self._numbers[id(item.parent)] = before + 1
        return f"{before + 1}."

    def _end_block(self, setting: _Setting) -> None:
        lines = [line for line in Traced.join(self._pieces).lines() if line.text.strip()]
        self._pieces = []
        if not lines:
            return
        if setting.grid and setting.grid.rows:
            setting.grid.write(lines)
            return
        draft = self._item or Draft(setting.kind, level=setting.level)
        lines = lines if setting.is_preformatted else [line.strip() for line in lines]
        self.drafts.append(replace(draft, lines=lines, is_quoted=setting.is_quoted))
        self._item = None
