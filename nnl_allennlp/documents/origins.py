"""Reads one origin of a document, a file or a string, with the reader that suits it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nnl_allennlp.documents.blocks import finish
from nnl_allennlp.documents.document import Block, Kind, Origin
from nnl_allennlp.documents.formats.html import read_html
from nnl_allennlp.documents.formats.word import word_as_html
from nnl_allennlp.documents.limits import (
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_MARKUP_BYTES,
    check_size,
    over_limit,
)
from nnl_allennlp.documents.records import TEXT_READERS, Home, records_in_text, records_of_workbook
from nnl_allennlp.documents.text import is_html, read_blocks
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.text import read_text

_PROSE = (".txt", ".text", ".md", ".markdown", ".mdx", ".rst")
_PAGES = (".html", ".htm", ".xhtml")
_UNREAD = (".doc", ".odt", ".rtf", ".pages", ".epub", ".ppt", ".pptx", ".xls", ".ods", ".msg")
_PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".gif", ".heic")


class Reading(NamedTuple):
    """One origin of a document, with its blocks."""

    origin: Origin
    blocks: Sequence[Block]
    warnings: Sequence[str] = ()


def files_in(folder: Path) -> list[Path]:
    """The documents in a folder and below it, in order of name. Hidden files, links, Word's lock
    files and whatever is not a document, such as a picture, are left out."""
    files = []
    for path in _walk(folder):
        if path.suffix.lower() in (*_PROSE, *_PAGES, *TEXT_READERS, *_BINARY_READERS, *_UNREAD):
            files.append(path)
        if len(files) > MAX_FILES:
            raise over_limit(f"{folder}: the folder", f"{MAX_FILES:,} documents")
    if not files:
        raise InputError(f"{folder}: the folder has no documents; name a file, or another folder")
    return files


def _walk(folder: Path) -> Iterator[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: cannot be read ({error.strerror})") from error
    for path in paths:
        if not path.name.startswith((".", "~$")) and not path.is_symlink():
            yield from _walk(path) if path.is_dir() else [path]


def read_string(text: str, home: Home) -> Reading:
    """Plain text, Markdown or HTML, or a text that is wholly JSON, CSV or settings."""
    if is_html(text):
        return _read_page(text, home)
    if records := records_in_text(text, home):
        return Reading(Origin(home.name, text), records)
    check_size([text], f"text of {home.name}" if home.name else "source")
    blocks = [
        part for block in read_blocks(text, home) for part in _with_records(block, text, home)
    ]
    return Reading(Origin(home.name, text), blocks)


def _with_records(block: Block, text: str, home: Home) -> Sequence[Block]:
    """A block of code that holds JSON or settings is read as records."""
    span = block.original((0, len(block.text))) if block.kind is Kind.CODE else None
    if span is None or block.is_quoted:
        return [block]
    try:
        return records_in_text(text[slice(*span)], replace(home, offset=span[0])) or [block]
    except InputError:  # an example need not be well formed
        return [block]


def read_file(path: Path, home: Home, encoding: str | None) -> Reading:
    """By its suffix. A file with an unknown one is read as a string would be."""
    suffix = path.suffix.lower()
    if suffix in _UNREAD:
        raise InputError(
            f"{path}: {suffix} files are not read; save it as PDF, .docx, .xlsx or text"
        )
    if suffix in _PICTURES:
        raise InputError(f"{path}: this is a picture; run OCR on it, and give the text")
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise over_limit(f"{path}: the file", f"{MAX_FILE_BYTES >> 20} MB")
        if suffix in _BINARY_READERS:
            return _BINARY_READERS[suffix](path.read_bytes(), home)
    except FileNotFoundError as error:
        raise InputError(f"{path}: no such file; check the path") from error
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from error
    text = read_text(path.absolute(), encoding)
    if suffix in TEXT_READERS:
        return Reading(Origin(home.name, text), TEXT_READERS[suffix](text, home))
    return _read_page(text, home) if suffix in _PAGES else read_string(text, home)


def _read_page(page: str, home: Home) -> Reading:
    if len(page) > MAX_MARKUP_BYTES:
        raise over_limit(f"{home.name or 'the source'}: the page", f"{MAX_MARKUP_BYTES >> 20} MB")
    return Reading(Origin(home.name, page), finish(read_html(page), home))


def _read_word(data: bytes, home: Home) -> Reading:
    """Its offsets count the text of its blocks, with a blank line between each two."""
    blocks, start = [], 0
    for block in finish(read_html(word_as_html(data, home.name)), home):
        blocks.append(replace(_unplaced(block), anchors=((0, start),)))
        start += len(block.text) + 2
    if not blocks:
        raise InputError(f"{home.name}: it has no text; if it holds a scan, run OCR on that")
    return Reading(Origin(home.name, "\n\n".join(block.text for block in blocks)), blocks)


def _read_pdf(data: bytes, home: Home) -> Reading:
    from nnl_allennlp.documents.formats.pdf import read_pdf  # loads PDFium

    pdf = read_pdf(data, home.name)
    blocks = [_unplaced(block) for block in finish(pdf.drafts, home, pdf.page_starts)]
    return Reading(Origin(home.name), blocks, pdf.warnings)


def _read_workbook(data: bytes, home: Home) -> Reading:
    return Reading(Origin(home.name), records_of_workbook(data, home))


def _unplaced(block: Block) -> Block:
    """Without offsets, which count a text that the user never sees."""
    return replace(block, anchors=(), fields=tuple(replace(f, span=None) for f in block.fields))


_BINARY_READERS: dict[str, Callable[[bytes, Home], Reading]] = {
    ".pdf": _read_pdf,
    ".docx": _read_word,
    ".xlsx": _read_workbook,
}
