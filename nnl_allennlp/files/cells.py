"""A list or an object that a table holds in one cell."""

from __future__ import annotations

import ast
import json
import re
from contextlib import suppress

_STRUCTURE = re.compile(r"""\s*(\[\s*(["'{\[].*)?\]|\{\s*["'].*\})\s*""", re.DOTALL)


def structure_in(cell: object) -> object:
    """What the cell spells as JSON or, if pandas wrote it, as Python. Any other cell is itself."""
    if isinstance(cell, str) and _STRUCTURE.fullmatch(cell):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse(cell.strip())
    return cell
