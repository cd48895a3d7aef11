"""Tells records from prose in a text whose format nobody has named."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from nnl_allennlp.documents.document import Block
from nnl_allennlp.documents.records.blocks import Home
from nnl_allennlp.documents.records.cells import is_figure
from nnl_allennlp.documents.records.delimited import (
    records_of_delimited,
    sample_rows,
    separator_of,
)
from nnl_allennlp.documents.records.objects import records_of_json_text
from nnl_allennlp.documents.records.settings import records_of_settings

TEXT_READERS: dict[str, Callable[[str, Home], tuple[Block, ...]]] = {
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], records_of_json_text),
    **dict.fromkeys([".csv", ".tsv"], records_of_delimited),
}

_OBJECT = re.compile(r'[\s\ufeff\[]*\{\s*"(?:[^"\\]|\\.)*"\s*:')
_MARKDOWN = re.compile(
    r"^\s*(?:[-*+•>]\s|#+ |\d+[.)]\s|```|\|?[ :]*-(?:--|[- :]*\|)[-| :]*\r?$)", re.MULTILINE
)
_THOUSANDS = re.compile(r"\d,\d{3}(?!\d)")
_LONGEST_HEADER = 6  # words in a cell
_MOST_TITLES = 4  # rows above the header


def records_in_text(text: str, home: Home) -> tuple[Block, ...] | None:
    """The records of a text that is wholly JSON, settings, CSV or TSV; None for anything else."""
    if _OBJECT.match(text) and text.rstrip().endswith(("}", "]")):
        return records_of_json_text(text, home)
    if settings := records_of_settings(text, home):
        return settings
    return records_of_delimited(text, home) if _is_table(text) else None


def _is_table(text: str) -> bool:
    """Rows of one width under a header of short names, where prose would have spaces."""
    if "\n" not in text.strip() or _MARKDOWN.search(text):
        return False
    separator = separator_of(text)
    rows = sample_rows(text, separator)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=widths.__getitem__, default=0)
    full = [row for row in rows if len(row) == width and sum(map(bool, row)) > 1]
    if len(full) < 2 or len(rows) - len(full) > min(_MOST_TITLES, len(full)):
        return False
    header, *body = full
    line = separator.join(header)
    if _THOUSANDS.search(line) or line.endswith((".", "!", "?", ":")):
        return False
    has_figures = any(all(is_figure(row[column]) for row in body) for column in range(width))
    is_spaced = separator in ",;" and line not in text.replace('"', "")
    are_names = all(len(name.split()) <= _LONGEST_HEADER for name in header)
    return are_names and not any(map(_is_amount, header)) and (has_figures or not is_spaced)


def _is_amount(name: str) -> bool:
    return is_figure(name) and not re.fullmatch(r"(19|20)\d\d", name)
