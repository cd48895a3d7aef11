"""The elements of a page that a reader does not see, or sees struck out."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

_CONCEALING_TAGS = re.findall(
    r"\w+",
    "del s strike script style template noscript title nav svg iframe object select button",
)
_CONCEALING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|line-through"
    r"|(?<![\w-])(?:opacity|font-size)\s*:\s*0(?![.\d]*[1-9])|(?:left|indent)\s*:\s*-\d{4}",
    re.IGNORECASE,
)
_SIMPLE_SELECTORS = re.compile(r"[\w\s.#,:>+~*-]*")
_PRINT_STYLES = re.compile(r"@media[^{}]*\{(?:[^{}]*\{[^{}]*\})*\s*\}|/\*.*?\*/", re.DOTALL)


def is_concealed(element: Any) -> bool:
    """By its own tag or attributes."""
    return (
        element.name in _CONCEALING_TAGS
        or element.has_attr("hidden")
        or bool(_CONCEALING_STYLE.search(element.get("style", "")))
    )


def concealed_by_style_sheets(soup: Any) -> set[int]:
    """The `id()` of each element that a rule in the page itself conceals."""
    from soupsieve import SelectorSyntaxError

    concealed: set[int] = set()
    classes = {name for element in soup.find_all(class_=True) for name in element["class"]}
    for sheet in soup.find_all("style"):
        for rule in _PRINT_STYLES.sub("", sheet.get_text()).split("}"):
            selector, _, declarations = rule.rpartition("{")
            if _CONCEALING_STYLE.search(declarations) and _may_match(selector, classes):
                with suppress(SelectorSyntaxError, NotImplementedError):  # as a browser skips it
                    concealed.update(map(id, soup.select(selector)))
    return concealed


def _may_match(selectors: str, classes: set[str]) -> bool:
    """Most of a site's rules are for classes that a page lacks, and each search reads all of it."""
    return not _SIMPLE_SELECTORS.fullmatch(selectors) or any(
        classes.issuperset(re.findall(r"\.([\w-]+)", one)) for one in selectors.split(",")
    )
