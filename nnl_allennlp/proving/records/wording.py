"""Words each field of a record as a sentence, so that it can be retrieved and judged as prose."""

from __future__ import annotations

import calendar
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from nnl_allennlp.documents.document import Document, Kind
from nnl_allennlp.language.knowledge.quantities.quantity import PLAIN
from nnl_allennlp.logic.evidence import Place
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.proving.records.cells import (
    Opening,
    key_of,
    openings_of,
    quantity_in,
)
from nnl_allennlp.proving.records.gathering import tables_of
from nnl_allennlp.proving.records.hours import listed, name_days
from nnl_allennlp.proving.records.tables import Cell, Row
from nnl_allennlp.proving.records.words import is_participle, words_of

_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)(?:[T ](\d\d:\d\d)[\d:.]*Z?)?(?!\d)")
_REPEATED_DATE = re.compile(r"\(\s*(\d{4})-\d\d-\d\d\s*\)")
_SCALES = {10**3: "thousand", 10**6: "million", 10**9: "billion"}
_YEAR = r"(?:1[5-9]|20)\d\d"
_DAY = re.compile(rf"(?:\d\d? [A-Z][a-z]+|[A-Z][a-z]+ \d\d?,) {_YEAR}")
_CODE = re.compile(r"[A-Z]{2,4}[- ]?\d{3,}")
_REMEMBERED = 256  # names, each of which is needed for every cell of its row
_SIGNS = {"dollar": "$", "euro": "€", "sterling": "£"}


@dataclass(frozen=True, slots=True)
class Statement:
    """`text` is our wording of some fields, and `written` is the first one's value as it stands."""

    text: str
    written: str
    span: Span | None
    place: Place
    context: tuple[str, ...]  # the row's name and the column's header
    fields: tuple[int, ...]  # their positions in the block
    is_prose: bool = False  # `text` is the value itself, and may have many sentences


def statements(document: Document) -> dict[int, list[Statement]]:
    """By the position of each record's block. A field that is null gives none."""
    found: dict[int, list[Statement]] = {
        position: [] for position, block in enumerate(document.blocks) if block.kind is Kind.RECORD
    }
    for row in (row for table in tables_of(document) for row in table.rows):
        for text, cells in _sentences(row):
            first, numbers = cells[0], tuple(cell.number for cell in cells)
            where = written_value(first, document), first.field.span, first.field.place
            statement = Statement(text, *where, context_of(first), numbers, first.is_prose)
            found[first.block].append(statement)
    return found


def written_value(cell: Cell, document: Document) -> str:
    """The value as the source has it."""
    text, span = document.origins[document.blocks[cell.block].origin].text, cell.field.span
    if text is not None and span:
        return text[slice(*span)]
    is_literal = cell.value is None or isinstance(cell.value, bool)
    return str(cell.value).lower().replace("none", "null") if is_literal else str(cell.value)


def context_of(cell: Cell) -> tuple[str, ...]:
    names = [name_of(row) for row in reversed(cell.row.lineage)]
    return tuple(filter(None, [cell.row.table.heading, *names, cell.column.header]))


def name_of(row: Row) -> str:
    """As in "Desk lamp", "order A-10482", "North in Q1" or "review 2"."""
    first, *others = [_label(cell) for cell in row.naming_cells] or [""]
    if not first and len(row.table.rows) > 1:
        kinds = [word for word in row.table.words if word not in words_of("wrapping key")]
        return f"{' '.join(kinds).removesuffix('s') or 'row'} {row.number}"
    return " in ".join([first, *others])


def sentence_of(cells: Sequence[Cell]) -> str:
    """What the cells of one row and one column say: "The price of Desk lamp is $35.\""""
    cell = cells[0]
    subject, words = name_of(cell.row), _key_words(cell)
    if cell in cell.row.naming_cells:
        if len(cell.row.table.rows) > 1:
            return _membership(cell)
        subject = ""
    if (truth := cell.truth) is not None and words:
        outer, own = cell.column.outer, list(cell.column.key.words)
        if outer and (not subject or all(map(is_participle, own))):  # a section, or a part
            subject, words = "t" + _the(" ".join(outer), subject)[1:], own
        sentence = _yes_or_no(subject, words, truth)
    else:
        words = ["number", "of", *words] if _is_count(cell) and not cells[1:] else words
        sentence = _property(subject, words or ["name"], [value_of(each) for each in cells])
    return sentence[0].upper() + sentence[1:].rstrip(".") + "."


def _is_count(cell: Cell) -> bool:
    """Whether it is a whole number with no unit, under a plural such as "guests"."""
    key = key_of(cell)
    is_bare = type(cell.value) is int and not (key.unit or cell.is_label or cell.column.is_money)
    is_plural = bool(key.words) and bool(re.search(r"[^siu]s$", key.words[-1]))
    return is_bare and is_plural and key.words[0] not in ("number", "no", "total")


def subject_of(cell: Cell) -> str:
    """What a cell gives: "The price of Desk lamp"."""
    return _the(" ".join(_key_words(cell)) or "value", name_of(cell.row))


def _the(key: str, owner: str) -> str:
    return f"The {key} {'in' if owner[0].isdigit() else 'of'} {owner}" if owner else f"The {key}"


def value_of(cell: Cell) -> str:
    """The value with its unit, and a date or a fraction as prose would give it."""
    if cell.is_label:
        return _with_plain_dates(str(cell.value))
    if isinstance(cell.value, str):
        return _with_header(_with_plain_dates(cell.value), cell)
    key, number = key_of(cell), Decimal(repr(cell.value) if cell.truth is None else 0)
    number *= key.scale
    is_round = number == number.to_integral()
    figure = f"{number.normalize():{',' if abs(number) > 9999 else ''}f}"
    if sign := _SIGNS.get(key.measure.name if key.measure.size == 1 else ""):
        figure = f"{sign}{number:,.2f}" if not is_round and abs(number) >= 1 else sign + figure
    elif key.measure.name == "percent":
        figure += "%"
    elif key.unit:
        figure += f" {key.unit}"
    elif 0 < number < 1 and not words_of("share key").isdisjoint(key.words):
        figure += f", or {(number * 100).normalize():f}%"
    return f"{figure} per {key.period}" if key.period else figure


def _with_header(text: str, cell: Cell) -> str:
    """What "$8" leaves to a header such as "Price per month" or "Sales (millions)"."""
    key, quantity = key_of(cell), quantity_in(cell)
    if quantity is None or quantity.is_time or "/" in quantity.dimension:
        return text
    words = [text, _SCALES.get(key.scale) if quantity.scale == 1 else ""]
    words.append(key.unit if quantity.measure == PLAIN else "")
    return " ".join(filter(None, [*words, key.period and f"per {key.period}"]))


def _sentences(row: Row) -> Iterator[tuple[str, list[Cell]]]:
    openings = list(openings_of(row))
    said = {cell for opening in openings for cell in opening.cells}
    for cells in row.cells.values():
        given = [cell for cell in cells if cell.value is not None and cell not in said]
        yield from ((str(cell.value), [cell]) for cell in given if cell.is_prose)
        if short := [cell for cell in given if not cell.is_prose]:
            yield sentence_of(short), short
    for hours in dict.fromkeys(str(opening.hours) for opening in openings):
        alike = [opening for opening in openings if str(opening.hours) == hours]
        yield hours_sentence(alike), [cell for opening in alike for cell in opening.cells]


def hours_sentence(alike: Sequence[Opening]) -> str:
    """What is said of days that have the same hours."""
    row = alike[0].cells[0].row
    owner = row.parent if len(row.table.rows) > 1 and row.parent else row
    is_day = len(owner.table.rows) > 1 and name_of(owner)[:3].title() in name_days(alike[0].days)
    days = name_days({day for opening in alike for day in opening.days})
    return f"{('' if is_day else name_of(owner)) or 'It'} is {alike[0].hours} on {days}."


def _membership(cell: Cell) -> str:
    if kinds := " ".join(cell.row.table.words):
        return f"The {kinds} include {name_of(cell.row)}."
    return f"One {' '.join(cell.column.key.words) or 'name'} is {value_of(cell)}."


def _label(cell: Cell) -> str:
    value = _with_plain_dates(str(cell.value))
    return _named(cell.column.key.words, value, cell.column.is_code, isinstance(cell.value, int))


@lru_cache(maxsize=_REMEMBERED)
def _named(words: tuple[str, ...], value: str, is_code: bool, is_number: bool) -> str:
    """A code or a number needs its key, as in "flight NK 482"."""
    kind = [word for word in words if word not in words_of("code key")] or words
    is_bare = is_code or (is_number and "year" not in kind) or _CODE.fullmatch(value)
    return " ".join([*kind, value]) if is_bare else value


def _key_words(cell: Cell) -> list[str]:
    """Yes-or-no keys under another are its kinds, "street parking"; others belong to it."""
    column, is_kind = cell.column, cell.truth is not None
    own = column.own_words if is_kind else column.key.words
    return [*own, *column.outer] if is_kind else [*column.outer, *own]


def _property(subject: str, words: list[str], values: list[str]) -> str:
    key, value = " ".join(words), listed(values)
    if is_participle(words[0]) and words_of("preposition").issuperset(words[1:]):
        return _event(subject or "It", key, value)
    if key in ("from", "to") or (key == "value" and subject):
        return f"{subject or 'It'} is {value if key == 'value' else f'{key} {value}'}"
    if words[1:] and words[-1] == "by":  # "Music by"
        key, value = " ".join(words[:-1]), f"by {value}"
    verb = "are" if key.endswith("s") and (values[1:] or ", " in value) else "is"
    return f"{_the(key, subject)} {verb} {value}"


def _event(subject: str, key: str, value: str) -> str:
    """As in "Fog was released in 1980" and "Elmford won 3"."""
    if key == "starring":
        return f"{subject} stars {value}"
    is_year = re.match(rf"{_YEAR}\b(?![-–,.]\d)", value)
    link = "" if " " in key else "on" if _DAY.match(value) else "in" if is_year else ""
    is_active = key == "died" or (value.isdigit() and not is_year and " " not in key)
    verb = "" if is_active else "is" if key == "due" else "was"
    return " ".join(filter(None, [subject, verb, key, link, value]))


def _yes_or_no(subject: str, words: list[str], truth: bool) -> str:
    verb = "is" if truth else "is not"
    first, *rest = words
    if rest and first in ("is", "can", "was"):
        return " ".join([subject or "It", first, *([] if truth else ["not"]), *rest])
    if rest and is_participle(words[-1]) and first != "has":  # "signature required"
        return " ".join([*words[:-1], verb, words[-1], *(["for", subject] if subject else [])])
    if first in words_of("preposition") or (is_participle(first) and _is_predicate(rest)):
        return " ".join([subject or "It", verb, *words])
    thing = rest if first == "has" and rest else words
    return " ".join([subject or "It", "has" if truth else "has no", *thing])


def _is_predicate(rest: list[str]) -> bool:
    return not rest or rest[0] in words_of("preposition")


@lru_cache(maxsize=_REMEMBERED)
def _with_plain_dates(text: str) -> str:
    def plain(date: re.Match[str]) -> str:
        day = f"{calendar.month_name[int(date[2])]} {int(date[3])}, {date[1]}"
        return f"{day} at {date[4]}" if date[4] else day

    once = _REPEATED_DATE.sub(lambda date: " " if text.count(date[1]) > 1 else date[0], text)
    return re.sub(r"(?<=\() | (?=[,)])", "", " ".join(_ISO_DATE.sub(plain, once).split()))
