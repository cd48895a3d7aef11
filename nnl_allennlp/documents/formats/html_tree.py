"""Parses HTML with Beautiful Soup, and ends the elements whose end tags may be left out."""

from __future__ import annotations

from typing import Any

from bs4 import BeautifulSoup

_BLOCKS = (
    *("p", "div", "ul", "ol", "dl", "table", "blockquote", "pre", "section", "article", "hr"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "li", "dt", "dd", "tr", "td", "th", "footer"),
)
_ENDED_BY = {
    "p": _BLOCKS,
    "li": ("li",),
    "tr": ("tr",),
    **dict.fromkeys(("dt", "dd"), ("dt", "dd")),
    **dict.fromkeys(("td", "th"), ("td", "th", "tr")),
}


class Tree(BeautifulSoup):
    """Python's parser, which alone says where each tag begins, would nest such elements."""

    def __init__(self, page: str) -> None:
        super().__init__(page + "<br>", "html.parser")  # without a tag, it may warn of a file name

    def handle_starttag(self, name: str, *args: Any, **kwargs: Any) -> Any:
        while self.currentTag and name in _ENDED_BY.get(self.currentTag.name, ()):
            self.handle_endtag(self.currentTag.name)
        return super().handle_starttag(name, *args, **kwargs)
