"""A user's lexicon: rows of term, relation, term."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.formats import HEADER_WITHIN_LINES
from nnl_allennlp.files.table_rows import DELIMITERS, candidate_headers
from nnl_allennlp.files.text import Line, PathLike, decoded_text, read_lines, whole_lines
from nnl_allennlp.language.knowledge.term_lexicon import ConflictingEntries, TermLexicon
from nnl_allennlp.language.text.cleaning import normalise
from nnl_allennlp.logic.relations import Relation


def read_lexicon(path: PathLike, encoding: str | None = None) -> list[list[str]]:
    """The entries of a TSV or CSV file, which may have lines that start with #.

    A header, whose second name is `relation`, allows a title above it and further columns.
    """
    return _read(path, encoding)[0]


def load_lexicon(source: Any, encoding: str | None = None) -> TermLexicon:
    """A checked lexicon, from a file, from `[term, relation, term]` entries, or as it is."""
    if isinstance(source, TermLexicon):
        return source
    if isinstance(source, (str, os.PathLike)):
        return _read(source, encoding)[1]
    return TermLexicon(map(lexicon_entry, source))


def lexicon_entry(cells: Any) -> list[str]:
    """A checked entry, with its terms spelt as sentences are and its relation as a key."""
    if not (
        isinstance(cells, (list, tuple))
        and len(cells) == 3
        and all(isinstance(cell, str) and normalise(cell) for cell in cells)
    ):
        raise InputError(
            "a lexicon entry has three texts, term, relation and term, "
            "such as statin, forward_entailment, drug"
        )
    try:
        return [normalise(cells[0]), Relation.parse(cells[1]).key, normalise(cells[2])]
    except ValueError as error:
        raise InputError(f"in the lexicon, {error}") from None


def _read(path: PathLike, encoding: str | None) -> tuple[list[list[str]], TermLexicon]:
    entries: list[list[str]] = []
    numbers = []
    for number, cells in _rows(path, encoding):
        try:
            entries.append(lexicon_entry(cells))
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        numbers.append(number)
    try:
        return entries, TermLexicon(entries)
    except ConflictingEntries as error:
        first, second = (numbers[index] for index in error.indexes)
        raise InputError(f"{path}, lines {first} and {second}: {error}") from None


def _rows(path: PathLike, encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    lines = (
        line._replace(text=decoded_text(line, path))
        for line in whole_lines(read_lines(path, encoding))
        if line.text.strip(DELIMITERS + " \n") and not line.text.lstrip().startswith("#")
    )
    start = list(islice(lines, HEADER_WITHIN_LINES))
    skipped, width = _header(start)
    return ((line.number, _cells(line, width)) for line in chain(start[skipped:], lines))


def _header(start: list[Line]) -> tuple[int, int]:
    """How many lines the title and the header take, and how many columns the file has."""
    for count, line in enumerate(start, 1):
        for split in candidate_headers([line]):
            if len(split.names) >= 3 and split.names[1].strip().lower() == "relation":
                return count, len(split.names)
        with suppress(InputError):
            lexicon_entry(_cells(line, 3))
            break  # an entry is no title
    return 0, 3


def _cells(line: Line, width: int) -> list[str]:
    for split in candidate_headers([line]):
        if len(split.names) >= 3 and not "".join(split.names[width:]).strip():
            return list(split.names[:3])
    return []
