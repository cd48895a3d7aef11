"""A list or an object that a table holds in one cell."""

from __future__ import annotations

import ast
import json
import re
from contextlib import suppress
from typing import Any

_STRUCTURE = re.compile(r"""\s*(\[\s*(["'{\[].*)?\]|\{\s*["'].*\})\s*""", re.DOTALL)
_STRING = r"""(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_STRINGS = re.compile(rf"\[\s*(?:{_STRING}[\s,]*)*\]")


def structure_in(cell: object) -> Any:
    """What the cell spells as JSON or, if pandas wrote it, as Python. Any other cell is itself."""
    if isinstance(cell, str) and _STRUCTURE.fullmatch(cell):
        for parse in (json.loads, _python_value):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse(cell.strip())
    return cell


def _python_value(text: str) -> object:
    """NumPy writes `['a' 'b']` with no commas, which Python would read as `['ab']`."""
    if _STRINGS.fullmatch(text):
        return [ast.literal_eval(string) for string in re.findall(_STRING, text)]
    return ast.literal_eval(text)
