"""Finds tables that were typed with tabs, bars or runs of spaces between their columns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.drafts import Draft
from nnl_allennlp.documents.layout.line_ends import is_stopped, is_unfinished
from nnl_allennlp.documents.layout.numbering import is_marker
from nnl_allennlp.documents.traced import Traced

_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")
_RULE = re.compile(r"[\s|+:=-]*")
_LONGEST_HEADER = 5  # words in a cell


def with_typed_tables(draft: Draft) -> Iterator[Draft]:
    """A paragraph, divided into its tables and the lines around them."""
    if draft.kind is not Kind.PARAGRAPH or len(draft.lines) < 2:
        yield draft
        return
    kept = [number for number, line in enumerate(draft.lines) if not _RULE.fullmatch(line.text)]
    prose: list[int] = []
    for _, group in groupby(kept, key=lambda number: len(_cells(draft.lines[number]))):
        alike = list(group)
        if _is_table(rows := [_cells(draft.lines[number]) for number in alike]):
            yield _part(draft, prose)
            yield Draft(Kind.RECORD, rows=rows, is_quoted=draft.is_quoted)
            prose = []
        else:
            prose += alike
    yield _part(draft, prose)


def _part(draft: Draft, numbers: list[int]) -> Draft:
    """The paragraph with only some of its lines."""
    full = draft.full and {new for new, old in enumerate(numbers) if old in draft.full}
    return replace(draft, lines=[draft.lines[number] for number in numbers], full=full)


def _cells(line: Traced) -> list[Traced]:
    return [line[slice(*cell.span())] for cell in _CELL.finditer(line.text)]


def _is_table(rows: list[list[Traced]]) -> bool:
    """Two spaces after a full stop or a bullet part no columns."""
    header = [cell.text for cell in rows[0]]
    if len(rows) < 2 or len(header) < 2 or is_marker(header[0]):
        return False
    are_names = all(len(name.split()) <= _LONGEST_HEADER for name in header)
    is_prose = any(is_stopped(row[0].text) or row[0].text.endswith(":") for row in rows)
    return are_names and not is_prose and not any(map(is_unfinished, header))
