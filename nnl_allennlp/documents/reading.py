"""Reads any source into a `Document`: a string, chunks, JSON, files or a folder."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from nnl_allennlp.documents.document import Block, Document, Kind, Origin
from nnl_allennlp.documents.layout.numbering import chunk_label
from nnl_allennlp.documents.limits import MAX_CHARACTERS, MAX_WORDS, too_long
from nnl_allennlp.documents.origins import Reading, files_in, read_file, read_string
from nnl_allennlp.documents.records import Home, records_of_json
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.json_rows import json_type

__all__ = ["Source", "files_in", "read_source"]

Source = str | Path | Mapping[str, Any] | Document | Sequence[str | Path | Mapping[str, Any]]


def read_source(source: Source, encoding: str | None = None) -> Document:
    """A string is always the text itself; only a `Path` is opened. `encoding` is for text files.

    Each item of a list, and each file of a folder, is one of the document's origins.
    """
    if isinstance(source, Document):
        return source
    if isinstance(source, str):
        return _document(iter([read_string(source, Home())]))
    if isinstance(source, Mapping) or _are_objects(source):
        return Document(records_of_json(source, Home()))
    if not isinstance(source, Path | list | tuple):
        raise InputError(
            f"the source is {json_type(source)}; give a string, a list of strings, "
            "a JSON object or a pathlib.Path"
        )
    items = [source] if isinstance(source, Path) else source
    is_list = not all(isinstance(item, Path) for item in items)
    return _document(_readings(items, encoding), is_list)


def _are_objects(source: object) -> bool:
    items = source if isinstance(source, list | tuple) else ()
    return bool(items) and all(isinstance(item, Mapping) for item in items)


def _readings(items: Sequence[object], encoding: str | None) -> Iterator[Reading]:
    paths = [item for item in items if isinstance(item, Path) and not item.is_dir()]
    are_names_distinct = len({path.name for path in paths}) == len(paths)
    origin = 0
    for index, item in enumerate(items):
        if not isinstance(item, Path):
            yield _read_chunk(item, index, origin)
            origin += 1
            continue
        for path in files_in(item) if item.is_dir() else [item]:
            name = path.relative_to(item.parent) if are_names_distinct else path
            yield read_file(path, Home(name.as_posix(), origin), encoding)
            origin += 1


def _read_chunk(chunk: object, index: int, origin: int) -> Reading:
    """A chunk is named by its number from 1, or by its own label: "[3] The shop…"."""
    if isinstance(chunk, Mapping):
        home = Home(str(index + 1), origin)
        return Reading(Origin(home.name), records_of_json(chunk, home))
    if not isinstance(chunk, str):
        raise InputError(
            f"the premise at index {index} is {json_type(chunk)}, not a string; give it as text"
        )
    label = chunk_label(chunk)
    return read_string(chunk, Home(label[0] if label else str(index + 1), origin))


def _document(readings: Iterator[Reading], is_list: bool = False) -> Document:
    blocks: list[Block] = []
    warnings: list[str] = []
    origins, words, characters = [], 0, 0
    for reading in readings:
        texts = [block.text for block in reading.blocks if block.kind is not Kind.RECORD]
        words += sum(len(text.split()) for text in texts)
        characters += sum(map(len, texts))
        if words > MAX_WORDS or characters > MAX_CHARACTERS:
            raise too_long("source")
        blocks += reading.blocks
        origins.append(reading.origin)
        warnings += reading.warnings
    if not origins:
        raise InputError("the list of premises is empty; give a sentence")
    return Document(tuple(blocks), tuple(origins), is_list, tuple(warnings))
