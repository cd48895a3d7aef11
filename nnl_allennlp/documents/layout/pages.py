"""Finds what is printed around the text of a page: its number, and running heads and feet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from nnl_allennlp.documents.layout.line_ends import is_stopped

PAGE_LABEL = r"(?:\[?[Pp](?:age|AGE|\.) ?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?\]?|[-–—] ?\d{1,4} ?[-–—])"

_EDGE = 2  # lines at the top and at the bottom
_LONGEST_HEAD = 6  # words of one that opens in lower case
_PAGE_NUMBER = re.compile(rf"{PAGE_LABEL}|\d{{1,4}} (?:of|/) \d{{1,4}}")
_NUMBER = re.compile(r"\d{1,4}")


def furniture(pages: Sequence[Sequence[str]]) -> set[tuple[int, int]]:
    """The page and the line of each. A page is given as its lines from top to bottom."""
    forms = {
        (page, line): _forms(lines[line].strip(), page, line < len(lines) / 2)
        for page, lines in enumerate(pages)
        for line in range(len(lines))
        if line < _EDGE or line >= len(lines) - _EDGE
    }
    counts = Counter(form for found in forms.values() for form in found)
    found = {
        (page, line)
        for (page, line), its_forms in forms.items()
        if any(counts[form] >= _repeats_needed(pages[page][line], len(pages)) for form in its_forms)
        or _is_page_number(pages[page][line].strip(), page)
    }
    return {(p, line) for p, line in found if _is_outermost(p, line, len(pages[p]), found)}


def _repeats_needed(line: str, pages: int) -> int:
    """Left and right pages may differ. A sentence may well recur, so it must be on every page,
    but for a title page."""
    if is_stopped(line):
        return max(2, pages - (pages > 3))
    return max(2, pages // 3)


def _is_page_number(line: str, page: int) -> bool:
    return line == str(page + 1) or bool(_PAGE_NUMBER.fullmatch(line))


def _is_outermost(page: int, line: int, count: int, found: set[tuple[int, int]]) -> bool:
    return line in (0, count - 1) or (page, 0 if line < _EDGE else count - 1) in found


def _forms(line: str, page: int, is_head: bool) -> set[tuple[object, ...]]:
    """What stays the same from page to page, perhaps but for a number that counts them."""
    if line.endswith(":") or (line[:1].islower() and len(line.split()) > _LONGEST_HEAD):
        return set()
    numbers = [] if is_stopped(line) else _NUMBER.finditer(line)
    counting = {(is_head, line[: n.start()], int(n[0]) - page, line[n.end() :]) for n in numbers}
    return {(is_head, line), *counting}
