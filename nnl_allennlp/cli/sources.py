"""The files that `nnl verify` is given: its sources, and the text to check against them."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from nnl_allennlp.cli.row_files import check_source
from nnl_allennlp.documents.document import Document
from nnl_allennlp.documents.limits import check_size
from nnl_allennlp.documents.reading import files_in, read_source
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.streams import open_bytes
from nnl_allennlp.files.text import read_text

_NOT_TEXT = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".epub", ".xls", ".xlsx", ".pptx")


def check_names(sources: Sequence[str], text: str, output: str | None) -> None:
    """Refuses, before anything is read, names that are missing or cannot go together."""
    if [*sources, text].count("-") > 1:
        raise InputError("standard input cannot be both the source and the claims; name a file")
    for name in (*sources, text):
        check_source(name, "name a text file, or give the sentences themselves to `nnl prove`")
    for name in sources:
        if output not in (None, "-") and _lies_in(output, name):
            raise InputError(
                f"{output}: this lies in the source folder {name}, where a later run would take "
                "it for a source; write it elsewhere"
            )


def read_sources(sources: Sequence[str], text: str, encoding: str | None) -> Document:
    """A folder that holds the `text` to check is read without it, or it would prove itself."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = [path for name in sources for path in _paths(name, text, scratch)]
        document = read_source(paths, encoding) if paths else Document(())
    if not any(character.isalnum() for block in document.blocks for character in block.text):
        raise InputError(f"{', '.join(sources)}: the source has no words; check the file")
    return document


def read_checked_text(path: str, encoding: str | None) -> str:
    if Path(path).suffix.lower() in _NOT_TEXT:
        raise InputError(
            f"{path}: the text to check must be plain text or Markdown, and comes last; "
            "if this is a source, name it first"
        )
    text = read_text(path, encoding)
    if not any(map(str.isalnum, text)):
        raise InputError(f"{path}: the text to verify has no words; check the file")
    check_size([text], f"text of {path}")
    return text


def _paths(name: str, text: str, scratch: str) -> Iterator[Path]:
    path = Path(os.path.expanduser(name))
    if _lies_in(text, name):
        yield from (file for file in files_in(path) if not file.samefile(text))
    elif name != "-" and (path.is_file() or path.is_dir()):
        yield path
    else:  # standard input, a pipe, a URL or a member of an archive
        own_name = "standard input" if name == "-" else re.split("[/!]", name.rstrip("/"))[-1]
        copy = Path(tempfile.mkdtemp(dir=scratch), own_name)
        with open_bytes(name) as stream, copy.open("wb") as file:
            shutil.copyfileobj(stream, file)
        yield copy


def _lies_in(file: str, folder: str) -> bool:
    inner, outer = (Path(os.path.expanduser(name)).resolve() for name in (file, folder))
    return file != "-" and outer.is_dir() and inner.is_relative_to(outer)
