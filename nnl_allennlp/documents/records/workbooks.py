"""The sheets of an .xlsx workbook, with each cell as the spreadsheet shows it."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from nnl_allennlp.documents.document import Block, Kind
from nnl_allennlp.documents.records.blocks import Home
from nnl_allennlp.documents.records.grids import TITLE_LEVEL, Cell, records_of_grid

MAX_UNPACKED = 100_000_000  # bytes
_CURRENCY = re.compile(r"[€£¥₹]|\$(?![-€£¥₹])")  # "[$€-407]" is a euro, and "[$-409]" a language
_DIGITS = 15  # that a spreadsheet keeps


def records_of_workbook(data: bytes, home: Home) -> tuple[Block, ...]:
    """With several sheets, each one's name is a heading and leads its cells: "Prices!B4"."""
    sheets = [sheet for sheet in _open(data, home).worksheets if sheet.sheet_state == "visible"]
    grids = {sheet.title: _grid(sheet, home) for sheet in sheets}
    grids = {name: grid for name, grid in grids.items() if any(c.text for r in grid for c in r)}
    blocks: list[Block] = []
    for name, grid in grids.items():
        if len(grids) > 1:
            blocks.append(Block(Kind.HEADING, name, home.origin, level=TITLE_LEVEL - 1))
        blocks += records_of_grid(grid, home, name if len(grids) > 1 else "")
    return tuple(blocks)


def _open(data: bytes, home: Home) -> Any:
    import openpyxl  # slow to import, and few sources are workbooks

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)), home)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            return openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise home.error(
            f"it is damaged, has a password or is no .xlsx workbook ({error}); save it again"
        ) from None


def _check_size(archive: zipfile.ZipFile, home: Home) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise home.error(f"it unpacks to more than {MAX_UNPACKED:,} bytes; save only one sheet")
    sheets = [archive.read(name) for name in archive.namelist() if "worksheets/sheet" in name]
    home.check_size(*(sum(s.count(tag) for s in sheets) - 1 for tag in (b"</row>", b"</c>")))


def _grid(sheet: Any, home: Home) -> list[list[Cell]]:
    home.check_size(sheet.max_row - 1, sheet.max_row * sheet.max_column)
    grid = [[Cell(_shown(cell)) for cell in row] for row in sheet.iter_rows()]
    for merged in sheet.merged_cells.ranges:
        first = grid[merged.min_row - 1][merged.min_col - 1]
        for row, column in merged.cells:
            grid[row - 1][column - 1] = first
    return grid


def _shown(cell: Any) -> str:
    """The value with the percent or currency sign of its format, and a date in ISO's form."""
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    number = Decimal(f"{value:.{_DIGITS}g}")
    if "%" in cell.number_format:
        return f"{(number * 100).normalize():f}%"
    if number.as_tuple().exponent == -3:  # "4.1250" cannot be taken for 4,125
        number = number.quantize(Decimal("0.0001"))
    currency = _CURRENCY.search(cell.number_format)
    return f"{'-' if number < 0 else ''}{currency[0] if currency else ''}{abs(number):f}"
