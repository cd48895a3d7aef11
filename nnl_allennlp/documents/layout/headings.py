"""Finds the headings that no markup shows."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.drafts import Draft
from nnl_allennlp.documents.layout.line_ends import is_stopped, may_be_heading
from nnl_allennlp.documents.layout.speakers import label_of

_MOST_IN_A_ROW = 3  # more short lines than that are a list or an address


def mark_headings(drafts: Sequence[Draft]) -> None:
    """Makes a heading of each short, unpunctuated line that stands over something else."""
    found: set[int] = set()
    run: list[int] = []
    for position, draft in enumerate(drafts):
        if _may_head(drafts, position):
            run.append(position)
            continue
        if _is_body(draft):
            found.update(_heading_lines(drafts, run))
        run = []
    _set_levels(drafts, found)


def _may_head(drafts: Sequence[Draft], position: int) -> bool:
    draft = drafts[position]
    if not draft.is_running_text or len(draft.lines) > 1 or draft.speaker:
        return False
    if not may_be_heading(draft.text) or position + 1 == len(drafts):
        return False
    following = drafts[position + 1]
    if draft.kind is Kind.ITEM:
        return bool(draft.marker) and _is_numbered_heading(draft, following)
    is_field = any(map(str.isdigit, draft.text.partition(": ")[2])) or label_of(following.text)
    return not (label_of(draft.text) and is_field)


def _is_numbered_heading(item: Draft, following: Draft) -> bool:
    """As "8. Termination" over "8.1 Either party may…", and not the last step of a list."""
    if following.marker.startswith(item.marker.rstrip(".") + "."):
        return following.marker != item.marker
    is_title = item.text.isupper() or "." in item.marker.rstrip(".")
    return is_title and (following.kind is Kind.PARAGRAPH or following.level > item.level)


def _is_body(draft: Draft) -> bool:
    if draft.kind is not Kind.PARAGRAPH:
        return True
    return bool(draft.speaker or label_of(draft.text)) or any(
        is_stopped(line.text) or line.text.endswith(":") for line in draft.lines
    )


def _heading_lines(drafts: Sequence[Draft], run: list[int]) -> list[int]:
    """Of short lines in a row. Under a lead-in they are its list."""
    if run and run[0] and drafts[run[0] - 1].text.endswith(":"):
        return run[-1:] if len(run) > 1 and not drafts[run[-1] + 1].is_running_text else []
    return run if len(run) <= _MOST_IN_A_ROW else run[-1:]


def _is_title(drafts: Sequence[Draft], found: set[int]) -> bool:
    """Whether the first heading alone is in capitals, and so stands over all the others."""
    return [position for position in found if drafts[position].text.isupper()] == [0]


def _set_levels(drafts: Sequence[Draft], found: set[int]) -> None:
    """A heading lies under one that is marked up, or that it follows directly; else it takes the
    place of the last one."""
    marked_level = level = 0
    for position, draft in enumerate(drafts):
        if draft.kind is Kind.HEADING:
            marked_level, level = draft.level, 0
        elif position in found and not position and _is_title(drafts, found):
            draft.kind, draft.level, marked_level = Kind.HEADING, 1, 1
        elif position in found:
            if not level:
                level = marked_level + 1
            elif drafts[position - 1].kind is Kind.HEADING:
                level += 1
            elif position + 1 in found:
                level = max(level - 1, marked_level + 1)
            draft.kind, draft.level = Kind.HEADING, level
