"""A user's lexicon: rows of term, relation, term."""

from __future__ import annotations

from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.table_rows import DELIMITERS, candidate_headers
from nnl_allennlp.files.text import Line, PathLike, read_lines, whole_lines
from nnl_allennlp.language.parsing.parser import normalise
from nnl_allennlp.logic.relations import Relation


def read_lexicon(path: PathLike) -> list[list[str]]:
    """The entries of a TSV or CSV file, which may have a header and lines that start with #."""
    entries: list[list[str]] = []
    for line in whole_lines(read_lines(path)):
        if not line.text.strip(DELIMITERS + " \n") or line.text.lstrip().startswith("#"):
            continue
        cells = _cells(line)
        if not entries and len(cells) == 3 and cells[1].strip().lower() == "relation":
            continue
        try:
            entries.append(lexicon_entry(cells))
        except InputError as error:
            raise InputError(f"{path}, line {line.number}: {error}") from None
    return entries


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


def _cells(line: Line) -> list[str]:
    for split in candidate_headers([line]):
        if len(split.names) >= 3 and not "".join(split.names[3:]).strip():
            return list(split.names[:3])
    return []
