"""A record of a file, before its columns mean anything."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple


class Row(NamedTuple):
    """The cells of a record by column name. A `problem` spoils this row, but not the next."""

    line: int
    cells: Mapping[str, Any]
    problem: str | None = None
    # Tables only: every column in order, since names may be blank or repeated.
    header: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
