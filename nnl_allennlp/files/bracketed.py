"""Bowman's files: a label and two bracketed sentences a line, between tabs, with no header."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.pairs import Pair, PairFormat, Skipped
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import (
    LINE_TOO_LONG,
    PathLike,
    read_lines,
    split_paths,
    whole_lines,
)
from nnl_allennlp.logic.relations import LABELS, Relation

AUXILIARY = "auxiliary"  # the `section` of a pair from a file after the main one

_COLUMNS = ("label", "premise", "hypothesis")


class BracketedFormat(PairFormat):
    """Those files and every layout of `PairFormat`. A label may also be a relation's key.

    A line that starts with `%` is a comment. Cells past the third are never read: in the join
    files, the fourth gives the answer away.
    """

    def __init__(
        self,
        columns: Mapping[str, str] | None = None,
        label_map: Mapping[str, str] | None = None,
        main_repeats: int | None = None,
        encoding: str | None = None,
    ) -> None:
        super().__init__(None, columns, label_map, encoding)
        if main_repeats is not None and main_repeats < 1:
            raise InputError(f"`main_repeats` is {main_repeats}; use 1 or more, or omit it")
        self._main_repeats = main_repeats

    def read(
        self, paths: PathLike | Sequence[PathLike], skipped: Counter[str] | None = None
    ) -> Iterator[Pair]:
        if self._main_repeats is None:
            yield from super().read(paths, skipped)
            return
        main, *others = split_paths(paths)
        yield from list(super().read([main], skipped)) * self._main_repeats
        for pair in super().read(others, skipped):
            yield pair._replace(section=AUXILIARY)

    def rows(self, path: PathLike) -> Iterator[Row]:
        if _is_headless(path, self.encoding):
            return _headless_rows(path, self.encoding)
        return super().rows(path)

    def labelled_pair(self, row: Row, where: str = "") -> Pair | Skipped:
        relation = _relation(row.cells.get(self.columns(row).names.get("label", "")))
        if relation is None:
            return super().labelled_pair(row, where)
        return self.pair(row)._replace(label=relation.key, where=where)


def _is_headless(path: PathLike, encoding: str | None) -> bool:
    if path == "-":  # standard input cannot be read twice
        return False
    first = next(filter(None, (line.text.strip() for line in read_lines(path, encoding))), "")
    label, _, rest = first.partition("\t")
    return (
        label.startswith("%")
        or label.strip().lower() in LABELS
        or _relation(label) is not None
        or rest.lstrip().startswith("(")
    )


def _headless_rows(path: PathLike, encoding: str | None) -> Iterator[Row]:
    for line in whole_lines(read_lines(path, encoding)):
        if line.text.isspace() or line.text.lstrip().startswith("%"):
            continue
        values = tuple(line.text.rstrip("\n").split("\t")[:3])
        problem = LINE_TOO_LONG if line.too_long else None
        if len(values) < 3 and not problem:
            problem = "the row has too few cells; give a label and two sentences, between tabs"
        yield Row(line.number, dict(zip(_COLUMNS, values, strict=False)), problem, _COLUMNS, values)


def _relation(cell: object) -> Relation | None:
    with suppress(ValueError):
        return Relation.parse(str(cell))
    return None
